package minic_test

import (
	"fmt"
	"log"
	"os"

	"example.com/minic"
	"example.com/minic/ir"
	"example.com/minic/ir/interp"
	"example.com/minic/runtime"
)

func Example() {
	result, err := minic.Compile(minic.Options{}, minic.Input{Name: "answer.mc", Text: "int main(void) { return 42; }"})
	if err != nil {
		log.Fatal(err)
	}
	// os.WriteFile("answer", result.Output, 0o777) would save the program.
	fmt.Printf("%s\n", result.Output[1:4])
	// Output: ELF
}

func Example_errors() {
	_, err := minic.Compile(minic.Options{}, minic.Input{Name: "sum.ir", Text: "func main() { return total }"})
	fmt.Println(err)
	// Output:
	// sum.ir:1:22: error: 'total' is never assigned; if it is live on entry, make it a parameter
	//     1 | func main() { return total }
	//       |                      ^
}

// A module from the builder may call the library. Here it is interpreted, which works on any machine.
func Example_builder() {
	module := ir.NewModule(new(ir.Sources))
	main := ir.NewFunc(module.Global("main"), &ir.Signature{}, ir.Pos{})
	b := ir.NewBuilder(main)
	letter := b.Binary(ir.Add, main.Int(ir.I32, 'A'), main.Int(ir.I32, 2))
	b.Call(main.Address(module.Global("putchar"), 0), &ir.Signature{Params: []ir.Param{{Type: ir.I32}}}, letter)
	b.Return()
	b.Finish()

	result, err := minic.Compile(minic.Options{StopAfter: "link"}, minic.Input{Module: module})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := interp.Run(result.Module, interp.Options{Entry: runtime.Entry, Stdout: os.Stdout}); err != nil {
		log.Fatal(err)
	}
	// Output: C
}
