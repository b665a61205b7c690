package code_test

import (
	"fmt"
	"log"

	"example.com/minic/ir"
	"example.com/minic/ir/parser"
	"example.com/minic/regalloc/internal/code"
)

// The textbook's spill costs count each use and definition, ten times in a loop.
func Example() {
	module, err := parser.Parse("count.ir", `
machine { caller_saved r1, r2 }
func count() {
	n = r1
	step = r2
loop:
	n = n - step
	if n > 0 goto loop
	return
}`)
	if err != nil {
		log.Fatal(err)
	}
	var c code.Code
	c.Reset(module.Funcs()[0], 0, true)
	c.Analyze()
	for _, v := range c.Variables[ir.IntClass] {
		fmt.Println(c.F.Name(v), c.Costs[v])
	}
	// Output:
	// n 31
	// step 11
}
