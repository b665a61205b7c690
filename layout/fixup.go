// Step 6: with the order fixed, decide the jumps and which alignments pay.

package layout

import "example.com/minic/cfg"

const (
	// Padding before a loop's top is run whenever control falls into it, so jumps
	// back to the top must be this many times as frequent.
	minJumpsPerFall = 2
	// Padding also takes room, which a loop colder than this share of the entry does not earn.
	minAlignedFrequency = 0.05
)

func (l *Layout) fixUp() {
	l.step = FixUp
	if l.Observer != nil {
		for _, n := range l.function.Graph.ReversePostorder() {
			if !l.isKept(n) {
				l.report(DropEmpty, nil, n)
			}
		}
	}
	for i, n := range l.order {
		l.blocks[n].position = int32(i)
		next := cfg.None
		if i+1 < len(l.order) {
			next = l.order[i+1]
		}
		l.chooseJumps(n, next)
	}
	l.confirmAlignment()
}

// chooseJumps ends block n, given the block that follows it.
func (l *Layout) chooseJumps(n, next cfg.Node) {
	jumps := &l.blocks[n].jumps
	*jumps = Jumps{Branch: cfg.None, Jump: cfg.None}
	out := l.edgesOut(n)
	if len(out) == 0 {
		return
	}
	onward := &l.edges[out[len(out)-1]]
	if len(out) == 2 {
		// If neither edge falls through, the colder is the one to pay for a second jump.
		taken := &l.edges[out[0]]
		if taken.To == next {
			taken, onward = onward, taken
		}
		jumps.Branch = taken.To
		jumps.Invert = taken.To != l.Target(l.function.Graph.Succs(n)[0])
		if jumps.Invert {
			l.report(Invert, taken, n)
		}
	}
	if onward.To == next {
		l.report(FallThrough, onward, n)
	} else {
		jumps.Jump = onward.To
		l.report(AddJump, onward, n)
	}
}

// confirmAlignment keeps the marks that still make sense: later steps may have put
// a block ahead of a loop's top, and a side trace that rejoins looks like a loop too.
func (l *Layout) confirmAlignment() {
	for _, e := range l.edges {
		switch from, to := &l.blocks[e.From], &l.blocks[e.To]; {
		case to.position <= from.position:
			to.paddingGain += e.Frequency
		case to.position == from.position+1:
			to.paddingGain -= minJumpsPerFall * e.Frequency
		}
	}
	for _, n := range l.order {
		b := &l.blocks[n]
		b.aligned = b.aligned && n != l.entry && b.paddingGain > 0 &&
			l.frequency(n) >= minAlignedFrequency*l.frequency(l.entry)
		if b.aligned {
			l.report(Align, nil, n)
		}
	}
}
