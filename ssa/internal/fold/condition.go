package fold

// This file simplifies conditions, and decides those that follow from the ranges of their
// operands or from the branches that lead to the current block. A branch's condition is a fact
// in all the blocks that its edge dominates.
//
//	if x >= 5 goto large
//	if x < 9 goto a else b    =>    goto a

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/flow"
)

// A fact says that x cond y holds; older is the next fact that holds with it.
type fact struct {
	cond  ir.Cond
	x, y  ir.Value
	older int32
}

// maxFactsSearched keeps the search short in a long chain of tests. The nearest ones decide most.
const maxFactsSearched = 8

func (e *Emitter) learnFromEdge(b *ir.Block) {
	if b.ID == 0 {
		return
	}
	e.lastFact[b.ID] = e.lastFact[e.dominators.Idom(b.ID)]
	if len(b.Preds) != 1 || b.Pred(0).ID != e.dominators.Idom(b.ID) {
		return
	}
	if branch := b.Pred(0).Terminator(); branch.Op == ir.Branch && branch.Type.IsInt() {
		e.learn(b, flow.EdgeCond(branch, int(b.Preds[0].Index)), branch.Args[0], branch.Args[1])
	}
}

// learn records that x cond y holds in b and the blocks that it dominates.
func (e *Emitter) learn(b *ir.Block, cond ir.Cond, x, y ir.Value) {
	e.facts = append(e.facts, fact{cond, x, y, e.lastFact[b.ID]})
	e.lastFact[b.ID] = int32(len(e.facts) - 1)
}

// knownFacts yields the newest few facts that hold in the current block.
func (e *Emitter) knownFacts(yield func(*fact) bool) {
	i := e.lastFact[e.block.ID]
	for range maxFactsSearched {
		if i == 0 || !yield(&e.facts[i]) {
			return
		}
		i = e.facts[i].older
	}
}

// Two integers are equal, or else ordered one of two ways as signed and one of two as unsigned.
// A condition is the set of those five cases in which it holds.
var casesOf = [...]uint8{
	ir.Eq: 0b00001, ir.Ne: 0b11110,
	ir.Lt: 0b00110, ir.Le: 0b00111, ir.Gt: 0b11000, ir.Ge: 0b11001,
	ir.ULt: 0b01010, ir.ULe: 0b01011, ir.UGt: 0b10100, ir.UGe: 0b10101,
}

// Implied reports whether known, which holds of two integers, decides cond on the same two.
func Implied(known, cond ir.Cond) (holds, decided bool) {
	holds = casesOf[known]&^casesOf[cond] == 0
	return holds, holds || casesOf[known]&casesOf[cond] == 0
}

// Both returns the condition that holds of two integers just when a and b do, if there is one.
func Both(a, b ir.Cond) (both ir.Cond, exists bool) {
	i := slices.Index(casesOf[:], casesOf[a]&casesOf[b])
	return ir.Cond(i), i >= 0
}

// Decide reports whether x cond y holds for constants, if their values say.
func Decide(f *ir.Func, cond ir.Cond, x, y ir.Value) (holds, decided bool) {
	a, b := f.Const(x), f.Const(y)
	switch {
	case isNumber(a) && isNumber(b):
		return cond.Holds(a.Type, a.Bits, b.Bits), true
	case !a.IsAddress():
	case alias.SameBase(a, b) && a.Bits >= 0 && b.Bits >= 0:
		return cond.Holds(ir.I64, a.Bits, b.Bits), true
	case b.Kind == ir.IntConst && b.Bits == 0 && a.Bits >= 0 && (a.Symbol == nil || !a.Symbol.MayBeNull()):
		return Implied(ir.UGt, cond)
	}
	return false, false
}

// Condition simplifies the condition of a Compare, Select or Branch in place, and reports
// whether it holds if that is known.
func (e *Emitter) Condition(in *ir.Instr) (holds, decided bool) {
	for {
		x, y := in.Args[0], in.Args[1]
		if x.IsConst() && (y.IsVar() || isNumber(e.f.Const(x)) && !isNumber(e.f.Const(y))) {
			x, y = y, x
			e.setCondition(in, in.Cond.Swapped(), x, y)
		}
		if x.IsConst() {
			return Decide(e.f, in.Cond, x, y)
		}
		if in.Type.IsFloat() {
			return false, false
		}
		holds, decided = e.decide(in.Cond, x, y)
		if decided || !e.simplifyCondition(in) {
			return holds, decided
		}
	}
}

// setCondition reports true, so that a rule can end with it.
func (e *Emitter) setCondition(in *ir.Instr, cond ir.Cond, x, y ir.Value) bool {
	in.Cond, in.Type = cond, e.f.Type(x)
	in.Args[0], in.Args[1] = x, y
	return true
}

func (e *Emitter) decide(cond ir.Cond, x, y ir.Value) (holds, decided bool) {
	if x == y {
		return Implied(ir.Eq, cond)
	}
	for known := range e.knownFacts {
		switch {
		case known.x == x && known.y == y:
			holds, decided = Implied(known.cond, cond)
		case known.x == y && known.y == x:
			holds, decided = Implied(known.cond.Swapped(), cond)
		}
		if decided {
			return holds, true
		}
	}
	n, ok := e.f.IntValue(y)
	if !ok {
		return false, false
	}
	if n == 0 && (cond == ir.ULt || cond == ir.UGe) {
		return cond == ir.UGe, true
	}
	low, high := e.rangeOf(x)
	t := e.f.Type(x)
	if cond == ir.Eq || cond == ir.Ne {
		return (cond == ir.Eq) == (low == n && high == n), n < low || n > high || low == high
	}
	if cond.IsUnsigned() && low < 0 {
		return false, false
	}
	holds = cond.Holds(t, low, n)
	return holds, holds == cond.Holds(t, high, n)
}

// rangeOf returns bounds on the signed value of the integer v in the current block.
func (e *Emitter) rangeOf(v ir.Value) (low, high int64) {
	low, high = e.directRange(v)
	if x, n, ok := e.MatchInt(v, ir.Add); ok && IsSmallOffset(n) {
		t := e.f.Type(v)
		a, b := e.directRange(x)
		if first, last := t.Wrap(a+n), t.Wrap(b+n); (first > a) == (n > 0) && (last > b) == (n > 0) {
			low, high = max(low, first), min(high, last)
		}
	}
	return low, high
}

func (e *Emitter) directRange(v ir.Value) (low, high int64) {
	low, high = e.f.Type(v).Limits()
	if possible := e.possibleBits(v); possible <= uint64(high) {
		low, high = 0, int64(possible)
	}
	for known := range e.knownFacts {
		n, ok := e.f.IntValue(known.y)
		switch cond := known.cond; {
		case known.x != v || !ok:
		case cond == ir.Eq:
			return n, n
		case cond == ir.Lt && n > low:
			high = min(high, n-1)
		case cond == ir.Le:
			high = min(high, n)
		case cond == ir.Gt && n < high:
			low = max(low, n+1)
		case cond == ir.Ge:
			low = max(low, n)
		case (cond == ir.ULt || cond == ir.ULe) && n > 0:
			low, high = max(low, 0), min(high, n)
		}
	}
	return low, high
}

func (e *Emitter) isNonNegative(v ir.Value) bool {
	low, _ := e.rangeOf(v)
	return low >= 0
}

// simplifyCondition takes one step toward simpler operands, and reports whether it found one.
func (e *Emitter) simplifyCondition(in *ir.Instr) bool {
	cond, x, y := in.Cond, in.Args[0], in.Args[1]
	if in.Type == ir.I32 && e.compareWide(in) {
		return true
	}
	n, isInt := e.f.IntValue(y)
	def := e.defs.Instr(x)
	switch {
	case !isInt || def == nil:
		return false
	case n == 0 && cond == ir.UGt:
		return e.setCondition(in, ir.Ne, x, y)
	case cond != ir.Eq && cond != ir.Ne:
		return def.Op == ir.Shr && e.Phase == Lowering && e.compareUnshifted(in, def, n)
	case def.Op == ir.Compare && (n == 0 || n == 1):
		return e.adoptCondition(in, def, (cond == ir.Eq) == (n == 1))
	case def.Op == ir.Select:
		then, thenKnown := Decide(e.f, cond, def.Args[2], y)
		otherwise, otherwiseKnown := Decide(e.f, cond, def.Args[3], y)
		return thenKnown && otherwiseKnown && then != otherwise && e.adoptCondition(in, def, then)
	case n > 0 && n&(n-1) == 0 && e.possibleBits(x) == uint64(n): // one bit, so it is n unless it is zero
		return e.setCondition(in, cond.Negated(in.Type), x, e.f.Int(in.Type, 0))
	case n != 0:
	case def.Op == ir.Sub || def.Op == ir.Xor:
		return e.setCondition(in, cond, def.Args[0], def.Args[1])
	case def.Op == ir.Extend && def.Type.Size() == 4 && e.f.Type(def.Args[0]) == ir.I32:
		return e.setCondition(in, cond, def.Args[0], e.f.Int(ir.I32, 0))
	case def.Op == ir.Rem:
		if divisor, ok := e.f.IntValue(def.Args[1]); ok && divisor > 0 && divisor&(divisor-1) == 0 {
			return e.setCondition(in, cond, e.BinaryInt(ir.And, def.Args[0], divisor-1), y)
		}
	}
	return false
}

func (e *Emitter) adoptCondition(in, from *ir.Instr, same bool) bool {
	if same {
		return e.setCondition(in, from.Cond, from.Args[0], from.Args[1])
	}
	return e.setCondition(in, from.Cond.Negated(from.Type), from.Args[0], from.Args[1])
}

// compareWide compares a widened counter itself and not its low half, if the other side is
// as easy to get wide.
func (e *Emitter) compareWide(in *ir.Instr) bool {
	as := ir.I32
	if in.Cond.IsUnsigned() {
		as = ir.U32
	}
	x, y := in.Args[0], in.Args[1]
	if !e.isCheapToExtend(x, e.untruncated(y, as), as) && !e.isCheapToExtend(y, e.untruncated(x, as), as) {
		return false
	}
	return e.setCondition(in, in.Cond, e.Extend(as, ir.I64, x), e.Extend(as, ir.I64, y))
}

// isCheapToExtend reports whether there is a counter, and v's extension is free, or can be made before counter's loop.
func (e *Emitter) isCheapToExtend(v, counter ir.Value, as ir.Type) bool {
	if counter == ir.None {
		return false
	}
	if v.IsConst() || e.untruncated(v, as) != ir.None {
		return true
	}
	counter, _ = e.splitInt(counter)
	header := e.defs.Block(counter)
	return e.defs.Block(v) != header && e.dominators.Dominates(e.defs.Block(v), header)
}

func (e *Emitter) rewriteCompare(in *ir.Instr) ir.Value {
	holds, decided := e.Condition(in)
	switch {
	case decided && holds:
		return e.f.Int(ir.I32, 1)
	case decided:
		return e.f.Int(ir.I32, 0)
	case in.Type == ir.I32 && in.Cond == ir.Ne && e.f.IsInt(in.Args[1], 0) && e.possibleBits(in.Args[0]) == 1:
		return in.Args[0]
	}
	return ir.None
}
