package vector

// Superword-level parallelism (Larsen and Amarasinghe) puts like statements of one block into the lanes
// of a vector. It serves unrolled loops and small structs. It starts from a seed, which is a run of
// stores to consecutive places or the terms of an integer sum, and packs their operands in turn:
//
//	r[0] = a[0] * s;  r[1] = a[1] * s;  r[2] = a[2] * s;  r[3] = a[3] * s    =>    r[0:4] = a[0:4] * s
//
// All the loads and stores that are packed move down to the last instruction of the seed. As in a
// loop, guards choose between the vector code and the original.

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/alias"
	"example.com/minic/ssa/internal/flow"
	"example.com/minic/ssa/internal/pass"
)

const (
	maxBlockSize = 1500 // instructions; legality takes time that is quadratic in a seed's span
	maxPackDepth = 12   // operands further from the seed are built a lane at a time
	// leastSaving, in issue slots, pays for the code's size, and for the risk that a vector load waits for scalar stores.
	leastSaving = 20
)

// A blockPlan is the plan for one seed.
type blockPlan struct {
	plan
	seed
	block       *ir.Block
	indexOf     map[*ir.Instr]int
	first, last int // the instructions that the vector code replaces lie between these
	packs       map[string]*node
	writer      *writer
}

// PackStatements puts like statements of straight-line code into vectors.
func (o *Optimizer) PackStatements(f *ir.Func) {
	if f.Symbol.Library || pass.IsHuge(f) || o.Target.VectorSize == 0 {
		return
	}
	o.pool.release(poolMark{})
	var chosen []*blockPlan
	for _, b := range f.Blocks {
		if len(b.Instrs) < leastSaving/2 || len(b.Instrs) > maxBlockSize {
			continue
		}
		var indexOf map[*ir.Instr]int
		for _, s := range append(storeSeeds(f, b), o.sumSeeds(f, b)...) {
			if indexOf == nil {
				o.Analyze(f)
				indexOf = indexInstrs(b)
			}
			before := o.pool.used
			p := &blockPlan{plan: o.newPlan(f), seed: s, block: b, indexOf: indexOf, packs: map[string]*node{}}
			overlaps := func(other *blockPlan) bool { return other.block == b && other.first <= p.last && p.first <= other.last }
			if attempt(p.prepare) == nil && !slices.ContainsFunc(chosen, overlaps) {
				chosen = append(chosen, p)
			} else {
				o.pool.release(before)
			}
		}
	}
	slices.SortStableFunc(chosen, func(x, y *blockPlan) int { return cmp.Compare(y.first, x.first) })
	for _, p := range chosen { // each block from its end, so that the numbers of the other instructions hold
		if o.WantsRemarks(f) {
			o.Remark(f, p.block.Instrs[p.last].Pos, "%d like statements vectorised", p.writer.trips)
		}
		p.rewrite()
	}
	if chosen != nil {
		o.Repair(f)
	}
}

func indexInstrs(b *ir.Block) map[*ir.Instr]int {
	indexOf := make(map[*ir.Instr]int, len(b.Instrs))
	for i, in := range b.Instrs {
		indexOf[in] = i
	}
	return indexOf
}

// placeOfAccess returns an access's address as a base and an offset, which a constant address shares with its neighbours.
func placeOfAccess(f *ir.Func, in *ir.Instr) (base ir.Value, offset int64) {
	c := f.Const(in.Args[0])
	if !c.IsAddress() {
		return in.Args[0], in.Imm
	}
	offset, c.Bits = in.Imm+c.Bits, 0
	return f.Intern(c), offset
}

// prepare makes the graph and its code, and refuses them unless they are legal and pay.
func (p *blockPlan) prepare() {
	members := p.stores
	if p.sum != nil {
		members = []*ir.Instr{p.sum}
	}
	p.first, p.lastStretch = len(p.block.Instrs), firstStretch
	for _, in := range members {
		p.first, p.last = min(p.first, p.indexOf[in]), max(p.last, p.indexOf[in])
	}
	firstMember := p.first
	p.pos = p.block.Instrs[p.last].Pos
	if p.sum != nil {
		p.writeSum()
	} else {
		p.writeStores()
	}
	if p.first > firstMember {
		refuse(p.pos, "an address is not known soon enough to check it")
	}
	p.writer.removeUnused()
	const guardSlots = 3
	vectorTime := p.slotsOf(&p.writer.stretches[beforeLoop]) + p.slotsOf(p.writer.out) + guardSlots*len(p.guards)
	scalarTime := p.slotsSaved(members)
	if scalarTime-vectorTime < leastSaving || float64(scalarTime) < leastSpeedUp*float64(vectorTime) {
		refuse(p.pos, "it would not pay")
	}
}

// begin readies a writer for the graph below the roots.
func (p *blockPlan) begin(lanes int, roots []*node, needResults func()) {
	p.sizeLanes(roots, needResults)
	if lanes < p.leastTrips {
		refuse(p.pos, "there are too few statements")
	}
	p.requireVectors()
	p.guardOrder()
	p.writeGuards()
	p.writer = p.newWriter(lanes)
	p.writer.current, p.writer.out = firstStretch, &p.writer.stretches[firstStretch]
}

func (p *blockPlan) writeStores() {
	values := make([]ir.Value, len(p.stores))
	for i, in := range p.stores {
		values[i] = in.Args[1]
	}
	value := p.pack(values, maxPackDepth)
	if value.op == ir.Load || value.op == ir.Build || !value.varies {
		refuse(p.pos, "it only moves values")
	}
	store := p.packAccess(p.stores, value)
	p.begin(len(values), []*node{store.node}, func() { p.need(store.node, store.size()) })
	p.writer.perform(store)
}

func (p *blockPlan) writeSum() {
	r := p.newReduction(ir.Add, p.sum.Type, []*node{p.pack(p.terms[:p.like], maxPackDepth)})
	p.begin(p.like, r.operands(), func() { p.sizeTerms(r) })
	w := p.writer
	total := w.total(r, p.f.Int(p.sum.Type, 0), w.gather(r))
	for _, term := range p.terms[p.like:] {
		total = w.apply(ir.Add, total, term)
	}
	w.assign(p.sum.Dst, total)
}

// pack returns the node that has one of the values in each lane.
func (p *blockPlan) pack(values []ir.Value, depth int) *node {
	if !slices.ContainsFunc(values, func(v ir.Value) bool { return v != values[0] }) {
		return p.outsideWithBounds(values[0])
	}
	key := fmt.Sprint(values)
	if p.packs[key] == nil {
		p.packs[key] = p.packDefinitions(values, depth)
	}
	if p.packs[key] == nil {
		p.packs[key] = p.scalarsInLanes(values)
	}
	return p.packs[key]
}

func (p *blockPlan) scalarsInLanes(values []ir.Value) *node {
	t := p.f.Type(values[0])
	if slices.ContainsFunc(values, func(v ir.Value) bool { return p.f.Type(v) != t }) {
		refuse(p.pos, "the statements are not alike")
	}
	scalars := make([]*node, len(values))
	for i, v := range values {
		scalars[i] = p.outsideWithBounds(v)
	}
	return p.inTurn(scalars)
}

// packDefinitions returns nil unless like instructions of the block define all the values. Sums and differences count as alike.
func (p *blockPlan) packDefinitions(values []ir.Value, depth int) *node {
	defs := make([]*ir.Instr, len(values))
	for i, v := range values {
		defs[i] = p.Defs.Instr(v)
		if _, isHere := p.indexOf[defs[i]]; !isHere || depth == 0 || p.f.Type(v) != p.f.Type(values[0]) {
			return nil
		}
		if !areAlike(defs[i], defs[0]) && !(isAdditive(defs[i]) && isAdditive(defs[0])) {
			return nil
		}
	}
	model := defs[0]
	if model.Op == ir.Load {
		return p.packLoads(defs)
	}
	if !pass.CanSpeculate(p.f, model) || len(model.Args) == 0 || model.Op >= ir.Div && model.Op <= ir.URem && !p.shareDivisor(defs) {
		return nil
	}
	var args []*node
	for _, operands := range p.alignOperands(defs) {
		args = append(args, p.pack(operands, depth-1))
	}
	p.noteMoved(defs)
	p.pos = model.Pos
	n := p.instruction(model, args)
	if other := slices.IndexFunc(defs, func(in *ir.Instr) bool { return in.Op != model.Op }); other >= 0 {
		isLikeModel := make([]ir.Value, len(defs))
		for i, in := range defs {
			isLikeModel[i] = p.f.Int(ir.I32, -int64(btoi(in.Op == model.Op)))
		}
		n = p.blend(p.scalarsInLanes(isLikeModel), n, p.instruction(defs[other], args))
	}
	return n
}

func isAdditive(in *ir.Instr) bool { return in.Op == ir.Add || in.Op == ir.Sub }

func (p *blockPlan) shareDivisor(defs []*ir.Instr) bool {
	return defs[0].Type.IsFloat() || !slices.ContainsFunc(defs, func(in *ir.Instr) bool { return in.Args[1] != defs[0].Args[1] })
}

func (p *blockPlan) noteMoved(instrs []*ir.Instr) {
	for _, in := range instrs {
		p.first = min(p.first, p.indexOf[in])
	}
}

// alignOperands lists the lanes of each operand. Where they commute, each lane's go in the order that is most like the lane before.
func (p *blockPlan) alignOperands(defs []*ir.Instr) [][]ir.Value {
	operands := make([][]ir.Value, len(defs[0].Args))
	for lane, in := range defs {
		args := in.Args
		if lane > 0 && in.Op.Info().Has(ir.Commutative) {
			x, y := operands[0][lane-1], operands[1][lane-1]
			if p.likeness(x, args[1])+p.likeness(y, args[0]) > p.likeness(x, args[0])+p.likeness(y, args[1]) {
				args = []ir.Value{args[1], args[0]}
			}
		}
		for i, arg := range args {
			operands[i] = append(operands[i], arg)
		}
	}
	return operands
}

// likeness says how well two values would go into neighbouring lanes.
func (p *blockPlan) likeness(x, y ir.Value) int {
	const different, sameKind, sameArray, same = 0, 1, 2, 3
	first, second := p.Defs.Instr(x), p.Defs.Instr(y)
	switch {
	case x == y:
		return same
	case first == nil || second == nil:
		return btoi(x.IsConst() && y.IsConst())
	case !areAlike(first, second):
		return different
	case first.Op == ir.Load:
		firstBase, _ := placeOfAccess(p.f, first)
		if secondBase, _ := placeOfAccess(p.f, second); firstBase == secondBase {
			return sameArray
		}
	}
	return sameKind
}

// packLoads returns nil unless the loads are from nearby elements of one array, which nothing but the seed writes before its end.
func (p *blockPlan) packLoads(loads []*ir.Instr) *node {
	size := int64(loads[0].Type.Size())
	base, low := placeOfAccess(p.f, loads[0])
	high := low
	for _, in := range loads {
		own, offset := placeOfAccess(p.f, in)
		if own != base || (offset-low)%size != 0 || in.Has(ir.Volatile) || in.Type.IsVector() || p.isOverwritten(in) {
			return nil
		}
		low, high = min(low, offset), max(high, offset)
	}
	if high+size-low < min(halfRegister, size*int64(len(loads))) || high-low > maxNearbyStride*size*int64(len(loads)) {
		return nil
	}
	p.noteMoved(loads)
	n := p.packAccess(loads).node
	if t := p.f.Type(loads[0].Dst); t.IsInt() {
		return p.extend(loads[0].Type, t, n)
	}
	return n
}

func (p *blockPlan) isOverwritten(load *ir.Instr) bool {
	return slices.ContainsFunc(p.block.Instrs[p.indexOf[load]:p.last], func(in *ir.Instr) bool {
		return !slices.Contains(p.stores, in) && (in.Op.Info().Has(ir.IsCall) || p.Alias.MayWrite(in, alias.Accessed(load)))
	})
}

func (p *blockPlan) packAccess(instrs []*ir.Instr, value ...*node) *access {
	base, _ := placeOfAccess(p.f, instrs[0])
	a := p.newAccess(instrs[0].Op, instrs[0], firstStretch, append([]*node{p.outside(base)}, value...)...)
	a.varies, a.offset, a.group = true, 0, []*access{a}
	for _, in := range instrs {
		_, offset := placeOfAccess(p.f, in)
		a.offsets = append(a.offsets, offset)
	}
	return a
}

// guardOrder requires that nothing which the seed's stores move past touches what they write.
func (p *blockPlan) guardOrder() {
	if p.stores == nil {
		return
	}
	base, start := placeOfAccess(p.f, p.stores[0])
	end := start + int64(len(p.stores)*p.stores[0].Type.Size())
	var bases []ir.Value
	touched := map[ir.Value]bounds{}
	var passing []*ir.Instr
	for _, in := range p.block.Instrs[p.first:p.last] {
		if slices.Contains(p.stores, in) {
			passing = append(passing, in)
			continue
		}
		conflicts := func(store *ir.Instr) bool {
			return p.Alias.MayRead(in, alias.Accessed(store)) || p.Alias.MayWrite(in, alias.Accessed(store))
		}
		if passing != nil && (in.Op.Info().Has(ir.IsCall) || in.Has(ir.Volatile)) {
			refuse(in.Pos, "the stores cannot be moved past this")
		}
		if !slices.ContainsFunc(passing, conflicts) {
			continue
		}
		if in.Op != ir.Load && in.Op != ir.Store {
			refuse(in.Pos, "the stores cannot be moved past this")
		}
		other, offset := placeOfAccess(p.f, in)
		own := bounds{offset, offset + int64(in.Type.Size())}
		if !slices.Contains(bases, other) {
			bases, touched[other] = append(bases, other), own
		}
		touched[other] = touched[other].union(own)
	}
	for _, other := range bases {
		gap := p.binary(ir.Sub, p.outside(other), p.outside(base))
		p.require(p.outsideOf(gap, start-touched[other].most, end-touched[other].least), overlapping)
		for _, tested := range [...]ir.Value{base, other} {
			if at, isHere := p.indexOf[p.Defs.Instr(tested)]; isHere {
				p.first = max(p.first, at+1)
			}
		}
	}
}

// slotsSaved prices the seed's members, and the scalar instructions that only they need.
func (p *blockPlan) slotsSaved(members []*ir.Instr) int {
	lostUses := map[ir.Value]int{}
	for i := range p.writer.stretches {
		for _, in := range p.writer.stretches[i].instrs {
			for _, arg := range in.Args {
				lostUses[arg]--
			}
		}
	}
	var dead code
	for _, in := range slices.Backward(p.block.Instrs[p.first : p.last+1]) {
		isRemovable := in.Op == ir.Load || in.Op.Info().IsPure()
		if slices.Contains(members, in) || isRemovable && in.Dst != ir.None && lostUses[in.Dst] == p.Defs.Uses(in.Dst) {
			dead.instrs = append(dead.instrs, in)
			for _, arg := range in.Args {
				lostUses[arg]++
			}
		}
	}
	return p.slotsOf(&dead)
}

// rewrite puts a copy of the replaced instructions beside them, with vector code in place of the seed.
// The rest of the copy is mostly dead.
func (p *blockPlan) rewrite() {
	f, b := p.f, p.block
	after := flow.SplitBlock(f, b, p.last+1, "")
	original := flow.SplitBlock(f, b, p.first, "")
	out := f.Builder(b, p.pos)
	p.placeGuards(out, original)
	for _, in := range original.Instrs {
		if in != p.sum && !slices.Contains(p.stores, in) {
			f.Append(out.Block(), f.CloneInstr(in))
		}
	}
	p.place(out, p.afterGuards())
	for i := range p.writer.stretches {
		p.place(out, &p.writer.stretches[i])
	}
	out.Jump(after)
	f.Builder(original, p.pos).Jump(after)
}
