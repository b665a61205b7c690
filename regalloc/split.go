package regalloc

// This file lowers the pressure of one register class before the graph is built (Braun and Hack
// 2009). The function must be in SSA form, and stays so.
//
// It walks the blocks in reverse postorder with the set of values that are in registers, though
// not in which. When the set is full, the value whose next use is farthest goes (Belady's rule).
// A value that is needed again is reloaded under a new name, which splits its live range:
//
//	x = ...                    x = ...; spill slot, x
//	(many values live)    =>   (many values live, and x is not)
//	y = x + 1                  x.1 = reload slot; y = x.1 + 1
//
// split_entry.go chooses the set at the start of each block. split_join.go then reconciles the
// two ends of each edge, and split_store.go decides where each evicted value is stored.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

type splitter struct {
	nextUses
	pressure *pressure
	facts    []splitFacts // by variable of the function as it came
	blocks   []splitBlock

	block     *ir.Block
	position  int32 // of the instruction in hand, among the block's original ones
	residents []resident
	snapshots []resident // the sets at the start and end of each block

	// What scanBlock finds, last instruction first.
	steps []splitStep
	uses  []use

	entryChooser
	joiner
	storePlacer
}

// resident is a value in a register.
type resident struct {
	value ir.Value
	name  ir.Value // the variable that holds it now
	next  int32    // the position of its next use
	saved bool     // it is in memory too
}

type splitFacts struct {
	index    uint8 // its place in residents, plus one
	remat    bool
	inMemory bool // from its definition on, so that it needs no store
	// The block of its definition, and the place just after it among the new instructions.
	defBlock, defIndex int32
	// replaces is the first of the chain of values that each died to make the next, down to this.
	replaces ir.Value
}

type splitBlock struct {
	entry, exit []resident
	done        bool
}

// splitStep is what the future holds at one instruction.
type splitStep struct {
	firstUse                int32 // its arguments are uses[firstUse:]
	dstNext, nextCall       int32
	fixedBefore, fixedAfter ir.RegSet // the machine registers that are live
}

// use is an argument and the position of its next use after that one.
type use struct {
	value ir.Value
	next  int32
}

// split uses the analysis that p was measured with, which splitting another class leaves true.
func (s *splitter) split(c *code, p *pressure, class ir.Class) {
	s.compute(c, class)
	s.pressure, s.snapshots, s.sites, s.newPhis = p, s.snapshots[:0], s.sites[:0], s.newPhis[:0]
	s.facts, s.blocks = ir.Zeroed(s.facts, len(c.vars)), ir.Zeroed(s.blocks, len(c.f.Blocks))
	for _, v := range c.variables[class] {
		s.facts[v].remat = c.canRematerialize(v)
	}
	s.surveyLoops()
	order := c.f.Graph().ReversePostorder()
	for _, id := range order {
		s.splitBlock(c.f.Blocks[id])
	}
	for _, id := range order {
		s.joinEdges(c.f.Blocks[id])
	}
	s.placeStores()
	s.cleanUp()
}

func (s *splitter) splitBlock(b *ir.Block) {
	s.block, s.position = b, 0
	s.chooseEntry(b)
	if s.pressure.excess[b.ID][s.class] == 0 && !slices.ContainsFunc(s.wishesOf(b.ID), s.needsReload) {
		s.passThrough(b)
	} else {
		s.scanBlock(b)
		s.blocks[b.ID].entry = s.snapshot()
		for i, in := range b.Instrs {
			step := s.steps[len(b.Instrs)-1-i]
			s.position = int32(i)
			s.splitInstr(in, step, s.uses[step.firstUse:])
			s.uses = s.uses[:step.firstUse]
		}
		s.replaceInstrs(b)
	}
	s.blocks[b.ID].exit, s.blocks[b.ID].done = s.snapshot(), true
	s.setResidents(nil)
}

func (s *splitter) needsReload(w wish) bool { return w.usedHere && s.resident(w.value) == nil }

// passThrough is the short way through a block where nothing is reloaded or evicted.
func (s *splitter) passThrough(b *ir.Block) {
	s.blocks[b.ID].entry = s.snapshot()
	for _, v := range s.live.Out(b.ID) {
		s.next[v] = far
	}
	for i, in := range b.Instrs {
		for j, arg := range in.Args {
			if arg.IsVirtual() && s.facts[arg].index != 0 {
				in.Args[j] = s.resident(arg).name
			}
		}
		if v := in.Dst; s.next[v] != dead && s.inClass(v) {
			s.facts[v].defBlock, s.facts[v].defIndex = b.ID, int32(i+1)
			s.admit(resident{v, v, far, s.facts[v].remat})
		}
	}
	for _, r := range slices.Backward(s.residents) {
		s.setNextUse(r.value, s.next[r.value])
	}
	s.unloadEnd(b)
}

func (s *splitter) snapshot() []resident {
	if cap(s.snapshots)-len(s.snapshots) < len(s.residents) {
		s.snapshots = make([]resident, 0, 2*cap(s.snapshots)+8*ir.MaxRegs) // the old ones stay where they are
	}
	start := len(s.snapshots)
	s.snapshots = append(s.snapshots, s.residents...)
	return s.snapshots[start:]
}

// scanBlock looks at b backwards for the next use after each argument and result.
func (s *splitter) scanBlock(b *ir.Block) {
	s.steps, s.uses = cfg.Grow(s.steps[:0], len(b.Instrs)), s.uses[:0]
	s.loadEnd(b)
	fixed, nextCall := ir.RegSet(0), dead
	for i, in := range slices.Backward(b.Instrs) {
		if in.Dst.IsReg() {
			fixed |= 1 << in.Dst.Reg()
		}
		step := splitStep{firstUse: int32(len(s.uses)), dstNext: s.next[in.Dst], fixedAfter: fixed}
		if s.next[in.Dst] = dead; in.Dst.IsReg() {
			fixed &^= 1 << in.Dst.Reg()
		}
		if clobbers := s.f.Clobbers(in); clobbers != 0 && s.returningCall(in) {
			fixed, nextCall = fixed&^clobbers, int32(i)
		} else {
			fixed &^= clobbers
		}
		for _, arg := range slices.Backward(in.Args) {
			if arg.IsReg() {
				fixed |= 1 << arg.Reg()
			} else if s.inClass(arg) && s.next[arg] != int32(i) {
				s.uses = cfg.Push(s.uses, use{arg, s.next[arg]})
				s.next[arg] = int32(i)
			}
		}
		step.fixedBefore, step.nextCall = fixed, nextCall
		s.steps = append(s.steps, step)
	}
	for _, r := range slices.Backward(s.residents) {
		s.setNextUse(r.value, s.next[r.value])
	}
	for _, w := range s.wishesOf(b.ID) {
		s.next[w.value] = dead
	}
}

func (s *splitter) splitInstr(in *ir.Instr, step splitStep, uses []use) {
	original := in
	if slices.ContainsFunc(uses, func(u use) bool { return s.resident(u.value) == nil }) {
		in = s.supplyArgs(in, step, uses)
	}
	// An argument that a tie keeps from the result's register holds its own a little longer.
	var held []ir.Value
	if s.hasOpenTie(in) {
		held = s.argsKeptFromDst(in)
	}
	taken, defines := step.fixedAfter|s.pressure.lostAt(in), s.inClass(in.Dst)
	var names [4]resident
	renames := names[:0]
	for _, u := range uses {
		if r := s.resident(u.value); r != nil {
			renames = append(renames, *r)
			if !slices.Contains(held, u.value) || u.value == in.Args[0] {
				s.setNextUse(u.value, u.next)
			}
		}
	}
	if len(held) > 0 {
		taken |= step.fixedBefore
	}
	if room := s.limit(s.class, taken); defines {
		s.makeRoom(room, 1, original)
	} else {
		s.makeRoom(room, 0, original)
	}
	for _, u := range uses {
		s.setNextUse(u.value, u.next)
	}
	for _, r := range renames {
		if r.name != r.value {
			replaceArg(in, r.value, r.name)
		}
	}
	s.emit(in)
	if defines {
		s.define(in.Dst, step.dstNext, uses)
	}
}

// supplyArgs brings in's arguments from memory, and returns in or what takes its place.
func (s *splitter) supplyArgs(in *ir.Instr, step splitStep, uses []use) *ir.Instr {
	if v := uses[0].value; in.Op == ir.Copy && in.Type == s.f.Type(v) {
		s.report(s.loadKind(s.memory(v)), v, in.Dst, in)
		return s.load(in.Dst, s.memory(v), in.Type, in.Pos)
	}
	room := s.limit(s.class, step.fixedBefore)
	for _, u := range uses {
		if s.resident(u.value) != nil {
			continue
		}
		place := s.memory(u.value)
		if !s.worthReloading(u, in, step, uses, room) && s.fold(in, u.value, place) {
			s.report(Folded, u.value, ir.None, in)
			continue
		}
		s.makeRoom(room, 1, in)
		name := s.newName(u.value)
		s.emit(s.load(name, place, s.f.Type(name), in.Pos))
		s.admit(resident{u.value, name, s.position, true})
		s.report(s.loadKind(place), u.value, name, in)
	}
	return in
}

// worthReloading reports whether a register serves better than a memory operand.
func (s *splitter) worthReloading(u use, in *ir.Instr, step splitStep, uses []use, room int32) bool {
	if u.value == in.Args[0] && s.hasOpenTie(in) && uses[0].next != dead {
		return true // the reload does the work of the tie's copy
	}
	if u.next > step.nextCall || u.next-s.position >= loopExitDistance {
		return false
	}
	// It would be the first to go again.
	return int32(len(s.residents)) < room || slices.ContainsFunc(s.residents, func(r resident) bool { return r.next > u.next })
}

func (s *splitter) define(v ir.Value, next int32, uses []use) {
	facts := &s.facts[v]
	facts.defBlock, facts.defIndex = s.block.ID, int32(len(s.instrs))
	for _, u := range uses {
		if u.next == dead {
			facts.replaces = s.facts[u.value].replaces
		}
	}
	switch {
	case next == dead:
	case next-s.position >= loopExitDistance && s.facts[facts.replaces].inMemory && s.inLoopOf(facts.replaces):
		// It is the new value of a phi in memory, and may yet be computed there.
		s.addSite(storeSite{value: v, name: v, block: facts.defBlock, index: facts.defIndex})
	default:
		s.admit(resident{v, v, next, facts.remat})
	}
}

// inLoopOf reports whether the block in hand is in the loop that defines v.
func (s *splitter) inLoopOf(v ir.Value) bool {
	loops := s.f.Loops()
	return loops.Of(s.facts[v].defBlock) == loops.Of(s.block.ID)
}

// newName makes another variable for the value v.
func (s *splitter) newName(v ir.Value) ir.Value {
	return s.track(s.f.NewVarLike(v), variable{origin: s.origin(v)})
}

// makeRoom evicts values until that many more would fit. The instruction's arguments stay.
func (s *splitter) makeRoom(limit, more int32, in *ir.Instr) {
	for int32(len(s.residents))+more > limit {
		victim, farthest := resident{}, int64(0)
		for _, r := range s.residents {
			if distance := s.reluctance(r); distance > farthest {
				victim, farthest = r, distance
			}
		}
		if farthest == 0 {
			return // the colouring will report that there are too few registers
		}
		if s.options.Observer != nil {
			s.reportEviction(victim, in, len(s.residents)+int(more), int(limit))
		}
		if !victim.saved {
			s.addSite(storeSite{value: victim.value, name: victim.name, block: s.block.ID, index: int32(len(s.instrs))})
		}
		s.setNextUse(victim.value, dead)
	}
}

// reluctance is the distance to r's next use, stretched where evicting it is cheap: when it needs
// no store, or one that can be made in colder code, and more so when it needs no load either.
func (s *splitter) reluctance(r resident) int64 {
	distance, facts := int64(r.next-s.position), &s.facts[r.value]
	switch {
	case facts.remat:
		return 4 * distance
	case r.saved || 2*s.weights[facts.defBlock] < s.weights[s.block.ID]:
		return 2 * distance
	}
	return distance
}

// resident returns the entry of a value that is in a register, or nil.
func (s *splitter) resident(v ir.Value) *resident {
	if index := s.facts[v].index; index != 0 {
		return &s.residents[index-1]
	}
	return nil
}

func (s *splitter) admit(r resident) {
	s.residents = append(s.residents, r)
	s.facts[r.value].index = uint8(len(s.residents))
}

// setNextUse updates v if it is in a register, which it gives up if it is dead.
func (s *splitter) setNextUse(v ir.Value, next int32) {
	r := s.resident(v)
	if r == nil {
		return
	}
	if r.next = next; next == dead {
		last := len(s.residents) - 1
		*r = s.residents[last]
		s.facts[r.value].index = s.facts[v].index
		s.facts[v].index, s.residents = 0, s.residents[:last]
	}
}

func (s *splitter) setResidents(residents []resident) {
	for _, r := range s.residents {
		s.facts[r.value].index = 0
	}
	s.residents = s.residents[:0]
	for _, r := range residents {
		s.admit(r)
	}
}

func (s *splitter) report(kind EditKind, v, replacement ir.Value, in *ir.Instr) {
	if s.options.Observer != nil {
		s.options.Observer.Split(s.edit(kind, v, replacement, s.block.ID, in))
	}
}

func (s *splitter) reportEviction(victim resident, in *ir.Instr, pressure, limit int) {
	edit := s.edit(Evicted, victim.value, ir.None, s.block.ID, in)
	if s.returningCall(in) && limit == int(s.limit(s.class, s.pressure.lostAt(in))) {
		edit.Kind = EvictedByCall
	}
	edit.Pressure, edit.Limit, edit.Distance = pressure, limit, int(victim.next-s.position)
	s.options.Observer.Split(edit)
}

func (s *splitter) edit(kind EditKind, v, replacement ir.Value, block cfg.Node, in *ir.Instr) Edit {
	return Edit{
		Kind: kind, Value: v, New: replacement, Block: s.f.Blocks[block], Instr: in,
		Weight: s.weights[block], DefWeight: s.weights[s.facts[v].defBlock], Limit: int(s.limit(s.class, 0)),
	}
}
