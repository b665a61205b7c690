package vector

// This file chooses how each access is done and in what order. An access waits for its operands and
// for the accesses that it depends on, so statements may change places:
//
//	a[i] = b[i-1];  b[i] = c[i]    =>    the store to b, for all lanes, and then the load from it
//
// A cycle of such waits through memory means that fewer trips must share vectors. A cycle through
// a variable alone is a chain that is computed a lane at a time.

import (
	"cmp"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// maxNearbyStride is the most elements, and bytes, from one trip's to the next for which it pays to load whole pieces and shuffle.
const (
	maxNearbyStride      = 8
	maxNearbyStrideBytes = 32
)

// maxScattered bounds the accesses that are done a lane at a time, whose values crowd the registers.
const maxScattered = 12

// maskedWord is the size to which a MaskedLoad of smaller lanes must be aligned.
const maskedWord = 4

// groupAccesses decides which accesses move whole pieces of memory, and with which others.
func (p *loopPlan) groupAccesses() {
	forward, backward, scattered := 0, 0, 0
	for _, f := range p.families {
		members := slices.DeleteFunc(slices.Clone(f.members), func(r *reference) bool { return r.access == nil || !r.varies })
		slices.SortStableFunc(members, func(a, b *reference) int { return cmp.Compare(a.form.Constant, b.form.Constant) })
		stride, isConstant := f.stride.Int()
		for i, r := range members {
			if r.group == nil && isConstant && r.stride != nil {
				group(members[i:], max(stride, -stride))
			}
			r.inScalars = r.group == nil
			scattered += btoi(r.inScalars)
			if stride > 0 {
				forward++
			} else if stride < 0 {
				backward++
			}
		}
	}
	p.backward = backward > forward
	if scattered > maxScattered {
		refuse(ir.Pos{}, tooScattered)
	}
	for _, r := range p.references {
		if r.access != nil && r.mask != nil {
			p.checkMaskedAccess(r)
		}
	}
}

// group puts the first of the references together with the like ones that lie less than period after it.
func group(references []*reference, period int64) {
	leader, size := references[0], references[0].bytes()
	if period == 0 || period%size != 0 || period > min(maxNearbyStride*size, maxNearbyStrideBytes) {
		return
	}
	var members []*access
	for _, r := range references {
		gap := r.form.Constant - leader.form.Constant
		isAlike := r.writes == leader.writes && r.bytes() == size && r.access.stretch == leader.access.stretch
		isNew := r == leader || gap > members[len(members)-1].inGroup
		if isAlike && isNew && r.group == nil && gap < period && gap%size == 0 && (r == leader || r.mask == nil) {
			r.inGroup = gap
			members = append(members, r.access)
		}
	}
	if leader.writes && int64(len(members))*size != period {
		return // a store must not touch the gaps
	}
	for _, member := range members {
		member.group = members
	}
}

func (p *loopPlan) checkMaskedAccess(r *reference) {
	step := r.bytes()
	if p.backward {
		step = -step
	}
	switch {
	case r.stride == nil || !r.stride.is(step):
		refuse(r.pos, "this access happens on some trips only, and is not to consecutive elements")
	case !r.writes && r.size() < maskedWord:
		first, _ := p.withoutTrips(r.form.PlusInt(r.bytes() * int64(btoi(p.backward))))
		_, strides := p.withoutTrips(r.form)
		for _, form := range append(strides[1:], first) {
			p.require(p.mask(ir.Eq, p.binaryInt(ir.And, p.valueOf(form), maskedWord-1), p.constant(ir.I64, 0)),
				"a load of a small element happens on some trips only; read it before the test")
		}
	}
}

// order sets each access's list of earlier ones, for vectors that hold that many trips, and marks
// the chains that must be computed a lane at a time. If there is no order it returns an access in the way.
func (p *loopPlan) order(trips int) (obstacle *access) {
	leaderOf := func(n *node) cfg.Node {
		if n.op == ir.Store && n.access.group != nil {
			return n.access.group[0].id
		}
		return n.id
	}
	start := cfg.Node(len(p.nodes))
	waits := &p.pool.waits
	waits.Reset(len(p.nodes)+1, start)
	for _, n := range p.nodes {
		if n.access != nil {
			n.access.after = nil
		}
		waits.AddEdge(start, n.id)
		for _, arg := range n.args {
			waits.AddEdge(leaderOf(n), arg.id)
		}
		if n.op == ir.Phi && n.carried.kind == recurrent {
			waits.AddEdge(n.id, n.carried.next.id)
		}
	}
	for _, d := range p.dependences {
		if d.distance < trips && !(d.isGuessed && p.keepsDistance) {
			d.after.after = append(d.after.after, d.before)
			waits.AddEdge(leaderOf(d.after.node), leaderOf(d.before.node))
		}
	}
	var chains []*node
	for component := range cfg.SCCs(waits, start) {
		if !component.HasLoop {
			continue
		}
		for _, id := range component.Nodes {
			n := p.nodes[id]
			if n.access != nil && (n.op == ir.Store || n.access.mask != nil || n.access.group != nil) {
				return n.access
			}
			chains = append(chains, n)
		}
	}
	for _, n := range chains {
		n.inScalars = true
	}
	return nil
}
