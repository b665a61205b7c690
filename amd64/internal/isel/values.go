// This file decides which definitions a pattern may look into. Covering a definition moves
// its work down to the use, which is right only if its arguments, and for a load the memory, are the
// same there.
//
//	x = load p                    x = load p
//	y = a + x                     store q, 0
//	covered: add a, [p]           y = a + x      not covered

package isel

import (
	"cmp"
	"math"
	"slices"

	"example.com/minic/internal/buffer"
	"example.com/minic/ir"
)

// value is what selection knows about a variable.
type value struct {
	// def is the generic instruction that defines it, if its arguments hold the same at every
	// use. In SSA form they always do; otherwise only for a temporary used straight away.
	def *ir.Instr
	place
	uses         int32
	addressUses  int32    // how many of the uses an addressing mode can absorb
	stepped      ir.Value // for a phi: itself plus a constant, if that comes round as an argument
	width        uint8    // some use can tell how a load of fewer bytes than this was extended
	zeroExtended bool     // for an I32: the upper half of its register is zero
	needed       bool     // some selected instruction reads it
}

// place locates a generic instruction.
type place struct {
	block, index int32
	writes       int32 // how many instructions from it to the end of the block a load cannot be moved past
}

// moveUp makes p the place of in, which comes just before it and has that index.
func (p *place) moveUp(index int, in *ir.Instr) {
	p.index = int32(index)
	if in.Op == ir.Store || in.Op == ir.MaskedStore || in.Op >= ir.FirstMachineOp || in.Has(ir.Volatile) {
		p.writes++
	}
}

// survey fills s.values.
func (s *Selector) survey() {
	s.values = buffer.Zeroed(s.values, s.f.NumVars())
	for _, b := range s.f.Blocks {
		at := place{block: b.ID}
		for i, in := range slices.Backward(b.Instrs) {
			at.moveUp(i, in)
			s.noteDefinition(in, at)
			s.countUses(in)
		}
	}
	for _, b := range s.f.Blocks {
		for _, phi := range b.Phis {
			s.notePhi(b, phi)
		}
	}
	if !s.f.InSSA {
		s.forgetDistantDefinitions()
	}
}

func (s *Selector) noteDefinition(in *ir.Instr, at place) {
	if in.Dst.IsVirtual() {
		v := &s.values[in.Dst]
		v.needed = v.def != nil // then it is assigned twice
		v.def, v.place = in, at
		v.zeroExtended = clearsUpperHalf(in)
	}
}

func (s *Selector) countUses(in *ir.Instr) {
	for i, arg := range in.Args {
		v := &s.values[arg.VarOrNone()]
		v.uses++
		v.width = max(v.width, uint8(s.widthRead(in, i).Size()))
	}
	if in.Op.HasOffset() || in.Op == ir.Add && in.Args[1].IsConst() {
		s.about(in.Args[0]).addressUses++
	}
}

// widthRead returns the narrowest load whose sign need not be extended for argument number i of in.
// That is so if in stores the low bits, or looks for a number that is the same either way.
func (s *Selector) widthRead(in *ir.Instr, i int) ir.Type {
	switch {
	case in.Op == ir.Store && i == 1 && in.Type.IsInt():
		return in.Type
	case (in.Op == ir.Branch || in.Op == ir.Compare || in.Op == ir.Select) && i == 0 && in.Cond <= ir.Ne:
		if n, isInt := s.f.IntValue(in.Args[1]); isInt && n >= 0 && n <= math.MaxInt8 {
			return ir.I8
		}
	}
	return ir.I64
}

// loadedAs returns the type that a load is done as. Filling with zeros is faster than with the sign.
func (s *Selector) loadedAs(load *ir.Instr) ir.Type {
	if size := load.Type.Size(); s.f.InSSA && size < ir.I32.Size() && int(s.about(load.Dst).width) <= size {
		return ir.UnsignedOfSize(size)
	}
	return load.Type
}

func (s *Selector) notePhi(b *ir.Block, phi *ir.Instr) {
	v := &s.values[phi.Dst]
	v.def, v.place = phi, place{block: b.ID, index: -1}
	v.zeroExtended = true
	for _, arg := range phi.Args {
		s.about(arg).uses++
		s.about(arg).needed = true
		s.about(arg).width = uint8(ir.I64.Size())
		v.zeroExtended = v.zeroExtended && (arg.IsConst() || arg == phi.Dst || clearsUpperHalf(s.definition(arg)))
		if add := s.match(arg, ir.Add); add != nil && add.Args[0] == phi.Dst && add.Args[1].IsConst() {
			v.stepped = arg
		}
	}
}

// forgetDistantDefinitions keeps, outside SSA form, just the temporaries that are defined
// once and used once, by the next instruction.
func (s *Selector) forgetDistantDefinitions() {
	for i := ir.FirstVirtual; int(i) < len(s.values); i++ {
		v := &s.values[i]
		isUsedOnce := v.def != nil && !v.needed && v.uses == 1 && s.f.Name(i) == ""
		if !isUsedOnce || !slices.Contains(s.f.Blocks[v.block].Instrs[v.index+1].Args, i) {
			v.def, v.needed = nil, true
		}
	}
}

// about returns what is known of v. Constants, machine registers and the temporaries that
// selection makes share one entry, which has no definition.
func (s *Selector) about(v ir.Value) *value {
	if !v.IsVirtual() || int(v) >= len(s.values) {
		v = ir.None
	}
	return &s.values[v]
}

// isCovered reports whether in can be left out, since nothing needs its result.
func (s *Selector) isCovered(in *ir.Instr) bool {
	isUnused := in.Dst.IsVirtual() && !s.values[in.Dst].needed
	return in.Op == ir.Nop || isUnused && (s.f.Info(in).IsPure() || in.Op == ir.Peek || in.Op == ir.Load && !in.Has(ir.Volatile))
}

func (s *Selector) definition(v ir.Value) *ir.Instr { return s.about(v).def }

// match returns v's definition if it has that opcode.
func (s *Selector) match(v ir.Value, op ir.Op) *ir.Instr {
	if in := s.definition(v); in != nil && in.Op == op {
		return in
	}
	return nil
}

// matchOnly is match for a v that has no other use and is defined in this block, so that
// covering its definition neither repeats it nor moves it to where it runs more often.
func (s *Selector) matchOnly(v ir.Value, op ir.Op) *ir.Instr {
	if in := s.match(v, op); in != nil && s.values[v].uses == 1 && s.values[v].block == s.current.block {
		return in
	}
	return nil
}

// matchLoad returns the load that defines v, if the current instruction may do it instead.
func (s *Selector) matchLoad(v ir.Value) *ir.Instr {
	if in := cmp.Or(s.matchOnly(v, ir.Load), s.matchOnly(v, ir.Peek)); in != nil && s.values[v].writes == s.current.writes {
		return in // a volatile load counts as a write, so it never gets here
	}
	return nil
}

// clearsUpperHalf reports whether in, if its result is an I32, leaves that zero-extended in its
// register. Every 32-bit instruction does, and selection never reduces one to a copy.
func clearsUpperHalf(in *ir.Instr) bool {
	return in != nil && (in.Op >= ir.Add && in.Op <= ir.Extend || in.Op == ir.Load || in.Op == ir.FloatToInt)
}
