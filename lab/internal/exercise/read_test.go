package exercise

import (
	"strings"
	"testing"
	"time"
)

func TestWhatPeopleType(t *testing.T) {
	const laterSets = "\n1: a c | b c\n2: b c | b c\n3: b c | a c\n4: a c | a c\n5: c | -"
	const frontiers = "\nfrontier:\nloop: loop\nbody: back\nback: loop"
	for p, answers := range map[*Problem][]string{
		pose("colouring", loop): {
			"a: r1\nb: r1\nc: r2",
			"a r1\r\nB = R1\rc -> %r2.",
			"Name: A. Student\n\n- a: r1  # first\n* b → r1 // second\n3. c: r2 /* last\n one */",
			"a=r1, b=r1; c=r2",
			"Ann Lee\nHomework 3: colouring\n\nr1: a and b\nr2: c\nspill: N/A",
			"r1: a, b\nr2: c\nspill: none",
			"registers:\n\ta:\tr1\n\tb:\u00a0r1\n\tc: “r2”\u200b",
			"| a | r1 |\n| --- | --- |\n| b | r1 |\n| c | r2 |",
			`"a": "r1", "b": "r1", "c": "r2",`,
			`{"registers": {"a": "r1", "b": "r1", "c": "r2",},}`,
			"// mine\n{“registers”: {“a”: “r1”, \"b”: “r1\", 'c': ‘r2’}}",
			"```json\n{Registers: {a: r1\n b: r1\n c: r2}} # done\n```",
			`{"ask": "Colouring.", "function": null, "registers": {"ａ": "ｒ１", "b": "r1", "c": "r2"}}`,
			`{"a": "r1", "b": ["r1"], "c": " r2 ", "comment": "see #3"}`,
			`{"format": " Minic-Answer", "version": "1", "ask": "Colouring ", "function": "F ", "registers": {"a": "r1", "b": "r1", "c": "r2"}}`,
		},
		pose("liveness", loop): {
			"in 0: c\nout 0: a, c" + laterSets,
			"0 live-in = {c}\nLIVE_OUT[0] = {c, a}" + laterSets,
			"0: in c; out a c" + laterSets,
			"Homework 3\n0: c | ac" + laterSets,
			"0: in: c, out: a, c" + laterSets,
			"instruction 0: {c} {a, c}" + laterSets,
			"live in of instruction 0: c\nout 0: a\nout 0: c" + laterSets,
			`{"liveness": [{"index": "0", "live_in": "c", "Live Out": ["a, c"]}, {index: 1.0, in: {a, c}, out: [b c]},
			 {"2": {"in": "b c", "out": "b c"}}], "live_in": {"3": "b,c", "4": "a,c", "5": "c"}, "live_out": {"3": "a c", "4": "a c", "5": "∅"}}`,
		},
		pose("interference", loop): {
			"a -- c\nb–c", "(a, c)\n(c, b)", "c: a b\na: none", "c interferes with a & b", `{"interference": [["a", "c"], ["b", "c"]]}`, `{"interference": {"c": "a, b", "a": null}}`,
		},
		pose("dominators", diamond): {
			"idom(loop) = entry\nidom(body) = loop\nidom(back) = loop\nidom(done) = back\nidom(entry) = entry" + frontiers,
			"entry: - | \nloop: entry | loop\nbody: loop | back\nback: loop | loop\ndone: back | {}",
			"Immediate dominator of loop: entry, DF: loop\nidom body: loop; frontier: back\nback idom: loop\nDF(back) = {loop}\nidom done: back",
		},
		pose("loops", diamond): {
			"back back: loop\nloop loop: loop, body, back\ndepth loop: 1\ndepth body: 1\ndepth back: 1\ndepth done: 0",
			"back edges:\nback -> loop\nloops:\nloop: {loop, body, back}\ndepths:\nloop: 1\nbody: 1\nback: 1",
			`{"back_edges": {"back": "loop"}, "loop": {"loop": ["loop", "body", "back"]}, "depth": {"loop": 1, "body": "1", "back": 1.0}}`,
		},
		pose("ssa", diamond): {"loop: n x\nback: X", "phi loop: n\nphi loop: x\nback: phi(x)", `{"phis": {"LOOP": "n, x", "back": ["x"]}}`},
		pose("layout", "func f(n) {\nA: if n goto C [9] else B [1]\nB: return 1\nC: return 2 }"): {
			"order: A, C, B", "a c b", "ACB", "Week 3\norder: A, C, B", "A -> C -> B", "1. A\n2. C\n3. B", `["A", "C", "B"]`, `{"order": "A, C, B"}`,
		},
	} {
		for _, answer := range answers {
			if report := mark(p, answer); !report.Correct {
				t.Errorf("%s\ngets %v", answer, report)
			}
		}
	}
}

func TestNamesThatAreKeywords(t *testing.T) {
	p := pose("colouring", "machine { caller_saved r1, r2 }\nfunc f(name, a) { ask = name + a; A = ask + a; none = A + a; problem = none + a; return problem }")
	for _, key := range [][]byte{p.Key().Text(), p.Key().JSON(), []byte(p.Key().Lines())} {
		if report := mark(p, string(key)); !report.Correct {
			t.Errorf("%s\ngets %v", key, report)
		}
	}
}

func TestUnreadableAnswersNameTheirLine(t *testing.T) {
	colors, live := pose("colouring", loop), pose("liveness", loop)
	for _, test := range []struct {
		p            *Problem
		answer, want string
	}{
		{colors, " \n", "answer: error: it is empty"},
		{colors, "PK\x03\x04\x00", "not plain text"},
		{colors, "a: r1\nI ran out of time", "answer:2:1: error: cannot tell which value"},
		{colors, "\nsorry: no time", "answer:2:1: error: it names nothing"},
		{colors, "Ann Lee\n{\"a\": \"r1\"}", "answer:1:1: error: this stands before the answer's first bracket"},
		{colors, "{\"registers\":\n {\"a\": \"r1\"", "answer:2:2: error: this { is never closed"},
		{colors, "{\"registers\": {\n\"a\": \"r1\n}}", "answer:2:6: error: this quote is never closed"},
		{colors, "{\"registers\": {\"a\": \"r1\"}}\n}", "answer:2:1: error: there is more"},
		{colors, "{\"registers\": {\"a\": \"r1\",\n\"b\" \"r2\"}}", "answer:2:1: error: expected a name, a colon"},
		{colors, strings.Repeat("[", 100_000), "nest too deeply"},
		{colors, `{}`, `no "registers"`},
		{colors, `{"version": 2, "registers": 7}`, "reads version 1 of minic-answer, not 2"},
		{colors, string(colors.JSON()), `its format is "minic-problem"`},
		{live, "in 0: c\n1: a, c", "answer:2:1: error: cannot tell what this line gives for 1"},
		{live, "0: c | a | b", "answer:1:1: error: this line has more columns"},
		{live, "{\"liveness\": [\n{\"live_out\": \"c\"}]}", "answer:2:14: error: this does not say which instruction"},
	} {
		if report := mark(test.p, test.answer); report.Status != Unreadable || report.Score != 0 || !strings.Contains(report.Errors[0], test.want) {
			t.Errorf("%.80s\ngets %vwant %s", test.answer, report, test.want)
		}
	}
}

func TestALineOfEscapedQuotesIsReadInLinearTime(t *testing.T) {
	const patience = 10 * time.Second // a search from each quote takes minutes
	p, quotes := pose("colouring", loop), strings.Repeat(`\"`+strings.Repeat("a", 20), 100_000)
	for _, answer := range []string{quotes, "[" + quotes} {
		start := time.Now()
		_, err := p.ParseAnswer("answer", answer)
		if took := time.Since(start); err == nil || took > patience {
			t.Errorf("%.10s... took %v, and its error is %.80v", answer, took, err)
		}
	}
}

func TestOnlyWhatHasOneMeaningIsTakenApart(t *testing.T) {
	m := pose("liveness", "machine { caller_saved r1, r2 }\nfunc f(a, b, c) { ab = a + b; return ab, c }").mustResolve()
	for text, want := range map[string]string{"ab": "ab", "ca": "c, a", "cc": "cc", "CA": "CA", "cz": "cz", "01": "01"} {
		if got := joined(m.itemsIn(text)); got != want {
			t.Errorf("%s is read as %s, want %s", text, got, want)
		}
	}
	m = pose("ssa", "func f(d, a) {\nA: return d, a\n}").mustResolve()
	if got := joined(m.itemsIn("Ada")); got != "Ada" {
		t.Errorf("a block and two variables are run together: %s", got)
	}
}

// FuzzAnswer keeps the problems sound, so that all its time goes to reading and marking answers.
func FuzzAnswer(f *testing.F) {
	var problems []*Problem
	for i, kind := range Kinds() {
		p := must(Random(kind, Easy, 1))
		problems = append(problems, p)
		f.Add(uint(i), string(p.Key().JSON()))
		f.Add(uint(i), string(p.Key().Text()))
		f.Add(uint(i), "Ann Lee /* week 3 */\n| 0 | {a} | “b”, ac |\n1. A -> B # done")
	}
	f.Fuzz(func(t *testing.T, i uint, answer string) {
		Header(answer)
		checkReport(t, mark(problems[i%uint(len(problems))], answer))
	})
}
