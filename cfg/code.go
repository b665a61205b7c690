// The classic dataflow problems on a linear list of instructions (Appel ch. 10 and 17).

package cfg

// Code is all that dataflow analysis needs of a list of instructions: for each,
// the variables it writes and reads, and the instructions that can come next.
// Instruction 0 is the entry.
type Code struct {
	Variables  int // they are numbered from 0
	Defs, Uses [][]int32
	Succ       [][]Node
}

// Graph returns the flow graph that has a node for each instruction.
func (c *Code) Graph() *Graph {
	g := NewGraph(len(c.Succ), 0)
	for i, succs := range c.Succ {
		for _, succ := range succs {
			g.AddEdge(Node(i), succ)
		}
	}
	return g
}

// Liveness returns the variables live into and out of each instruction, in rising order. It
// is the compiler's solver for blocks, given blocks of one instruction. Nothing is live in
// unreachable code.
func (c *Code) Liveness() (in, out [][]int32) {
	var liveness Liveness
	liveness.Reset(c.Variables)
	for i := range Node(len(c.Succ)) {
		for _, v := range c.Uses[i] {
			liveness.Use(i, v)
		}
		for _, v := range c.Defs[i] {
			liveness.Def(i, v)
		}
	}
	liveness.Solve(c.Graph())
	return liveness.in, liveness.out
}

// LiveVariables poses liveness as a problem on Graph whose facts are variables.
// Like the next two problems, it takes instructions × facts bits.
func (c *Code) LiveVariables() *Problem {
	p := NewProblem(Backward, Union, len(c.Succ), c.Variables)
	for i := range c.Succ {
		for _, v := range c.Uses[i] {
			p.Gen[i].Add(v)
		}
		for _, v := range c.Defs[i] {
			p.Kill[i].Add(v)
		}
	}
	return p
}

// Definition is the writing of one variable by one instruction.
type Definition struct {
	Instruction Node
	Variable    int32
}

// ReachingDefinitions poses the problem of which definitions reach each instruction
// along some path, not overwritten. Its facts are indexes into the list it returns.
func (c *Code) ReachingDefinitions() (*Problem, []Definition) {
	var definitions []Definition
	ofVariable := make([][]int32, c.Variables)
	for i, defs := range c.Defs {
		for _, v := range defs {
			ofVariable[v] = append(ofVariable[v], int32(len(definitions)))
			definitions = append(definitions, Definition{Node(i), v})
		}
	}
	p := NewProblem(Forward, Union, len(c.Succ), len(definitions))
	for fact, definition := range definitions {
		p.Gen[definition.Instruction].Add(int32(fact))
	}
	c.killOnDefinition(p, ofVariable)
	return p, definitions
}

// AvailableExpressions poses the problem of which expressions have been computed on
// every path to each instruction, with no operand written since. Instruction i
// computes expression computes[i] from Uses[i], or none if that is negative.
func (c *Code) AvailableExpressions(computes []int32, expressions int) *Problem {
	p := NewProblem(Forward, Intersection, len(c.Succ), expressions)
	readers, listed := make([][]int32, c.Variables), NewBitSet(expressions)
	for i, expression := range computes {
		if expression < 0 {
			continue
		}
		p.Gen[i].Add(expression)
		if !listed.Has(expression) {
			listed.Add(expression)
			for _, v := range c.Uses[i] {
				readers[v] = append(readers[v], expression)
			}
		}
	}
	c.killOnDefinition(p, readers)
	for i := range p.Gen {
		p.Gen[i].Subtract(p.Kill[i]) // a = a + b leaves no a + b behind
	}
	return p
}

// killOnDefinition makes each instruction kill the facts about the variables it writes.
func (c *Code) killOnDefinition(p *Problem, factsAbout [][]int32) {
	for i, defs := range c.Defs {
		for _, v := range defs {
			for _, fact := range factsAbout[v] {
				p.Kill[i].Add(fact)
			}
		}
	}
}
