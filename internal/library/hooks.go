// Edits to the linked library: calls put in at its start and its end, and calls taken out.

package library

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/runtime"
)

// exitGroup is the system call by which the library ends a program.
const exitGroup = 231

// CallAtStart makes the linked program m begin by calling a function that takes and returns nothing.
func CallAtStart(m *ir.Module, name string) {
	f := m.Lookup(runtime.Entry).Func
	insertCall(f, f.Entry(), 0, m.Lookup(name))
}

// CallAtExit makes it call such a function just before its last system call, which is after
// the program's own exit handlers.
func CallAtExit(m *ir.Module, name string) {
	for _, f := range m.Funcs() {
		for _, b := range f.Blocks {
			exits := func(in *ir.Instr) bool { return in.Op == ir.Syscall && f.IsInt(in.Args[0], exitGroup) }
			if at := slices.IndexFunc(b.Instrs, exits); at >= 0 {
				insertCall(f, b, at, m.Lookup(name))
			}
		}
	}
}

func insertCall(f *ir.Func, b *ir.Block, at int, callee *ir.Symbol) {
	call := f.NewInstr(ir.Call, ir.Void, b.Instrs[at].Pos, ir.None, f.Address(callee, 0))
	call.Aux = &ir.Aux{Signature: callee.Func.Signature}
	f.SetInstrs(b, slices.Concat(b.Instrs[:at], []*ir.Instr{call}, b.Instrs[at:]))
}

// deleteCalls removes the library's calls of a function that returns nothing.
func deleteCalls(m *ir.Module, callee *ir.Symbol) {
	for _, f := range m.Funcs() {
		if !f.Symbol.Library {
			continue
		}
		for _, b := range f.Blocks {
			b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return in.Op == ir.Call && f.Callee(in) == callee })
		}
	}
}
