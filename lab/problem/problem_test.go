package problem_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"
	"testing"

	"example.com/minic/ir/parser"
	"example.com/minic/lab/problem"
	"example.com/minic/regalloc"
)

const loop = `machine { caller_saved r1, r2 }
func f(c) {
	a = 0
loop: b = a + 1
	c = c + b
	a = b * 2
	if a < 10 goto loop
	return c
}`

const withMoves = `machine { caller_saved r1, r2; callee_saved r3 }
func f(p, q) {
	x = p
	call @g()
	y = x + p
	return y, q
}`

func pose(text string, ask problem.Ask) *problem.Problem {
	module, err := parser.Parse("f.ir", text)
	if err != nil {
		log.Fatal(err)
	}
	poser := &problem.Poser{Ask: ask, Sources: module.Sources}
	if _, err := new(regalloc.Allocator).Allocate(module.Funcs()[0], nil, regalloc.Options{Observer: poser}); err != nil {
		log.Fatal(err)
	}
	return poser.Problem
}

func grade(p *problem.Problem, text string) *problem.Report {
	answer, err := problem.ParseAnswer("answer", text)
	if err != nil {
		return p.Unreadable(err)
	}
	return p.Grade(answer)
}

func Example() {
	p := pose(loop, problem.Colouring)
	fmt.Print(grade(p, `{"registers": {"a": "r1", "b": "r2", "c": "r2"}}`))
	// Output:
	// c and b cannot both have r2: c is live when instruction 1, `b = a + 1` (f.ir:4), writes b
	// not correct: 1 of 3 values right, score 33%
}

var asks = []problem.Ask{problem.Liveness, problem.Interference, problem.Colouring}

func TestKeysAreTheBooks(t *testing.T) {
	var sets []string
	for _, row := range pose(loop, problem.Liveness).Key().Liveness {
		sets = append(sets, strings.Join(row.LiveIn, "")+"/"+strings.Join(row.LiveOut, ""))
	}
	if got, want := strings.Join(sets, " "), "c/ca ca/cb cb/cb cb/ca ca/ca c/"; got != want {
		t.Errorf("got the live sets %s, want %s", got, want)
	}
	if got, want := fmt.Sprint(pose(loop, problem.Interference).Key().Interference), "[{c [a b]} {a [c]} {b [c]}]"; got != want {
		t.Errorf("got the edges %s, want %s", got, want)
	}
}

func TestStatedRuleGivesTheAllocatorsGraph(t *testing.T) {
	for _, text := range []string{loop, withMoves} {
		byRule, built := pose(text, problem.Interference).Key().Interference, pose(text, problem.Colouring).Interference
		if !reflect.DeepEqual(byRule, built) {
			t.Errorf("the rule gives %v, but the allocator built %v", byRule, built)
		}
	}
}

func TestProblemLeavesOutWhatItAsks(t *testing.T) {
	for i, ask := range asks {
		text := pose(withMoves, ask).JSON()
		if bytes.Contains(text, []byte(`"live_in":`)) != (i > 0) || bytes.Contains(text, []byte(`"interference":`)) != (i > 1) {
			t.Errorf("the %s problem is\n%s", ask, text)
		}
		p, err := problem.Parse("problem", string(text))
		if err != nil {
			t.Fatal(err)
		}
		if report := grade(p, string(p.Key().JSON())); !report.Correct || report.Score != 1 {
			t.Errorf("the %s key gets\n%s", ask, report)
		}
		if report := grade(p, string(p.Template().JSON())); report.Correct || report.Score != 0 {
			t.Errorf("the %s template gets\n%s", ask, report)
		}
	}
}

func TestGrade(t *testing.T) {
	const rest = `{"index": 1, "live_in": ["a", "c"], "live_out": ["b", "c"]},
		{"index": 2, "live_in": ["b", "c"], "live_out": ["b", "c", "b"]}, {"index": 3, "live_in": ["b", "c"], "live_out": ["a", "c"]},
		{"index": 4, "live_in": ["a", "c"], "live_out": ["a", "c"]}, {"index": 5, "live_in": ["c"]}]}`
	liveness, edges, colors := pose(loop, problem.Liveness), pose(withMoves, problem.Interference), pose(withMoves, problem.Colouring)
	unspillable := pose(loop, problem.Colouring)
	unspillable.Values[0].Unspillable = true
	for _, test := range []struct {
		p             *problem.Problem
		answer, score string
		errors        []string
	}{
		{liveness, `{"liveness": [{"index": 0, "live_in": ["c"], "live_out": ["a", "c"]},` + rest, "20/20", nil},
		{liveness, `{"liveness": [{"index": 0, "live_in": ["a", "c"], "live_out": ["a"]},` + rest, "19/21", []string{
			"live_in of instruction 0, `a = 0`: a does not belong, since the instruction defines it and does not use it",
			"live_out of instruction 0, `a = 0`: c is missing, since it is live into instruction 1"}},
		{liveness, `{"liveness": [{"index": 9}, {"index": 0, "live_in": ["c", "z"], "live_out": ["a", "c"]}, {"index": 0},` + rest, "20/23",
			[]string{"there is no instruction 9", "instruction 0 is answered twice", `no value or register "z"`}},
		{liveness, `{"liveness": [{"index": 0, "live_in": ["c"]},` + rest, "18/20", []string{"it is empty, but these are live: c, a"}},
		{edges, `{"interference": {"q": ["p", "x", "y"], "r1": ["p", "q", "x", "r2"], "%r2": ["p", "q", "x"]}}`, "9/9", nil},
		{edges, `{"interference": {"q": ["x", "y", "q"], "r1": ["p", "q", "x"], "r2": ["p", "q", "x", "y"], "x": ["p"]}}`, "8/12", []string{
			"the edge between p and q is missing: both are live on entry", "r2 and y do not interfere: neither is live",
			"p and x do not interfere: instruction 0, `x = p` (f.ir:3), is a move", "q cannot interfere with itself"}},
		{colors, `{"ask": "coloring", "registers": {"p": "r3", "x": "R3", "q": "spill", "y": "r2", "r1": "r1"}}`, "4/4", nil},
		{colors, `{"registers": {"p": "r1", "x": "r3", "q": "r3", "y": "r1"}}`, "1/4", []string{
			"p cannot have r1: p is live when instruction 1, `call @g()` (f.ir:4), writes r1", "q and x cannot both have r3"}},
		{colors, `{"registers": {"p": "r9", "x": "r3", "x": "spill", "q": null, "y": "r1", "r1": "r2"}}`, "1/5", []string{
			`p is given "r9", which is not "spill" or one of r1, r2, r3`, "x is answered twice", "r1 is a register", "q has no register"}},
		{unspillable, `{"registers": {"c": "spill", "a": "r1", "b": "r1"}}`, "2/3", []string{"c is unspillable"}},
		{colors, `{"ask": "liveness", "function": "g"}`, "0/4", []string{"about liveness"}},
		{colors, `{"function": "g"}`, "0/4", []string{"about g"}},
		{colors, `{}`, "0/4", []string{`no "registers"`}},
		{colors, `{"format": " Minic-Answer", "ask": "Colouring ", "function": "F ",
			"registers": {"p": "r3", "x": "r3", "q": "spill", "y": "r2"}}`, "4/4", nil},
		{liveness, "{\"liveness\": [\n{\"live_out\": \"c\"}]}", "0/20", []string{"answer:2:16: error: \"liveness.live_out\" has a JSON string"}},
		{colors, "{\"registers\": {\"p\": \"r3\",\n}}", "0/4", []string{"answer:2:1: error: not valid JSON: no comma may follow"}},
		{colors, `{"registers": {"p": r3}}`, "0/4", []string{"names need quotes"}},
		{colors, `{"registers": {“p”: "r3"}}`, "0/4", []string{"straight double quotes"}},
		{colors, `{"registers": {"p": 2}}`, "0/4", []string{`answer: error: "registers.p" has a JSON number where a name in quotes is needed`}},
		{colors, string(colors.JSON()), "0/4", []string{`its format is "minic-problem"`}},
	} {
		report := grade(test.p, test.answer)
		ok := fmt.Sprintf("%d/%d", report.Right, report.Total) == test.score &&
			len(report.Errors) == len(test.errors) && report.Correct == (test.errors == nil)
		for i := 0; ok && i < len(test.errors); i++ {
			ok = strings.Contains(report.Errors[i], test.errors[i])
		}
		if !ok {
			t.Errorf("%s\ngot  %swant %s and %q", test.answer, report, test.score, test.errors)
		}
	}
}

func TestSpillingEverythingIsLegalAndPoor(t *testing.T) {
	report := grade(pose(loop, problem.Colouring), `{"registers": {"a": "spill", "b": "spill", "c": "spill"}}`)
	if report.LimitCost(82); !report.Correct || report.Cost.Total != 82 || report.MinicCost.Total != 0 {
		t.Fatalf("got %s", report)
	}
	if report.LimitCost(41); report.Correct || report.Score != 0.5 {
		t.Errorf("over the limit, got %s", report)
	}
}

func read(t testing.TB, name string) string {
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A teacher's files must outlive the minic that wrote them.
func TestVersion1(t *testing.T) {
	for _, ask := range asks {
		p, err := problem.Parse("problem", read(t, "version1-"+string(ask)+".problem.json"))
		if err != nil {
			t.Fatal(err)
		}
		if report := grade(p, read(t, "version1-"+string(ask)+".key.json")); !report.Correct || report.Total < 5 {
			t.Errorf("%s: %s", ask, report)
		}
	}
}

func TestBrokenProblems(t *testing.T) {
	good := read(t, "version1-colouring.problem.json")
	for _, test := range []struct{ old, new, want string }{
		{`"version": 1`, `"version": 2`, "reads version 1 of minic-problem, not 2"},
		{`"version": 1,`, ``, `needs "format"`},
		{`"ask": "colouring"`, `"ask": "lunch"`, `"ask" is "lunch"`},
		{`["r1", "r2", "r3"]`, `[]`, `"registers" must list`},
		{`"name": "a"`, `"name": "c"`, `"c" is declared twice`},
		{`"cost": 2`, `"cost": -2`, "the cost of c is -2"},
		{`"index": 3`, `"index": 4`, "instruction 3 has the index 4"},
		{`"succ": [1]`, `"succ": [99]`, "the successor 99"},
		{`"uses": ["r3"]`, `"uses": []`, "instruction 0 is a move"},
		{`"defs": ["d"]`, `"defs": ["z"]`, `"z" is in neither`},
		{`"e": ["c"`, `"e": ["e"`, "e interferes with itself"},
		{`"interference"`, `"edges"`, `needs "interference"`},
		{`"moves": [`, `"moves": [[`, "not valid JSON"},
	} {
		if _, err := problem.Parse("p", strings.Replace(good, test.old, test.new, 1)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s: got %v, want %s", test.new, err, test.want)
		}
	}
}

func FuzzGrade(f *testing.F) {
	for _, ask := range asks {
		f.Add(read(f, "version1-"+string(ask)+".problem.json"), read(f, "version1-"+string(ask)+".key.json"))
	}
	f.Fuzz(func(t *testing.T, text, answer string) {
		if p, err := problem.Parse("fuzz", text); err == nil {
			if report := grade(p, answer); report.Score < 0 || report.Score > 1 || report.Correct && report.Score != 1 {
				t.Errorf("got %s", report.JSON())
			}
		}
	})
}
