package regalloc

// This file rewrites the code for variables that got no colour. Such a variable lives in memory
// throughout: each use reloads it into a new temporary, and each definition stores one.
//
//	x = a + b              t1 = a + b; spill slot, t1
//	c = x * 2       =>     t2 = reload slot; c = t2 * 2
//
// The temporaries live too briefly to be worth spilling, and are marked so.

import (
	"slices"

	"example.com/minic/ir"
)

type rewriter struct {
	*code
	places []ir.Value // by variable: its place in memory if it is being spilled, else None
	block  *ir.Block
}

func (r *rewriter) spill(c *code, spilled []ir.Value) {
	if len(spilled) == 0 {
		return
	}
	r.code, r.places = c, ir.Zeroed(r.places, len(c.vars))
	for _, v := range spilled {
		r.places[v], c.homes[v] = c.memory(v), ir.None
	}
	for _, r.block = range c.f.Blocks {
		r.rewritePhis()
		for _, in := range r.block.Instrs {
			if !r.rewriteTransfer(in) {
				r.rewriteInstr(in)
			}
		}
		c.replaceInstrs(r.block)
	}
}

// place returns where an operand lives if it is being spilled, or else None.
func (r *rewriter) place(v ir.Value) ir.Value {
	if uint(v) >= uint(len(r.places)) {
		return ir.None
	}
	return r.places[v]
}

// rewritePhis needs no temporaries, since a phi can read and write memory.
func (r *rewriter) rewritePhis() {
	for _, phi := range r.block.Phis {
		for i, arg := range phi.Args {
			if place := r.place(arg); place != ir.None {
				phi.Args[i] = place
			}
		}
		if place := r.place(phi.Dst); r.storedSlot(place) != noSlot {
			r.report(LeftInMemory, phi.Dst, ir.None, nil)
			setPhiSlot(phi, place)
		} else if place != ir.None {
			phi.Delete() // it joined rematerialisations
		}
	}
	r.block.Compact()
}

// rewriteTransfer handles a copy, spill or reload that can do without a temporary.
func (r *rewriter) rewriteTransfer(in *ir.Instr) bool {
	to, from := in.Dst, ir.None
	switch in.Op {
	case ir.Copy, ir.Reload:
		from = in.Args[0]
	case ir.Spill:
		to, from = in.Args[0], in.Args[1]
	default:
		return false
	}
	toPlace, fromPlace := r.place(to), r.place(from)
	switch {
	case toPlace == ir.None && fromPlace == ir.None:
		r.emit(in)
	case toPlace == fromPlace || toPlace == from || fromPlace == to:
		// The value is there already.
	case in.Op != ir.Copy || r.options.Textbook:
		return false
	case toPlace == ir.None && r.f.Type(from) == in.Type:
		r.emit(r.load(to, fromPlace, in.Type, in.Pos))
		r.report(r.loadKind(fromPlace), from, to, in)
	case fromPlace == ir.None && from.IsVar() && r.typeOr(from, in.Type) == r.f.Type(to):
		r.emit(r.store(toPlace, from, r.f.Type(to), in.Pos))
		r.report(Stored, to, from, in)
	default:
		return false
	}
	return true
}

func (r *rewriter) rewriteInstr(in *ir.Instr) {
	dst, dstPlace := in.Dst, r.place(in.Dst)
	if dstPlace != ir.None && r.storedSlot(dstPlace) == noSlot {
		return // each use computes it again
	}
	for {
		i := slices.IndexFunc(in.Args, func(arg ir.Value) bool { return r.place(arg) != ir.None })
		if i < 0 {
			break
		}
		r.rewriteUse(in, in.Args[i])
	}
	r.emit(in)
	if dstPlace != ir.None {
		if in.Dst == dst {
			in.Dst = r.newTemporary(dst)
		}
		r.emit(r.store(dstPlace, in.Dst, r.f.Type(dst), in.Pos))
		r.report(Stored, dst, in.Dst, in)
	}
}

func (r *rewriter) rewriteUse(in *ir.Instr, v ir.Value) {
	place := r.places[v]
	if r.fold(in, v, place) {
		r.report(Folded, v, ir.None, in)
		return
	}
	temporary := r.newTemporary(v)
	r.emit(r.load(temporary, place, r.f.Type(v), in.Pos))
	r.report(r.loadKind(place), v, temporary, in)
	replaceArg(in, v, temporary)
	if in.Dst == v {
		in.Dst = temporary // which keeps a tie
	}
}

func replaceArg(in *ir.Instr, old, replacement ir.Value) {
	for i, arg := range in.Args {
		if arg == old {
			in.Args[i] = replacement
		}
	}
}

func (r *rewriter) newTemporary(v ir.Value) ir.Value {
	return r.track(r.f.NewVarLike(v), variable{unspillable: true})
}

func (r *rewriter) report(kind EditKind, v, replacement ir.Value, in *ir.Instr) {
	r.reportRewrite(kind, v, replacement, r.block, in)
}

func (c *code) reportRewrite(kind EditKind, v, replacement ir.Value, b *ir.Block, in *ir.Instr) {
	if observer := c.options.Observer; observer != nil {
		observer.Rewrite(Edit{
			Kind: kind, Value: v, New: replacement, Block: b, Instr: in,
			Weight: c.weights[b.ID], DefWeight: c.weights[b.ID], Limit: int(c.limit(c.f.Class(v), 0)),
		})
	}
}
