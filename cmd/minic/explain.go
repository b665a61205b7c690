package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/minic"
	"example.com/minic/explain"
	"example.com/minic/internal/graphfile"
)

type explainCommand struct {
	*buildFlags
	function, output string
}

func newExplainCommand() *cobra.Command {
	e := &explainCommand{}
	cmd := &cobra.Command{
		Use:   "explain FILE...",
		Short: "Write a page that replays the compiler's decisions",
		Long: `Write one HTML file, which works offline, that shows the code after each pass, the flow
graph and liveness, and replays SSA construction, splitting, register allocation and block
layout step by step.

FILE is a program, or whatever minic color reads. Without -k, the page opens on a number
of registers that is small enough for the allocator to have work to do.`,
		Example: "  minic explain examples/gcd.mc\n  minic explain -O2 -k 4 --func main examples/sieve.mc -o sieve-O2.html",
		Args:    cobra.MinimumNArgs(1),
		RunE:    e.run,
	}
	cmd.Flags().StringVarP(&e.output, "output", "o", "", "write `PAGE` (default: prog.html for prog.mc)")
	cmd.Flags().StringVar(&e.function, "func", "", "record only the function `F`")
	e.buildFlags = addBuildFlags(cmd, minic.Textbook)
	return cmd
}

func (e *explainCommand) run(cmd *cobra.Command, paths []string) error {
	record := e.recordProgram
	if len(paths) == 1 && !isCode(paths[0]) && e.language == "" && paths[0] != standardStream {
		record = e.recordGraph
	}
	page, err := record(cmd, paths)
	if rejection, is := errors.AsType[*explain.Rejection](err); is {
		return errors.Join(rejection.Err, e.write(cmd, rejection.HTML, paths[0]))
	}
	if err != nil {
		return err
	}
	return e.write(cmd, page, paths[0])
}

// write names the page after source, unless -o names it.
func (e *explainCommand) write(cmd *cobra.Command, page []byte, source string) error {
	if e.output == "" {
		e.output = outputName(source, ".html")
	}
	if err := writeOutput(cmd, e.output, page, dataMode); err != nil || e.output == standardStream {
		return err
	}
	_, err := fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s; open it in a browser\n", filepath.Clean(e.output))
	return err
}

func (e *explainCommand) recordProgram(cmd *cobra.Command, paths []string) (html []byte, err error) {
	build, inputs, err := e.load(cmd, paths)
	if err != nil {
		return nil, err
	}
	options := explain.Options{Build: build, Func: e.function, OutsideCommand: e.outside.line, Files: paths}
	for _, name := range []string{"language", "profile", "layout-cmd", "pass-cmd"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed {
			options.Flags = append(options.Flags, "--"+name, flag.Value.String())
		}
	}
	progress := showProgress(cmd, "recording")
	page, err := explain.Program(options, inputs...)
	progress.stop()
	if err != nil {
		return nil, err
	}
	return page.HTML, e.report(cmd, page.Result)
}

func (e *explainCommand) recordGraph(cmd *cobra.Command, paths []string) (html []byte, err error) {
	build, err := e.options(cmd)
	if err != nil {
		return nil, err
	}
	file, err := parseFile(cmd, paths[0], graphfile.Parse)
	if err != nil {
		return nil, err
	}
	progress := showProgress(cmd, "recording")
	defer progress.stop()
	return explain.Graph(file, build.Allocator)
}
