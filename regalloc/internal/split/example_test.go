package split_test

import (
	"fmt"
	"log"

	"example.com/minic/ir/parser"
	"example.com/minic/regalloc/internal/code"
	"example.com/minic/regalloc/internal/split"
)

// Three values are live in the loop, and there are two registers. The one that it does not use waits in memory.
func Example() {
	module, err := parser.Parse("wait.ir", `
machine { caller_saved r1, r2 }
func wait() {
	later = r1
	n = later + 1
	step = n + 1
loop:
	n = n - step
	if n > 0 goto loop
	r1 = n + later
	return r1
}`)
	if err != nil {
		log.Fatal(err)
	}
	f := module.Funcs()[0]
	f.RepairSSA()

	var c code.Code
	c.Reset(f, 0, false)
	new(split.Splitter).Split(&c, false)
	fmt.Print(f)
	// Output:
	// ssa func wait() {
	//     slot $later size 8 align 8
	// entry:
	//     later = r1
	//     spill $later, later
	//     n = later + 1
	//     step = n + 1
	// loop:
	//     n.1 = phi entry: n, loop: n.2
	//     n.2 = n.1 - step
	//     if n.2 > 0 goto loop
	// b2:
	//     later.1 = reload $later
	//     r1 = n.2 + later.1
	//     return r1
	// }
}
