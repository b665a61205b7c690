// A trace is a doubly linked list of blocks that will be emitted together. Each
// block starts as a trace of its own. Union-find maps a block to one member of its
// trace, the representative, which knows the trace's ends.

package layout

import "example.com/minic/cfg"

type links struct {
	next, prev cfg.Node
	parent     cfg.Node // towards the representative
	ends                // only in a representative
}

type ends struct{ head, tail cfg.Node }

func alone(n cfg.Node) links {
	return links{next: cfg.None, prev: cfg.None, parent: n, ends: ends{n, n}}
}

// trace returns the representative of n's trace, halving the path to it.
func (l *Layout) trace(n cfg.Node) cfg.Node {
	for l.blocks[n].parent != n {
		grandparent := l.blocks[l.blocks[n].parent].parent
		l.blocks[n].parent, n = grandparent, grandparent
	}
	return n
}

func (l *Layout) endsOf(n cfg.Node) *ends { return &l.blocks[l.trace(n)].ends }

func (l *Layout) sameTrace(a, b cfg.Node) bool { return l.trace(a) == l.trace(b) }

func (l *Layout) isTail(n cfg.Node) bool { return l.blocks[n].next == cfg.None }

// isOpenHead reports whether n starts a trace that another may be put ahead of.
func (l *Layout) isOpenHead(n cfg.Node) bool { return l.blocks[n].prev == cfg.None && n != l.entry }

func (l *Layout) link(first, second cfg.Node) {
	l.blocks[first].next, l.blocks[second].prev = second, first
}

// insertAfter moves the whole trace of guest into another trace, just after block host.
func (l *Layout) insertAfter(host, guest cfg.Node) {
	hostTrace, guestTrace := l.trace(host), l.trace(guest)
	inserted := l.blocks[guestTrace].ends
	if l.isTail(host) {
		l.blocks[hostTrace].tail = inserted.tail
	} else {
		l.link(inserted.tail, l.blocks[host].next)
	}
	l.link(host, inserted.head)
	l.blocks[guestTrace].parent = hostTrace
}

// rotateAfter closes a trace into a ring and cuts it open again after newTail.
func (l *Layout) rotateAfter(newTail cfg.Node) ends {
	trace, newHead := l.endsOf(newTail), l.blocks[newTail].next
	l.link(trace.tail, trace.head)
	l.blocks[newTail].next, l.blocks[newHead].prev = cfg.None, cfg.None
	*trace = ends{newHead, newTail}
	return *trace
}

// appendTrace appends the blocks of n's trace to list.
func (l *Layout) appendTrace(list []cfg.Node, n cfg.Node) []cfg.Node {
	for n = l.endsOf(n).head; n != cfg.None; n = l.blocks[n].next {
		list = append(list, n)
	}
	return list
}

// appendHeads appends the head of every trace to list, the entry first.
func (l *Layout) appendHeads(list []cfg.Node) []cfg.Node {
	for _, n := range l.function.Graph.ReversePostorder() {
		if l.isKept(n) && l.blocks[n].prev == cfg.None {
			list = append(list, n)
		}
	}
	return list
}
