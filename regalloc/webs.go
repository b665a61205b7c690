package regalloc

// This file is a short cut for functions with very many phis, where testing each one's moves would
// take most of the compiler's time. The variables that phis join form a web, which is usually one
// variable of the source, and Chaitin's and Briggs's allocators start by giving each web one name.
// So does this, but for those members that are defined while another is live. They keep their
// names, and their moves are left to the colouring.
//
// A web is harder to colour than its parts, and if it is spilled it is spilled whole, so other
// functions are better off without. This runs after splitting, and ends SSA form.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// manyPhiArgs is the number of phi arguments from which webs are named.
const manyPhiArgs = 5000

type webNamer struct {
	*code
	webs      unionFind
	members   cfg.BitSet // the variables that are in a web, and have not been put out of it
	liveVars  cfg.SparseSet
	liveCount []int32    // by the root of a web: how many of liveVars it has
	names     []ir.Value // by the root of a web
}

func (w *webNamer) nameWebs(c *code) {
	args := 0
	for _, b := range c.f.Blocks {
		args += len(b.Phis) * len(b.Preds)
	}
	if args < manyPhiArgs {
		return
	}
	w.code = c
	w.findWebs()
	c.analyze()
	w.liveVars.Reset(len(c.vars))
	w.liveCount, w.names = ir.Zeroed(w.liveCount, len(c.vars)), ir.Zeroed(w.names, len(c.vars))
	for _, b := range c.f.Blocks {
		w.expelOverlaps(b)
	}
	for _, b := range c.f.Blocks {
		w.rename(b.Instrs)
		w.rename(b.Phis)
		b.Phis = slices.DeleteFunc(b.Phis, func(phi *ir.Instr) bool {
			return !slices.ContainsFunc(phi.Args, func(arg ir.Value) bool { return arg != phi.Dst })
		})
	}
	c.analyzed = false
}

func (w *webNamer) findWebs() {
	w.webs.reset(len(w.vars))
	w.members.Reset(len(w.vars))
	for _, b := range w.f.Blocks {
		for _, phi := range b.Phis {
			for _, arg := range phi.Args {
				if phi.Dst.IsVirtual() && arg.IsVirtual() && w.belongs(arg, phi.Dst) {
					w.webs.union(int32(phi.Dst), int32(arg))
					w.members.Add(int32(phi.Dst))
					w.members.Add(int32(arg))
				}
			}
		}
	}
}

// belongs reports whether a phi's argument goes in its web. One value that two source variables
// share would make one web of both, and nearly every member would then overlap another.
func (w *webNamer) belongs(arg, dst ir.Value) bool {
	name := w.f.Name(arg)
	return w.f.Type(arg) == w.f.Type(dst) && (name == w.f.Name(dst) || name == "" && !w.isMember(arg))
}

func (w *webNamer) isMember(v ir.Value) bool { return v.IsVirtual() && w.members.Has(int32(v)) }

func (w *webNamer) expelOverlaps(b *ir.Block) {
	for _, v := range w.live.Out(b.ID) {
		w.makeLive(ir.Value(v))
	}
	for _, in := range slices.Backward(b.Instrs) {
		if w.isMember(in.Dst) {
			if w.hasOpenTie(in) {
				for _, arg := range w.argsKeptFromDst(in) {
					w.makeLive(arg)
				}
			}
			w.define(in.Dst)
		}
		for _, arg := range in.Args {
			w.makeLive(arg)
		}
	}
	for _, phi := range b.Phis {
		w.makeLive(phi.Dst)
	}
	for _, phi := range b.Phis {
		if w.isMember(phi.Dst) {
			w.define(phi.Dst)
		}
	}
	for w.liveVars.Len() > 0 {
		w.liveCount[w.webs.find(w.liveVars.Pop())] = 0
	}
}

func (w *webNamer) makeLive(v ir.Value) {
	if w.isMember(v) && w.liveVars.Add(int32(v)) {
		w.liveCount[w.webs.find(int32(v))]++
	}
}

func (w *webNamer) define(v ir.Value) {
	count := &w.liveCount[w.webs.find(int32(v))]
	if w.liveVars.Remove(int32(v)) {
		*count--
	}
	if *count > 0 {
		w.members.Remove(int32(v))
	}
}

func (w *webNamer) rename(instrs []*ir.Instr) {
	for _, in := range instrs {
		in.Dst = w.name(in.Dst)
		for i, arg := range in.Args {
			in.Args[i] = w.name(arg)
		}
		if w.hasOpenTie(in) && w.canSwap(in) && in.Args[1] == in.Dst {
			w.f.Commute(in)
		}
	}
}

// name returns a new variable for each web, since a member's place in memory holds one value only.
func (w *webNamer) name(v ir.Value) ir.Value {
	if !w.isMember(v) {
		return v
	}
	name := &w.names[w.webs.find(int32(v))]
	if *name == ir.None {
		*name = w.track(w.f.NewVarLike(v), variable{reassigned: true, isWeb: true})
	}
	return *name
}
