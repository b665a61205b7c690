package loop_test

import (
	"fmt"

	"example.com/minic/ir/parser"
	"example.com/minic/ssa"
	"example.com/minic/ssa/loop"
)

func Example() {
	m, err := parser.Parse("example.ir", `
		func cube(x) {
			power = 1
			i = 0
		top:
			power = power * x
			i = i + 1
			if i < 3 goto top
			return power
		}`)
	if err != nil {
		panic(err)
	}
	f := m.Lookup("cube").Func
	o := loop.Optimizer{Optimizer: &ssa.Optimizer{Program: ssa.NewProgram(m)}}
	o.Construct(f)
	o.Unroll(f)
	o.Simplify(f)
	fmt.Print(f)
	// Output:
	// ssa func cube(x) -> i64 {
	// entry:
	//     power.3 = x * x
	//     power.5 = power.3 * x
	//     return power.5
	// }
}
