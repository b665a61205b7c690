package regalloc

// This file decides how values get across calls. A callee-saved register is not free: the function
// must save it, on every path that uses it. So there are three cases.
//
//   - If calls are rare, no callee-saved register is counted on. Values go through memory around
//     each call, and the usual path pays nothing.
//   - If some paths return before any call, the values that the calls need are copied where those
//     paths end. The originals stay out of callee-saved registers, so that the early paths need
//     save none (shrink-wrapping).
//   - Otherwise callee-saved registers are colours like any other.
//
// The function must be in SSA form.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

const (
	// rareCalls is the number of calls, for each time that the function is entered, below which
	// memory is cheaper than callee-saved registers.
	rareCalls = 0.7
	// severalCalls is the same number for a region that pays for the registers only when entered.
	severalCalls = 1.5
	// mostPaths is the share of all paths above which the rest are not worth copies.
	mostPaths = 0.95
)

// returningCall reports whether in is a call that the function goes on after.
func (c *code) returningCall(in *ir.Instr) bool {
	return c.f.Info(in).Properties&(ir.IsCall|ir.Terminator) == ir.IsCall
}

// planCalls returns the registers that calls preserve, but that are not to be counted on.
func (c *code) planCalls() (unwanted ir.RegSet) {
	total, top := 0.0, cfg.None
	for _, b := range c.f.Blocks {
		for _, in := range b.Instrs {
			if c.returningCall(in) {
				total += c.weights[b.ID]
				top = c.f.Dominators().CommonAncestor(top, b.ID)
			}
		}
	}
	if top != cfg.None {
		region, ok := c.findCallRegion(top)
		if ok && (total >= rareCalls || total >= severalCalls*c.edgeWeight(region.entry)) {
			c.separate(region)
			return 0
		}
	}
	if total < rareCalls {
		return c.f.Machine.CalleeSaved
	}
	return 0
}

// callRegion is the blocks that top dominates. They have all the calls, and are entered at most once.
type callRegion struct {
	top    cfg.Node
	entry  ir.Edge
	values []ir.Value // those that come in, and could be given a callee-saved register
}

// findCallRegion takes a block that dominates every call. It reports whether the paths that
// miss the region can be kept clear of callee-saved registers, and are worth it.
func (c *code) findCallRegion(top cfg.Node) (region callRegion, ok bool) {
	if c.options.Algorithm == Chaitin || c.options.NoCoalesce { // which would undo the copies, or keep them all
		return region, false
	}
	loops, dominators := c.f.Loops(), c.f.Dominators()
	for loop := loops.Of(top); loop.Depth > 0; loop = loop.Parent {
		top = loop.Header
	}
	entries := 0
	for _, pred := range c.f.Blocks[top].Preds {
		if !dominators.Dominates(top, pred.Block.ID) {
			region.entry, entries = pred, entries+1
		}
	}
	if entries != 1 || c.edgeWeight(region.entry) > mostPaths {
		return region, false
	}
	region.top, region.values = top, c.valuesEntering(top, region.entry)
	spare := int(c.limit(ir.IntClass, c.f.Machine.CalleeSaved)) - 2 // for the early paths' own work
	return region, len(region.values) <= spare && !c.outliveRegion(region.values, top)
}

func (c *code) separate(region callRegion) {
	if len(region.values) == 0 {
		return
	}
	top, blocks := c.f.Blocks[region.top], slices.Clone(c.f.Dominators().Subtree(region.top))
	if len(top.Preds) > 1 || len(top.Phis) > 0 {
		top = c.f.SplitEdge(region.entry.Block, int(region.entry.Index))
		blocks = append(blocks, top.ID)
		c.weigh()
	}
	c.copyInto(region.values, top, blocks)
}

// valuesEntering returns the variables that entry brings to top and that could be given a
// callee-saved register.
func (c *code) valuesEntering(top cfg.Node, entry ir.Edge) []ir.Value {
	c.analyze()
	var values []ir.Value
	for _, v := range c.live.In(top) {
		values = append(values, ir.Value(v))
	}
	for _, phi := range c.f.Blocks[top].Phis {
		values = append(values, phi.Args[entry.Block.Succs[entry.Index].Index])
	}
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(v ir.Value) bool {
		return !v.IsVirtual() || c.palettes[c.f.Class(v)].set&c.f.Machine.CalleeSaved == 0 || c.canRematerialize(v)
	})
}

// outliveRegion reports whether one of the values is live on leaving the blocks that top dominates.
func (c *code) outliveRegion(values []ir.Value, top cfg.Node) bool {
	dominators := c.f.Dominators()
	for _, id := range dominators.Subtree(top) {
		for _, e := range c.f.Blocks[id].Succs {
			isLive := func(v ir.Value) bool {
				_, found := slices.BinarySearch(c.live.In(e.Block.ID), int32(v))
				return found
			}
			if !dominators.Dominates(top, e.Block.ID) && slices.ContainsFunc(values, isLive) {
				return true
			}
		}
	}
	return false
}

// copyInto copies the values at the start of top, and makes the region use the copies.
func (c *code) copyInto(values []ir.Value, top *ir.Block, region []cfg.Node) {
	copies := make([]ir.Value, len(values))
	for i, v := range values {
		copies[i], c.vars[v].early = c.track(c.f.NewVarLike(v), variable{}), true
		c.emit(c.f.NewInstr(ir.Copy, c.f.Type(v), top.Instrs[0].Pos, copies[i], v))
		if observer := c.options.Observer; observer != nil {
			observer.Split(Edit{Kind: Separated, Value: v, New: copies[i], Block: top, Weight: c.weights[top.ID]})
		}
	}
	rename := func(arg *ir.Value) {
		if i := slices.Index(values, *arg); i >= 0 {
			*arg = copies[i]
		}
	}
	for _, id := range region {
		b := c.f.Blocks[id]
		for _, in := range b.Instrs {
			for i := range in.Args {
				rename(&in.Args[i])
			}
		}
		for _, e := range b.Succs {
			for _, phi := range e.Block.Phis {
				rename(&phi.Args[e.Index])
			}
		}
	}
	c.instrs = append(c.instrs, top.Instrs...)
	c.replaceInstrs(top)
}
