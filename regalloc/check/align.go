package check

// This file merges the original and the allocated code into steps, and finds the faults that
// need no dataflow: a changed flow graph, an instruction lost, added or changed, a wrong kind of
// register, a tied result in another register, spoiled flags.
//
//	original          allocated                 steps
//	b = a             (deleted)                 assign b <- a
//	                  r2 = reload slot          move r2 <- slot
//	c = b - x         r1 = r1 - r2              read b in r1; read x in r2; define c in r1
//
// Assigns touch only values and moves only places, so their order between two of the
// instructions that both versions share does not matter.

import (
	"slices"

	"example.com/minic/ir"
)

func (c *Checker) align() {
	c.steps, c.groups, c.members, c.constants = c.steps[:0], c.groups[:0], c.members[:0], c.constants[:0]
	c.cellOf = map[recipe]cell{}
	c.homes = ir.Zeroed(c.homes, c.after.NumVars())
	c.matchBlocks()
	if c.fault != nil {
		return
	}
	instrs := c.instrs
	for i, original := range c.before.Blocks {
		c.alignBlock(c.blocks[i], original.Instrs, instrs)
		instrs = instrs[len(original.Instrs):]
	}
	for _, b := range c.after.Blocks {
		if c.segments[b.ID].added {
			c.alignBlock(b, nil, nil)
		}
	}
}

// matchBlocks checks that each edge still leads where it did, perhaps through new blocks.
func (c *Checker) matchBlocks() {
	c.segments = ir.Zeroed(c.segments, len(c.after.Blocks))
	for i, b := range c.blocks {
		original := c.before.Blocks[i]
		if int(b.ID) >= len(c.after.Blocks) || c.after.Blocks[b.ID] != b || i == 0 && b.ID != 0 {
			c.fail(original.Instrs[0], "the block that starts with %v has been lost", original.Instrs[0])
			return
		}
		c.segments[b.ID].original = original
	}
	for i, b := range c.blocks {
		original := c.before.Blocks[i]
		same := len(b.Succs) == len(original.Succs)
		for j := 0; same && j < len(b.Succs); j++ {
			same = c.leadsTo(b.Succ(j), original.Succ(j))
		}
		if !same {
			c.fail(original.Terminator(), "%v no longer goes where it did", original.Terminator())
		}
	}
}

func (c *Checker) leadsTo(b, target *ir.Block) bool {
	var passed []*ir.Block
	for ; c.segments[b.ID].original == nil; b = b.Succ(0) {
		if len(b.Succs) != 1 || slices.Contains(passed, b) {
			return false
		}
		passed = append(passed, b)
	}
	for _, added := range passed {
		c.segments[added.ID] = segment{original: target, added: true}
	}
	return c.segments[b.ID].original == target
}

// alignBlock merges b with originals, what its instructions were. The instruction that
// originals[i] is a copy of is identities[i].
func (c *Checker) alignBlock(b *ir.Block, originals, identities []*ir.Instr) {
	segment := &c.segments[b.ID]
	segment.start = int32(len(c.steps))
	if len(b.Phis) > 0 {
		c.fail(b.Phis[0], "%v is still a phi, which no machine can run", b.Phis[0])
	}
	var flagSpoiler *ir.Instr
	next := c.skipAssignments(originals, 0)
	for _, in := range b.Instrs {
		if next < len(originals) && in == identities[next] {
			flagSpoiler = c.checkFlags(originals[next], in, flagSpoiler)
			c.alignInstr(originals[next], in)
			next = c.skipAssignments(originals, next+1)
		} else if !c.alignMove(in) && !(segment.added && in.Op == ir.Jump) {
			c.reportStranger(in, originals[next:], identities[next:])
		}
	}
	if next < len(originals) {
		c.fail(originals[next], "%v has been lost", originals[next])
	}
	segment.end = int32(len(c.steps))
}

// skipAssignments emits the original copies and constants from index i on, and returns the
// index of the next instruction that the allocator had to keep.
func (c *Checker) skipAssignments(originals []*ir.Instr, i int) int {
	for ; i < len(originals); i++ {
		switch in := originals[i]; {
		case in.Op == ir.Nop:
		case in.Op == ir.Copy:
			c.emit(assign, uint8(in.Type.Size()), cell(in.Dst), c.value(in.Args[0]), in)
		case makesConstant(c.before, in):
			c.emit(assign, c.widthOf(in.Dst), cell(in.Dst), c.madeConstant(in), in)
		default:
			return i
		}
	}
	return i
}

// alignMove emits in if it is an instruction that the allocator may add anywhere.
func (c *Checker) alignMove(in *ir.Instr) bool {
	width := uint8(in.Type.Size())
	switch {
	case in.Op == ir.Nop:
	case in.Op == ir.Copy && c.place(in, in.Dst) == c.place(in, in.Args[0]): // deleted later, so it cuts nothing
	case in.Op == ir.Copy:
		c.emit(move, width, c.place(in, in.Dst), c.place(in, in.Args[0]), in)
	case in.Op == ir.Reload && c.isSpillSlot(in.Args[0]):
		c.emit(move, width, c.place(in, in.Dst), c.slot(in, in.Args[0], width), in)
	case in.Op == ir.Spill && c.isSpillSlot(in.Args[0]):
		c.emit(move, width, c.slot(in, in.Args[0], width), c.place(in, in.Args[1]), in)
	case makesConstant(c.after, in):
		c.emit(move, c.widthOf(in.Dst), c.place(in, in.Dst), c.madeConstant(in), in)
	default:
		return false
	}
	return true
}

// slot returns the cell of the spill slot at address, of which in touches width bytes.
func (c *Checker) slot(in *ir.Instr, address ir.Value, width uint8) cell {
	place := c.place(in, address)
	if size := c.after.Slots[c.after.Const(address).Slot].Size; size < int64(width) {
		c.fail(in, "%v needs %d bytes, but %v has only %d", in, width, place, size)
	}
	return place
}

// reportStranger explains in, which is neither a move nor the first of the originals still expected.
func (c *Checker) reportStranger(in *ir.Instr, originals, identities []*ir.Instr) {
	if c.fault != nil {
		return
	}
	if slices.Contains(identities[:len(originals)], in) {
		c.fail(originals[0], "%v has been lost, or moved past %v", originals[0], in)
		return
	}
	for _, original := range originals {
		if c.before.Info(original).Has(ir.UsesFlags) && c.after.Info(in).Has(ir.SetsFlags) {
			c.reportFlags(original, in)
		}
		if c.before.Info(original).Has(ir.SetsFlags) {
			break
		}
	}
	c.fail(in, "%v is not in the original code here, and is no copy, spill, reload or constant", in)
}

// checkFlags is given, and returns, the instruction since which the flags are not as they were
// in the original code, or nil.
func (c *Checker) checkFlags(original, in, spoiler *ir.Instr) *ir.Instr {
	was, is := c.before.Info(original), c.after.Info(in)
	if spoiler != nil && is.Has(ir.UsesFlags) {
		c.reportFlags(in, spoiler)
	}
	switch {
	case was.Has(ir.SetsFlags) != is.Has(ir.SetsFlags):
		return in
	case is.Has(ir.SetsFlags):
		return nil
	}
	return spoiler
}

func (c *Checker) reportFlags(user, spoiler *ir.Instr) {
	c.fail(user, "%v reads the flags, but %v leaves them unlike the original code", user, spoiler)
}

// alignInstr emits the steps of in, which was original before the allocator edited it.
func (c *Checker) alignInstr(original, in *ir.Instr) {
	result := in.Dst
	if i := slices.IndexFunc(in.Args, c.isSpillSlot); i >= 0 {
		if result == ir.None && c.before.Info(original).Has(ir.Tied) {
			result = in.Args[i]
			c.slot(in, result, c.widthOf(original.Dst))
		}
		c.readFolded(original, in, result)
	} else {
		c.readOperands(original, in)
	}
	if (result == ir.None) != (original.Dst == ir.None) || original.Dst.IsReg() && result != original.Dst {
		c.fail(in, "%v does not put its result where %v did", in, original)
	}
	if c.fault != nil {
		return
	}
	if c.after.Info(in).Has(ir.Tied) && in.Dst != ir.None {
		if to, from := c.place(in, in.Dst), c.place(in, in.Args[0]); to != from {
			c.fail(in, "%v overwrites its first operand, so they need one register, but that is %v and the result is in %v",
				in, from, to)
		}
	}
	if clobbers := c.after.Clobbers(in) | c.before.Clobbers(original); clobbers != 0 {
		c.emit(clobber, wholeRegister, nothing, cell(clobbers), in)
	}
	if result != ir.None {
		c.emit(define, c.widthOf(original.Dst), cell(original.Dst), c.place(in, result), in)
	}
}

// readOperands pairs the operands of an instruction that has kept its form.
func (c *Checker) readOperands(original, in *ir.Instr) {
	info := c.before.Info(original)
	original = commutedLike(original, in, info)
	if in.Op != original.Op || in.Type != original.Type || in.Cond != original.Cond || in.Form != original.Form ||
		in.Imm != original.Imm || len(in.Args) != len(original.Args) {
		c.reportChange(original, in)
		return
	}
	unordered := 0
	if info.Has(ir.Commutative) && !info.Has(ir.Chooses) && in.Form == 0 && len(in.Args) >= 2 {
		unordered = 2
		c.readGroup(in, original.Args[:2], in.Args[:2])
	}
	for i := unordered; i < len(in.Args); i++ {
		switch was, is := original.Args[i], in.Args[i]; {
		case was == is && !is.IsVar():
		case was == ir.None || is == ir.None || was.IsReg() && is != was:
			c.reportChange(original, in)
		default:
			c.emit(read, 0, c.value(was), c.place(in, is), in)
		}
	}
}

// commutedLike returns original, with its two choices exchanged if in has the opposite condition.
func commutedLike(original, in *ir.Instr, info *ir.OpInfo) *ir.Instr {
	if !info.Has(ir.Chooses) || in.Cond != original.Cond^1 || len(original.Args) != 2 {
		return original
	}
	commuted := *original
	commuted.Cond, commuted.Args = in.Cond, []ir.Value{original.Args[1], original.Args[0]}
	return &commuted
}

// readFolded pairs the operands of an instruction that now works on a spill slot. The machine
// decides their order, except that a tied operand is where the result goes.
func (c *Checker) readFolded(original, in *ir.Instr, result ir.Value) {
	info := c.before.Info(original)
	original = commutedLike(original, in, info)
	if info.Has(ir.Tied) && (!info.Has(ir.Commutative) || info.Has(ir.Chooses)) && result != ir.None {
		c.emit(read, 0, c.value(original.Args[0]), c.place(in, result), in)
	}
	for _, arg := range original.Args {
		if arg.IsReg() && !slices.Contains(in.Args, arg) {
			c.reportChange(original, in)
		}
	}
	c.readGroup(in, original.Args, in.Args)
}

func (c *Checker) readGroup(in *ir.Instr, values, places []ir.Value) {
	start := len(c.members)
	for _, v := range values {
		if v != ir.None {
			c.members = append(c.members, c.value(v))
		}
	}
	middle := len(c.members)
	for _, v := range places {
		if v != ir.None {
			c.members = append(c.members, c.place(in, v))
		}
	}
	c.emit(readUnordered, 0, nothing, cell(len(c.groups)), in)
	c.groups = append(c.groups, group{c.members[start:middle], c.members[middle:]})
}

func (c *Checker) reportChange(original, in *ir.Instr) {
	c.fail(in, "%v has been changed into %v", original, in)
}
