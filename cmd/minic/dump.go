package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/minic"
	"example.com/minic/ir"
)

type dumpCommand struct {
	*buildFlags
	function string
	list     bool
}

func newDumpCommand() *cobra.Command {
	d := &dumpCommand{}
	cmd := &cobra.Command{
		Use:               "dump STAGE FILE...",
		Short:             "Print the IR after any pass",
		Long:              "Print the IR after the pass STAGE. Every function is kept, and none need be main.",
		Example:           "  minic dump --list\n  minic dump ssa prog.mc --func gcd",
		RunE:              d.run,
		ValidArgsFunction: completeStage,
	}
	cmd.Flags().BoolVar(&d.list, "list", false, "name the passes, in order")
	cmd.Flags().StringVar(&d.function, "func", "", "print only the function `F`")
	d.buildFlags = addBuildFlags(cmd, minic.O2)
	return cmd
}

func completeStage(_ *cobra.Command, args []string, _ string) (stages []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	for _, pass := range minic.Passes() {
		stages = append(stages, cobra.CompletionWithDesc(pass.Name, pass.Summary))
	}
	return stages, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

func (d *dumpCommand) run(cmd *cobra.Command, args []string) error {
	if d.list {
		return listPasses(cmd.OutOrStdout())
	}
	if len(args) < 2 || args[0] == "" || filepath.Ext(args[0]) != "" {
		return usageErrorf("name a stage and then a file; minic dump --list names the stages")
	}
	result, err := d.compile(cmd, args[1:], func(o *minic.Options) { o.Output, o.StopAfter = minic.Inspection, args[0] })
	if err != nil {
		return err
	}
	shown := &ir.Module{Symbols: slices.DeleteFunc(slices.Clone(result.Module.Symbols), func(s *ir.Symbol) bool { return s.Library })}
	if d.function != "" {
		funcs, err := result.FuncsNamed(d.function)
		if err != nil {
			return err
		}
		shown.Symbols = []*ir.Symbol{funcs[0].Symbol}
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), shown)
	return err
}

func listPasses(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, pass := range minic.Passes() {
		var levels []string
		for i, level := range []minic.Level{minic.Textbook, minic.O0, minic.O1, minic.O2} {
			if pass.Levels&level != 0 {
				levels = append(levels, []string{"textbook", "O0", "O1", "O2"}[i])
			}
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", pass.Name, strings.Join(levels, " "), pass.Summary)
	}
	return table.Flush()
}
