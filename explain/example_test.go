package explain_test

import (
	"bytes"
	"fmt"
	"log"

	"example.com/minic"
	"example.com/minic/explain"
	"example.com/minic/ir"
)

// A front end that builds its own IR gets a page that shows its own source.
func ExampleProgram() {
	sources := new(ir.Sources)
	pos := ir.Pos{File: sources.Add("twice.calc", "twice x = x + x"), Line: 1, Column: 1}
	module := ir.NewModule(sources)
	number := []ir.Param{{Type: ir.I64}}
	f := ir.NewFunc(module.Global("twice"), &ir.Signature{Params: number, Results: number}, pos)
	f.SetName(f.Params[0], "x")
	b := ir.NewBuilder(f)
	b.Pos = pos
	b.Return(b.Binary(ir.Add, f.Params[0], f.Params[0]))
	b.Finish()

	page, err := explain.Program(explain.Options{}, minic.Input{Name: "twice.calc", Module: module})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Contains(page.HTML, []byte("twice x = x + x")))
	// Output: true
}
