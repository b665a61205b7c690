// Steps 3 to 5: bring the grown traces together into one order.

package layout

import (
	"cmp"
	"slices"

	"example.com/minic/cfg"
)

// minDiamondShare is the share of its source and of its target below which an edge
// is infrequent, so that its side of a diamond is better left out of line.
const minDiamondShare = 0.2

// mergeDiamonds splices in each frequent side trace, after its fork or before its join.
// A trace that does not both leave the other and come back is no side of a diamond:
// splicing it in would only cut a loop or a hot path in two.
func (l *Layout) mergeDiamonds() {
	l.step = MergeDiamonds
	for _, e := range slices.Backward(l.edges) {
		l.blocks[e.To].hottestPred = e.From
	}
	for i := range l.edges {
		switch e := &l.edges[i]; {
		case !l.isStillOpen(e):
		case e.FromShare < minDiamondShare || e.ToShare < minDiamondShare:
			l.report(Infrequent, e, e.To)
		case l.isOpenHead(e.To) && l.blocks[e.From].outCount == 2 && l.returnsTo(e.To, e.From):
			l.join(e, SpliceAfterFork)
		case l.isTail(e.From) && l.blocks[e.To].prev != cfg.None && l.forksFrom(e.From, e.To):
			l.insertAfter(l.blocks[e.To].prev, e.From)
			e.State = Connected
			l.report(SpliceBeforeJoin, e, e.To)
		default:
			l.report(NoDiamond, e, e.To)
		}
	}
}

// isStillOpen reports whether e is open, after marking it if it has become interior.
func (l *Layout) isStillOpen(e *Edge) bool {
	if e.State == Open && l.sameTrace(e.From, e.To) {
		e.State = Interior
		l.report(Inside, e, e.From)
	}
	return e.State == Open
}

// returnsTo reports whether the tail of side's trace has an edge into main's trace.
func (l *Layout) returnsTo(side, main cfg.Node) bool {
	return slices.ContainsFunc(l.edgesOut(l.endsOf(side).tail), func(i int32) bool {
		return l.sameTrace(l.edges[i].To, main)
	})
}

// forksFrom reports whether the head of side's trace is mostly entered from main's trace.
func (l *Layout) forksFrom(side, main cfg.Node) bool {
	head := l.endsOf(side).head
	fork := l.blocks[head].hottestPred
	return head != l.entry && fork != cfg.None && l.sameTrace(fork, main)
}

// appendTraces keeps traces that an edge links near each other, even though it cannot fall through.
func (l *Layout) appendTraces() {
	l.step = AppendTraces
	for i := range l.edges {
		if e := &l.edges[i]; l.isStillOpen(e) && !l.sameTrace(e.To, l.entry) {
			l.insertAfter(l.endsOf(e.From).tail, e.To)
			e.State = Connected
			l.report(Append, e, e.From)
		}
	}
}

// orderTraces puts the entry's trace first, and the others after it by the falling
// frequency of their heads.
func (l *Layout) orderTraces() {
	l.step = OrderTraces
	l.heads = l.appendHeads(l.heads[:0])
	slices.SortStableFunc(l.heads[1:], func(a, b cfg.Node) int { return cmp.Compare(l.frequency(b), l.frequency(a)) })
	for _, head := range l.heads {
		l.order = l.appendTrace(l.order, head)
		l.report(Place, nil, head)
	}
}
