package regalloc_test

import (
	"fmt"
	"log"

	"example.com/minic/ir/parser"
	"example.com/minic/regalloc"
)

func Example() {
	module, err := parser.Parse("sum.ir", `
machine { caller_saved r1, r2 }
func sum() {
	n = r1
	total = 0
loop:
	total = total + n
	n = n - 1
	if n > 0 goto loop
	r1 = total
	return r1
}`)
	if err != nil {
		log.Fatal(err)
	}
	f := module.Funcs()[0]

	var allocator regalloc.Allocator
	allocation, err := allocator.Allocate(f, nil, regalloc.Options{})
	if err != nil {
		log.Fatal(err)
	}
	allocation.Apply(f)
	fmt.Print(f)
	fmt.Println("moves left:", allocation.Stats.Moves.Plain)
	// Output:
	// func sum() {
	// entry:
	//     r2 = 0
	// loop:
	//     r2 = r2 + r1
	//     r1 = r1 - 1
	//     if r1 > 0 goto loop
	// b2:
	//     r1 = r2
	//     return r1
	// }
	// moves left: 1
}
