package regalloc

// This file builds the interference graph of one register class. It walks each block backwards
// with the set of live variables, and each definition interferes with what is live after it,
// except that a move's destination does not interfere with its source through that move.
//
// The phis of a block are one parallel copy on each edge: their results are all defined at its
// start, their arguments are used at the ends of its predecessors, and each pair is a move.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
)

type builder struct {
	*code
	class  ir.Class
	graph  color.Graph
	k      color.Node
	values []ir.Value   // by node
	nodes  []color.Node // by variable; color.NoNode for those that are not in this graph

	liveNodes  cfg.SparseSet // those that are not precoloured
	liveColors uint64

	needsEdges bool
	crossings  []crossing // by node, if the code has been split
	maxLive    int
	spilled    []ir.Value
	phiMoves   []int32 // by node: its latest move to a phi, plus one
}

// A graph has about as many edges as nodes times pressure. Where splitting has not lowered the
// pressure, these keep that product within what memory can hold.
const (
	edgeBudget   = 8 << 20
	leastMaxLive = 2 * ir.MaxRegs
)

// build makes b.graph. If it would be too large, build instead returns variables to spill first.
func (b *builder) build(c *code, class ir.Class) []ir.Value {
	b.code, b.class, b.spilled = c, class, b.spilled[:0]
	b.needsEdges = c.options.Algorithm != Linear || c.options.wantsRounds()
	b.makeNodes()
	b.maxLive = max(leastMaxLive, edgeBudget/len(b.values))
	b.liveNodes.Reset(len(b.values))
	b.crossings = ir.Zeroed(b.crossings, len(b.values))
	b.phiMoves = ir.Zeroed(b.phiMoves, len(b.values))
	for _, block := range c.f.Blocks {
		b.walk(block)
	}
	for n := b.k; int(n) < len(b.values); n++ {
		if b.savesAroundCalls(n) {
			b.graph.SetCost(n, b.crossings[n].cost())
		}
	}
	return b.spilled
}

func (b *builder) makeNodes() {
	regs := b.palettes[b.class].regs
	b.k = color.Node(len(regs))
	b.graph.Reset(len(regs))
	for _, v := range b.values {
		b.nodes[v] = color.NoNode
	}
	for b.values = b.values[:0]; len(b.nodes) < len(b.vars); {
		b.nodes = cfg.Push(b.nodes, color.NoNode)
	}
	for n, r := range regs {
		b.values, b.nodes[r.Value()] = append(b.values, r.Value()), color.Node(n)
	}
	for _, v := range b.variables[b.class] {
		cost := b.costs[v]
		if b.vars[v].unspillable {
			cost = color.Unspillable()
		}
		b.values, b.nodes[v] = cfg.Push(b.values, v), b.graph.AddNode(cost)
		if b.vars[v].early {
			b.graph.Forbid(b.nodes[v], b.colorsOf(b.f.Machine.CalleeSaved))
		}
	}
}

func (b *builder) colorsOf(regs ir.RegSet) (colors uint64) {
	for r := range (regs & b.palettes[b.class].set).All() {
		colors |= 1 << b.nodes[r.Value()]
	}
	return colors
}

// node returns the node of an operand, or color.NoNode.
func (b *builder) node(v ir.Value) color.Node {
	if v < 0 {
		return color.NoNode
	}
	return b.nodes[v]
}

func (b *builder) walk(block *ir.Block) {
	b.liveNodes.Clear()
	b.liveColors = 0
	for _, v := range b.live.Out(block.ID) {
		b.makeLive(b.nodes[v])
	}
	firstMove := len(b.graph.Moves())
	for _, in := range slices.Backward(block.Instrs) {
		b.addDefs(in, b.weights[block.ID])
		for _, arg := range in.Args {
			b.makeLive(b.node(arg))
		}
	}
	if len(block.Phis) > 0 {
		b.addPhis(block)
	}
	slices.Reverse(b.graph.Moves()[firstMove:]) // ties between moves go by the order of the code
	for block.ID == 0 && b.liveNodes.Len() > 0 {
		b.define(b.liveNodes.Pop()) // what is live on entry was defined before it
	}
}

func (b *builder) makeLive(n color.Node) {
	if n >= b.k {
		b.liveNodes.Add(n)
	} else if n != color.NoNode {
		b.liveColors |= 1 << n
	}
}

func (b *builder) makeDead(n color.Node) {
	if n >= b.k {
		b.liveNodes.Remove(n)
	} else {
		b.liveColors &^= 1 << n
	}
}

func (b *builder) addDefs(in *ir.Instr, weight float64) {
	dst := b.nodes[in.Dst]
	if dst != color.NoNode {
		b.crossings[dst].defs += weight
		switch {
		case in.Op == ir.Copy:
			b.addCopy(in, dst, weight)
			b.define(dst)
		case b.hasOpenTie(in):
			b.addTie(in, dst, weight)
			b.define(dst)
		case len(in.Args) > 0 && in.Args[0] == in.Dst && b.vars[in.Dst].reassigned:
			// It was live before too, so it has these edges from elsewhere.
		default:
			b.define(dst)
		}
	}
	if clobbers := b.f.Clobbers(in) & b.palettes[b.class].set; clobbers != 0 {
		colors := b.colorsOf(clobbers)
		b.defineColors(colors)
		if b.returningCall(in) && b.maySplit() {
			for _, n := range b.liveNodes.Members() {
				b.crossings[n].calls += weight
			}
		}
		if dst >= b.k && !b.f.Info(in).Has(ir.IsCall) {
			b.graph.Forbid(dst, colors)
		}
	}
}

// define makes n interfere with all that is live. Above its definition it is dead.
func (b *builder) define(n color.Node) {
	if n < b.k {
		b.defineColors(1 << n)
		return
	}
	b.liveNodes.Remove(n)
	if b.liveNodes.Len() > b.maxLive {
		b.spillAllLive()
	}
	b.graph.Forbid(n, b.liveColors)
	if b.needsEdges {
		b.graph.AddEdges(n, b.liveNodes.Members())
	}
}

func (b *builder) defineColors(colors uint64) {
	b.liveColors &^= colors
	for _, n := range b.liveNodes.Members() {
		b.graph.Forbid(n, colors)
	}
}

func (b *builder) spillAllLive() {
	for b.liveNodes.Len() > 0 {
		if v := b.values[b.liveNodes.Pop()]; !b.vars[v].unspillable {
			b.spilled, b.nodes[v] = append(b.spilled, v), color.NoNode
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
	if !b.vars[in.Dst].reassigned && !b.vars[in.Args[0]].reassigned {
		b.makeDead(source)
	}
}

// addTie stands in for the copy that a tied instruction may need.
func (b *builder) addTie(in *ir.Instr, dst color.Node, weight float64) {
	kept := b.argsKeptFromDst(in)
	for _, arg := range kept {
		if n := b.node(arg); n != color.NoNode && arg != in.Args[0] {
			b.graph.AddEdge(dst, n)
		}
	}
	// Only an argument that dies here can give up its register. If two can, one is enough.
	var dying [2]color.Node
	count := 0
	for _, arg := range in.Args[:len(in.Args)-len(kept)] {
		if n := b.node(arg); n != color.NoNode && !b.liveNodes.Has(n) {
			dying[count] = n
			count++
		}
	}
	if count > 0 && b.absorbsCopy(in) {
		weight /= 4 // only a longer instruction is at stake
	}
	for _, n := range slices.Backward(dying[:count]) {
		b.graph.AddMove(dst, n, weight/float64(count))
	}
}

func (b *builder) addPhis(block *ir.Block) {
	for _, phi := range block.Phis {
		b.makeLive(b.nodes[phi.Dst])
	}
	for _, phi := range block.Phis {
		if dst := b.nodes[phi.Dst]; dst != color.NoNode {
			b.define(dst)
			b.addPhiMoves(block, phi, dst)
			b.crossings[dst].defs += b.weights[block.ID]
		}
	}
}

// addPhiMoves adds one move for each different argument, however many edges bring it.
func (b *builder) addPhiMoves(block *ir.Block, phi *ir.Instr, dst color.Node) {
	first := int32(len(b.graph.Moves()))
	for i, arg := range phi.Args {
		switch source := b.node(arg); {
		case source == color.NoNode || source == dst:
		case b.phiMoves[source] > first:
			b.graph.Moves()[b.phiMoves[source]-1].Weight += b.edgeWeight(block.Preds[i])
		default:
			b.graph.AddMove(dst, source, b.edgeWeight(block.Preds[i]))
			b.phiMoves[source] = int32(len(b.graph.Moves()))
		}
	}
}
