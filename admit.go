package minic

// This file checks what the verifier cannot know about IR that a person or another front end
// wrote: whether this compilation can build it.

import (
	"fmt"

	"example.com/minic/amd64"
	"example.com/minic/ir"
	"example.com/minic/regalloc"
)

// checkCalls does for a module that was built what the parser does for text: it holds each call
// of one of the module's own functions against that function's signature.
func checkCalls(m *ir.Module) error {
	for _, f := range m.Funcs() {
		for _, in := range f.All {
			if in.Op != ir.Call {
				continue
			}
			if callee := f.Callee(in); callee != nil && callee.Func != nil && !in.Aux.Signature.Fits(callee.Func.Signature) {
				return &ir.Error{Pos: in.Pos, Message: fmt.Sprintf("%s calls %s with a signature that is not its own", f.Symbol, callee)}
			}
		}
	}
	return nil
}

func (c *compilation) admitIR() error {
	for _, f := range c.fromIR {
		switch {
		case f.Machine == nil:
			if err := c.admit(f); err != nil {
				return err
			}
		case !f.Machine.IsAbstract():
			return usageErrorf("%s is machine code already", f.Symbol)
		case c.Output != Inspection || len(c.inputs) > 1:
			return c.errorAt(f.Pos, "code for an abstract machine cannot be built or linked; try minic color, cfg, explain or dump")
		default:
			c.Level = abstract
		}
	}
	if k := c.Allocator.Regs; c.Level != abstract && k != 0 && k < regalloc.MinRegs {
		return usageErrorf("x86-64 code needs at least %d registers", regalloc.MinRegs)
	}
	return nil
}

func (c *compilation) admit(f *ir.Func) error {
	hasPhis, hasVectors := false, false
	for _, in := range f.All {
		in.Flags &^= ir.TailCall // only the optimiser can tell that it is safe
		hasPhis = hasPhis || in.Op == ir.Phi
		if in.Type.IsVector() || f.Type(in.Dst).IsVector() {
			if hasVectors = true; !c.canSelectVector(f, in) {
				return c.errorAt(in.Pos, "this processor level has no %s on these vectors", in.Op.Info().Name)
			}
		}
	}
	if hasVectors && !setsVectorsFirst(f) {
		return c.errorAt(f.Pos, "a vector in %s may be read before it is set", f.Symbol)
	}
	if hasPhis && !f.InSSA {
		f.RepairSSA() // the passes expect phis in SSA form only
	}
	return nil
}

func (c *compilation) canSelectVector(f *ir.Func, in *ir.Instr) bool {
	const narrowest = 16
	widest, supports := amd64.VectorSupport(c.CPU)
	for _, v := range append([]ir.Value{in.Dst}, in.Args...) {
		t := f.Type(v)
		if t.IsVector() && (t.Size() < narrowest || t.Size() > widest || in.Op != ir.Load && t.Size() != in.Type.Size()) {
			return false
		}
	}
	return in.Type.IsVector() && supports(in.Op, in.Type)
}

// setsVectorsFirst relies on SSA form reading an unset variable as a constant, which no vector can be.
func setsVectorsFirst(f *ir.Func) bool {
	clone := f.Clone()
	clone.RepairSSA()
	return ir.Verify(clone) == nil
}
