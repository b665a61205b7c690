package main

import (
	"github.com/spf13/cobra"

	"example.com/minic/lab/problem"
)

type gradeCommand struct {
	format  string
	maxCost float64
}

func newGradeCommand() *cobra.Command {
	g := &gradeCommand{format: "text"}
	cmd := &cobra.Command{
		Use:   "grade PROBLEM ANSWER",
		Short: "Grade the answer to an exercise",
		Long: `Grade the answer to an exercise: list every error and give a score. Any legal answer is
correct, and the cost of a colouring is set beside minic's own. The key is not needed.

The exit status is 0 if the answer is correct, 1 if it is wrong or cannot be read,
and 2 if the problem file or the command line is.`,
		Example: "  minic grade gcd-colouring.problem.json gcd-colouring.answer.json --max-cost 30",
		Args:    needsOneAnswer,
		RunE:    g.run,
	}
	addChoice(cmd, &g.format, "format", "", "the form of the output", "text", "json")
	cmd.Flags().Float64Var(&g.maxCost, "max-cost", 0, "fail a colouring whose spills and moves cost more than `COST`")
	return cmd
}

func needsOneAnswer(_ *cobra.Command, paths []string) error {
	if len(paths) != 2 {
		return usageErrorf("name a problem and one answer; to grade a class, run minic grade once for each answer")
	}
	return nil
}

func (g *gradeCommand) run(cmd *cobra.Command, args []string) error {
	p, err := parseFile(cmd, args[0], problem.Parse)
	if err != nil {
		report(cmd, err)
		return exitStatus(statusUsage) // the teacher's fault, not the student's
	}
	limited := cmd.Flags().Changed("max-cost")
	if limited && (p.Ask != problem.Colouring || !(g.maxCost >= 0)) {
		return usageErrorf("--max-cost needs a colouring problem, and a number that is not negative")
	}
	var verdict *problem.Report
	if answer, err := parseFile(cmd, args[1], problem.ParseAnswer); err != nil {
		verdict = p.Unreadable(err)
	} else {
		verdict = p.Grade(answer)
	}
	if limited {
		verdict.LimitCost(g.maxCost)
	}
	if err := printReport(cmd, g.format, verdict); err != nil || verdict.Correct {
		return err
	}
	return exitStatus(statusBadInput)
}
