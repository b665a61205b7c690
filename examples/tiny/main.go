// Tiny puts a small language of its own on minic's back end, with a runtime written in MiniC.
//
//	go run ./examples/tiny examples/tiny/collatz.tiny collatz && echo 1000 | ./collatz
//
// An output whose name ends in .html gets the page that replays the compilation.
package main

import (
	_ "embed"
	"log"
	"os"
	"path/filepath"

	"example.com/minic"
	"example.com/minic/explain"
)

//go:embed runtime.mc
var runtime string

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: tiny PROGRAM.tiny OUTPUT")
	}
	if err := build(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func build(path, output string) error {
	text, err := minic.ReadFile(path)
	if err != nil {
		return err
	}
	module, err := translate(path, text)
	if err != nil {
		return err
	}
	inputs := []minic.Input{{Name: path, Module: module}, {Name: "runtime.mc", Text: runtime}}
	if filepath.Ext(output) == ".html" {
		page, err := explain.Program(explain.Options{}, inputs...)
		if err != nil {
			return err
		}
		return os.WriteFile(output, page.HTML, 0o666)
	}
	result, err := minic.Compile(minic.Options{}, inputs...)
	if err != nil {
		return err
	}
	return os.WriteFile(output, result.Output, 0o777)
}
