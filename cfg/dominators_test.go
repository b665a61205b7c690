package cfg_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/minic/cfg"
	"example.com/minic/internal/graphtest"
)

func anywhere(cfg.Node) bool { return true }

func sorted(nodes []cfg.Node) []cfg.Node { return slices.Sorted(slices.Values(nodes)) }

// nodesWhere lists the nodes of g that pass a test, in rising order.
func nodesWhere(g *cfg.Graph, test func(cfg.Node) bool) (nodes []cfg.Node) {
	for n := range cfg.Node(g.Len()) {
		if test(n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func expectNodes(t *testing.T, what string, of any, got, want []cfg.Node) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s of %v: got %v, want %v", what, of, got, want)
	}
}

// checkTree holds every query of a tree against the relation it stands for.
func checkTree(t *testing.T, g *cfg.Graph, tree *cfg.DomTree, dominates [][]bool) {
	t.Helper()
	// nearest returns the candidate that all other candidates dominate.
	nearest := func(candidate func(cfg.Node) bool) cfg.Node {
		best := cfg.None
		for _, n := range nodesWhere(g, candidate) {
			if best == cfg.None || dominates[best][n] {
				best = n
			}
		}
		return best
	}
	expectNodes(t, "preorder", "the tree", sorted(tree.Preorder()), sorted(g.Preorder()))
	for b := range cfg.Node(g.Len()) {
		if want := nearest(func(a cfg.Node) bool { return a != b && dominates[a][b] }); tree.Idom(b) != want {
			t.Errorf("Idom(%d) = %d, want %d", b, tree.Idom(b), want)
		}
		expectNodes(t, "subtree", b, sorted(tree.Subtree(b)), nodesWhere(g, func(n cfg.Node) bool { return dominates[b][n] }))
		for a := range cfg.Node(g.Len()) {
			if tree.Dominates(a, b) != dominates[a][b] {
				t.Errorf("Dominates(%d, %d) = %v", a, b, !dominates[a][b])
			}
			want := nearest(func(n cfg.Node) bool { return dominates[n][a] && dominates[n][b] })
			if got := tree.CommonAncestor(a, b); tree.Reachable(a) && tree.Reachable(b) && got != want {
				t.Errorf("CommonAncestor(%d, %d) = %d, want %d", a, b, got, want)
			}
		}
	}
}

func TestThreeDominatorAlgorithmsMatchTheDefinition(t *testing.T) {
	var tree cfg.DomTree
	graphtest.ForRandom(t, 3000, 24, func(g *cfg.Graph, _ *rand.Rand) {
		dominates := graphtest.Dominance(g)
		tree.Compute(g)
		checkTree(t, g, &tree, dominates)
		tree.ComputeLengauerTarjan(g)
		checkTree(t, g, &tree, dominates)
		if err := tree.ComputeIterative(g); err != nil {
			t.Fatal(err)
		}
		checkTree(t, g, &tree, dominates)
		for _, n := range g.Preorder() {
			want := slices.DeleteFunc(slices.Clone(g.ReversePostorder()), func(child cfg.Node) bool { return tree.Idom(child) != n })
			children := slices.DeleteFunc(slices.Clone(tree.Subtree(n)), func(m cfg.Node) bool { return tree.Idom(m) != n })
			expectNodes(t, "order of the children", n, children, want)
		}
	})
}

// reverse turns the reachable edges of g round, and enters through a new node at
// every exit and at the last node of every cycle with no way out.
func reverse(g *cfg.Graph) *cfg.Graph {
	exit := cfg.Node(g.Len())
	reversed := cfg.NewGraph(g.Len()+1, exit)
	for i, n := range g.Preorder() {
		reached := graphtest.Reach(g, n, anywhere)
		isEnd := true
		for j, other := range g.Preorder() {
			if reached[other] && (j > i || !graphtest.Reach(g, other, anywhere)[n]) {
				isEnd = false
			}
		}
		if isEnd {
			reversed.AddEdge(exit, n)
		}
		for _, succ := range g.Succs(n) {
			reversed.AddEdge(succ, n)
		}
	}
	return reversed
}

func TestPostDominatorsMatchTheDefinition(t *testing.T) {
	var tree cfg.DomTree
	graphtest.ForRandom(t, 3000, 16, func(g *cfg.Graph, _ *rand.Rand) {
		tree.ComputePost(g)
		reversed := reverse(g)
		checkTree(t, g, &tree, graphtest.Dominance(reversed))
		checkFrontiers(t, g, reversed, &tree)
	})
}

// checkFrontiers checks the frontiers of g under a tree whose edges are those of flow, and returns them.
func checkFrontiers(t *testing.T, g, flow *cfg.Graph, tree *cfg.DomTree) [][]cfg.Node {
	t.Helper()
	dominates := graphtest.Dominance(flow)
	frontiers, err := cfg.Frontiers(g, tree)
	if err != nil {
		t.Fatal(err)
	}
	for n := range cfg.Node(g.Len()) {
		expectNodes(t, "frontier", n, frontiers[n], nodesWhere(g, func(join cfg.Node) bool {
			return (join == n || !dominates[n][join]) &&
				slices.ContainsFunc(flow.Preds(join), func(pred cfg.Node) bool { return dominates[n][pred] })
		}))
	}
	return frontiers
}

func TestFrontiersMatchTheDefinition(t *testing.T) {
	var tree cfg.DomTree
	var iterated cfg.IteratedFrontier
	graphtest.ForRandom(t, 3000, 24, func(g *cfg.Graph, random *rand.Rand) {
		tree.Compute(g)
		frontiers := checkFrontiers(t, g, g, &tree)
		defs := nodesWhere(g, func(cfg.Node) bool { return random.IntN(4) == 0 })
		var want []cfg.Node
		for range g.Len() {
			for _, n := range slices.Concat(defs, want) {
				want = append(want, frontiers[n]...)
			}
			want = slices.Compact(sorted(want))
		}
		expectNodes(t, "iterated frontier", defs, sorted(iterated.Compute(g, &tree, defs, nil)), want)
	})
}

func TestQuadraticAnalysesRefuseLargeGraphs(t *testing.T) {
	for nodes, want := range map[int]error{cfg.MaxSetNodes: nil, cfg.MaxSetNodes + 1: cfg.ErrTooLarge} {
		g := graphtest.Chain(nodes)
		var tree cfg.DomTree
		tree.Compute(g)
		_, loopErr := cfg.NaturalLoops(g, &tree)
		for i, err := range []error{loopErr, tree.ComputeIterative(g)} {
			if !errors.Is(err, want) {
				t.Errorf("analysis %d on %d nodes: got %v, want %v", i, nodes, err, want)
			}
		}
	}
}

// nestedLoops returns do-while loops nested to the given depth, then an exit.
func nestedLoops(depth cfg.Node) *cfg.Graph {
	g := graphtest.Chain(int(2*depth + 1))
	for n := range depth {
		g.AddEdge(2*depth-1-n, n)
	}
	return g
}

func TestQuadraticFrontiersAreRefused(t *testing.T) {
	g := nestedLoops(100_000)
	var tree cfg.DomTree
	tree.Compute(g)
	if _, err := cfg.Frontiers(g, &tree); !errors.Is(err, cfg.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	if got := len(new(cfg.IteratedFrontier).Compute(g, &tree, []cfg.Node{100_000}, nil)); got != 100_000 {
		t.Errorf("the iterated frontier has %d members, want every header", got)
	}
}
