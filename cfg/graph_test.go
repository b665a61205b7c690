package cfg_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/minic/cfg"
	"example.com/minic/internal/graphtest"
)

func TestDepthFirstSearchMatchesRecursion(t *testing.T) {
	graphtest.ForRandom(t, 2000, 20, func(g *cfg.Graph, _ *rand.Rand) {
		var preorder, postorder []cfg.Node
		kinds := map[cfg.Edge]cfg.EdgeKind{}
		var visit func(cfg.Node)
		visit = func(n cfg.Node) {
			preorder = append(preorder, n)
			for _, e := range g.Edges() {
				if _, parallel := kinds[e]; e.From != n || parallel {
					continue
				}
				switch {
				case !slices.Contains(preorder, e.To):
					kinds[e] = cfg.TreeEdge
					visit(e.To)
				case !slices.Contains(postorder, e.To):
					kinds[e] = cfg.RetreatingEdge
				case slices.Index(preorder, e.To) > slices.Index(preorder, n):
					kinds[e] = cfg.ForwardEdge
				default:
					kinds[e] = cfg.CrossEdge
				}
			}
			postorder = append(postorder, n)
		}
		visit(g.Entry())
		slices.Reverse(postorder)
		expectNodes(t, "preorder", "the graph", g.Preorder(), preorder)
		expectNodes(t, "reverse postorder", "the graph", g.ReversePostorder(), postorder)
		for e, want := range kinds {
			if got := g.EdgeKind(e); got != want {
				t.Errorf("%v is a %v edge, want %v", e, got, want)
			}
		}
	})
}

func TestSCCsAreMutualReachabilityInReverseTopologicalOrder(t *testing.T) {
	graphtest.ForRandom(t, 3000, 16, func(g *cfg.Graph, random *rand.Rand) {
		roots, want := []cfg.Node{g.Entry()}, sorted(g.Preorder())
		if random.IntN(2) == 0 {
			roots, want = nil, nodesWhere(g, anywhere)
		}
		var seen []cfg.Node
		for component := range cfg.SCCs(g, roots...) {
			first := component.Nodes[0]
			members := cycleThrough(g, first, want)
			if component.HasLoop != (members != nil) {
				t.Errorf("%v: HasLoop = %v", component.Nodes, component.HasLoop)
			}
			expectNodes(t, "component", first, sorted(component.Nodes), slices.Compact(sorted(append(members, first))))
			seen = append(seen, component.Nodes...)
			for n, reached := range graphtest.Reach(g, first, anywhere) {
				if reached && !slices.Contains(seen, cfg.Node(n)) {
					t.Errorf("%d comes before %d, which it reaches", first, n)
				}
			}
		}
		expectNodes(t, "components", "the graph", sorted(seen), want)
	})
}

// star is a graph that is never stored: node 0 has an edge to each other node.
type star struct{ asked map[cfg.Node]bool }

func (star) Len() int { return 5 }

func (s star) Succs(n cfg.Node) []cfg.Node {
	if s.asked[n] = true; n == 0 {
		return []cfg.Node{1, 2, 3, 4}
	}
	return nil
}

func TestSCCsAreLazy(t *testing.T) {
	g := star{map[cfg.Node]bool{}}
	for component := range cfg.SCCs(g) {
		if component.Nodes[0] == 2 {
			break
		}
	}
	expectNodes(t, "nodes visited", "the star", slices.Sorted(maps.Keys(g.asked)), []cfg.Node{0, 1, 2})
}

func TestBlocksMatchTheirDefinitions(t *testing.T) {
	graphtest.ForRandom(t, 3000, 20, func(g *cfg.Graph, _ *rand.Rand) {
		distinct := func(list []cfg.Node) int {
			return len(nodesWhere(g, func(n cfg.Node) bool { return g.Reachable(n) && slices.Contains(list, n) }))
		}
		noJoin := func(e cfg.Edge) bool { return e.To != g.Entry() && distinct(g.Preds(e.To)) == 1 }
		noBranch := func(e cfg.Edge) bool { return distinct(g.Succs(e.From)) == 1 }
		checkPartition(t, g, cfg.BasicBlocks(g), func(e cfg.Edge) bool { return noJoin(e) && noBranch(e) })
		checkPartition(t, g, cfg.ExtendedBlocks(g), noJoin)
		checkPartition(t, g, cfg.ReverseExtendedBlocks(g), noBranch)
	})
}

// checkPartition expects the groups to be the connected components of the binding edges.
func checkPartition(t *testing.T, g *cfg.Graph, groups [][]cfg.Node, binds func(cfg.Edge) bool) {
	t.Helper()
	bound := cfg.NewGraph(g.Len(), 0)
	for _, e := range g.Edges() {
		if g.Reachable(e.From) && binds(e) {
			bound.AddEdge(e.From, e.To)
			bound.AddEdge(e.To, e.From)
		}
	}
	expectNodes(t, "members", groups, sorted(slices.Concat(groups...)), sorted(g.Preorder()))
	for _, group := range groups {
		reached := graphtest.Reach(bound, group[0], anywhere)
		expectNodes(t, "group", group[0], sorted(group), nodesWhere(g, func(n cfg.Node) bool { return reached[n] }))
	}
}

func TestSplitGraphsAreReducibleWithTheSamePaths(t *testing.T) {
	var loops cfg.LoopTree
	grown := 0
	graphtest.ForRandom(t, 4000, 12, func(g *cfg.Graph, _ *rand.Rand) {
		split, origin, err := cfg.SplitNodes(g, 5000)
		if err != nil {
			t.Fatal(err)
		}
		if loops.Compute(split); !loops.Reducible() {
			t.Errorf("%v is irreducible", split.Edges())
		}
		if loops.Compute(g); loops.Reducible() != (split.Len() == g.Len()) {
			t.Errorf("%d nodes became %d", g.Len(), split.Len())
		}
		grown += min(split.Len()-g.Len(), 1)
		// Equal entries, and equal successors at every step, make equal paths of any length.
		if origin[split.Entry()] != g.Entry() || len(split.Preorder())-len(g.Preorder()) != split.Len()-g.Len() {
			t.Errorf("the entry has moved, or a node has become unreachable")
		}
		for n := range cfg.Node(split.Len()) {
			var succs []cfg.Node
			for _, succ := range split.Succs(n) {
				succs = append(succs, origin[succ])
			}
			expectNodes(t, "successors", n, succs, g.Succs(origin[n]))
		}
	})
	if grown < 500 {
		t.Errorf("only %d graphs needed splitting", grown)
	}
}

func TestSplittingStopsAtItsCap(t *testing.T) {
	complete := cfg.NewGraph(30, 0)
	for pair := range cfg.Node(30 * 30) {
		complete.AddEdge(pair/30, pair%30)
	}
	if _, _, err := cfg.SplitNodes(complete, 10_000); !errors.Is(err, cfg.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestUnionFindKeepsTheHostsRepresentative(t *testing.T) {
	const count = 50
	random := rand.New(rand.NewPCG(1, 1))
	var sets cfg.UnionFind
	sets.Reset(count)
	want := slices.Clone(sets)
	for range 2 * count {
		host, guest := random.Int32N(count), random.Int32N(count)
		sets.Merge(host, guest)
		kept, lost := want[host], want[guest]
		for i := range int32(count) {
			if want[i] == lost {
				want[i] = kept
			}
		}
		if i := random.Int32N(count); sets.Find(i) != want[i] {
			t.Fatalf("Find(%d) = %d, want %d", i, sets.Find(i), want[i])
		}
	}
}

func TestOrderedSetGivesItsLeastMember(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var set cfg.OrderedSet
	for _, capacity := range []int32{20_000, 70, 9000} {
		set.Reset(int(capacity))
		var want []int32
		for range 1000 {
			if i := random.Int32N(capacity); len(want) == 0 || random.IntN(2) == 0 {
				set.Add(i)
				want = slices.Compact(sorted(append(want, i)))
			} else {
				at := random.IntN(len(want))
				set.Remove(want[at])
				want = slices.Delete(want, at, at+1)
			}
			if least := append(want, cfg.None)[0]; set.First() != least {
				t.Fatalf("First() = %d, want %d", set.First(), least)
			}
		}
	}
}

func TestSetsBehaveLikeAMap(t *testing.T) {
	const capacity = 130
	random, want := rand.New(rand.NewPCG(1, 1)), map[int32]bool{}
	var bits cfg.BitSet
	var sparse cfg.SparseSet
	for step := range 5000 {
		switch i := random.Int32N(capacity); {
		case step%500 == 0:
			bits.Reset(capacity)
			sparse.Reset(capacity)
			clear(want)
		case step%7 == 0 && sparse.Len() > 0:
			i = sparse.Pop()
			bits.Remove(i)
			delete(want, i)
		case step%3 == 0:
			if bits.Remove(i); sparse.Remove(i) != want[i] {
				t.Fatalf("Remove(%d) is wrong", i)
			}
			delete(want, i)
		default:
			if bits.Has(i) != want[i] || sparse.Add(i) == want[i] {
				t.Fatalf("Has(%d) or Add(%[1]d) is wrong", i)
			}
			bits.Add(i)
			want[i] = true
		}
		members := slices.Sorted(maps.Keys(want))
		if !slices.Equal(slices.Collect(bits.All()), members) || !slices.Equal(sorted(sparse.Members()), members) || bits.Len() != len(want) {
			t.Fatalf("step %d: want %v", step, members)
		}
	}
}
