// Runs the analyses of a function's instructions.

package flowreport

import (
	"fmt"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/cfg/region"
)

// instructions returns the table that each dataflow analysis adds two columns to.
func (a *analyser) instructions() []instruction {
	if a.result.Instructions == nil {
		for i, row := range a.code.Rows {
			a.result.Instructions = append(a.result.Instructions, instruction{
				Text: row.Text, Block: a.code.Printer.Block(row.Block),
				Defs: a.code.Named(a.code.Code.Defs[i]), Uses: a.code.Named(a.code.Code.Uses[i]), Succ: a.code.Code.Succ[i],
			})
		}
	}
	return a.result.Instructions
}

func (a *analyser) liveness() error {
	rows := a.instructions()
	store := func(i int, in, out []string) { rows[i].LiveIn, rows[i].LiveOut = in, out }
	if a.treeBuilder() != nil {
		return a.solve(store, func() (*cfg.Problem, []string) { return a.code.Code.LiveVariables(), a.code.Names })
	}
	in, out := a.code.Code.Liveness()
	for i := range rows {
		store(i, a.code.Named(in[i]), a.code.Named(out[i]))
	}
	return nil
}

func (a *analyser) reaching() error {
	rows := a.instructions()
	store := func(i int, in, out []string) { rows[i].ReachingIn, rows[i].ReachingOut = in, out }
	return a.solve(store, func() (*cfg.Problem, []string) {
		problem, definitions := a.code.Code.ReachingDefinitions()
		return problem, mapped(definitions, func(d cfg.Definition) string {
			return fmt.Sprintf("%s@%d", a.code.Names[d.Variable], d.Instruction)
		})
	})
}

func (a *analyser) available() error {
	rows := a.instructions()
	store := func(i int, in, out []string) { rows[i].AvailableIn, rows[i].AvailableOut = in, out }
	return a.solve(store, func() (*cfg.Problem, []string) {
		computes, texts := a.code.Expressions()
		return a.code.Code.AvailableExpressions(computes, len(texts)), texts
	})
}

// solve poses a problem and the names of its facts, solves it with the chosen solver,
// and stores the facts of each instruction.
func (a *analyser) solve(store func(i int, in, out []string), pose func() (*cfg.Problem, []string)) error {
	g := a.code.Code.Graph()
	if err := cfg.CheckSize(g, cfg.MaxSetNodes, "a bit set at each instruction"); err != nil {
		return err
	}
	problem, facts := pose()
	solution, err := a.runSolver(g, problem)
	if err != nil {
		return err
	}
	named := func(set cfg.BitSet) []string {
		return mapped(slices.Collect(set.All()), func(fact int32) string { return facts[fact] })
	}
	for i := range g.Len() {
		store(i, named(solution.In[i]), named(solution.Out[i]))
	}
	return nil
}

// treeBuilder returns what makes the control tree to eliminate over, or nil to iterate.
func (a *analyser) treeBuilder() func(*cfg.Graph) (*region.Region, error) {
	switch a.options.Solver {
	case "structure":
		return region.Structure
	case "intervals":
		return region.IntervalTree
	}
	return nil
}

func (a *analyser) runSolver(g *cfg.Graph, problem *cfg.Problem) (cfg.Solution, error) {
	build := a.treeBuilder()
	if build == nil {
		return problem.Solve(g, nil), nil
	}
	tree, err := build(g)
	if err != nil {
		return cfg.Solution{}, err
	}
	return region.Solve(g, tree, problem), nil
}
