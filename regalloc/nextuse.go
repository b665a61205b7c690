package regalloc

// This file finds, for each value that is live into a block, the distance to its next use
// (Braun and Hack 2009). It is liveness with numbers: a join of paths takes the least. An edge
// that is seldom taken is long, and one that leaves a loop is very long, so that a use inside the
// loop always seems nearer than one after it. A phi is no use: its argument is wanted when its
// result is.
//
// Distances only guide choices, so two sweeps stand in for the fixed point.

import (
	"math"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

const (
	dead int32 = math.MaxInt32 // the distance of a value that is not live
	far  int32 = dead / 2      // where distances saturate

	// An edge taken once in n times is as long as (n-1) * rarityDistance instructions.
	rarityDistance, maxRarityDistance = 8, 2000
)

// wish says when a value that is live at the start of a block, or that a phi defines, is wanted.
type wish struct {
	value    ir.Value
	distance int32
	phi      int32 // its index among the block's phis, or notPhi
	usedHere bool
	leftOut  bool // of the registers at this loop header, so that nothing is gained by bringing it
}

const notPhi = -1

type nextUses struct {
	*code
	class       ir.Class
	wishes      []wish
	starts      []int32 // by block, into wishes
	edgeLengths []int32 // parallel to edgeWeights
	next        []int32 // by variable, while one block is in hand; dead otherwise
}

func (n *nextUses) inClass(v ir.Value) bool { return v.IsVirtual() && n.f.Type(v).Class() == n.class }

func (n *nextUses) wishesOf(id cfg.Node) []wish { return n.wishes[n.starts[id]:n.starts[id+1]] }

func (n *nextUses) compute(c *code, class ir.Class) {
	n.code, n.class = c, class
	n.next = slices.Grow(n.next[:0], len(c.vars))[:len(c.vars)]
	for v := range n.next {
		n.next[v] = dead
	}
	n.wishes, n.starts, n.edgeLengths = n.wishes[:0], n.starts[:0], n.edgeLengths[:0]
	count := 0
	for _, b := range c.f.Blocks {
		count += len(c.live.In(b.ID)) + len(b.Phis)
	}
	n.wishes = cfg.Grow(n.wishes, count)
	loops := c.f.Loops()
	for _, b := range c.f.Blocks {
		n.starts = append(n.starts, int32(len(n.wishes)))
		n.addWishes(b)
		for i := range b.Succs {
			n.edgeLengths = append(n.edgeLengths, n.edgeLength(b, i, loops))
		}
	}
	n.starts = append(n.starts, int32(len(n.wishes)))
	n.sweep(loops.Nodes(loops.Root()))
	for _, loop := range loops.Root().Children {
		n.sweep(loops.Nodes(loop)[1:]) // once more, now that the headers have their distances
	}
}

func (n *nextUses) addWishes(b *ir.Block) {
	for i, in := range slices.Backward(b.Instrs) {
		for _, arg := range in.Args {
			if arg.IsVirtual() {
				n.next[arg] = int32(i)
			}
		}
	}
	add := func(v ir.Value, phi int32) {
		if n.inClass(v) {
			n.wishes = append(n.wishes, wish{value: v, distance: min(n.next[v], far), phi: phi, usedHere: n.next[v] != dead})
		}
	}
	for _, v := range n.live.In(b.ID) {
		add(ir.Value(v), notPhi)
	}
	for i, phi := range b.Phis {
		add(phi.Dst, int32(i))
	}
	for _, in := range b.Instrs {
		for _, arg := range in.Args {
			if arg.IsVirtual() {
				n.next[arg] = dead
			}
		}
	}
}

func (n *nextUses) edgeLength(b *ir.Block, i int, loops *cfg.LoopTree) int32 {
	switch {
	case len(b.Succs) == 1:
		return 0
	case !loops.Contains(loops.Of(b.ID), b.Succ(i).ID):
		return loopExitDistance
	}
	rarity := n.weights[b.ID] / n.edgeWeight(ir.Edge{Block: b, Index: int32(i)})
	return int32(min(rarityDistance*(rarity-1), maxRarityDistance))
}

// sweep brings the wishes of the blocks up to date, last block first.
func (n *nextUses) sweep(blocks []cfg.Node) {
	for _, id := range slices.Backward(blocks) {
		b, wishes := n.f.Blocks[id], n.wishesOf(id)
		n.loadEnd(b)
		for i := range wishes {
			if w := &wishes[i]; !w.usedHere && !w.leftOut {
				w.distance = min(n.next[w.value], far)
			}
		}
		n.unloadEnd(b)
	}
}

// loadEnd sets n.next for the values that are live out of b, counting from b's start.
func (n *nextUses) loadEnd(b *ir.Block) {
	for i, e := range b.Succs {
		length := int32(len(b.Instrs)) + n.edgeLengths[n.edgeStarts[b.ID]+int32(i)]
		for _, w := range n.wishesOf(e.Block.ID) {
			v := w.value
			if w.phi != notPhi {
				if v = e.Block.Phis[w.phi].Args[e.Index]; !v.IsVirtual() {
					continue
				}
			}
			n.next[v] = min(n.next[v], length+w.distance, far)
		}
	}
}

func (n *nextUses) unloadEnd(b *ir.Block) {
	for _, v := range n.live.Out(b.ID) {
		n.next[v] = dead
	}
}
