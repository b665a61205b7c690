package interp

// This file turns a function into a flat list of steps that run quickly. Every operand,
// constants included, becomes an index into the call's array of words, and phis become
// copies on the edges.

import "example.com/minic/ir"

// The steps' opcodes are ir's, for scalar integers, and these.
const (
	evaluate = ir.FirstMachineOp + iota // any other scalar arithmetic, by ir.Evaluate
	vector                              // any operation on vectors
)

const vectorWords = ir.MaxVectorSize / 8

type step struct {
	op     ir.Op
	typ    ir.Type
	result ir.Type
	cond   ir.Cond
	unused uint8 // the bits of a word that the result's type leaves unused
	dst    int32
	a, b   int32
	args   []int32
	succs  []int32 // the step at which each successor starts
	in     *ir.Instr
}

// code is a translated function.
type code struct {
	f      *ir.Func
	steps  []step
	words  []int64 // what a call's words start as; word 0 receives results that nobody wants
	params []int32
	// slotWords hold addresses in stack slots, relative to the call's first slot.
	slotWords []int32
}

type translator struct {
	*code
	wordOf map[ir.Value]int32
}

func translate(f *ir.Func) *code {
	t := translator{&code{f: f, words: make([]int64, 1)}, map[ir.Value]int32{ir.None: 0}}
	t.params = t.operands(f.Params)
	starts := make([]int32, len(f.Blocks))
	ends := make([]int, len(f.Blocks))
	for i, b := range f.Blocks {
		starts[i] = int32(len(t.steps))
		for _, in := range b.Instrs {
			if in.Op != ir.Nop {
				t.instruction(in)
			}
		}
		ends[i] = len(t.steps) - 1
	}
	for i, b := range f.Blocks {
		succs := make([]int32, len(b.Succs))
		for j, edge := range b.Succs {
			succs[j] = t.edge(edge, starts[edge.Block.ID])
		}
		t.steps[ends[i]].succs = succs
	}
	return t.code
}

func wordsIn(t ir.Type) int32 {
	if t.IsVector() {
		return vectorWords
	}
	return 1
}

func (t *translator) newWords(count int32) int32 {
	t.words = append(t.words, make([]int64, count)...)
	return int32(len(t.words)) - count
}

func (t *translator) operand(v ir.Value) int32 {
	word, known := t.wordOf[v]
	if known {
		return word
	}
	word = t.newWords(wordsIn(t.f.Type(v)))
	t.wordOf[v] = word
	c := t.f.Const(v)
	t.words[word] = c.Bits
	switch c.Kind {
	case ir.SymbolConst:
		t.words[word] += symbolAddress(c.Symbol)
	case ir.SlotConst:
		t.words[word] += int64(c.Slot) << offsetBits
		t.slotWords = append(t.slotWords, word)
	}
	return word
}

func (t *translator) operands(values []ir.Value) []int32 {
	words := make([]int32, len(values), max(len(values), 2))
	for i, v := range values {
		words[i] = t.operand(v)
	}
	return words
}

func (t *translator) instruction(in *ir.Instr) {
	s := step{op: in.Op, typ: in.Type, result: t.f.Type(in.Dst), cond: in.Cond, in: in}
	s.dst, s.args = t.operand(in.Dst), t.operands(in.Args)
	s.a, s.b = s.args[:2][0], s.args[:2][1]
	if s.result == ir.I32 {
		s.unused = 32
	}
	switch {
	case s.typ.IsVector() || s.result.IsVector():
		s.op = vector
	case s.typ.IsFloat() && in.Op >= ir.Add && in.Op <= ir.Mul:
		s.op = evaluate
	}
	t.steps = append(t.steps, s)
}

// edge returns where to go to take an edge. Its phis all read before any of them writes.
func (t *translator) edge(edge ir.Edge, target int32) int32 {
	phis := edge.Block.Phis
	if len(phis) == 0 {
		return target
	}
	start := int32(len(t.steps))
	var writes []step
	for _, phi := range phis {
		count := wordsIn(phi.Type)
		from, saved, to := t.operand(phi.Args[edge.Index]), t.newWords(count), t.operand(phi.Dst)
		for i := range count {
			t.steps = append(t.steps, step{op: ir.Copy, dst: saved + i, a: from + i, in: phi})
			writes = append(writes, step{op: ir.Copy, dst: to + i, a: saved + i, in: phi})
		}
	}
	t.steps = append(t.steps, writes...)
	t.steps = append(t.steps, step{op: ir.Jump, succs: []int32{target}, in: edge.Block.Instrs[0]})
	return start
}
