package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/minic"
	"example.com/minic/internal/dotgraph"
	"example.com/minic/internal/flowreport"
)

type cfgCommand struct {
	*buildFlags
	report          flowreport.Options
	function, entry string
	graphviz        bool
}

func newCFGCommand() *cobra.Command {
	c := &cfgCommand{}
	cmd := &cobra.Command{
		Use:   "cfg FILE...",
		Short: "Analyse the control and data flow of a program or a Graphviz digraph",
		Long:  cfgHelp(),
		Example: `  minic cfg prog.mc --func gcd
  minic cfg homework.dot --show dominators,frontiers
  minic cfg prog.mc -O2 --format dot | dot -Tsvg -o prog.svg`,
		Args: cobra.MinimumNArgs(1),
		RunE: c.run,
	}
	addChoiceOf := func(value *string, name, usage string, words []string) {
		*value = words[0]
		addChoice(cmd, value, name, "", usage, words...)
	}
	flags := cmd.Flags()
	flags.StringVar(&c.function, "func", "", "analyse only the function `F`")
	flags.StringSliceVar(&c.report.Show, "show", nil, "the `ANALYSES` to show, with commas between, or all")
	addChoiceOf(&c.report.Format, "format", "tables and trees, JSON, or a drawing", flowreport.Formats())
	addChoiceOf(&c.report.Dominators, "dominators", "the dominator algorithm", flowreport.DominatorAlgorithms())
	addChoiceOf(&c.report.Solver, "solver", "solve dataflow by iteration, or by elimination over a control tree", flowreport.Solvers())
	flags.BoolVar(&c.report.Split, "split", false, "first make the graph reducible by node splitting")
	flags.StringVar(&c.entry, "entry", "", "start a digraph at `NODE` (default: the one labelled ENTRY, else the first)")
	flags.BoolVar(&c.graphviz, "digraph", false, "read the input as a Graphviz digraph, whatever its name")
	c.buildFlags = addBuildFlags(cmd, minic.Textbook)
	return cmd
}

func cfgHelp() string {
	help := "Analyse each function of a program (.mc, .c, .ir) or of a Graphviz digraph (.dot, .gv).\n" +
		"A program is shown as written unless a level is given.\n\nAnalyses for --show, with * on those shown by default:"
	for _, analysis := range flowreport.Analyses() {
		mark := ' '
		if analysis.Usual {
			mark = '*'
		}
		help += fmt.Sprintf("\n  %c %-15s %s", mark, analysis.Name, analysis.Summary)
	}
	return help
}

func (c *cfgCommand) run(cmd *cobra.Command, paths []string) error {
	if err := c.report.Check(); err != nil {
		return usageErrorf("%v", err)
	}
	read := c.readProgram
	if c.graphviz || slices.ContainsFunc(paths, isGraphviz) {
		read = c.readDigraph
	}
	subjects, err := read(cmd, paths)
	if err != nil {
		return err
	}
	return flowreport.Write(cmd.OutOrStdout(), subjects, c.report)
}

func isGraphviz(path string) bool { return extensionOf(path) == ".dot" || extensionOf(path) == ".gv" }

func (c *cfgCommand) readDigraph(cmd *cobra.Command, paths []string) ([]*flowreport.Subject, error) {
	if len(paths) > 1 {
		return nil, usageErrorf("give one Graphviz file, and no other")
	}
	text, err := readText(cmd, paths[0])
	if err != nil {
		return nil, err
	}
	graphs, err := dotgraph.Read(displayName(paths[0]), text)
	if err != nil {
		cmd.PrintErrln(err)
		return nil, exitStatus(statusBadInput)
	}
	return flowreport.FromDigraphs(graphs, c.function, c.entry)
}

func (c *cfgCommand) readProgram(cmd *cobra.Command, paths []string) ([]*flowreport.Subject, error) {
	if c.entry != "" {
		return nil, usageErrorf("--entry is for a Graphviz digraph; to choose a function, use --func")
	}
	result, err := c.compile(cmd, paths, func(o *minic.Options) {
		stages := genericStages()
		o.Output, o.StopAfter = minic.Inspection, stages[len(stages)-1]
		if o.Level == minic.Textbook {
			o.StopAfter = stages[0]
		}
	})
	if err != nil {
		return nil, err
	}
	funcs, err := result.FuncsNamed(c.function)
	var subjects []*flowreport.Subject
	for _, f := range funcs {
		subjects = append(subjects, flowreport.FromFunc(f))
	}
	return subjects, err
}
