package interproc

// This file copies a callee's body into its caller, keeping SSA form.

import (
	"slices"

	"example.com/minic/ir"
)

// splice appends callee's code to the open block b in place of call. It returns the open block
// where the caller goes on, and leaves the results in n.results.
func (n *Inliner) splice(b *ir.Block, call *ir.Instr, callee *ir.Func) *ir.Block {
	f := n.f
	n.values, n.slots = ir.Zeroed(n.values, callee.NumVars()), ir.Zeroed(n.slots, len(callee.Slots))
	n.passArguments(b, call, callee)
	n.blocks = append(n.blocks[:0], b)
	for _, original := range callee.Blocks[1:] {
		n.blocks = append(n.blocks, f.NewBlock(original.Name))
	}
	var exits []*ir.Block
	for i, original := range callee.Blocks {
		for _, in := range original.Instrs {
			clone := f.CloneInstr(in)
			clone.Dst = n.translate(callee, in.Dst)
			for j, arg := range in.Args {
				clone.Args[j] = n.translate(callee, arg)
			}
			f.Append(n.blocks[i], clone)
		}
		for _, e := range original.Succs {
			f.AddEdge(n.blocks[i], n.blocks[e.Block.ID], e.Weight)
		}
		if original.Terminator().Op == ir.Return {
			exits = append(exits, n.blocks[i])
		}
	}
	for i, original := range callee.Blocks {
		for _, phi := range original.Phis {
			clone := f.NewPhi(n.blocks[i], n.translate(callee, phi.Dst))
			for j, e := range original.Preds {
				clone.Args[n.blocks[e.Block.ID].Succs[e.Index].Index] = n.translate(callee, phi.Args[j])
			}
		}
	}
	after := n.joinExits(exits, callee.Signature)
	if aggregate := callee.Signature.ReturnedAggregate(); aggregate != nil {
		n.copyAggregate(after, call.Pos, call.Args[1], n.results[0], aggregate)
	} else if call.Dst != ir.None {
		f.Append(after, f.NewInstr(ir.Copy, call.Type, call.Pos, call.Dst, n.results[0]))
	}
	return after
}

func (n *Inliner) passArguments(b *ir.Block, call *ir.Instr, callee *ir.Func) {
	for i, arg := range call.CallArgs() {
		param := callee.Params[i]
		if aggregate := callee.Signature.Params[i].Aggregate; aggregate != nil {
			own := n.f.SlotAddress(n.f.NewSlot(aggregate.Size, aggregate.Align, callee.Name(param)), 0)
			n.copyAggregate(b, call.Pos, own, arg, aggregate)
			n.frame += aggregate.Size
			arg = own
		}
		n.values[param] = arg
	}
}

func (n *Inliner) copyAggregate(b *ir.Block, pos ir.Pos, to, from ir.Value, aggregate *ir.Aggregate) {
	n.f.Append(b, n.f.NewInstr(ir.MemCopy, ir.Void, pos, ir.None, to, from))
	b.Instrs[len(b.Instrs)-1].Imm = aggregate.Size
}

// translate returns the caller's value for one of the callee's.
func (n *Inliner) translate(callee *ir.Func, v ir.Value) ir.Value {
	switch {
	case v.IsVar():
		if n.values[v] == ir.None {
			n.values[v] = n.f.NewVar(callee.Type(v), callee.Name(v))
		}
		return n.values[v]
	case v == ir.None:
		return v
	}
	c := callee.Const(v)
	if c.Kind == ir.SlotConst {
		if slot := callee.Slots[c.Slot]; n.slots[c.Slot] == 0 {
			n.slots[c.Slot] = n.f.NewSlot(slot.Size, slot.Align, slot.Name) + 1
		}
		c.Slot = n.slots[c.Slot] - 1
	}
	return n.f.Intern(c)
}

// joinExits turns the copied returns into a way to one open block, and gathers their values.
func (n *Inliner) joinExits(exits []*ir.Block, signature *ir.Signature) *ir.Block {
	if len(exits) == 1 {
		only := exits[0]
		n.results = append(n.results[:0], only.Terminator().Args...)
		only.Instrs = slices.Delete(only.Instrs, len(only.Instrs)-1, len(only.Instrs))
		return only
	}
	after := n.f.NewBlock("")
	for _, exit := range exits {
		n.f.AddEdge(exit, after, 0)
	}
	n.results = n.results[:0]
	for i, result := range signature.Results {
		phi := n.f.NewPhi(after, n.f.NewVar(result.Type, ""))
		for j, exit := range exits {
			phi.Args[j] = exit.Terminator().Args[i]
		}
		n.results = append(n.results, phi.Dst)
	}
	for _, exit := range exits {
		exit.Terminator().Op, exit.Terminator().Args = ir.Jump, nil
	}
	return after
}
