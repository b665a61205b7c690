package cfg_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/minic/cfg"
	"example.com/minic/internal/graphtest"
)

// flowsIn reports, by searching paths against the flow, whether a fact arrives at
// n: on some path for Union, and unless some path lacks it for Intersection.
func flowsIn(g *cfg.Graph, p *cfg.Problem, n cfg.Node, fact int32) bool {
	sought := p.Meet == cfg.Union
	seen := make([]bool, g.Len())
	var search func(cfg.Node) bool
	search = func(n cfg.Node) bool {
		sources, atBoundary := g.Preds(n), n == g.Entry()
		if p.Direction == cfg.Backward {
			sources, atBoundary = g.Succs(n), len(g.Succs(n)) == 0
		}
		return atBoundary && p.Boundary.Has(fact) == sought || slices.ContainsFunc(sources, func(source cfg.Node) bool {
			if seen[source] || !g.Reachable(source) {
				return false
			}
			seen[source] = true
			if p.Gen[source].Has(fact) || p.Kill[source].Has(fact) {
				return p.Gen[source].Has(fact) == sought
			}
			return search(source)
		})
	}
	return search(n) == sought
}

func TestSolverFindsTheMeetOverAllPaths(t *testing.T) {
	graphtest.ForRandom(t, 3000, 16, func(g *cfg.Graph, random *rand.Rand) {
		p := graphtest.Problem(g, random)
		rounds, lastChanged := 0, 0
		solution := p.Solve(g, func(round int, _ cfg.Solution, changed []cfg.Node) {
			if rounds++; round != rounds || round > 1 && lastChanged == 0 {
				t.Errorf("round %d is out of turn", round)
			}
			lastChanged = len(changed)
		})
		if rounds == 0 || lastChanged != 0 {
			t.Errorf("the last of %d rounds changed %d nodes", rounds, lastChanged)
		}
		before, after := solution.In, solution.Out
		if p.Direction == cfg.Backward {
			before, after = after, before
		}
		for n := range cfg.Node(g.Len()) {
			for fact := range int32(p.Facts) {
				arrives := g.Reachable(n) && flowsIn(g, p, n, fact)
				leaves := g.Reachable(n) && (p.Gen[n].Has(fact) || arrives && !p.Kill[n].Has(fact))
				if before[n].Has(fact) != arrives || after[n].Has(fact) != leaves {
					t.Fatalf("fact %d at node %d should arrive: %v, and leave: %v", fact, n, arrives, leaves)
				}
			}
		}
	})
}

func TestSparseLivenessEqualsBitSets(t *testing.T) {
	const variables = 5
	var liveness cfg.Liveness
	graphtest.ForRandom(t, 3000, 20, func(g *cfg.Graph, random *rand.Rand) {
		liveness.Reset(variables)
		p := cfg.NewProblem(cfg.Backward, cfg.Union, g.Len(), variables)
		atEnd := cfg.NewBitSets(g.Len(), variables)
		for block := range cfg.Node(g.Len()) {
			for range random.IntN(6) {
				switch v := random.Int32N(variables); random.IntN(5) {
				case 0:
					other := random.IntN(g.Len())
					liveness.UseAtEnd(cfg.Node(other), v)
					atEnd[other].Add(v)
				case 1, 2:
					liveness.Def(block, v)
					p.Kill[block].Add(v)
				default:
					liveness.Use(block, v)
					if !p.Kill[block].Has(v) {
						p.Gen[block].Add(v)
					}
				}
			}
		}
		for block, used := range atEnd {
			exposed := slices.Clone(used)
			exposed.Subtract(p.Kill[block])
			p.Gen[block].Union(exposed)
		}
		liveness.Solve(g)
		want := p.Solve(g, nil)
		for block := range cfg.Node(g.Len()) {
			if g.Reachable(block) {
				want.Out[block].Union(atEnd[block])
			}
			expectNodes(t, "live in", block, liveness.In(block), slices.Collect(want.In[block].All()))
			expectNodes(t, "live out", block, liveness.Out(block), slices.Collect(want.Out[block].All()))
		}
	})
}

func TestPrunedFrontierIsTheLivePartOfTheFrontier(t *testing.T) {
	var dom cfg.DomTree
	var frontier cfg.IteratedFrontier
	var liveness cfg.Liveness
	var liveIn cfg.SparseSet
	graphtest.ForRandom(t, 5000, 30, func(g *cfg.Graph, random *rand.Rand) {
		liveness.Reset(1)
		defs := nodesWhere(g, func(block cfg.Node) bool {
			if random.IntN(6) == 0 {
				liveness.Use(block, 0)
			}
			defines := random.IntN(4) == 0
			if defines {
				liveness.Def(block, 0)
			}
			return defines
		})
		liveness.Solve(g)
		liveIn.Reset(g.Len())
		for _, block := range nodesWhere(g, func(block cfg.Node) bool { return len(liveness.In(block)) > 0 }) {
			liveIn.Add(block)
		}
		dom.Compute(g)
		want := slices.DeleteFunc(sorted(frontier.Compute(g, &dom, defs, nil)), func(n cfg.Node) bool { return !liveIn.Has(n) })
		expectNodes(t, "pruned frontier", defs, sorted(frontier.Compute(g, &dom, defs, &liveIn)), want)
	})
}
