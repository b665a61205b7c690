package ssa

// This file turns calls of a few standard functions into instructions, during value numbering.

import (
	"bytes"

	"example.com/minic/ir"
	"example.com/minic/ssa/alias"
)

// Larger copies are left to the library, which looks at their alignment.
const maxInlineCopy = 256

// expandLibraryCall changes call in place if it can.
func (g *numbering) expandLibraryCall(call *ir.Instr) {
	callee := g.f.Callee(call)
	if !alias.IsLibrary(callee) || len(call.Args) < 2 || len(call.Aux.Signature.Results) != 1 || call.Dst == ir.None {
		return
	}
	args, e := call.Args[1:], &g.Emitter
	e.Pos = call.Pos
	become := func(op ir.Op, t ir.Type, args ...ir.Value) {
		call.Op, call.Type, call.Aux, call.Flags = op, t, nil, 0
		g.f.SetArgs(call, args...)
	}
	isUnary := len(args) == 1 && g.f.Type(args[0]) == call.Type
	switch callee.Name {
	case "sqrt", "sqrtf":
		if isUnary && call.Type.IsFloat() {
			become(ir.Sqrt, call.Type, args[0])
		}
	case "fabs", "fabsf":
		if isUnary && call.Type.IsFloat() {
			become(ir.Abs, call.Type, args[0])
		}
	case "abs", "labs", "llabs":
		if x := args[0]; isUnary && call.Type.IsInt() {
			become(ir.Copy, call.Type, e.Select(ir.Lt, x, g.f.Int(call.Type, 0), e.Unary(ir.Neg, x), x))
		}
	case "strlen":
		if length := constantLength(g.f.Const(args[0])); length >= 0 && isUnary {
			become(ir.Copy, ir.I64, g.f.Int(ir.I64, int64(length)))
		}
	case "memcpy", "memset":
		size, isInt := g.f.IntValue(args[len(args)-1])
		if len(args) != 3 || !isInt || size <= 0 || size > maxInlineCopy || call.Type != ir.I64 || g.f.Type(args[0]) != ir.I64 {
			return
		}
		to, from, result := args[0], args[1], *call
		switch {
		case callee.Name == "memcpy" && g.f.Type(from) == ir.I64:
			become(ir.MemCopy, ir.Void, to, from)
		case callee.Name == "memset" && g.f.IsInt(from, 0):
			become(ir.MemZero, ir.Void, to)
		default:
			return
		}
		call.Dst, call.Imm = ir.None, size
		g.replace(&result, to)
	}
}

// constantLength returns the length of the read-only string at an address, or -1.
func constantLength(address ir.Const) int {
	if address.Symbol == nil || address.Symbol.Data == nil {
		return -1
	}
	data := address.Symbol.Data
	if !data.ReadOnly || len(data.Pointers) > 0 || address.Bits < 0 || address.Bits >= int64(len(data.Bytes)) {
		return -1
	}
	rest := data.Bytes[address.Bits:]
	if length := bytes.IndexByte(rest, 0); length >= 0 || data.Size == int64(len(data.Bytes)) {
		return length
	}
	return len(rest)
}
