package interp

// This file executes operations on vectors one lane at a time. A vector is packed into
// consecutive words, the first lane lowest.

import "example.com/minic/ir"

// lane returns lane i of the value of type t at words. A scalar stands for each lane.
// Integers are sign-extended, since an operation, not a type, says which are unsigned.
func lane(words []int64, t ir.Type, i int) int64 {
	if !t.IsVector() {
		return words[0]
	}
	position := i * t.Lane().Bits()
	value := words[position/64] >> (position % 64)
	if t.Lane().IsFloat() {
		return int64(t.Lane().Unsigned(value))
	}
	return signed(t.Lane()).Wrap(value)
}

func signed(t ir.Type) ir.Type {
	if t.IsUnsigned() {
		return t - 1
	}
	return t
}

func (vm *machine) executeVector(fr *frame, s *step) {
	t, resultLane := s.typ.Lane(), s.result.Lane()
	arg := func(n, i int) int64 {
		if n >= len(s.args) {
			return 0
		}
		return lane(fr.words[s.args[n]:], fr.code.f.Type(s.in.Args[n]), i)
	}
	var result [vectorWords]int64
	switch s.in.Op {
	case ir.Store:
		for i := range s.typ.Lanes() {
			vm.store(t, arg(0, i)+s.in.Imm+int64(i*t.Size()), arg(1, i))
		}
		return
	case ir.Bitcast:
		copy(result[:], fr.words[s.a:][:wordsIn(s.typ)])
		if !s.result.IsVector() {
			result[0] = lane(result[:], s.result.Vector(2), 0)
		}
	default:
		for i := range s.result.Lanes() {
			position := i * resultLane.Bits()
			result[position/64] |= int64(resultLane.Unsigned(vm.computeLane(s, i, arg))) << (position % 64)
		}
	}
	copy(fr.words[s.dst:][:wordsIn(s.result)], result[:])
}

func (vm *machine) computeLane(s *step, i int, arg func(n, i int) int64) int64 {
	t, a, b := s.typ.Lane(), arg(0, i), arg(1, i)
	switch op := s.in.Op; op {
	case ir.Copy, ir.Splat:
		return a
	case ir.Load:
		return vm.load(t, a+s.in.Imm+int64(i*t.Size()))
	case ir.Compare:
		return truth(s.cond.Holds(t, a, b))
	case ir.Select:
		return arg(3-int(truth(s.cond.Holds(t, a, b))), i)
	case ir.Extend:
		return t.Wrap(a)
	default:
		return vm.evaluate(op, signed(t), s.result.Lane(), a, b)
	}
}
