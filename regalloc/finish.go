package regalloc

// This file has the last touches: updates made in memory, the frame's spill slots, and the counts.

import "example.com/minic/ir"

type finisher struct {
	*code
	defs       ir.Defs
	defsKnown  bool
	frame      []ir.Slot
	newAddress []ir.Value // by spill slot
}

// foldUpdates turns a reload, a tied instruction and a spill to the same slot into one
// instruction. Only now, with the slots shared, is it plain where a variable's old and new
// values have the same one.
func (fi *finisher) foldUpdates(c *code, stats *Stats) {
	if c.target == nil || len(c.slots) == 0 {
		return
	}
	fi.code, fi.defsKnown = c, false
	for _, b := range c.f.Blocks {
		folded := false
		for i := 2; i < len(b.Instrs); i++ {
			reload, in, spill := b.Instrs[i-2], b.Instrs[i-1], b.Instrs[i]
			if spill.Op == ir.Spill && reload.Op == ir.Reload && fi.foldUpdate(reload, in, spill) {
				reload.Delete()
				spill.Delete()
				stats.Spills.add(c.weights[b.ID] * c.calls()) // finish counts its read
				folded = true
			}
		}
		if folded {
			b.Compact()
		}
	}
}

func (fi *finisher) foldUpdate(reload, in, spill *ir.Instr) bool {
	slot, old, updated := reload.Args[0], reload.Dst, in.Dst
	if spill.Args[0] != slot || spill.Args[1] != updated || !fi.f.Info(in).Has(ir.Tied) ||
		!old.IsVirtual() || !updated.IsVirtual() || fi.f.Type(old) != fi.f.Type(updated) {
		return false
	}
	if !fi.defsKnown {
		fi.defs.Compute(fi.f)
		fi.defsKnown = true
	}
	if uses := fi.defs.Uses(old); old == updated && uses != 2 || old != updated && uses+fi.defs.Uses(updated) != 2 {
		return false // a register is still wanted
	}
	if fi.canSwap(in) && in.Args[1] == old {
		fi.f.Commute(in)
	}
	return in.Args[0] == old && fi.target.FoldUpdate(fi.f, in, slot)
}

// countMovesAskedFor is Stats.MovesBefore.
func (c *code) countMovesAskedFor() Count {
	var count Count
	frequencies, calls := c.f.Frequencies(), c.calls()
	for _, b := range c.f.Blocks {
		weight := frequencies.Of(b.ID) * calls
		for _, in := range b.Instrs {
			if (in.Op == ir.Copy || c.hasOpenTie(in)) && in.Args[0].IsVar() {
				count.add(weight)
			}
		}
		for i := 0; i < len(b.Preds) && len(b.Phis) > 0; i++ {
			weight := c.edgeWeight(b.Preds[i]) * calls
			for _, phi := range b.Phis {
				if phi.Args[i].IsVar() {
					count.add(weight)
				}
			}
		}
	}
	return count
}

func (c *code) calls() float64 {
	if c.f.Profiled {
		return c.f.Calls
	}
	return 1
}

// finish drops the spill slots that nothing uses, and fills in the result.
func (fi *finisher) finish(c *code, result *Allocation) {
	fi.code, fi.frame, fi.newAddress = c, fi.frame[:0], ir.Zeroed(fi.newAddress, len(c.slots))
	frequencies, stats := c.f.Frequencies(), &result.Stats
	for _, b := range c.f.Blocks {
		weight := frequencies.Of(b.ID) * c.calls()
		for i, in := range b.Instrs {
			if in.Op == ir.Copy && c.staysAMove(in, b.Instrs[i+1]) {
				stats.Moves.add(weight)
			}
			if len(c.slots) > 0 {
				fi.finishSlotOperands(in, weight, stats)
			}
		}
	}
	c.f.Slots = append(c.f.Slots[:c.firstSlot], fi.frame...)
	stats.Slots, result.homes = len(fi.frame), c.homes
}

// staysAMove reports whether a copy will be a move between registers in the machine's code.
func (c *code) staysAMove(in, next *ir.Instr) bool {
	home := c.homes[in.Dst]
	return in.Args[0].IsVar() && c.homes[in.Args[0]] != home && (c.homes[next.Dst] != home || !c.absorbsCopy(next))
}

func (fi *finisher) finishSlotOperands(in *ir.Instr, weight float64, stats *Stats) {
	for i, arg := range in.Args {
		slot := fi.slotIndex(arg)
		if slot == noSlot {
			continue
		}
		if fi.newAddress[slot] == ir.None {
			fi.newAddress[slot] = fi.slots[len(fi.frame)].address
			fi.frame = append(fi.frame, fi.f.Slots[fi.firstSlot+slot])
		}
		in.Args[i] = fi.newAddress[slot]
		if in.Op == ir.Spill {
			stats.Spills.add(weight)
		} else {
			stats.Reloads.add(weight)
		}
	}
}
