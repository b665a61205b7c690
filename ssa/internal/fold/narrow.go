package fold

// C computes in int, so arithmetic on a char or a short is extended again after each step. This
// file finds the extensions that are needless because of a loop's test, or of a later extension.
//
//	top: i = phi 0, j                              a = extend.i16 x
//	     j = extend.u8 (i + 1)   =>  j = i + 1     b = extend.u8 (a + y)   =>   b = extend.u8 (x + y)
//	     if j < 8 goto top

import (
	"math/bits"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/flow"
)

// An interval holds the numbers from low to high.
type interval struct{ low, high int64 }

func rangeOfType(t ir.Type) interval {
	low, high := t.Limits()
	return interval{low, high}
}

func isNarrow(def *ir.Instr) bool {
	return def != nil && (def.Op == ir.Extend || def.Op == ir.Load) && def.Type.IsInt() && def.Type.Size() < ir.I32.Size()
}

// evidentRange bounds the I32 v by its definition alone, which need not have been simplified yet.
func (e *Emitter) evidentRange(v ir.Value) interval {
	if n, isInt := e.f.IntValue(v); isInt {
		return interval{n, n}
	}
	if def := e.defs.Instr(v); isNarrow(def) {
		return rangeOfType(def.Type)
	}
	return rangeOfType(ir.I32)
}

// rangeOnEdge bounds the I32 v on an edge from a block's Preds, by the branch that leads there.
func (e *Emitter) rangeOnEdge(v ir.Value, edge ir.Edge) interval {
	r := e.evidentRange(v)
	if len(edge.Block.Instrs) == 1 && len(edge.Block.Preds) == 1 && len(edge.Block.Succs) == 1 {
		edge = edge.Block.Preds[0]
	}
	test := edge.Block.Terminator()
	if test.Op != ir.Branch || test.Args[0] != v {
		return r
	}
	switch cond, bound := flow.EdgeCond(test, int(edge.Index)), e.evidentRange(test.Args[1]); {
	case cond == ir.Lt:
		r.high = min(r.high, bound.high-1)
	case cond == ir.Le:
		r.high = min(r.high, bound.high)
	case cond == ir.Gt, cond == ir.Ne && bound == interval{r.low, r.low}:
		r.low = max(r.low, bound.low+1)
	case cond == ir.Ge:
		r.low = max(r.low, bound.low)
	}
	return r
}

// boundNarrowPhi returns the bits that a phi of b may have, if it holds a char or a short. What the
// edges into b show of its range becomes a fact.
func (e *Emitter) boundNarrowPhi(b *ir.Block, phi *ir.Instr) (possible uint64) {
	if phi.Type != ir.I32 || len(phi.Args) != 2 {
		return allBits
	}
	first, second := e.defs.Instr(phi.Args[0]), e.defs.Instr(phi.Args[1])
	if !isNarrow(first) && !isNarrow(second) {
		return allBits
	}
	x, y := e.rangeOnEdge(phi.Args[0], b.Preds[0]), e.rangeOnEdge(phi.Args[1], b.Preds[1])
	r := interval{min(x.low, y.low), max(x.high, y.high)}
	if r.low > r.high {
		return allBits // neither edge is ever taken
	}
	if x != e.evidentRange(phi.Args[0]) || y != e.evidentRange(phi.Args[1]) {
		e.learn(b, ir.Ge, phi.Dst, e.f.Int(ir.I32, r.low))
		e.learn(b, ir.Le, phi.Dst, e.f.Int(ir.I32, r.high))
	}
	if r.low < 0 {
		return allBits
	}
	return upTo(bits.Len64(uint64(r.high)))
}

// staysInRange reports whether v is a step of a counter, and the facts show that it fits the narrow type t.
func (e *Emitter) staysInRange(v ir.Value, t ir.Type) bool {
	if e.defs.Match(v, ir.Add) == nil || t.Size() >= ir.I32.Size() {
		return false
	}
	low, high := e.rangeOf(v)
	return low >= rangeOfType(t).low && high <= rangeOfType(t).high
}

// recomputeLowBits returns a value that agrees with v in its low count bits, by the same operation
// on operands that need not be extended. It leaves v alone if something else needs it.
func (e *Emitter) recomputeLowBits(v ir.Value, count int) ir.Value {
	def := e.defs.Instr(v)
	if def == nil || def.Type != ir.I32 || e.defs.Uses(v) != 1 {
		return v
	}
	switch def.Op {
	case ir.Add, ir.Sub, ir.Mul, ir.Or, ir.Xor: // in which no bit depends on a higher one
		x, y := e.LowBits(def.Args[0], count, ir.I32), e.LowBits(def.Args[1], count, ir.I32)
		if x != def.Args[0] && e.defs.Uses(def.Args[0]) == 1 || y != def.Args[1] && e.defs.Uses(def.Args[1]) == 1 {
			return e.Binary(def.Op, x, y)
		}
	}
	return v
}
