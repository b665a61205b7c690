package cfg_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/minic/cfg"
	"example.com/minic/internal/graphtest"
)

// forRandomCode checks code in which expression e reads the variables e and e+1.
func forRandomCode(t *testing.T, check func(g *cfg.Graph, code *cfg.Code, computes []int32)) {
	graphtest.ForRandom(t, 2000, 14, func(shape *cfg.Graph, random *rand.Rand) {
		code := &cfg.Code{Variables: 4}
		var computes []int32
		for n := range cfg.Node(shape.Len()) {
			expression := random.Int32N(4) - 1
			var defs, uses []int32
			if expression >= 0 {
				uses = []int32{expression, expression + 1}
			}
			if random.IntN(3) > 0 {
				defs = []int32{random.Int32N(4)}
			}
			code.Defs, code.Uses, code.Succ = append(code.Defs, defs), append(code.Uses, uses), append(code.Succ, shape.Succs(n))
			computes = append(computes, expression)
		}
		check(code.Graph(), code, computes)
	})
}

// arrives reports whether a path leads from just after from to just before to through allowed nodes.
func arrives(g *cfg.Graph, from, to cfg.Node, allowed func(cfg.Node) bool) bool {
	return slices.ContainsFunc(g.Succs(from), func(succ cfg.Node) bool {
		reached := graphtest.Reach(g, succ, allowed)
		return succ == to || slices.ContainsFunc(g.Preds(to), func(pred cfg.Node) bool { return reached[pred] })
	})
}

func TestLiveMeansAPathToAUse(t *testing.T) {
	forRandomCode(t, func(g *cfg.Graph, code *cfg.Code, _ []int32) {
		in, out := code.Liveness()
		sets := code.LiveVariables().Solve(g, nil)
		for _, i := range g.Preorder() {
			var want []int32
			for v := range int32(code.Variables) {
				keeps := func(n cfg.Node) bool { return !slices.Contains(code.Defs[n], v) }
				if nodesWhere(g, func(use cfg.Node) bool { return slices.Contains(code.Uses[use], v) && arrives(g, i, use, keeps) }) != nil {
					want = append(want, v)
				}
			}
			expectNodes(t, "live out", i, out[i], want)
			expectNodes(t, "live out by bit sets", i, slices.Collect(sets.Out[i].All()), want)
			expectNodes(t, "live in", i, in[i], slices.Collect(sets.In[i].All()))
		}
	})
}

func TestReachingMeansAPathWithNoOtherDefinition(t *testing.T) {
	forRandomCode(t, func(g *cfg.Graph, code *cfg.Code, _ []int32) {
		problem, definitions := code.ReachingDefinitions()
		sets := problem.Solve(g, nil)
		for fact, d := range definitions {
			keeps := func(n cfg.Node) bool { return !slices.Contains(code.Defs[n], d.Variable) }
			expectNodes(t, "reach", d, nodesWhere(g, func(n cfg.Node) bool { return sets.In[n].Has(int32(fact)) }),
				nodesWhere(g, func(n cfg.Node) bool { return g.Reachable(d.Instruction) && arrives(g, d.Instruction, n, keeps) }))
		}
	})
}

func TestAvailableMeansComputedOnEveryPath(t *testing.T) {
	forRandomCode(t, func(g *cfg.Graph, code *cfg.Code, computes []int32) {
		sets := code.AvailableExpressions(computes, 3).Solve(g, nil)
		for e := range int32(3) {
			if !slices.Contains(computes, e) {
				continue
			}
			skips := func(n cfg.Node) bool { return computes[n] != e }
			spoilers := nodesWhere(g, func(n cfg.Node) bool {
				return g.Reachable(n) && (n == 0 && skips(n) || slices.Contains(code.Defs[n], e) || slices.Contains(code.Defs[n], e+1))
			})
			expectNodes(t, "availability", e, nodesWhere(g, func(n cfg.Node) bool { return sets.In[n].Has(e) }),
				nodesWhere(g, func(n cfg.Node) bool {
					return g.Reachable(n) && n != 0 && !slices.ContainsFunc(spoilers, func(from cfg.Node) bool { return arrives(g, from, n, skips) })
				}))
		}
	})
}
