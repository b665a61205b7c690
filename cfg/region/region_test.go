package region_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/minic/cfg"
	"example.com/minic/cfg/region"
	"example.com/minic/internal/graphtest"
)

// parse reads edges such as "0>1 1>2". Node 0 is the entry.
func parse(t *testing.T, edges string) *cfg.Graph {
	g := cfg.NewGraph(10, 0)
	for edge := range strings.FieldsSeq(edges) {
		var from, to cfg.Node
		if _, err := fmt.Sscanf(edge, "%d>%d", &from, &to); err != nil {
			t.Fatal(err)
		}
		g.AddEdge(from, to)
	}
	return g
}

func TestStructureOfEachKind(t *testing.T) {
	for edges, want := range map[string]string{
		"":                                    "0",
		"0>1 1>2 2>3":                         "block(0 1 2 3)",
		"0>1 0>2 1>2":                         "block(if-then(0 1) 2)",
		"0>1 0>2 1>3 2>3":                     "block(if-then-else(0 1 2) 3)",
		"0>1 0>2":                             "if-then-else(0 1 2)",
		"0>1 0>2 0>3 1>4 2>4 3>4":             "block(switch(0 1 2 3) 4)",
		"0>1 0>2 0>3 1>2 2>3":                 "block(switch(0 1 2) 3)",
		"0>1 0>3 1>2 1>3 2>4 3>4":             "block(proper(0 1 2 3) 4)",
		"0>1 1>1 1>2":                         "block(0 self-loop(1) 2)",
		"0>1 1>2 2>1 2>3":                     "block(0 self-loop(block(1 2)) 3)",
		"0>1 1>2 2>1 1>3":                     "block(0 while(1 2) 3)",
		"0>1 1>2 1>3 2>1 2>3":                 "block(0 natural-loop(1 2) 3)",
		"0>1 0>2 1>2 2>1 2>3":                 "block(improper(0 1 2) 3)",
		"0>1 1>0":                             "self-loop(block(0 1))",
		"0>1 1>2 1>6 2>3 2>4 3>5 4>5 5>1":     "block(0 while(1 block(if-then-else(2 3 4) 5)) 6)",
		"0>1 1>2 1>6 2>3 2>4 3>4 4>3 4>5 5>1": "block(0 while(1 block(improper(2 3 4) 5)) 6)",
	} {
		if tree, err := region.Structure(parse(t, edges)); err != nil || tree.String() != want {
			t.Errorf("%s: got %v, %v; want %s", edges, tree, err, want)
		}
	}
}

func nodesOf(r *region.Region) []cfg.Node {
	if r.Kind == region.Leaf {
		return []cfg.Node{r.Header}
	}
	var nodes []cfg.Node
	for _, child := range r.Children {
		nodes = append(nodes, nodesOf(child)...)
	}
	return nodes
}

// outside is the successor, in a shape, that stands for every node outside the region.
const outside = -1

// shape is a region with its children collapsed.
type shape struct {
	succs   [][]int           // by child: the children it has edges to, in rising order
	waysOut map[cfg.Node]bool // the nodes outside that edges go to; None for the common exit
}

// ownsEdgesTo reports whether the edges from a node of r to its header belong to r or its descendants.
func ownsEdgesTo(r *region.Region, from cfg.Node) bool {
	return r.Kind != region.Leaf && slices.Contains(nodesOf(r), from) && (r.Kind.IsCyclic() || ownsEdgesTo(r.Children[0], from))
}

func shapeOf(t *testing.T, g *cfg.Graph, r *region.Region) shape {
	s := shape{make([][]int, len(r.Children)), map[cfg.Node]bool{}}
	childOf := func(n cfg.Node) int {
		return slices.IndexFunc(r.Children, func(child *region.Region) bool { return slices.Contains(nodesOf(child), n) })
	}
	for _, e := range g.Edges() {
		from, to := childOf(e.From), childOf(e.To)
		if to != outside && g.Reachable(e.From) && (from == outside && e.To != r.Header || from != to && e.To != r.Children[to].Header) {
			t.Errorf("edge %v is a side entry in %v", e, r)
		}
		if from == outside || from == to && (e.To != r.Children[to].Header || ownsEdgesTo(r.Children[to], e.From)) {
			continue
		}
		if to == outside || to == 0 && !r.Kind.IsCyclic() {
			to, s.waysOut[e.To] = outside, true
		}
		s.succs[from] = append(s.succs[from], to)
	}
	for i := range s.succs {
		s.succs[i] = slices.Compact(slices.Sorted(slices.Values(s.succs[i])))
		if len(s.succs[i]) == 0 {
			s.waysOut[cfg.None] = true
		}
	}
	return s
}

// fits reports whether a shape meets the definition of a kind.
func (s shape) fits(kind region.Kind) bool {
	forward, loops, chain, arms := true, false, true, true
	for i, succs := range s.succs {
		forward = forward && !slices.ContainsFunc(succs, func(to int) bool { return 0 < to && to <= i })
		loops = loops || slices.Contains(succs, 0)
		last := i == len(s.succs)-1
		chain = chain && (last || slices.Equal(succs, []int{i + 1}))
		arms = arms && (i == 0 || len(succs) <= 1 && slices.Contains(s.succs[0], i))
	}
	text, oneExit := fmt.Sprint(s.succs), forward && len(s.waysOut) == 1
	switch kind {
	case region.Block:
		return forward && chain && len(s.succs) > 1
	case region.IfThen:
		return oneExit && text == "[[-1 1] [-1]]"
	case region.IfThenElse:
		return oneExit && (text == "[[1 2] [-1] [-1]]" || text == "[[1 2] [] []]")
	case region.Switch:
		return oneExit && arms && len(s.succs[0]) > 2
	case region.Proper:
		return oneExit && !chain && !s.fits(region.IfThen) && !s.fits(region.IfThenElse) && !s.fits(region.Switch)
	case region.SelfLoop:
		return loops && len(s.succs) == 1
	case region.While:
		return len(s.waysOut) == 1 && text == "[[-1 1] [0]]"
	case region.NaturalLoop:
		return forward && loops && len(s.succs) > 1 && !s.fits(region.While)
	case region.Improper:
		return !forward
	default:
		return forward
	}
}

func checkRegion(t *testing.T, g *cfg.Graph, r *region.Region, seen map[region.Kind]bool) {
	t.Helper()
	seen[r.Kind] = true
	if r.Kind == region.Leaf {
		return
	}
	if s := shapeOf(t, g, r); !s.fits(r.Kind) || r.Header != r.Children[0].Header {
		t.Errorf("%v has the shape %v", r, s)
	}
	for _, child := range r.Children {
		checkRegion(t, g, child, seen)
	}
}

var treeBuilders = []func(*cfg.Graph) (*region.Region, error){region.Structure, region.IntervalTree}

func TestControlTreesMatchTheDefinitions(t *testing.T) {
	kinds := map[region.Kind]bool{}
	graphtest.ForRandom(t, 4000, 16, func(g *cfg.Graph, _ *rand.Rand) {
		var loops cfg.LoopTree
		loops.Compute(g)
		for _, build := range treeBuilders {
			tree, err := build(g)
			if err != nil {
				t.Fatal(err)
			}
			if !slices.Equal(slices.Sorted(slices.Values(nodesOf(tree))), slices.Sorted(slices.Values(g.Preorder()))) {
				t.Fatalf("%v does not hold each reachable node once", tree)
			}
			checkRegion(t, g, tree, kinds)
			if strings.Contains(tree.String(), "improper") == loops.Reducible() {
				t.Errorf("%v is wrong about reducibility", tree)
			}
		}
	})
	if len(kinds) != int(region.Interval)+1 {
		t.Errorf("only these kinds came up: %v", kinds)
	}
}

// growInterval follows the definition: add any node but the entry whose predecessors are all inside.
func growInterval(g *cfg.Graph, header cfg.Node) []cfg.Node {
	interval := []cfg.Node{header}
	for range g.Len() {
		for _, n := range g.Preorder()[1:] {
			if !slices.Contains(interval, n) && !slices.ContainsFunc(g.Preds(n), func(pred cfg.Node) bool {
				return g.Reachable(pred) && !slices.Contains(interval, pred)
			}) {
				interval = append(interval, n)
			}
		}
	}
	slices.Sort(interval)
	return interval
}

func TestIntervalsMatchTheDefinition(t *testing.T) {
	graphtest.ForRandom(t, 3000, 20, func(g *cfg.Graph, _ *rand.Rand) {
		levels, err := region.DerivedSequence(g)
		if err != nil || !slices.EqualFunc(levels[0].Intervals, region.Intervals(g), slices.Equal) {
			t.Fatal("the sequence does not start with the graph's intervals", err)
		}
		for i, level := range levels {
			if len(slices.Concat(level.Intervals...)) != len(level.Graph.Preorder()) ||
				i > 0 && level.Graph.Len() != len(levels[i-1].Intervals) {
				t.Errorf("level %d has intervals %v", i, level.Intervals)
			}
			for _, interval := range level.Intervals {
				if want := growInterval(level.Graph, interval[0]); !slices.Equal(slices.Sorted(slices.Values(interval)), want) {
					t.Errorf("level %d has interval %v, want %v", i, interval, want)
				}
			}
		}
	})
}

func TestEliminationEqualsIteration(t *testing.T) {
	graphtest.ForRandom(t, 5000, 24, func(g *cfg.Graph, random *rand.Rand) {
		p := graphtest.Problem(g, random)
		want := p.Solve(g, nil)
		for _, build := range treeBuilders {
			tree, err := build(g)
			if err != nil {
				t.Fatal(err)
			}
			got := region.Solve(g, tree, p)
			if !slices.EqualFunc(got.In, want.In, cfg.BitSet.Equal) || !slices.EqualFunc(got.Out, want.Out, cfg.BitSet.Equal) {
				t.Errorf("over %v: got %v, want %v", tree, got, want)
			}
		}
	})
}

func TestLimits(t *testing.T) {
	for i, limit := range []int{region.MaxStructureNodes, region.MaxDerivedNodes} {
		if _, err := treeBuilders[i](graphtest.Mesh(limit)); err != nil {
			t.Error(err)
		}
		if _, err := treeBuilders[i](graphtest.Mesh(limit + 1)); !errors.Is(err, cfg.ErrTooLarge) {
			t.Errorf("past %d nodes: got %v", limit, err)
		}
	}
}

func Example() {
	g := cfg.NewGraph(6, 0)
	for from, succs := range [][]cfg.Node{0: {1}, 1: {2, 5}, 2: {3, 4}, 3: {4}, 4: {1}} {
		for _, to := range succs {
			g.AddEdge(cfg.Node(from), to)
		}
	}
	tree, err := region.Structure(g)
	fmt.Println(tree, err)
	fmt.Println(region.Intervals(g))
	// Output:
	// block(0 while(1 block(if-then(2 3) 4)) 5) <nil>
	// [[0] [1 5 2 3 4]]
}
