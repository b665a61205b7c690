package regalloc

// This file is linear scan (Poletto and Sarkar 1999), with lifetime holes and register hints (Traub
// and others 1998). It lays the blocks in a line, gives each variable the ranges of that line where
// it is live, and takes the variables in the order in which they start. Each gets a register whose
// other variables it does not overlap. If there is none, it takes the register from cheaper
// variables or is spilled itself.
//
// It reads costs, moves and forbidden colours from the graph, which is built without other edges.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
)

type linearScan struct {
	*builder
	ranges    []liveRange
	intervals []interval // by node
	order     []uint64   // a start, and below it a node
	hints     []hint
	colors    []int
	// owners has for each colour and position the variable that was last given it there, or 0.
	owners   [ir.MaxRegs][]color.Node
	inTheWay cfg.SparseSet
}

// liveRange includes its start but not its end. An instruction at p reads at p and writes at p+1.
type liveRange struct{ start, end, next int32 }

type interval struct {
	first  int32 // the head of its list of ranges, which 0 ends
	length int32
	hints  int32 // the head of its list of hints
}

type hint struct {
	partner color.Node
	next    int32
	weight  float64
}

func (l *linearScan) color(b *builder, useHints bool) []int {
	l.builder, l.colors = b, ir.Zeroed(l.colors, len(b.values))
	length := 2 * int32(b.f.NumInstrs()+len(b.f.Blocks))
	l.findRanges(length)
	l.inTheWay.Reset(len(b.values))
	l.hints = append(l.hints[:0], hint{})
	if useHints {
		for _, move := range b.graph.Moves() {
			l.addHint(move.A, move.B, move.Weight)
			l.addHint(move.B, move.A, move.Weight)
		}
	}
	l.order = l.order[:0]
	for n := range color.Node(len(b.values)) {
		if n < b.k {
			l.colors[n], l.owners[n] = int(n), ir.Zeroed(l.owners[n], int(length))
		} else {
			l.colors[n] = color.Spilled
			for i := l.intervals[n].first; i != 0; i = l.ranges[i].next {
				l.intervals[n].length += l.ranges[i].end - l.ranges[i].start
			}
			l.order = append(l.order, uint64(l.ranges[l.intervals[n].first].start)<<32|uint64(n))
		}
	}
	slices.Sort(l.order)
	for _, key := range l.order {
		l.allocate(color.Node(key))
	}
	return l.colors
}

func (l *linearScan) addHint(n, partner color.Node, weight float64) {
	l.hints = append(l.hints, hint{partner, l.intervals[n].hints, weight})
	l.intervals[n].hints = int32(len(l.hints) - 1)
}

// findRanges goes backwards, so each new range belongs at the front of its list.
func (l *linearScan) findRanges(end int32) {
	l.ranges, l.intervals = append(l.ranges[:0], liveRange{}), ir.Zeroed(l.intervals, len(l.values))
	loops := l.f.Loops()
	for _, id := range slices.Backward(loops.Nodes(loops.Root())) {
		b := l.f.Blocks[id]
		start := end - 2*int32(len(b.Instrs)+1) // the phis come first, together
		for _, v := range l.live.Out(id) {
			l.liveFrom(ir.Value(v), start, end)
		}
		for i, in := range slices.Backward(b.Instrs) {
			position := start + 2*int32(i+1)
			l.definedAt(in.Dst, position+1)
			if l.hasOpenTie(in) {
				for _, arg := range l.argsKeptFromDst(in) {
					if arg != in.Args[0] {
						l.liveFrom(arg, start, position+2)
					}
				}
			}
			for _, arg := range in.Args {
				l.liveFrom(arg, start, position+1)
			}
		}
		for _, phi := range b.Phis {
			l.definedAt(phi.Dst, start)
		}
		end = start
	}
}

func (l *linearScan) liveFrom(v ir.Value, start, end int32) {
	n := l.node(v)
	if n < l.k {
		return
	}
	interval := &l.intervals[n]
	if first := &l.ranges[interval.first]; interval.first != 0 && first.start <= end {
		first.start, first.end = min(first.start, start), max(first.end, end)
		return
	}
	l.ranges = append(l.ranges, liveRange{start, end, interval.first})
	interval.first = int32(len(l.ranges) - 1)
}

func (l *linearScan) definedAt(v ir.Value, position int32) {
	if n := l.node(v); n >= l.k {
		l.liveFrom(v, position, position+1) // in case nothing uses it
		l.ranges[l.intervals[n].first].start = position
	}
}

// density is what it costs to spill n, for each step of the line that this frees.
func (l *linearScan) density(n color.Node) float64 {
	return l.graph.Cost(n) / float64(l.intervals[n].length)
}

func (l *linearScan) allocate(n color.Node) {
	var savings [ir.MaxRegs]float64
	for i := l.intervals[n].hints; i != 0; i = l.hints[i].next {
		if c := l.colors[l.hints[i].partner]; c != color.Spilled {
			savings[c] += l.hints[i].weight
		}
	}
	best, bestCost := color.Spilled, l.density(n)
	for c := range int(l.k) {
		if l.graph.Forbidden(n).Has(int32(c)) {
			continue
		}
		if bestCost == 0 && savings[c] <= savings[best] {
			continue // it could be no better
		}
		if cost := l.evictionCost(n, c, bestCost); cost < bestCost || cost == 0 {
			best, bestCost = c, cost
		}
	}
	if best == color.Spilled {
		return
	}
	for i := l.intervals[n].first; i != 0; i = l.ranges[i].next {
		owners := l.owners[best][l.ranges[i].start:l.ranges[i].end]
		for position, owner := range owners {
			if owner >= l.k {
				l.colors[owner] = color.Spilled
			}
			owners[position] = n
		}
	}
	l.colors[n] = best
}

// evictionCost sums the densities of the variables that have colour c where n is live, but stops
// once it is over limit.
func (l *linearScan) evictionCost(n color.Node, c int, limit float64) (cost float64) {
	l.inTheWay.Clear()
	for i := l.intervals[n].first; i != 0; i = l.ranges[i].next {
		for _, owner := range l.owners[c][l.ranges[i].start:l.ranges[i].end] {
			if owner >= l.k && l.colors[owner] == c && l.inTheWay.Add(owner) {
				if cost += l.density(owner); cost > limit {
					return cost
				}
			}
		}
	}
	return cost
}
