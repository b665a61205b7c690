package regalloc

// This file builds the interference graph of one register class. It walks each block backwards
// with the set of live variables, and each definition interferes with what is live after it,
// except that a move's destination does not interfere with its source through that move.
//
//	                live after     edges
//	a = 1           a
//	b = a + 2       a b            b - a
//	c = b           a b c          c - a, and the move c ··· b
//	return a, b, c
//
// Invariant: two variables that hold different values at one point are joined by an edge.
//
// The phis of a block are one parallel copy on each edge: their results are all defined at its
// start, their arguments are used at the ends of its predecessors, and each pair is a move.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
	"example.com/minic/regalloc/internal/code"
)

type builder struct {
	*code.Code
	class  ir.Class
	graph  color.Graph
	k      color.Node
	values []ir.Value   // by node
	nodes  []color.Node // by variable; color.NoNode for those that are not in this graph

	live       cfg.SparseSet // the nodes that are not precoloured
	liveColors uint64
	noEdges    bool // only those to precoloured nodes are wanted
	maxLive    int
	crowd      []ir.Value // the variables that are live where more than maxLive are
	callerSaver
	line // for linear scan only
}

const (
	// edgeBudget keeps a graph within what memory can hold where splitting has not lowered the
	// pressure. It has about as many edges as nodes times pressure.
	edgeBudget = 8 << 20
	// leastCrowd is a pressure that is allowed whatever the budget says. Split code has no more.
	leastCrowd = 64
	// absorbedCopyWeight is what a tie's move is worth, beside a real one, if only a longer instruction is at stake.
	absorbedCopyWeight = 0.25
)

// build makes b.graph. If it would be too large, build instead returns variables to spill first.
func (b *builder) build(c *code.Code, class ir.Class, options *Options) []ir.Value {
	b.Code, b.class = c, class
	b.noEdges = options.Algorithm == Linear && !options.wantsRounds()
	b.makeNodes()
	b.live.Reset(len(b.values))
	b.crowd = nil
	b.maxLive = max(leastCrowd, edgeBudget/len(b.values))
	b.callerSaver = callerSaver{!options.NoSplit, b.crossings[:0], buffer.Zeroed(b.rates, len(b.values))}
	for _, block := range c.F.Blocks {
		b.walk(block)
	}
	b.discountCrossings()
	b.intervals = b.intervals[:0]
	if options.Algorithm == Linear && len(b.crowd) == 0 {
		b.findIntervals()
	}
	return b.crowd
}

func (b *builder) makeNodes() {
	regs := b.Palettes[b.class].Regs
	b.k = color.Node(len(regs))
	b.graph.Reset(len(regs))
	for _, v := range b.values {
		b.nodes[v] = color.NoNode
	}
	b.values = b.values[:0]
	for len(b.nodes) < len(b.Vars) {
		b.nodes = buffer.Push(b.nodes, color.NoNode)
	}
	for n, r := range regs {
		b.values = append(b.values, r.Value())
		b.nodes[r.Value()] = color.Node(n)
	}
	for _, v := range b.Variables[b.class] {
		cost := b.Costs[v]
		if b.Vars[v].Unspillable {
			cost = color.Unspillable()
		}
		b.values = buffer.Push(b.values, v)
		b.nodes[v] = b.graph.AddNode(cost)
		if b.Vars[v].Early {
			b.graph.Forbid(b.nodes[v], b.colorsOf(b.F.Machine.CalleeSaved))
		}
	}
}

func (b *builder) colorsOf(regs ir.RegSet) (colors uint64) {
	for r := range (regs & b.Palettes[b.class].Set).All() {
		colors |= 1 << b.nodes[r.Value()]
	}
	return colors
}

// node returns the node of an operand, or color.NoNode, as for a constant.
func (b *builder) node(v ir.Value) color.Node { return b.nodes[v.VarOrNone()] }

func (b *builder) walk(block *ir.Block) {
	b.live.Clear()
	b.liveColors = 0
	for _, v := range b.Live.Out(block.ID) {
		b.makeLive(b.nodes[v])
	}
	firstMove := len(b.graph.Moves())
	for _, in := range slices.Backward(block.Instrs) {
		b.addDefs(in, b.Weights[block.ID])
		for _, arg := range in.Args {
			b.makeLive(b.node(arg))
		}
	}
	b.addPhis(block)
	slices.Reverse(b.graph.Moves()[firstMove:]) // ties between moves go by the order of the code
	for block.ID == 0 && b.live.Len() > 0 {
		b.define(b.live.Pop()) // what is live on entry was defined before it
	}
}

func (b *builder) makeLive(n color.Node) {
	if n >= b.k {
		b.live.Add(n)
	} else if n != color.NoNode {
		b.liveColors |= 1 << n
	}
}

// define makes n interfere with all that is live. Above its definition it is dead.
func (b *builder) define(n color.Node) {
	if n < b.k {
		b.defineColors(1 << n)
		return
	}
	b.live.Remove(n)
	if b.live.Len() > b.maxLive {
		b.spillAllLive()
	}
	b.graph.Forbid(n, b.liveColors)
	if !b.noEdges {
		b.graph.AddEdges(n, b.live.Members())
	}
}

func (b *builder) defineColors(colors uint64) {
	b.liveColors &^= colors
	for _, n := range b.live.Members() {
		b.graph.Forbid(n, colors)
	}
}

func (b *builder) spillAllLive() {
	for b.live.Len() > 0 {
		if v := b.values[b.live.Pop()]; !b.Vars[v].Unspillable {
			b.crowd = append(b.crowd, v)
			b.nodes[v] = color.NoNode
		}
	}
}

func (b *builder) addDefs(in *ir.Instr, weight float64) {
	dst := b.nodes[in.Dst]
	if dst != color.NoNode {
		b.rates[dst].defs += weight
		if in.Op == ir.Copy {
			b.addCopy(in, dst, weight)
		} else if b.HasOpenTie(in) {
			b.addTie(in, dst, weight)
		}
		// What is updated in place was live before too, so it has its edges from elsewhere.
		if len(in.Args) == 0 || in.Args[0] != in.Dst || !b.Vars[in.Dst].Reassigned {
			b.define(dst)
		}
	}
	if clobbers := b.F.Clobbers(in) & b.Palettes[b.class].Set; clobbers != 0 {
		colors := b.colorsOf(clobbers)
		b.defineColors(colors)
		if b.maySave && b.IsReturningCall(in) {
			b.noteCrossings(in, weight)
		}
		if dst >= b.k && !b.F.Info(in).Has(ir.IsCall) {
			b.graph.Forbid(dst, colors)
		}
	}
}

func (b *builder) addCopy(in *ir.Instr, dst color.Node, weight float64) {
	source := b.node(in.Args[0])
	if source == color.NoNode {
		return
	}
	b.graph.AddMove(dst, source, weight)
	// The two hold one value, unless one is updated in place, where no edges are added.
	if b.Vars[in.Dst].Reassigned || b.Vars[in.Args[0]].Reassigned {
		return
	}
	if source >= b.k {
		b.live.Remove(source)
	} else {
		b.liveColors &^= 1 << source
	}
}

// addTie stands in for the copy that a tied instruction may need.
func (b *builder) addTie(in *ir.Instr, dst color.Node, weight float64) {
	for _, arg := range b.HeldArgs(in) {
		if n := b.node(arg); n != color.NoNode {
			b.graph.AddEdge(dst, n)
		}
	}
	// Only an argument that dies here can give up its register. If two can, one is enough.
	dying := make([]color.Node, 0, 2)
	for i, arg := range in.Args {
		if n := b.node(arg); (i == 0 || i == 1 && b.CanSwap(in)) && n != color.NoNode && !b.live.Has(n) {
			dying = append(dying, n)
		}
	}
	if len(dying) > 0 && b.AbsorbsCopy(in) {
		weight *= absorbedCopyWeight
	}
	for _, n := range slices.Backward(dying) {
		b.graph.AddMove(dst, n, weight/float64(len(dying)))
	}
}

func (b *builder) addPhis(block *ir.Block) {
	for _, phi := range block.Phis {
		b.makeLive(b.nodes[phi.Dst])
	}
	for _, phi := range block.Phis {
		if dst := b.nodes[phi.Dst]; dst != color.NoNode {
			b.define(dst)
			b.rates[dst].defs += b.Weights[block.ID]
			for i, arg := range phi.Args {
				if source := b.node(arg); source != color.NoNode && source != dst {
					b.graph.AddMove(dst, source, b.EdgeWeight(block.Preds[i]))
				}
			}
		}
	}
}
