package layout_test

import (
	"fmt"

	"example.com/minic/cfg"
	"example.com/minic/layout"
)

// A while loop is rotated so that each trip runs one branch and no jump.
func Example() {
	const entry, test, body, done = 0, 1, 2, 3
	name := func(n cfg.Node) string { return []string{"entry", "test", "body", "done"}[n] }
	g := cfg.NewGraph(4, entry)
	g.AddEdge(entry, test)
	g.AddEdge(test, body)
	g.AddEdge(test, done)
	g.AddEdge(body, test)

	l := layout.Layout{Observer: func(d layout.Decision) {
		if d.Action == "rotate" {
			fmt.Println(d.Describe(name))
		}
	}}
	l.Compute(layout.Function{
		Graph:       g,
		Blocks:      []layout.Block{{Frequency: 1}, {Frequency: 10}, {Frequency: 9}, {Frequency: 1}},
		Probability: func(_ cfg.Node, succIndex int) float64 { return []float64{0.9, 0.1}[succIndex] },
	})
	for _, n := range l.Order() {
		fmt.Printf("%s:\n", name(n))
		if target := l.Jumps(n).Branch; target != cfg.None {
			fmt.Println("  branch to", name(target))
		}
		if target := l.Jumps(n).Jump; target != cfg.None {
			fmt.Println("  jump to", name(target))
		}
	}
	// Output:
	// body → test closes a loop with a plain jump. Rotated to start at body, the loop ends in a branch.
	// entry:
	//   jump to test
	// body:
	// test:
	//   branch to body
	// done:
}
