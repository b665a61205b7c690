package regalloc

// This file handles instructions that overwrite their first argument: d = a - b must become
// d = a; d = d - b unless d and a share a register.
//
// In SSA form the copy is left out until the registers are known. The graph gets its move, and an
// edge between d and b so that the copy cannot destroy b. A commutative instruction needs no such
// edge, and is free to take the register of either argument. Other code gets the copy at once,
// as in the book.

import (
	"slices"

	"example.com/minic/ir"
)

// hasOpenTie reports whether in must write the register of an argument that is not its Dst.
func (c *code) hasOpenTie(in *ir.Instr) bool {
	return in.Op >= ir.FirstMachineOp && in.Dst != ir.None && c.f.Info(in).Has(ir.Tied) && in.Dst != in.Args[0]
}

func (c *code) canSwap(in *ir.Instr) bool {
	return in.Form == 0 && c.f.Info(in).Has(ir.Commutative) && len(in.Args) >= 2 && in.Args[0].IsVar() && in.Args[1].IsVar()
}

// absorbsCopy reports whether in is tied, but needs no copy if the tie is not met.
func (c *code) absorbsCopy(in *ir.Instr) bool {
	return c.target != nil && c.f.Info(in).Has(ir.Tied) && c.target.AbsorbsCopy(c.f, in)
}

// argsKeptFromDst returns the arguments of a tied instruction that must not be in its Dst's
// register, unless they are the first argument too.
func (c *code) argsKeptFromDst(in *ir.Instr) []ir.Value {
	if c.canSwap(in) {
		return in.Args[2:]
	}
	return in.Args[1:]
}

// makeTiesExplicit gives every tied instruction its Dst as its first argument.
func (c *code) makeTiesExplicit() {
	for _, b := range c.f.Blocks {
		for _, in := range b.Instrs {
			if c.hasOpenTie(in) && c.canSwap(in) && in.Args[1] == in.Dst {
				c.f.Commute(in)
			}
			if c.hasOpenTie(in) {
				c.emitTied(in)
			} else {
				c.emit(in)
			}
		}
		c.replaceInstrs(b)
	}
}

func (c *code) emitTied(in *ir.Instr) {
	dst, first := in.Dst, in.Args[0]
	dstType, firstType := c.typeOr(dst, in.Type), c.typeOr(first, in.Type)
	// A temporary is needed if dst is still to be read, or is too narrow for the argument.
	if firstType.Size() > dstType.Size() {
		in.Dst = c.track(c.f.NewVar(firstType, ""), variable{})
	} else if slices.Contains(in.Args, dst) {
		in.Dst = c.track(c.f.NewVar(dstType, ""), variable{})
	}
	c.emit(c.f.NewInstr(ir.Copy, firstType, in.Pos, in.Dst, first))
	in.Args[0] = in.Dst
	c.emit(in)
	if in.Dst != dst {
		c.emit(c.f.NewInstr(ir.Copy, dstType, in.Pos, dst, in.Dst))
	}
}

// typeOr returns v's type, or the given one if v is a machine register.
func (c *code) typeOr(v ir.Value, t ir.Type) ir.Type {
	if v.IsReg() {
		return t
	}
	return c.f.Type(v)
}

// satisfyTies, once the registers are known, adds the copies that turn out to be needed.
func (c *code) satisfyTies() {
	for _, b := range c.f.Blocks {
		done := 0 // how many of b's instructions have been emitted
		for i, in := range b.Instrs {
			if !c.hasOpenTie(in) {
				continue
			}
			home, first := c.homes[in.Dst], in.Args[0]
			switch {
			case first.IsVar() && c.homes[first] == home:
			case c.canSwap(in) && c.homes[in.Args[1]] == home:
				c.f.Commute(in)
			default:
				t := c.typeOr(first, in.Type)
				in.Args[0] = c.newVarIn(home, t)
				c.f.InheritName(in.Args[0], in.Dst)
				c.instrs, done = append(c.instrs, b.Instrs[done:i]...), i
				c.emit(c.f.NewInstr(ir.Copy, t, in.Pos, in.Args[0], first))
			}
		}
		if len(c.instrs) > 0 {
			c.instrs = append(c.instrs, b.Instrs[done:]...)
			c.replaceInstrs(b)
		}
	}
}
