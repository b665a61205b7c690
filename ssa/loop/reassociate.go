package loop

// Reassociation reorders a chain of one associative integer operation so that the operands that
// are ready first are combined first. Invariants then meet and can be hoisted, and a value that
// goes round the loop joins last, so that the next trip waits for one operation and not for all.
//
//	sum = ((sum + a[i]) + k) + n    =>    sum = ((k + n) + a[i]) + sum

import (
	"cmp"
	"slices"

	"example.com/minic/ir"
)

const (
	maxChain = 12
	// carriedRank is when a value from the trip before is taken to be ready.
	carriedRank = 24
)

// Reassociate reorders the chains in innermost loops.
func (o *Optimizer) Reassociate(f *ir.Func) {
	loops := o.findLoops(f)
	if len(loops) == 0 {
		return
	}
	o.Index(f)
	o.ranks, o.marks = ir.Zeroed(o.ranks, f.NumVars()), ir.Zeroed(o.marks, f.NumVars())
	for i := range loops {
		l := &loops[i]
		if len(l.Children) > 0 {
			continue
		}
		for _, id := range o.tree.Nodes(l.Loop) {
			o.reassociateIn(l, f.Blocks[id])
		}
	}
}

// An operation is associative and commutative on integers. For a minimum or a maximum, op is
// Select and cond says which. The zero operation is none.
type operation struct {
	op   ir.Op
	cond ir.Cond
}

func operationOf(in *ir.Instr) operation {
	switch {
	case isAssociative(in):
		return operation{op: in.Op}
	case in.Op != ir.Select || !in.Type.IsInt() || in.Cond <= ir.Ne:
		return operation{}
	}
	cond := in.Cond
	if in.Args[0] == in.Args[3] && in.Args[1] == in.Args[2] {
		cond = cond.Swapped()
	} else if in.Args[0] != in.Args[2] || in.Args[1] != in.Args[3] {
		return operation{}
	}
	if cond == ir.Le || cond == ir.Ge || cond == ir.ULe || cond == ir.UGe {
		cond = cond.Negated(in.Type).Swapped() // the strict one picks an equal value
	}
	return operation{ir.Select, cond}
}

func isAssociative(in *ir.Instr) bool {
	return in.Type.IsInt() && (in.Op == ir.Add || in.Op == ir.And || in.Op == ir.Or || in.Op == ir.Xor)
}

// setOperands makes in compute x operation y.
func (o *Optimizer) setOperands(in *ir.Instr, operation operation, x, y ir.Value) {
	in.Cond, in.Flags = operation.cond, 0
	if operation.op == ir.Select {
		o.f.SetArgs(in, x, y, x, y)
	} else {
		o.f.SetArgs(in, x, y)
	}
}

// linkOf returns the instruction that defines v if it only serves to continue user's chain.
func (o *Optimizer) linkOf(b *ir.Block, user *ir.Instr, v ir.Value) *ir.Instr {
	def := o.Defs.Match(v, user.Op)
	if def == nil || o.Defs.Uses(v) != len(user.Args)/2 || o.Defs.Block(v) != b.ID || operationOf(def) != operationOf(user) {
		return nil
	}
	return def
}

func (o *Optimizer) reassociateIn(l *loop, b *ir.Block) {
	for _, phi := range b.Phis {
		o.ranks[phi.Dst] = carriedRank
		if _, ok := o.counterOf(l, phi.Dst); ok {
			o.ranks[phi.Dst] = 1
		}
	}
	for _, in := range b.Instrs {
		for _, arg := range in.Args {
			if operationOf(in).op != ir.Nop && o.linkOf(b, in, arg) != nil {
				o.marks[arg] = true
			}
		}
	}
	o.instrs = o.instrs[:0]
	for _, in := range b.Instrs {
		if operationOf(in).op != ir.Nop && !o.marks[in.Dst] {
			o.reorder(l, b, in)
		}
		o.instrs = append(o.instrs, in)
		o.rank(l, in)
	}
	o.f.SetInstrs(b, o.instrs)
}

func (o *Optimizer) rankOf(l *loop, v ir.Value) int32 {
	if o.isInvariant(l, v) {
		return 0
	}
	return o.ranks[v]
}

// rank estimates when in's result is ready.
func (o *Optimizer) rank(l *loop, in *ir.Instr) {
	latest, latency := int32(0), int32(1)
	if in.Op == ir.Load || in.Op == ir.Mul {
		latency = 3
	}
	for _, arg := range in.Args {
		latest = max(latest, o.rankOf(l, arg))
	}
	for int(in.Dst) >= len(o.ranks) {
		o.ranks = append(o.ranks, 0)
	}
	o.ranks[in.Dst] = latest + latency
}

// reorder rebuilds the chain that ends in root if that makes it finish sooner.
func (o *Optimizer) reorder(l *loop, b *ir.Block, root *ir.Instr) {
	leaves := append(make([]ir.Value, 0, maxChain), root.Args[:2]...)
	for i := 0; i < len(leaves) && len(leaves) < maxChain; {
		if link := o.linkOf(b, root, leaves[i]); link != nil {
			leaves = append(leaves, link.Args[1])
			leaves[i] = link.Args[0]
		} else {
			i++
		}
	}
	slices.SortStableFunc(leaves, func(x, y ir.Value) int { return cmp.Compare(o.rankOf(l, x), o.rankOf(l, y)) })
	ready := o.rankOf(l, leaves[0])
	for _, leaf := range leaves[1:] {
		if ready = max(ready, o.rankOf(l, leaf)); ready > 0 {
			ready++
		}
	}
	hoistable := leaves[0].IsVar() && o.isInvariant(l, leaves[1]) && leaves[1].IsVar()
	if o.rank(l, root); len(leaves) < 3 || ready >= o.ranks[root.Dst] && !hoistable {
		return
	}
	sum, operation := leaves[0], operationOf(root)
	for _, leaf := range leaves[1 : len(leaves)-1] {
		link := o.f.CloneInstr(root)
		link.Dst = o.f.NewVar(root.Type, "")
		o.setOperands(link, operation, sum, leaf)
		o.Defs.Set(link, b.ID)
		o.rank(l, link)
		o.instrs, sum = append(o.instrs, link), link.Dst
	}
	o.setOperands(root, operation, leaves[len(leaves)-1], sum)
	o.Changed()
}
