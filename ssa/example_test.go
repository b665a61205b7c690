package ssa_test

import (
	"fmt"

	"example.com/minic/ir/parser"
	"example.com/minic/ssa"
)

func Example() {
	m, err := parser.Parse("example.ir", `
		func f(x) {
			a = x + 1
			b = 1 + x
			if a == b goto same
			a = a * 100
		same:
			return a
		}`)
	if err != nil {
		panic(err)
	}
	f := m.Lookup("f").Func
	o := ssa.Optimizer{Program: ssa.NewProgram(m)}
	o.Construct(f)
	o.Simplify(f)
	fmt.Print(f)
	// Output:
	// ssa func f(x) -> i64 {
	// entry:
	//     a = x + 1
	//     return a
	// }
}
