package color_test

import (
	"fmt"

	"example.com/minic/regalloc/color"
)

func Example() {
	names := []string{"r0", "r1", "a", "b", "c"}
	g := color.NewGraph(2)
	a, b, c := g.AddNode(1), g.AddNode(1), g.AddNode(1)
	g.AddEdge(a, c)
	g.AddEdge(b, c)
	g.AddMove(a, b, 10)

	var colorer color.Colorer
	colors := colorer.Color(g, color.Options{Observe: func(step color.Step, _ *color.Colorer) {
		fmt.Println(step.Why(func(n color.Node) string { return names[n] }))
	}})
	fmt.Println(colors[a], colors[b], colors[c])
	// Output:
	// coalesce a and b: Briggs, 0 neighbours of significant degree
	// simplify a: degree 1 < 2
	// simplify c: degree 0 < 2
	// select c: r0, with 2 colours free
	// select a: r1, with 1 colour free
	// 1 1 0
}
