package cfg_test

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"testing"

	"gonum.org/v1/gonum/graph/flow"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"example.com/minic/cfg"
	"example.com/minic/internal/graphtest"
)

// comb is the worst case of plain Semi-NCA: each of many leaves climbs a long chain.
func comb(nodes int) *cfg.Graph {
	g := graphtest.Chain(nodes / 2)
	for range nodes / 2 {
		leaf := g.AddNode()
		g.AddEdge(cfg.Node(nodes/2-1), leaf)
		g.AddEdge(0, leaf)
	}
	return g
}

var shapes = []struct {
	name  string
	build func(nodes int) *cfg.Graph
}{{"chain", graphtest.Chain}, {"random", graphtest.Scattered}, {"mesh", graphtest.Mesh}, {"comb", comb}}

// The stack limit turns recursion into a crash, and quadratic time would not finish.
func TestAMillionNodes(t *testing.T) {
	const nodes = 1_000_000
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	var semiNCA, lengauerTarjan cfg.DomTree
	var loops cfg.LoopTree
	for _, shape := range shapes {
		g := shape.build(nodes)
		semiNCA.Compute(g)
		lengauerTarjan.ComputeLengauerTarjan(g)
		for n := range cfg.Node(nodes) {
			if semiNCA.Idom(n) != lengauerTarjan.Idom(n) || !semiNCA.Dominates(0, n) {
				t.Fatalf("%s: the dominators of %d differ", shape.name, n)
			}
		}
		loops.Compute(g)
		members := 0
		for component := range cfg.SCCs(g, g.Entry()) {
			members += len(component.Nodes)
			l := loops.Of(component.Nodes[0])
			if component.HasLoop != (l.Depth == 1) || component.HasLoop && len(loops.Nodes(l)) != len(component.Nodes) {
				t.Fatalf("%s: the component of %d is not an outermost loop", shape.name, component.Nodes[0])
			}
		}
		if members != nodes {
			t.Errorf("%s: the components have %d members", shape.name, members)
		}
	}
}

func TestLivenessOfAHugeFunction(t *testing.T) {
	const blocks, perBlock = 50_000, 4
	var liveness cfg.Liveness
	liveness.Reset(blocks * perBlock)
	for v := range int32(blocks * perBlock) {
		liveness.Use(v/perBlock, max(v-2*perBlock, 0))
		liveness.Def(v/perBlock, v)
	}
	liveness.Solve(graphtest.Chain(blocks))
	expectNodes(t, "live in", 1000, liveness.In(1000), []int32{3992, 3993, 3994, 3995, 3996, 3997, 3998, 3999})
}

// pipeline is what the compiler recomputes after each change to a graph.
type pipeline struct {
	graph       cfg.Graph
	dom, post   cfg.DomTree
	loops       cfg.LoopTree
	frequencies cfg.Frequencies
}

func (p *pipeline) run(g *cfg.Graph) {
	p.graph.Reset(g.Len(), g.Entry())
	for _, e := range g.Edges() {
		p.graph.AddEdge(e.From, e.To)
	}
	p.dom.Compute(&p.graph)
	p.post.ComputePost(&p.graph)
	p.loops.Compute(&p.graph)
	p.frequencies.Compute(&p.graph, &p.loops, nil)
}

func TestComputingAgainAllocatesNothing(t *testing.T) {
	g := graphtest.Program(200, 0, rand.New(rand.NewPCG(1, 1)))
	var p pipeline
	if allocations := testing.AllocsPerRun(5, func() { p.run(g) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestAGraphWithNoNodes(t *testing.T) {
	var p pipeline
	if p.run(new(cfg.Graph)); len(p.dom.Preorder())+len(p.post.Preorder())+len(p.loops.Loops()) != 0 {
		t.Error("something came of nothing")
	}
}

func BenchmarkPipeline(b *testing.B) {
	g := graphtest.Program(20, 0, rand.New(rand.NewPCG(1, 1)))
	var p pipeline
	for b.Loop() {
		p.run(g)
	}
}

// Each analysis starts from a bare list of edges and fresh buffers.
var timed = []struct {
	name string
	run  func(*cfg.Graph)
}{
	{"sccs", func(g *cfg.Graph) {
		for range cfg.SCCs(g) {
		}
	}},
	{"semi-nca", func(g *cfg.Graph) { new(cfg.DomTree).Compute(g) }},
	{"lengauer-tarjan", func(g *cfg.Graph) { new(cfg.DomTree).ComputeLengauerTarjan(g) }},
	{"loops", func(g *cfg.Graph) { new(cfg.LoopTree).Compute(g) }},
	{"frequencies", func(g *cfg.Graph) { evenFrequencies(g) }},
}

func timeFromEdges(g *cfg.Graph, run func(*cfg.Graph)) func(*testing.B) {
	return func(b *testing.B) {
		for b.Loop() {
			run(cfg.NewGraph(g.Len(), g.Entry(), g.Edges()...))
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*g.Len()), "ns/node")
	}
}

func BenchmarkScaling(b *testing.B) {
	for _, shape := range shapes {
		for _, nodes := range []int{10_000, 1_000_000} {
			g := shape.build(nodes)
			for _, analysis := range timed {
				b.Run(fmt.Sprintf("%s/%d/%s", shape.name, nodes, analysis.name), timeFromEdges(g, analysis.run))
			}
		}
	}
}

// gonum's graph is built outside the timing. It has no self-loops or parallel edges.
func BenchmarkAgainstGonum(b *testing.B) {
	for _, shape := range shapes[:2] {
		ours, theirs := cfg.NewGraph(20_000, 0), simple.NewDirectedGraph()
		for _, e := range shape.build(ours.Len()).Edges() {
			if e.From != e.To && !theirs.HasEdgeFromTo(int64(e.From), int64(e.To)) {
				ours.AddEdge(e.From, e.To)
				theirs.SetEdge(simple.Edge{F: simple.Node(e.From), T: simple.Node(e.To)})
			}
		}
		for _, analysis := range timed[:3] {
			b.Run(shape.name+"/"+analysis.name, timeFromEdges(ours, analysis.run))
		}
		rival := func(name string, run func()) {
			b.Run(shape.name+"/gonum-"+name, func(b *testing.B) {
				for b.Loop() {
					run()
				}
			})
		}
		rival("TarjanSCC", func() { topo.TarjanSCC(theirs) })
		rival("Dominators", func() { flow.Dominators(simple.Node(0), theirs) })
		rival("DominatorsSLT", func() { flow.DominatorsSLT(simple.Node(0), theirs) })
	}
}
