package induction

// This file recognises counters, which textbooks call basic induction variables, and counts the
// trips of a loop that one of them ends. A pointer that is stepped is a counter too.
//
//	top: i = phi 0, j                 counter i, with the increment j and the step 2
//	     j = i + 2
//	     if j < n goto top            (n - 1)/2 + 1 trips, if 0 < n

import (
	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/flow"
	"example.com/minic/ssa/internal/nest"
)

// A Counter is a phi of a loop's header that goes up by the same step on each trip.
type Counter struct {
	Phi, Increment *ir.Instr
	Step           ir.Value
}

// StepOf returns what next adds to phi, or None if it is not the sum of phi and something.
func StepOf(phi, next *ir.Instr) ir.Value {
	switch {
	case next == nil || next.Op != ir.Add:
	case next.Args[0] == phi.Dst:
		return next.Args[1]
	case next.Args[1] == phi.Dst:
		return next.Args[0]
	}
	return ir.None
}

// CounterOf reports whether v is one of l's counters.
func CounterOf(l *nest.Loop, v ir.Value) (Counter, bool) {
	phi := l.Def(v)
	if phi == nil || phi.Op != ir.Phi || !phi.Type.IsInt() || l.Home(v) != l.Header {
		return Counter{}, false
	}
	increment := l.Def(l.Next(phi))
	step := StepOf(phi, increment)
	return Counter{phi, increment, step}, step != ir.None && l.IsInvariant(step)
}

// An ExitTest is a latch that goes round again while counter + Offset Cond Bound.
type ExitTest struct {
	Counter
	StepBy, Offset int64 // StepBy is the counter's step, which is a constant
	Cond           ir.Cond
	Bound          ir.Value // if it is narrower than the counter, it is extended as Cond says
}

// maxOffsets is how many constants a test may add to the counter: its step, and one to look ahead.
const maxOffsets = 2

// ExitTest reports whether the loop's latch compares a counter with an invariant.
func (a *Analysis) ExitTest() (t ExitTest, ok bool) {
	l := a.Loop
	branch := l.Latch.Terminator()
	if branch.Op != ir.Branch || l.Contains(l.Latch.Succ(flow.Other(l.BackEdge()))) {
		return t, false
	}
	tested := branch.Args[0]
	t.Cond, t.Bound = flow.EdgeCond(branch, l.BackEdge()), branch.Args[1]
	if a.isInvariant(tested) {
		tested, t.Bound = t.Bound, tested
		t.Cond = t.Cond.Swapped()
	}
	if !l.IsInvariant(t.Bound) { // or it would have been widened with the counter
		tested = a.beforeTruncation(tested, t.Cond)
	}
	for range maxOffsets {
		if sum := l.Def(tested); sum != nil && sum.Op == ir.Add {
			if n, isInt := l.Func.IntValue(sum.Args[1]); isInt {
				tested = sum.Args[0]
				t.Offset += n
			}
		}
	}
	t.Counter, ok = CounterOf(l, tested)
	if !ok || !a.isInvariant(t.Bound) {
		return t, false
	}
	t.StepBy, ok = l.Func.IntValue(t.Step)
	return t, ok
}

// beforeTruncation returns the wide value that v is cut from, if cond orders the two alike, and otherwise v.
func (a *Analysis) beforeTruncation(v ir.Value, cond ir.Cond) ir.Value {
	fits := ir.NoWrap
	if cond.IsUnsigned() {
		fits = ir.FitsUnsigned
	}
	if def := a.Loop.Def(v); def != nil && def.Op == ir.Truncate && def.Has(fits) && cond != ir.Eq && cond != ir.Ne {
		return def.Args[0]
	}
	return v
}

// someAddress stands for where an object lies, which is far from both ends of memory.
const someAddress = 1 << 40

// ConstantTrips runs the exit test and returns how often the header is reached, unless another
// exit comes first. It returns 0 if that is unknown or over limit.
func (a *Analysis) ConstantTrips(limit int) int {
	test, ok := a.ExitTest()
	if !ok {
		return 0
	}
	first, bound := a.Loop.Func.Const(a.Loop.Initial(test.Phi)), a.Loop.Func.Const(test.Bound)
	if !alias.SameBase(first, bound) {
		return 0
	}
	if first.IsAddress() {
		first.Bits += someAddress
		bound.Bits += someAddress
	}
	t, tested := test.Phi.Type, first.Bits+test.Offset
	for trips := 1; trips <= limit; trips++ {
		if !test.Cond.Holds(t, t.Wrap(tested), bound.Bits) {
			return trips
		}
		tested += test.StepBy
	}
	return 0
}

// A TripCount says that if Low Cond High, compared as I64s, the loop makes at least Span/Step + 1
// trips unless another exit comes first. Span is unsigned and Step positive.
type TripCount struct {
	Low, High, Span Form
	Cond            ir.Cond
	Step            int64
	// Exact says that it makes no more. Otherwise the counter may step over its bound, or wrap.
	Exact bool
}

// TripCount counts the trips of a loop that has an ExitTest.
func (a *Analysis) TripCount() (count TripCount, ok bool) {
	test, ok := a.ExitTest()
	if !ok {
		return count, false
	}
	count.Cond, count.Step = test.Cond, test.StepBy
	goesDown := test.StepBy < 0
	if goesDown {
		count.Cond, count.Step = test.Cond.Swapped(), -test.StepBy
	}
	cannotWrap := test.Increment.Has(ir.NoWrap) && test.Offset == test.StepBy
	excluded := int64(1) // the bound itself
	switch count.Cond {
	case ir.Lt, ir.ULt:
		count.Exact = count.Step == 1 || count.Cond == ir.Lt && cannotWrap
	case ir.Le, ir.ULe:
		count.Exact = count.Cond == ir.Le && cannotWrap
		excluded = 0
	case ir.Ne:
		count.Exact = count.Step == 1
		count.Cond = ir.ULt
		if cannotWrap {
			count.Cond = ir.Lt
		}
	default:
		return count, false
	}

	r := reading{as: ir.I32, depth: MaxDepth}
	if count.Cond.IsUnsigned() {
		r.as = ir.U32
	}
	// This is what the test would have seen on the trip before the first.
	before := a.read(a.Loop.Initial(test.Phi), r).PlusInt(test.Offset - test.StepBy)
	if test.Phi.Type == ir.I32 && test.Offset != test.StepBy {
		if !a.Speculate {
			return count, false
		}
		a.assume(before, r.as)
	}
	count.Low, count.High = before, a.read(test.Bound, r)
	if goesDown {
		count.Low, count.High = count.High, count.Low
	}
	count.Span = count.High.Minus(count.Low).PlusInt(-excluded)
	return count, count.Step > 0
}
