package scalar

// This file turns calls of a few standard functions into instructions, during value numbering.
//
//	call @memcpy(p, q, 16)    =>    memcopy p, q, 16
//	n = call @strlen("abc")   =>    n = 3

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/fold"
)

// Larger copies are left to the library, which looks at their alignment.
const maxInlineCopy = 256

// expandLibraryCall changes call in place if it can. The instruction after it is next.
func (g *numbering) expandLibraryCall(call, next *ir.Instr) {
	f, e, args := g.f, &g.Emitter, call.Args[1:]
	isUnary := len(args) == 1 && call.Dst != ir.None && f.Type(args[0]) == call.Type
	e.Pos = call.Pos
	switch name := alias.StandardName(f.Callee(call)); {
	case name == "" || call.Aux.Signature.HasAggregates() || len(call.Aux.Signature.Results) > 1:
	case isUnary && call.Type.IsFloat() && (name == "fabs" || name == "fabsf"):
		fold.Become(f, call, ir.Abs, call.Type, args[0])
	case isUnary && call.Type.IsInt() && (name == "abs" || name == "labs" || name == "llabs"):
		fold.BecomeCopy(f, call, e.Select(ir.Lt, args[0], f.Int(call.Type, 0), e.Unary(ir.Neg, args[0]), args[0]))
	case isUnary && call.Type == ir.I64 && name == "strlen":
		if length := constantLength(f, args[0]); length >= 0 {
			fold.BecomeCopy(f, call, f.Int(ir.I64, length))
		}
	case len(args) == 3 && name == "memcpy" && f.Type(args[1]) == ir.I64:
		g.expandBlockWrite(call, ir.MemCopy, args[0], args[1])
	case len(args) == 3 && name == "memset" && f.IsInt(args[1], 0):
		g.expandBlockWrite(call, ir.MemZero, args[0])
	case len(args) == 3 && name == "memcmp" && g.onlyTestsForZero(next, call.Dst):
		g.expandEquality(call, args[0], args[1], args[2])
	}
}

// onlyTestsForZero reports whether test is the one use of v, and asks just whether that is zero.
func (g *numbering) onlyTestsForZero(test *ir.Instr, v ir.Value) bool {
	return (test.Op == ir.Branch || test.Op == ir.Compare) && test.Cond <= ir.Ne &&
		test.Args[0] == v && g.f.IsInt(test.Args[1], 0) && g.Defs.Uses(v) == 1
}

// expandEquality handles a memcmp whose sign is of no interest, if each side fits one load.
func (g *numbering) expandEquality(call *ir.Instr, p, q, count ir.Value) {
	f := g.f
	size, isInt := f.IntValue(count)
	if !isInt || !slices.Contains([]int64{1, 2, 4, 8}, size) || f.Type(p) != ir.I64 || f.Type(q) != ir.I64 || call.Type != ir.I32 {
		return
	}
	t := ir.SignedOfSize(int(size))
	load := func(address ir.Value) ir.Value { return g.numberLoad(g.Emitter.New(ir.Load, t, t.Widened(), address)) }
	fold.BecomeCopy(f, call, g.Emitter.Compare(ir.Ne, load(p), load(q)))
}

// expandBlockWrite handles memcpy and memset, which return their first argument.
func (g *numbering) expandBlockWrite(call *ir.Instr, op ir.Op, args ...ir.Value) {
	size, isInt := g.f.IntValue(call.Args[3])
	if !isInt || size <= 0 || size > maxInlineCopy || g.f.Type(args[0]) != ir.I64 ||
		call.Dst != ir.None && call.Type != ir.I64 {
		return
	}
	if call.Dst != ir.None {
		g.replace(call, args[0])
	}
	fold.Become(g.f, call, op, ir.Void, args...)
	call.Dst, call.Imm = ir.None, size
}

// constantLength returns the length of the short read-only string at an address, or -1.
func constantLength(f *ir.Func, address ir.Value) int64 {
	for length := range int64(maxInlineCopy) {
		char := fold.ReadConstant(f, ir.U8, ir.I32, address, length)
		if char == ir.None {
			break
		}
		if f.IsInt(char, 0) {
			return length
		}
	}
	return -1
}
