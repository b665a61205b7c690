// This file selects scalar stores, and the instructions that change memory in place.

package isel

import (
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

func (s *Selector) selectStore(in *ir.Instr) {
	t, v := in.Type, in.Args[1]
	if c := s.f.Const(v); c.Kind == ir.FloatConst && (t == ir.F32 || c.Bits == 0) {
		t = integerLike(t)
		v = s.f.Int(t, c.Bits)
	}
	for t.IsInt() { // what the store cuts off need not be computed
		extend := s.match(v, ir.Extend)
		if extend == nil || extend.Type.Size() < t.Size() || s.values[v].uses > 1 {
			break
		}
		v = extend.Args[0]
	}
	if !s.selectUpdate(in, v) {
		s.emitWith(isa.Store, t, ir.None, s.memoryOf(in), s.narrowed(t, v))
	}
}

// narrowed returns v as the register or immediate of an instruction that uses just its low t.
func (s *Selector) narrowed(t ir.Type, v ir.Value) ir.Value {
	if n, ok := s.f.IntValue(v); ok && t.Size() < 8 {
		unused := 64 - t.Bits()
		return s.f.Int(ir.I32, n<<unused>>unused)
	}
	if t.Size() < 8 {
		return s.register(v)
	}
	return s.registerOrImmediate(v)
}

// selectUpdate turns a store of v, when that is computed from the same place, into one instruction.
func (s *Selector) selectUpdate(store *ir.Instr, v ir.Value) bool {
	in := s.definition(v)
	if in == nil || !store.Type.IsInt() || store.Has(ir.Volatile) || s.matchOnly(v, in.Op) == nil {
		return false
	}
	readsPlace := func(v ir.Value) bool {
		load := s.matchLoad(v)
		return load != nil && load.Args[0] == store.Args[0] && load.Imm == store.Imm && load.Type.Size() == store.Type.Size()
	}
	var operands []ir.Value
	switch in.Op {
	case ir.Add, ir.Sub, ir.And, ir.Or, ir.Xor:
		x, y := in.Args[0], in.Args[1]
		if in.Op != ir.Sub && readsPlace(y) {
			x, y = y, x
		}
		if !readsPlace(x) {
			return false
		}
		operands = []ir.Value{s.narrowed(store.Type, y)}
	case ir.Shl, ir.Shr, ir.UShr, ir.Rotl:
		if _, ok := s.f.IntValue(in.Args[1]); !ok || store.Type != in.Type || !readsPlace(in.Args[0]) {
			return false
		}
		operands = []ir.Value{s.shiftCount(in.Args[1], in.Type)}
	case ir.Neg, ir.Not:
		if !readsPlace(in.Args[0]) {
			return false
		}
	default:
		return false
	}
	s.emitWith(isa.Update, store.Type, ir.None, s.memoryOf(store), operands...).Cond = ir.Cond(integerOps[in.Op])
	return true
}
