package graphtest_test

import (
	"fmt"

	"example.com/minic/internal/graphtest"
)

func Example() {
	g := graphtest.Chain(3)
	fmt.Println(g.Edges())
	fmt.Println("1 dominates:", graphtest.Dominance(g)[1])
	// Output:
	// [{0 1} {1 2}]
	// 1 dominates: [false true true]
}
