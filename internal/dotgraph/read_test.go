package dotgraph_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/minic/internal/dotgraph"
)

// describe writes each function as name(entry): edges, with nodes by label.
func describe(text string) string {
	graphs, err := dotgraph.Read("g.dot", text)
	if err != nil {
		return err.Error()
	}
	var functions []string
	for _, g := range graphs {
		function := fmt.Sprintf("%s(%s):", g.Name, g.Nodes[g.Entry].Label)
		for _, e := range g.Edges {
			function += fmt.Sprintf(" %s>%s", g.Nodes[e.From].Label, g.Nodes[e.To].Label)
			if e.Probability != dotgraph.Unknown {
				function += fmt.Sprint("@", e.Probability)
			}
		}
		functions = append(functions, function)
	}
	return strings.Join(functions, "; ")
}

func Example() {
	graphs, err := dotgraph.Read("loop.dot", "digraph loop { head -> body -> head; head -> done }")
	fmt.Println(graphs[0].Name, len(graphs[0].Nodes), len(graphs[0].Edges), err)
	_, err = dotgraph.Read("bad.dot", "digraph {\n  a -- b\n}")
	fmt.Println(err)
	// Output:
	// loop 3 3 <nil>
	// bad.dot:2:5: error: an edge of a digraph is written ->, not --
}

var meanings = map[string]string{
	`digraph { a }`:                           "graph(a):",
	`digraph g { a -> "b" -> <a> }`:           "g(a): a>b b>a",
	`digraph { a:s -> b:p:n } // the end`:     "graph(a): a>b",
	`digraph { "x\"y" -> é }`:                 `graph(x"y): x"y>é`,
	`digraph { a -> {b c b} -> d }`:           "graph(a): a>b a>c b>d c>d",
	`digraph { a -> {b, c} -> d }`:            "graph(a): a>b a>c b>d c>d",
	`digraph { a, b -> c, "d,e" [x=1, y=2] }`: "graph(a): a>c a>d,e b>c b>d,e",
	`digraph { a, b [x=1]; "p, q" -> a }`:     "graph(a): p, q>a",
	`digraph { a -> b, c -> d, e }`:           "graph(a): a>b a>c b>d b>e c>d c>e",
	`digraph { a -> /* x, y */ b, c [x=1] }`:  "graph(a): a>b a>c",
	`strict digraph { a -> b; a -> b }`:       "graph(a): a>b",
	`digraph { a -> b; ENTRY -> a }`:          "graph(ENTRY): a>b ENTRY>a",
	`digraph { a; b [label=ENTRY]; b->a}`:     "graph(ENTRY): ENTRY>a",
	`digraph { a -> b [probability=.3] }`:     "graph(a): a>b@0.3",
	`digraph f { a } digraph g { b }`:         "f(a):; g(b):",

	`digraph { e; subgraph s { a; b } e -> subgraph s {} }`:       "graph(e): e>a e>b",
	`digraph { e; subgraph s { { a } } e -> subgraph "s" { b } }`: "graph(e): e>a e>b",
	`digraph { e; { subgraph s { a } } e -> subgraph s { b } }`:   "graph(e): e>b",
	`digraph { subgraph s { a } -> subgraph s { b } }`:            "graph(a): a>a a>b b>a b>b",
	`digraph { a -> b:n, c:p:s; -1, <x> -> a }`:                   "graph(a): a>b a>c -1>a x>a",
	`digraph { a; b; a -> c, b, b }`:                              "graph(a): a>c a>b a>b",
	`DiGRAPH { "a" + "b" -> c; NoDe [x=1] }`:                      "graph(ab): ab>c",
	`digraph { a -> b [key=1]; a -> b [key=1]; a -> b }`:          "graph(a): a>b a>b",
	`strict digraph { a -> b; a -> b [probability=1] }`:           "graph(a): a>b@1",
	"digraph { charset=latin1; \"caf\xe9\" -> b }":                "graph(café): café>b",
	"digraph { // one\r a -> b # two\r b -> c\r}":                 "graph(a): a>b b>c",

	`digraph { subgraph s { edge [style=invis] } subgraph s { a -> b } a -> c }`:   "graph(a): a>c",
	`digraph { a -> b [style="bold,invis"]; a -> c }`:                              "graph(a): a>c",
	`digraph { { edge [style=invis]; a -> b; a -> c [style=solid] } a -> d }`:      "graph(a): a>c a>d",
	`digraph { title; subgraph cluster_f { a -> b } subgraph cluster_g { c } }`:    "f(a): a>b; g(c):",
	`digraph { subgraph cluster_f { a -> b } subgraph cluster_g { c } b -> c }`:    "graph(a): a>b b>c",
	`digraph { a -> b; subgraph cluster_loop { b -> c } subgraph cluster_g { x }}`: "graph(a): a>b b>c; g(x):",
}

func TestMeaning(t *testing.T) {
	for text, want := range meanings {
		if got := describe(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestErrorsHaveTheirLine(t *testing.T) {
	many := ""
	for i := range 4000 {
		many += fmt.Sprint(" n", i)
	}
	for text, want := range map[string]string{
		"digraph {\n a -> b\n b -> ;\n}":                            `3:7: error: expected one of "{", subgraph or a name; got ";"`,
		"digraph {\n a -> b\n":                                      "3:1: error: expected",
		"digraph {\n a -> \"b" + many:                               "2:7: error: expected",
		"// a graph, and -- \ngraph { a -- b }":                     "2:1: error: this graph is undirected",
		"\n\ngraph g { a -> b }":                                    "3:1: error: this graph is undirected",
		"digraph {\n a [label=\"i--\"]\n a -- b }":                  "3:4: error: an edge of a digraph",
		"digraph { a->b [probability=0.2]\n a->c [probability=2] }": "2:8: error: a probability is",
		"\ndigraph {}":                                              "2:1: error: the graph has no nodes",
		"digraph { {" + many + "} -> {" + many + "} }":              "1:1: error: the graph has more than",
		"": "2:1: error: expected",
	} {
		if got := describe(text); !strings.HasPrefix(got, "g.dot:"+want) || len(got) > 200 {
			t.Errorf("%.60q: got %s, want %s", text, got, want)
		}
	}
}

func TestAnUnclosedCommentIsSearchedOnce(t *testing.T) {
	const patience = 10 * time.Second // a search from each opening takes a minute
	start := time.Now()
	got := describe("digraph {\n a " + strings.Repeat("/* ", 50_000))
	if took := time.Since(start); !strings.HasPrefix(got, "g.dot:2:4: error:") || took > patience {
		t.Errorf("got %.200s after %v", got, took)
	}
}

// gcc.dot and opt.dot are what `gcc -c -fdump-tree-cfg-graph` and `opt -passes=dot-cfg` wrote for loops.c.
func TestCompilersFiles(t *testing.T) {
	for file, want := range map[string]string{
		"gcc.dot": "f(ENTRY): ENTRY>2 2>6 3>4 3>5 4>5 5>6 6>3 6>7 7>8 8>EXIT; g(ENTRY): ENTRY>2 2>5 2>3 2>4 3>5 4>5 5>5",
		"opt.dot": "CFG for 'f' function(1): 1>5 5>9 5>21 9>13 9>17 13>17 17>18 18>5",
	} {
		text, err := os.ReadFile("testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		windows := strings.TrimSpace(strings.ReplaceAll(string(text), "\n", "\r\n"))
		for _, saved := range []string{string(text), windows} {
			if got := regexp.MustCompile(`<bb (\d+)>|%`).ReplaceAllString(describe(saved), "$1"); got != want {
				t.Errorf("%s: got %s", file, got)
			}
		}
	}
}
