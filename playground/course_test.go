package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"

	"example.com/minic/examples"
	"example.com/minic/internal/browsertest"
	"example.com/minic/lab"
)

// copySolution fills in the blanks from the last table of the worked solution.
const copySolution = `
	await until(() => $("#problem").ariaBusy === "false");
	const key = [...document.querySelectorAll("#solution table")].at(-1);
	for (const blank of document.querySelectorAll("#question input")) {
		blank.value = key.rows[blank.closest("tr").rowIndex].cells[blank.parentElement.cellIndex].textContent;
	}
	$("#answer").dispatchEvent(new Event("input"));`

func (v visit) expectMark(part string) {
	v.Helper()
	v.Click("$('#mark')")
	v.await("$('#problem').ariaBusy === 'false'")
	v.expectWithin("textOf('#verdict')", part)
}

func course(v visit) {
	const own = "int mine(void) { return 1; }\n"
	v.write(own)
	v.clickButton("Course")
	v.Expect("place()", "squares liveness 4 irc")
	v.choose("#lesson", "5")
	v.expectWithin("textOf('#lesson-text')", "A node that gets no colour")
	v.Click("document.querySelectorAll('#lesson-text .command button')[1]")
	v.expectWithin("$('#level').value + place()", "-O1")
	v.expectWithin("place()", "splitting 3 irc")

	v.Click("$('[data-practice=colouring]')")
	v.await("$('#problem').ariaBusy === 'false'")
	v.Expect("($('#new-problem').click(), String($('#answer').inert))", "true")
	v.choose("#seed", "1")
	v.await("$('#problem').ariaBusy === 'false'")
	v.expectWithin("textOf('#question')", must(lab.Random(must(lab.KindNamed("colouring")), lab.Easy, 1)).ID)
	v.expectMark("not correct")
	v.Run(copySolution)
	v.clickButton("Program")
	v.Expect("await textIn()", own)
	v.reload()
	v.clickButton("Practice")
	v.await("$('#problem').ariaBusy === 'false'")
	v.expectMark("score 100%")
}

func everyLessonAndProblem(v visit) {
	v.clickButton("Course")
	for _, lesson := range examples.Lessons() {
		v.choose("#lesson", fmt.Sprint(lesson.Number))
		v.expectWithin("place()", " "+lesson.Examples[0].View+" ")
		for i, example := range lesson.Examples {
			v.Run(fmt.Sprintf("document.querySelectorAll('#lesson-text [title^=Show]')[%d]?.click()", i))
			v.Expect("await textIn()", example.Text)
			v.expectWithin("place()", " "+example.View+" ")
			v.Expect("textOf('#messages') + textOf('#notices') + $('#split').checked", fmt.Sprint(!example.NoSplit))
		}
	}
	v.clickButton("Practice")
	for _, kind := range lab.Kinds() {
		v.choose("#kind", kind.Name)
		v.choose("#seed", "7")
		v.Run(copySolution)
		v.expectMark("score 100%")
	}
}

// oneRegister is an allocator that ignores the edges.
const oneRegister = `const allocate = ({ values, registers }) =>
	({ registers: Object.fromEntries(values.map(({ name }) => [name, registers[0]])) });`

func ownAllocator(v visit) {
	v.clickButton("Allocator")
	v.clickButton("Show on the graph")
	v.Expect("place() + textOf('#messages')", "gcd colouring 4 yours")
	v.expectWithin("await score()", "36 of 36 cases right; score ")
	v.choose("#programs", "graph.txt")
	v.clickButton("Show on the graph")
	v.Expect("place() + textOf('#messages')", "graph.txt colouring 3 yours")

	v.writeScript(oneRegister)
	v.clickButton("Show on the graph")
	v.expectWithin("textOf('#messages')", "your allocator gave a wrong answer")
	v.choose("#programs", "gcd.mc")
	v.choose("[name=Allocator]", "yours")
	v.expectWithin("textOf('#messages')", "your allocator gave a wrong answer")
	v.Expect("$('.stage svg') !== null && $('.explain nav [value=code]').hidden", "true")
	v.Expect("textOf('.why')", "wrong: b cannot have rax")
	v.choose("[name=Allocator]", "irc")
	v.Expect("textOf('#messages') + $('.explain nav [value=code]').hidden", "false")
	v.Run("await score()")
	v.clickButton("See the smallest failure")
	v.Expect("$('#fault-dialog[open] svg') !== null", "true")
	v.Press(browsertest.Escape)

	v.writeScript("function allocate() {\n  console.log(new Set(['<b>']));\n  nothing();\n}")
	v.clickButton("Show on the graph")
	v.expectWithin("textOf('#messages')", "line 3: ")
	v.Expect("textOf('#script-report')", `["<b>"]`)
	v.writeScript("\nfunction allocate( {{")
	v.reload()
	v.expectWithin("textOf('#messages')", "line 2: Uncaught SyntaxError")
}

func endlessScript(v visit) {
	v.clickButton("Allocator")
	v.writeScript("function allocate() { console.log('begun'); for (;;) {} }")
	v.clickButton("Score on the suite")
	v.await("textOf('#script-report').includes('begun')")
	v.Click("$('#score-script')")
	v.Expect("textOf('#script-status')", "Stopped.")
	v.clickButton("Show on the graph")
	v.expectWithin("textOf('#messages')", "took more than 10 seconds")
	v.writeScript("function allocate() { for (;;) postMessage({ log: 'x' }); }")
	v.clickButton("Show on the graph")
	v.expectWithin("textOf('#messages')", "without end")
}

// reachOut tries each way to storage and to the test's own server at ADDRESS, and logs those that are open.
const reachOut = `
const outcome = (source) => new Promise((resolve, reject) => {
	source.onopen = source.onmessage = source.onsuccess = resolve;
	source.onerror = (event) => reject(event.preventDefault());
});
const nested = 'fetch("ADDRESS", { mode: "no-cors" }).then(() => postMessage(1), () => setTimeout(() => { throw 1; }))';
const ways = {
	fetch: () => fetch("ADDRESS", { mode: "no-cors" }),
	request() { const request = new XMLHttpRequest(); request.open("GET", "ADDRESS", false); request.send(); },
	importScripts: () => importScripts("ADDRESS"),
	import: () => import("ADDRESS"),
	socket: () => outcome(new WebSocket("ADDRESS".replace("http", "ws"))),
	events: () => outcome(new EventSource("ADDRESS")),
	worker: () => outcome(new Worker(URL.createObjectURL(new Blob([nested])))),
	database: () => outcome(indexedDB.open("x")),
	// WebKit answers a frame that has no origin, but from a store that is not the site's.
	caches: async () => (await caches.keys()).find((name) => name.startsWith("minic ")).length,
	planting: () => caches.open("planted").then(() => Promise.reject()),
	storage: () => localStorage.length,
	page: () => parent.document,
};
// An answer or an uncaught error would end the worker before the attempts have.
function allocate() { throw new Error("not yet"); }
addEventListener("error", (event) => event.preventDefault());
Promise.allSettled(Object.values(ways).map(async (way) => way())).then((results) => {
	const open = Object.keys(ways).filter((_, i) => results[i].status === "fulfilled");
	console.log("origin " + origin + ", open [" + open + "]");
	postMessage({ answer: "{}" });
});
`

func scriptInLink(v visit) {
	var connections atomic.Int32
	outside := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Content-Type", "text/javascript")
	}))
	outside.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	outside.Start()
	defer outside.Close()

	script := "console.log('ran');" + strings.ReplaceAll(reachOut, "ADDRESS", outside.URL)
	v.load(v.linkTo(map[string]any{"script": script, "moment": "view=colouring&k=3&allocator=yours"}))
	v.expectWithin("textOf('#notices')", "has not been run")
	v.Expect("place() + textOf('#script-report')", "f colouring 3 irc")
	v.load(v.linkTo(map[string]any{"script": script, "moment": "view=compare&k=3&versus=yours-3"}))
	v.choose("#arguments", "saved")
	v.reload()
	v.Expect("textOf('#script-report')", "")

	v.load(v.linkTo(map[string]any{"script": script, "moment": "view=colouring&k=3&allocator=yours"}))
	v.await("(await caches.keys()).some((name) => name.startsWith('minic '))")
	v.clickButton("Run it")
	v.await("textOf('#script-report').includes('origin')")
	v.Expect("textOf('#script-report')", "ranorigin null, open []")
	v.Expect("await caches.has('planted')", "false")
	if connections.Load() > 0 {
		v.Error("the script reached a server")
	}

	v.choose("#programs", "gcd.mc")
	v.clickButton("Allocator")
	v.await("textOf('#script-editor').includes('to start from')")
}
