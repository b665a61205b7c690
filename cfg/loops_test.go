package cfg_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/minic/cfg"
	"example.com/minic/internal/graphtest"
)

// cycleThrough returns the nodes on cycles through n that stay among allowed, in rising order.
func cycleThrough(g *cfg.Graph, n cfg.Node, allowed []cfg.Node) []cfg.Node {
	inside := func(m cfg.Node) bool { return slices.Contains(allowed, m) }
	reached := graphtest.Reach(g, n, inside)
	return nodesWhere(g, func(m cfg.Node) bool {
		return reached[m] && slices.ContainsFunc(g.Succs(m), func(succ cfg.Node) bool { return graphtest.Reach(g, succ, inside)[n] })
	})
}

// checkNest takes the components of inside apart level by level, and expects them to be l's children.
func checkNest(t *testing.T, g *cfg.Graph, tree *cfg.LoopTree, l *cfg.Loop, inside []cfg.Node) {
	t.Helper()
	var nested []cfg.Node
	children := 0
	for _, n := range g.Preorder() {
		if !slices.Contains(inside, n) || slices.Contains(nested, n) {
			continue
		}
		members, inner := cycleThrough(g, n, inside), tree.Of(n)
		if members == nil {
			if inner != l {
				t.Errorf("Of(%d) is the loop at %d, want the one at %d", n, inner.Header, l.Header)
			}
			continue
		}
		if inner.Header != n || tree.Nodes(inner)[0] != n || inner.Parent != l || inner.Depth != l.Depth+1 ||
			!slices.Contains(l.Children, inner) || tree.Loops()[inner.Index] != inner || inner.Index >= l.Index {
			t.Fatalf("the loop at %d is %+v", n, *inner)
		}
		expectNodes(t, "members", n, sorted(tree.Nodes(inner)), members)
		expectNodes(t, "Contains", n, nodesWhere(g, func(m cfg.Node) bool { return tree.Contains(inner, m) }), members)
		bypass := graphtest.Reach(g, g.Entry(), func(m cfg.Node) bool { return m != n })
		if natural := !slices.ContainsFunc(members, func(m cfg.Node) bool { return bypass[m] }); inner.Natural != natural {
			t.Errorf("the loop at %d: Natural = %v", n, inner.Natural)
		}
		nested = append(nested, members...)
		children++
		checkNest(t, g, tree, inner, slices.DeleteFunc(members, func(m cfg.Node) bool { return m == n }))
	}
	if len(l.Children) != children {
		t.Errorf("the loop at %d has %d children, want %d", l.Header, len(l.Children), children)
	}
}

func TestLoopTreeIsTheNestOfComponents(t *testing.T) {
	var tree cfg.LoopTree
	graphtest.ForRandom(t, 4000, 18, func(g *cfg.Graph, _ *rand.Rand) {
		tree.Compute(g)
		checkNest(t, g, &tree, tree.Root(), g.Preorder())
		order := tree.Nodes(tree.Root())
		for _, e := range g.Edges() {
			backwards := slices.Index(order, e.To) <= slices.Index(order, e.From)
			if g.Reachable(e.From) && backwards != (g.EdgeKind(e) == cfg.RetreatingEdge) {
				t.Errorf("edge %v runs the wrong way in %v", e, order)
			}
		}
	})
}

func TestBackEdgesNaturalLoopsAndReducibility(t *testing.T) {
	var tree cfg.LoopTree
	var dom cfg.DomTree
	graphtest.ForRandom(t, 4000, 16, func(g *cfg.Graph, _ *rand.Rand) {
		dominates := graphtest.Dominance(g)
		dom.Compute(g)
		backEdges := cfg.BackEdges(g, &dom)
		forward := cfg.NewGraph(g.Len(), g.Entry())
		for _, e := range g.Edges() {
			if slices.Contains(backEdges, e) != dominates[e.To][e.From] {
				t.Errorf("back edges %v are wrong about %v", backEdges, e)
			}
			if !dominates[e.To][e.From] {
				forward.AddEdge(e.From, e.To)
			}
		}
		tree.Compute(g)
		cyclic := slices.ContainsFunc(g.Preorder(), func(n cfg.Node) bool { return cycleThrough(forward, n, g.Preorder()) != nil })
		if tree.Reducible() == cyclic {
			t.Errorf("Reducible() = %v", cyclic)
		}

		loops, err := cfg.NaturalLoops(g, &dom)
		if err != nil {
			t.Fatal(err)
		}
		for _, header := range g.Preorder() {
			var got []cfg.Node
			if i := slices.IndexFunc(loops, func(loop []cfg.Node) bool { return loop[0] == header }); i >= 0 {
				got = sorted(loops[i])
			}
			expectNodes(t, "natural loop", header, got, nodesWhere(g, func(n cfg.Node) bool {
				reached := graphtest.Reach(g, n, func(m cfg.Node) bool { return m != header })
				return g.Reachable(n) && slices.ContainsFunc(backEdges, func(e cfg.Edge) bool {
					return e.To == header && (n == header || reached[e.From])
				})
			}))
		}
	})
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(a, b) }

// In a reducible graph, frequencies are the solution of the flow equations.
func TestFrequenciesConserveFlow(t *testing.T) {
	var loops cfg.LoopTree
	var frequencies cfg.Frequencies
	exact := 0
	graphtest.ForRandom(t, 4000, 24, func(g *cfg.Graph, random *rand.Rand) {
		probability := graphtest.Branches(g, random)
		loops.Compute(g)
		frequencies.Compute(g, &loops, probability)
		for n := range cfg.Node(g.Len()) {
			if f := frequencies.Of(n); (f > 0 && f <= cfg.MaxFrequency) != g.Reachable(n) {
				t.Errorf("node %d has frequency %g", n, f)
			}
		}
		clamped := slices.ContainsFunc(loops.Loops(), func(l *cfg.Loop) bool { return frequencies.TripCount(l) >= cfg.MaxTripCount })
		if clamped || !loops.Reducible() {
			return
		}
		exact++
		// flow sums the edges to a node from the sources that pass a test.
		flow := func(to cfg.Node, from func(cfg.Node) bool) (sum float64) {
			if to == g.Entry() && from(cfg.None) {
				sum = 1
			}
			for _, n := range nodesWhere(g, from) {
				for i, succ := range g.Succs(n) {
					if succ == to {
						sum += frequencies.Of(n) * probability(n, i)
					}
				}
			}
			return sum
		}
		for _, n := range g.Preorder() {
			if want := flow(n, anywhere); !near(frequencies.Of(n), want) {
				t.Errorf("node %d has frequency %g but inflow %g", n, frequencies.Of(n), want)
			}
		}
		for _, l := range loops.Loops() {
			inside := func(n cfg.Node) bool { return n != cfg.None && loops.Contains(l, n) }
			entries, total := flow(l.Header, func(n cfg.Node) bool { return !inside(n) }), 0.0
			for _, exit := range frequencies.Exits(l) {
				total += exit.Probability
				if !near(exit.Probability*entries, flow(exit.Target, inside)) {
					t.Errorf("the loop at %d has exit %+v", l.Header, exit)
				}
			}
			if !near(total, 1) || !near(entries*frequencies.TripCount(l), frequencies.Of(l.Header)) {
				t.Errorf("the loop at %d makes %g trips and its exits add up to %g", l.Header, frequencies.TripCount(l), total)
			}
		}
	})
	if exact < 1000 {
		t.Errorf("only %d graphs were checked exactly", exact)
	}
}

// edges pairs up its arguments.
func edges(ends ...cfg.Node) (list []cfg.Edge) {
	for pair := range slices.Chunk(ends, 2) {
		list = append(list, cfg.Edge{From: pair[0], To: pair[1]})
	}
	return list
}

func evenFrequencies(g *cfg.Graph) *cfg.Frequencies {
	var loops cfg.LoopTree
	var frequencies cfg.Frequencies
	loops.Compute(g)
	frequencies.Compute(g, &loops, nil)
	return &frequencies
}

func TestFrequenciesOfAwkwardLoops(t *testing.T) {
	for name, test := range map[string]struct {
		edges []cfg.Edge
		want  []float64
	}{
		"both entries count for the header": {edges(0, 1, 0, 2, 1, 2, 2, 1, 2, 3), []float64{1, 2, 2, 1}},
		"endless":                           {edges(0, 1, 1, 2, 2, 1), []float64{1, cfg.MaxTripCount, cfg.MaxTripCount}},
		"entry in a loop":                   {edges(0, 0, 0, 1), []float64{2, 1}},
	} {
		frequencies := evenFrequencies(cfg.NewGraph(len(test.want), 0, test.edges...))
		for n, want := range test.want {
			if got := frequencies.Of(cfg.Node(n)); !near(got, want) {
				t.Errorf("%s: node %d has frequency %g, want %g", name, n, got, want)
			}
		}
	}
}

func TestFrequenciesSaturate(t *testing.T) {
	const depth = 2000
	frequencies := evenFrequencies(nestedLoops(depth))
	if inner, after := frequencies.Of(depth), frequencies.Of(2*depth); inner != cfg.MaxFrequency || after != 1 {
		t.Errorf("the innermost block has frequency %g and the exit %g", inner, after)
	}
}
