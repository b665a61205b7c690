package ssa

// This file lowers each Switch to branches and jump tables. The sorted cases are split in
// half until a part is dense enough for a table, narrow enough to test as bits of a mask,
// or short enough to compare one by one. It works with or without SSA form.

import (
	"cmp"
	"slices"

	"example.com/minic/ir"
)

const (
	maxComparedCases  = 3
	minTableDensity   = 8 // a table may have this many entries for each case
	maxBitTestTargets = 2
)

// LowerSwitches replaces every Switch, which no machine has.
func (o *Optimizer) LowerSwitches(f *ir.Func) {
	lowered := false
	for _, b := range f.Blocks {
		if b.Terminator().Op == ir.Switch {
			lowerSwitch(f, b)
			lowered = true
		}
	}
	if lowered {
		f.RemoveUnreachable()
		o.Changed()
	}
}

type switchLowering struct {
	f       *ir.Func
	in      *ir.Instr
	targets []*ir.Block
	weights []float32 // of the default, and of one case of each other target
}

func lowerSwitch(f *ir.Func, b *ir.Block) {
	s := switchLowering{f: f, in: b.Terminator()}
	cases := slices.DeleteFunc(slices.Clone(s.in.Aux.Cases), func(c ir.Case) bool { return c.Succ == 0 })
	slices.SortFunc(cases, func(x, y ir.Case) int { return cmp.Compare(x.Value, y.Value) })
	counts := make([]float32, len(b.Succs))
	for _, c := range cases {
		counts[c.Succ]++
	}
	for i, e := range b.Succs {
		if len(e.Block.Phis) > 0 {
			f.SplitEdge(b, i) // so that any number of edges can lead there
		}
		s.targets = append(s.targets, b.Succ(i))
		s.weights = append(s.weights, e.Weight/max(counts[i], 1))
	}
	for len(b.Succs) > 0 {
		f.RemoveEdge(b, len(b.Succs)-1)
	}
	b.Instrs = b.Instrs[:len(b.Instrs)-1]
	s.search(b, cases, s.weights[0])
}

// search ends b with code that picks among cases. A value that is none of them has the weight missed.
func (s *switchLowering) search(b *ir.Block, cases []ir.Case, missed float32) {
	if len(cases) == 0 {
		s.emit(b, ir.Jump, ir.Void, ir.Void)
		s.f.AddEdge(b, s.targets[0], 0)
		return
	}
	span := uint64(cases[len(cases)-1].Value - cases[0].Value)
	switch {
	case len(cases) > 1 && span == uint64(len(cases)-1) && countTargets(cases) == 1:
		s.checkRange(b, cases, s.targets[cases[0].Succ], missed)
	case len(cases) <= maxComparedCases:
		rest := s.f.NewBlock("")
		s.branch(b, ir.Eq, s.in.Args[0], cases[0].Value, s.targets[cases[0].Succ], rest, s.weight(cases[:1]), s.weight(cases[1:])+missed)
		s.search(rest, cases[1:], missed)
	case span < 64 && countTargets(cases) <= maxBitTestTargets:
		s.testBits(b, cases, missed)
	case span/minTableDensity < uint64(len(cases)):
		s.jumpThroughTable(b, cases, missed)
	default:
		low, high := cases[:len(cases)/2], cases[len(cases)/2:]
		left, right := s.f.NewBlock(""), s.f.NewBlock("")
		s.branch(b, ir.Lt, s.in.Args[0], high[0].Value, left, right, s.weight(low)+missed/2, s.weight(high)+missed/2)
		s.search(left, low, missed/2)
		s.search(right, high, missed/2)
	}
}

// countTargets counts different targets, but stops once there are too many for bit tests.
func countTargets(cases []ir.Case) int {
	seen := make([]int32, 0, maxBitTestTargets+1)
	for _, c := range cases {
		if len(seen) < cap(seen) && !slices.Contains(seen, c.Succ) {
			seen = append(seen, c.Succ)
		}
	}
	return len(seen)
}

// checkRange goes to inside if the value is between the first and the last case. It returns
// the value's distance from the first.
func (s *switchLowering) checkRange(b *ir.Block, cases []ir.Case, inside *ir.Block, missed float32) ir.Value {
	t, index, first := s.in.Type, s.in.Args[0], cases[0].Value
	if first != 0 {
		index = s.emit(b, ir.Add, t, t, index, s.f.Int(t, -first)).Dst
	}
	s.branch(b, ir.ULe, index, cases[len(cases)-1].Value-first, inside, s.targets[0], s.weight(cases), missed)
	return index
}

func (s *switchLowering) testBits(b *ir.Block, cases []ir.Case, missed float32) {
	test, first := s.f.NewBlock(""), cases[0].Value
	index := s.checkRange(b, cases, test, missed/2)
	for cases = slices.Clone(cases); len(cases) > 0; {
		succ, mask, before := cases[0].Succ, int64(0), s.weight(cases)
		for _, c := range cases {
			if c.Succ == succ {
				mask |= 1 << (c.Value - first)
			}
		}
		cases = slices.DeleteFunc(cases, func(c ir.Case) bool { return c.Succ == succ })
		shifted := s.emit(test, ir.UShr, ir.I64, ir.I64, s.f.Int(ir.I64, mask), index).Dst
		bit := s.emit(test, ir.And, ir.I64, ir.I64, shifted, s.f.Int(ir.I64, 1)).Dst
		rest := s.f.NewBlock("")
		s.branch(test, ir.Ne, bit, 0, s.targets[succ], rest, before-s.weight(cases), s.weight(cases)+missed/2)
		test = rest
	}
	s.search(test, nil, 0)
}

func (s *switchLowering) jumpThroughTable(b *ir.Block, cases []ir.Case, missed float32) {
	table, first := s.f.NewBlock("table"), cases[0].Value
	index := s.checkRange(b, cases, table, missed/2)
	if s.in.Type == ir.I32 {
		index = s.emit(table, ir.Extend, ir.U32, ir.I64, index).Dst
	}
	entries := make([]ir.Case, cases[len(cases)-1].Value-first+1)
	for _, c := range cases {
		entries[c.Value-first].Succ = c.Succ
	}
	edgeOf := map[int32]int32{}
	for i, entry := range entries {
		edge, known := edgeOf[entry.Succ]
		if !known {
			edge = int32(len(table.Succs))
			edgeOf[entry.Succ] = edge
			s.f.AddEdge(table, s.targets[entry.Succ], 0)
		}
		if entry.Succ == 0 {
			table.Succs[edge].Weight = missed / 2
		} else {
			table.Succs[edge].Weight += s.weights[entry.Succ]
		}
		entries[i] = ir.Case{Value: int64(i), Succ: edge}
	}
	s.emit(table, ir.JumpTable, ir.I64, ir.Void, index).Aux = s.f.NewAux(ir.Aux{Cases: entries})
}

func (s *switchLowering) weight(cases []ir.Case) (total float32) {
	for _, c := range cases {
		total += s.weights[c.Succ]
	}
	return total
}

func (s *switchLowering) branch(b *ir.Block, cond ir.Cond, x ir.Value, n int64, then, otherwise *ir.Block, taken, untaken float32) {
	t := s.f.Type(x)
	s.emit(b, ir.Branch, t, ir.Void, x, s.f.Int(t, n)).Cond = cond
	s.f.AddEdge(b, then, max(taken, 0))
	s.f.AddEdge(b, otherwise, untaken)
}

func (s *switchLowering) emit(b *ir.Block, op ir.Op, t, result ir.Type, args ...ir.Value) *ir.Instr {
	in := s.f.NewInstr(op, t, s.in.Pos, ir.None, args...)
	if result != ir.Void {
		in.Dst = s.f.NewVar(result, "")
	}
	s.f.Append(b, in)
	return in
}
