package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/minic"
	"example.com/minic/ir"
	"example.com/minic/lab/problem"
)

type exerciseCommand struct {
	*buildFlags
	subject
	ask, prefix string
	force       bool
}

func newExerciseCommand() *cobra.Command {
	e := &exerciseCommand{}
	cmd := &cobra.Command{
		Use:   "exercise FILE... --func F -k K --ask liveness|interference|colouring",
		Short: "Write a register-allocation exercise, an answer template and a key",
		Long: `Write an exercise about one function, as three files:

  PREFIX.problem.json   the code and the question, for the student
  PREFIX.answer.json    a blank answer, for the student to fill in
  PREFIX.key.json       minic's own answer, for the teacher

For colouring, FILE may also be a bare graph, as minic color reads.`,
		Example: "  minic exercise examples/gcd.mc --func gcd -k 3 --ask liveness\n" +
			"  minic grade gcd-liveness.problem.json gcd-liveness.answer.json",
		Args: cobra.MinimumNArgs(1),
		RunE: e.run,
	}
	cmd.Flags().StringVar(&e.ask, "ask", "", "ask for `WHAT`: liveness, interference or colouring")
	cobra.CheckErr(cmd.MarkFlagRequired("ask"))
	e.subject.add(cmd)
	cmd.Flags().StringVarP(&e.prefix, "output", "o", "", "start the files' names with `PREFIX` (default F-WHAT)")
	cmd.Flags().BoolVar(&e.force, "force", false, "replace an answer that has been filled in")
	e.buildFlags = addBuildFlags(cmd, minic.Textbook)
	return cmd
}

func (e *exerciseCommand) run(cmd *cobra.Command, args []string) error {
	ask, err := asUsageError(problem.ParseAsk(e.ask))
	if err != nil {
		return err
	}
	p, err := e.pose(cmd, args, ask)
	if err != nil {
		return err
	}
	prefix, template := cmp.Or(e.prefix, p.Function+"-"+string(ask)), p.Template().JSON()
	problemPath, answerPath := prefix+".problem.json", prefix+".answer.json"
	if !e.force && holdsWork(answerPath, problemPath, template) {
		return fmt.Errorf("%s has been edited; choose another name with -o, or replace it with --force", answerPath)
	}
	for _, file := range []struct {
		path, role string
		text       []byte
	}{{problemPath, "problem", p.JSON()}, {answerPath, "answer template", template}, {prefix + ".key.json", "key", p.Key().JSON()}} {
		if err := writeOutput(cmd, file.path, file.text, dataMode, args...); err != nil {
			return err
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%-17s%s\n", file.role+":", file.path)
	}
	return nil
}

func (e *exerciseCommand) pose(cmd *cobra.Command, paths []string, ask problem.Ask) (*problem.Problem, error) {
	if len(paths) == 1 && !isCode(paths[0]) && e.language == "" {
		if ask != problem.Colouring {
			return nil, usageErrorf("to ask for %s, give code (.mc, .c or .ir) rather than a bare graph", ask)
		}
		graph, err := readGraph(cmd, paths[0], e.direct.Allocator.Regs)
		if err != nil {
			return nil, err
		}
		return problem.FromGraph(outputName(paths[0], ""), graph), nil
	}
	e.direct.Sources = new(ir.Sources)
	poser := &problem.Poser{Ask: ask, Class: e.registerClass(), Sources: e.direct.Sources}
	f, err := e.observe(cmd, e.buildFlags, paths, poser)
	if err == nil && poser.Problem == nil {
		err = fmt.Errorf("%s has no %s values, so there is nothing to ask", f.Symbol.Name, e.class)
	}
	return poser.Problem, err
}

// holdsWork reports whether there is an answer at answerPath other than a blank one, be it for
// this problem or for the one at problemPath.
func holdsWork(answerPath, problemPath string, template []byte) bool {
	answer, err := os.ReadFile(answerPath)
	if err != nil || bytes.Equal(answer, template) {
		return false
	}
	text, _ := minic.ReadFile(problemPath)
	old, err := problem.Parse(problemPath, text)
	return err != nil || !bytes.Equal(answer, old.Template().JSON())
}
