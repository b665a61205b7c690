package cfg_test

import (
	"fmt"
	"slices"

	"example.com/minic/cfg"
)

// whileLoop is 0; while (1) { 2; }; 3.
func whileLoop() *cfg.Graph {
	g := cfg.NewGraph(4, 0)
	g.AddEdge(0, 1)
	g.AddEdge(1, 2)
	g.AddEdge(1, 3)
	g.AddEdge(2, 1)
	return g
}

func Example() {
	g := whileLoop()

	var dom cfg.DomTree
	dom.Compute(g)
	fmt.Println("idom of 3:", dom.Idom(3))
	fmt.Println("a definition in 2 needs a phi in:", new(cfg.IteratedFrontier).Compute(g, &dom, []cfg.Node{2}, nil))

	var loops cfg.LoopTree
	loops.Compute(g)
	var frequencies cfg.Frequencies
	frequencies.Compute(g, &loops, func(from cfg.Node, succIndex int) float64 {
		if from == 1 {
			return []float64{0.75, 0.25}[succIndex]
		}
		return 1
	})
	for _, l := range loops.Loops() {
		fmt.Println("loop", loops.Nodes(l), "makes", frequencies.TripCount(l), "trips")
	}
	fmt.Println("frequency of 2:", frequencies.Of(2))
	// Output:
	// idom of 3: 1
	// a definition in 2 needs a phi in: [1]
	// loop [1 2] makes 4 trips
	// frequency of 2: 3
}

func ExampleSCCs() {
	for component := range cfg.SCCs(whileLoop()) {
		fmt.Println(component.Nodes, component.HasLoop)
	}
	// Output:
	// [3] false
	// [1 2] true
	// [0] false
}

// Control dependence is the frontier of the post-dominator tree.
func ExampleFrontiers() {
	g := whileLoop()
	var post cfg.DomTree
	post.ComputePost(g)
	dependence, err := cfg.Frontiers(g, &post)
	fmt.Println("the body runs as", dependence[2], "decides", err)
	// Output: the body runs as [1] decides <nil>
}

// Which variables are set on every path? Node 0 sets variable 0, and the loop's body sets variable 1.
func ExampleProblem() {
	g := whileLoop()
	p := cfg.NewProblem(cfg.Forward, cfg.Intersection, g.Len(), 2)
	p.Gen[0].Add(0)
	p.Gen[2].Add(1)
	sets := p.Solve(g, nil)
	fmt.Println("after the body:", slices.Collect(sets.Out[2].All()))
	fmt.Println("after the loop:", slices.Collect(sets.In[3].All()))
	// Output:
	// after the body: [0 1]
	// after the loop: [0]
}

func ExampleCode_Liveness() {
	const a, b, c = 0, 1, 2
	code := cfg.Code{
		// a = 0; loop: b = a + 1; c = c + b; a = b * 2; if a < 10 goto loop; return c
		Variables: 3,
		Defs:      [][]int32{{a}, {b}, {c}, {a}, {}, {}},
		Uses:      [][]int32{{}, {a}, {b, c}, {b}, {a}, {c}},
		Succ:      [][]cfg.Node{{1}, {2}, {3}, {4}, {1, 5}, {}},
	}
	in, out := code.Liveness()
	fmt.Println(in)
	fmt.Println(out)
	// Output:
	// [[2] [0 2] [1 2] [1 2] [0 2] [2]]
	// [[0 2] [1 2] [1 2] [0 2] [0 2] []]
}
