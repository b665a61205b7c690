// This file is the System V rule for where each argument and result travels.

package isel

import (
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

const (
	wordSize          = 8
	floatArgumentRegs = 8
)

var (
	argumentRegs = [...]ir.Reg{isa.RDI, isa.RSI, isa.RDX, isa.RCX, isa.R8, isa.R9}
	syscallRegs  = [...]ir.Reg{isa.RAX, isa.RDI, isa.RSI, isa.RDX, isa.R10, isa.R8, isa.R9}
	// System V defines the first two. Only private functions have more results.
	resultRegs = [ir.MaxResults]ir.Reg{isa.RAX, isa.RDX, isa.RCX, isa.RSI}
)

// words lists the register class of each eight bytes of a value. It is empty for one that
// travels in memory.
type words struct {
	classes [2]ir.Class
	count   int
}

func classify(p ir.Param) words {
	a := p.Aggregate
	if a == nil {
		return words{classes: [2]ir.Class{p.Type.Class()}, count: 1}
	}
	if a.Size > 2*wordSize {
		return words{}
	}
	w := words{[2]ir.Class{ir.FloatClass, ir.FloatClass}, int(ir.AlignUp(a.Size, wordSize) / wordSize)}
	for _, field := range a.Fields {
		if field.Type.Class() == ir.IntClass {
			w.classes[field.Offset/wordSize] = ir.IntClass
		}
	}
	return w
}

// needs returns how many registers of each class w takes.
func (w words) needs() (count [ir.NumClasses]int) {
	for _, class := range w.classes[:w.count] {
		count[class]++
	}
	return count
}

// location is where one value travels: in registers, or else at an offset in the stack area.
type location struct {
	regs   [2]ir.Reg
	count  int
	offset int64
}

// assigner hands out the locations of successive arguments, or results.
type assigner struct {
	integerRegs []ir.Reg
	used        [ir.NumClasses]int
	stackSize   int64
}

func (a *assigner) next(p ir.Param) location {
	w := classify(p)
	needs := w.needs()
	if w.count == 0 || a.used[ir.IntClass]+needs[ir.IntClass] > len(a.integerRegs) ||
		a.used[ir.FloatClass]+needs[ir.FloatClass] > floatArgumentRegs {
		size, align := stackShape(p)
		offset := ir.AlignUp(a.stackSize, align)
		a.stackSize = offset + size
		return location{offset: offset}
	}
	at := location{count: w.count}
	for i, class := range w.classes[:w.count] {
		if class == ir.IntClass {
			at.regs[i] = a.integerRegs[a.used[class]]
		} else {
			at.regs[i] = isa.XMM0 + ir.Reg(a.used[class])
		}
		a.used[class]++
	}
	return at
}

// stackShape returns the room that p takes among stack arguments.
func stackShape(p ir.Param) (size, align int64) {
	if p.Aggregate == nil {
		return wordSize, wordSize
	}
	return ir.AlignUp(p.Aggregate.Size, wordSize), min(max(p.Aggregate.Align, wordSize), isa.StackAlignment)
}

// returnsInMemory reports whether the caller passes the address of the result, as a hidden first argument.
func returnsInMemory(signature *ir.Signature) bool {
	a := signature.ReturnedAggregate()
	return a != nil && a.Size > 2*wordSize
}
