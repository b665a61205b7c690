package interproc_test

import (
	"fmt"

	"example.com/minic/ir/parser"
	"example.com/minic/ssa"
	"example.com/minic/ssa/interproc"
)

func Example() {
	m, err := parser.Parse("example.ir", `
		func square(x) { y = x * x; return y }
		func f(a) { b = call @square(a); c = call @square(3); d = b + c; return d }`)
	if err != nil {
		panic(err)
	}
	o := &ssa.Optimizer{Program: ssa.NewProgram(m)}
	var inliner interproc.Inliner
	for _, component := range o.Program.Components { // callees first
		for _, f := range component.Funcs {
			o.Construct(f)
			inliner.Inline(o, f)
			o.Simplify(f)
			interproc.Summarize(o, f)
		}
	}
	fmt.Print(m.Lookup("f").Func)
	// Output:
	// ssa func f(a) -> i64 {
	// entry:
	//     y.1 = a * a
	//     d = y.1 + 9
	//     return d
	// }
}
