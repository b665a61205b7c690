package explain

import (
	"context"
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/minic"
)

func TestInChromium(t *testing.T) {
	browser := startChromium(t)
	for name, test := range map[string]func(*testing.T, context.Context){
		"every view draws":                  everyViewDraws,
		"the colouring is the assembly's":   colouringIsTheAssemblys,
		"keys step and the address follows": keysAndAddress,
		"a choice lights up everywhere":     choiceLightsUp,
		"an edge shows its cause":           edgeShowsItsCause,
		"the quiz takes any legal step":     quizTakesAnyLegalStep,
		"a program's text stays text":       textStaysText,
		"a graph is saved as SVG":           graphIsSaved,
		"layout ends in the code's order":   layoutEndsInOrder,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

func everyViewDraws(t *testing.T, browser context.Context) {
	// It returns the views that it found.
	const tour = `
		for (let left = all("[name=Function] option").length || 1; left > 0; left--) {
			for (const view of all("nav button")) {
				await click(view);
				if (!document.querySelector("main .pane, main .empty")) throw new Error(view.value + " is blank");
				for (const tab of all(".view > .bar button")) await click(tab);
				for (const key of ["Home", "ArrowRight", "]", "End", "e"]) await press(key);
				if (/undefined|NaN/.test(document.querySelector("main").outerHTML)) throw new Error(view.value + " shows a hole in the record");
			}
			await press("f");
		}
		return all("nav button").map((view) => view.value).join(" ")`
	const everything = "code passes flow liveness colouring layout compare"
	for _, c := range []struct {
		page  []byte
		views string
	}{
		{programPage(mixed, withRegs(3)), everything},
		{programPage(mixed, minic.Options{Level: minic.O2}), everything},
		{programPage(machine, minic.Options{}), "flow liveness colouring compare"},
		{graphPage("../examples/graph.txt", 2), "colouring compare"},
	} {
		if got := evaluate[string](open(t, browser, c.page, ""), tour); got != c.views {
			t.Errorf("the views are %s, not %s", got, c.views)
		}
	}
}

// spellings matches a register at any width.
func spellings(register string) *regexp.Regexp {
	core := strings.TrimSuffix(strings.TrimPrefix(register, "r"), "x")
	return regexp.MustCompile(`%[re]?` + core + `[xldwb]?\b`)
}

func colouringIsTheAssemblys(t *testing.T, browser context.Context) {
	p := open(t, browser, programPage(mixed, withRegs(3)), "func=tangle")
	for range 4 { // allocators
		seen := evaluate[struct {
			Colours map[string]string
			Lines   [][]string // an instruction, and its variables
		}](p, `
			await press("5");
			await press("End");
			const Colours = Object.fromEntries(all(".canvas .node").map((node) => [node.dataset.value, node.querySelector(".status").textContent]));
			await press("1");
			const Lines = all(".assembly").map((row) => all(".text, .variable", row).map((part) => part.textContent));
			await press("a");
			return {Colours, Lines}`)
		checked := 0
		for _, line := range seen.Lines {
			for _, name := range line[1:] {
				if checked++; seen.Colours[name] == "" || !spellings(seen.Colours[name]).MatchString(line[0]) {
					t.Errorf("%s is coloured %q, which is not in %s", name, seen.Colours[name], line[0])
				}
			}
		}
		if checked < 20 {
			t.Errorf("only %d operands were compared", checked)
		}
	}
}

func keysAndAddress(t *testing.T, browser context.Context) {
	const places = `all(".canvas .node").map((node) => node.getAttribute("transform"))`
	p := open(t, browser, graphPage(course+"3-simplify.txt", 2), "step=2")
	p.expect(`texts(".why")`, "simplify e: degree 1 < 2")
	before := evaluate[string](p, "return String("+places+")")
	p.press(kb.ArrowRight, kb.ArrowRight, kb.ArrowLeft, "t")
	p.expect(`texts(".why")[0].split(":")[0]`, "spill a")
	p.expect(`all(".node.stack[data-value]").map((node) => node.dataset.value).sort()`, "a,e,f")
	p.expect(places, before)
	p.expect(`await new Promise((done) => setTimeout(() => done(new URLSearchParams(location.hash).get("theme")), 400))`, "dark")
	p.expect(`/step=3\b.*view=colouring/.test(location.hash)`, "true")
	p.press("a", "a", kb.End)
	p.expect(`texts(".why")`, "a got no colour")
}

func choiceLightsUp(t *testing.T, browser context.Context) {
	p := open(t, browser, programPage(mixed, withRegs(3)), "func=power&view=code")
	evaluate[bool](p, `await click(button(".source .variable", "offset")); return true`)
	p.expect(`all(".pane").map((pane) => all(".variable.lit", pane).length > 0)`, "true,true,true")
	p.press("5", kb.End)
	p.expect(`all(".node.lit").map((node) => node.dataset.value)`, "offset.1,offset.2")
	for _, view := range []string{"3", "6"} {
		p.press(view)
		p.expect(`texts(".block.lit .name").filter((name) => name !== "entry")`, "done")
	}
	p.press("1", kb.Escape, "l", "l", "l", "l")
	p.expect(`texts(".lit-line").map((text) => /\*|imul/.test(text))`, "true,true,true")
	p.press("5", kb.Home)
	p.expect(`all(".node.lit-line").map((node) => node.dataset.value)`, "base,result")
}

func edgeShowsItsCause(t *testing.T, browser context.Context) {
	p := open(t, browser, programPage("../examples/liveness.ir", withRegs(3)), "view=liveness")
	p.expect(`texts(".live").map((text) => text.trim())`, "c,a c,a c,b c,b c,b c,b c,a c,a c,a c,c,")
	p = open(t, browser, programPage(machine, minic.Options{}), "view=liveness&stage=1&edge=b~d")
	p.expect(`texts(".why")`, "b and d interfere: “d = 0” defines d while b is live")
	p.expect(`texts(".row.current")`, "3d = 0")
	evaluate[bool](p, `await click(all(".canvas .edge:not(.picked)")[0]); return true`)
	p.expect(`texts(".why")`, "r1 and c interfere: “c = r3” defines c while r1 is live")
}

func quizTakesAnyLegalStep(t *testing.T, browser context.Context) {
	p := open(t, browser, graphPage(course+"3-simplify.txt", 3), "quiz=on")
	answer := func(action, target, want string) {
		t.Helper()
		p.expect(`(await click(button(".quiz .tabs button", "`+action+`") ?? document.body),
			await click(button(".quiz .chip", "`+target+`")), all(".verdict")[0].firstChild.textContent)`, want)
	}
	answer("simplify", "d", "No. d has degree 3, which is not less than 3.")
	answer("spill", "d", "No. Not yet: there is still something to simplify.")
	answer("simplify", "a", "Right.")
	answer("simplify", "f", "Legal. The compiler made another choice, shown above, and goes on from that.")
	evaluate[bool](p, `await click(button(".player button", "select")); return true`)
	answer("", "r0", "No. e interferes with f, so it cannot have r0.")
	answer("", "r2", "Legal. The compiler made another choice, shown above, and goes on from that.")
}

func textStaysText(t *testing.T, browser context.Context) {
	program := input(mixed)
	program.Name = "</title><img src=x>.mc"
	p := open(t, browser, must(Program(Options{}, program)).HTML, "func=main&view=code")
	p.expect(`document.title`, program.Name+" · minic explain")
	p.expect(`[all("img").length, texts(".source").some((text) => text.includes("</script><img src="))]`, "0,true")
	p = open(t, browser, programPage(mixed, minic.Options{}), `func=nothing&value="]<b>&step=x&k=99`)
	p.expect(`texts(".empty")[0].split(":")[0]`, "nothing has no graph to colour")
}

func graphIsSaved(t *testing.T, browser context.Context) {
	p := open(t, browser, programPage(machine, minic.Options{}), "")
	saved := evaluate[string](p, `
		let address;
		HTMLAnchorElement.prototype.click = function () { address = this.href; };
		await click(button("button", "SVG"));
		return decodeURIComponent(address.slice(address.indexOf(",") + 1))`)
	var picture struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Names   []string `xml:"g>title"`
	}
	if err := xml.Unmarshal([]byte(saved), &picture); err != nil || strings.Join(picture.Names, " ") != "r1 r2 r3 c a b d e" {
		t.Errorf("the picture has %q: %v", picture.Names, err)
	}
	if !strings.Contains(saved, "fill:rgb(108, 189, 238)") {
		t.Error("the picture has lost the colour of r1")
	}
}

func layoutEndsInOrder(t *testing.T, browser context.Context) {
	p := open(t, browser, programPage(mixed, minic.Options{}), "func=power&view=layout")
	p.expect(`await (async () => {
		while (!/Rotated|done:/.test(texts(".why")[0])) await press("ArrowRight");
		return all(".trace").map((trace) => all(".chip", trace).map((chip) => chip.textContent).join(" "));
	})()`, "entry,body loop,done")
	p.expect(`texts(".orders > :last-child .chip")`, "entry,body,loop,done")
	p.press("2", kb.End)
	p.expect(`texts(".side:nth-child(even) .label")`, "entry:,body:,loop:,done:")
}
