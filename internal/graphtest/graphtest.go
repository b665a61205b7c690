// Package graphtest makes seeded graphs for property tests and benchmarks.
package graphtest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/minic/cfg"
)

// ForRandom calls check on count graphs of up to maxNodes nodes, the same on every
// run, and stops at the first that fails. Among them are irreducible graphs,
// self-loops, parallel edges, unreachable nodes, endless loops and edges into the entry.
func ForRandom(t *testing.T, count, maxNodes int, check func(g *cfg.Graph, random *rand.Rand)) {
	t.Helper()
	var g *cfg.Graph
	defer func() {
		if g != nil {
			t.Logf("graph of %d nodes with entry %d and edges %v", g.Len(), g.Entry(), g.Edges())
		}
	}()
	for seed := range uint64(count) {
		random := rand.New(rand.NewPCG(seed, 1))
		nodes := 1 + random.IntN(maxNodes)
		if seed%2 == 0 {
			g = arbitrary(nodes, random)
		} else {
			g = Program(nodes, random.IntN(3), random)
		}
		if check(g, random); t.Failed() {
			return
		}
	}
	g = nil
}

func arbitrary(nodes int, random *rand.Rand) *cfg.Graph {
	g := cfg.NewGraph(nodes, anyNode(nodes, random))
	if random.IntN(2) == 0 {
		g = tree(nodes, random)
	}
	for range random.IntN(2*nodes + 1) {
		g.AddEdge(anyNode(nodes, random), anyNode(nodes, random))
	}
	return g
}

func anyNode(nodes int, random *rand.Rand) cfg.Node { return random.Int32N(int32(nodes)) }

func tree(nodes int, random *rand.Rand) *cfg.Graph {
	g := cfg.NewGraph(nodes, 0)
	for n := 1; n < nodes; n++ {
		g.AddEdge(anyNode(n, random), cfg.Node(n))
	}
	return g
}

// Program returns a graph of about the given size that is shaped like structured
// code, with some edges added at random as gotos. Node 0 is the entry and 1 the exit.
func Program(nodes, gotos int, random *rand.Rand) *cfg.Graph {
	g := cfg.NewGraph(2, 0)
	// A statement is an edge out of a node with no other; each step makes one of them compound.
	statements := []cfg.Edge{{From: 0, To: 1}}
	for g.Len() < nodes {
		chosen := &statements[random.IntN(len(statements))]
		head, next := g.AddNode(), chosen.To
		chosen.To = head
		arm := func(to cfg.Node) {
			body := g.AddNode()
			g.AddEdge(head, body)
			statements = append(statements, cfg.Edge{From: body, To: to})
		}
		switch random.IntN(5) {
		case 0: // if-then
			arm(next)
			g.AddEdge(head, next)
		case 1: // if-then-else or switch
			for range 2 + random.IntN(5)/4 {
				arm(next)
			}
		case 2: // while
			arm(head)
			g.AddEdge(head, next)
		case 3: // do-while
			test := g.AddNode()
			statements = append(statements, cfg.Edge{From: head, To: test})
			g.AddEdge(test, head)
			g.AddEdge(test, next)
		default:
			statements = append(statements, cfg.Edge{From: head, To: next})
		}
	}
	for _, e := range statements {
		g.AddEdge(e.From, e.To)
	}
	for range gotos {
		g.AddEdge(anyNode(g.Len(), random), anyNode(g.Len(), random))
	}
	return g
}

// Chain returns the graph 0 → 1 → … → nodes-1.
func Chain(nodes int) *cfg.Graph {
	g := cfg.NewGraph(nodes, 0)
	for n := range cfg.Node(nodes - 1) {
		g.AddEdge(n, n+1)
	}
	return g
}

// Mesh returns a chain in which every node but the last also jumps to a random one.
// Its loops have many entries and nest very deeply.
func Mesh(nodes int) *cfg.Graph {
	g, random := Chain(nodes), rand.New(rand.NewPCG(1, 2))
	for n := range cfg.Node(nodes - 1) {
		g.AddEdge(n, anyNode(nodes, random))
	}
	return g
}

// Scattered returns a graph with three edges a node, all reachable, with no locality at all.
func Scattered(nodes int) *cfg.Graph {
	random := rand.New(rand.NewPCG(1, 3))
	g := tree(nodes, random)
	for range 2 * nodes {
		g.AddEdge(anyNode(nodes, random), anyNode(nodes, random))
	}
	return g
}

// Reach returns, by node, whether a path of allowed nodes leads there from start.
// It is the brute force to which tests reduce each definition.
func Reach(g *cfg.Graph, start cfg.Node, allowed func(cfg.Node) bool) []bool {
	reached := make([]bool, g.Len())
	var visit func(cfg.Node)
	visit = func(n cfg.Node) {
		if !reached[n] && allowed(n) {
			reached[n] = true
			for _, succ := range g.Succs(n) {
				visit(succ)
			}
		}
	}
	visit(start)
	return reached
}

// Dominance returns the matrix [a][b] of whether b is reachable, but not without a.
func Dominance(g *cfg.Graph) [][]bool {
	reachable := Reach(g, g.Entry(), func(cfg.Node) bool { return true })
	dominates := make([][]bool, g.Len())
	for a := range cfg.Node(g.Len()) {
		dominates[a] = Reach(g, g.Entry(), func(n cfg.Node) bool { return n != a })
		for b, without := range dominates[a] {
			dominates[a][b] = reachable[b] && !without
		}
	}
	return dominates
}

// Branches returns random branch probabilities for g, none of them zero.
func Branches(g *cfg.Graph, random *rand.Rand) func(from cfg.Node, succIndex int) float64 {
	weights, totals := make([][]float64, g.Len()), make([]float64, g.Len())
	for _, e := range g.Edges() {
		weight := 1 + float64(random.IntN(9))
		weights[e.From] = append(weights[e.From], weight)
		totals[e.From] += weight
	}
	return func(from cfg.Node, succIndex int) float64 { return weights[from][succIndex] / totals[from] }
}

// Problem returns a random dataflow problem on g, of any direction and meet.
func Problem(g *cfg.Graph, random *rand.Rand) *cfg.Problem {
	facts := []int{1, 7, 64, 70}[random.IntN(4)]
	p := cfg.NewProblem(cfg.Direction(random.IntN(2)), cfg.Meet(random.IntN(2)), g.Len(), facts)
	for _, set := range slices.Concat(p.Gen, p.Kill, []cfg.BitSet{p.Boundary}) {
		for fact := range int32(facts) {
			if random.IntN(5) == 0 {
				set.Add(fact)
			}
		}
	}
	return p
}
