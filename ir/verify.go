package ir

// This file checks a function's structure: blocks, edges, operands and SSA form. It trusts
// none of the function's cached analyses.

import (
	"fmt"
	"slices"

	"example.com/minic/cfg"
)

// Verify checks that f is well formed, and returns an *Error for the first fault. Generic code
// is also checked for types; a real machine's code only for its structure.
func Verify(f *Func) error {
	if err := catch(func() { verifyFunc(f) }); err != nil {
		return err
	}
	return nil
}

// Verify checks every function and object in m.
func (m *Module) Verify() error {
	if err := catch(func() { verifyModule(m) }); err != nil {
		if m.Sources != nil {
			err.File = m.Sources.File(err.Pos.File).Name
		}
		return err
	}
	return nil
}

func verifyModule(m *Module) {
	for _, sym := range m.Symbols {
		if sym.Func != nil && (sym.Data != nil || sym.Func.Symbol != sym) {
			fail(sym.Pos, "%s is defined twice", sym)
		}
		if sym.Func != nil {
			verifyFunc(sym.Func)
		}
		if sym.Data != nil {
			verifyData(sym)
		}
		if sym.Func != nil && sym.Func.Machine != nil {
			continue // selection makes symbols of its own, for tables and constants
		}
		sym.EachReference(func(used *Symbol, pos Pos) {
			if used == nil || m.Lookup(used.Name) != used {
				fail(pos, "%s refers to a symbol that is not in its module", sym)
			}
		})
	}
}

func verifyData(sym *Symbol) {
	data, end := sym.Data, int64(0)
	if !isAlignment(data.Align) || data.Size < int64(len(data.Bytes)) {
		fail(sym.Pos, "%s has %d bytes of contents, size %d and alignment %d", sym, len(data.Bytes), data.Size, data.Align)
	}
	for _, pointer := range data.Pointers {
		if pointer.Offset < end || pointer.Offset+int64(I64.Size()) > data.Size {
			fail(sym.Pos, "%s has an address at offset %d, out of order or out of bounds", sym, pointer.Offset)
		}
		end = pointer.Offset + int64(I64.Size())
	}
}

type verifier struct {
	f     *Func
	graph cfg.Graph
	// The place being checked, for messages. Its text is given once the code is sound enough to print.
	block     *Block
	in        *Instr
	printable bool
}

func verifyFunc(f *Func) {
	v := &verifier{f: f}
	v.header()
	v.eachBlock(v.edges)
	v.eachBlock(v.shape)
	v.eachInstr(v.operands)
	v.reachability()
	v.printable = true
	if f.Machine == nil || f.Machine.IsAbstract() {
		v.eachInstr(v.types)
		v.eachBlock(v.results)
	}
	if f.InSSA {
		v.ssa()
	}
}

func (v *verifier) fail(format string, args ...any) {
	pos, where := v.f.Pos, "in "+v.f.Symbol.String()
	switch {
	case v.in != nil && v.printable:
		where += fmt.Sprintf(", at '%s'", NewPrinter(v.f).Instr(v.block, v.in))
	case v.block != nil:
		where += fmt.Sprintf(", block %d", v.block.ID)
	}
	if v.in != nil && v.in.Pos.IsKnown() {
		pos = v.in.Pos
	}
	fail(pos, "%s (%s)", fmt.Sprintf(format, args...), where)
}

func (v *verifier) name(value Value) string { return NewPrinter(v.f).Value(value) }

func (v *verifier) eachBlock(check func(*Block)) {
	for _, v.block = range v.f.Blocks {
		v.in = nil
		check(v.block)
	}
	v.block, v.in = nil, nil
}

func (v *verifier) eachInstr(check func(*Instr)) {
	v.eachBlock(func(b *Block) {
		for _, list := range [...][]*Instr{b.Phis, b.Instrs} {
			for _, v.in = range list {
				check(v.in)
			}
		}
	})
}

func (v *verifier) header() {
	f := v.f
	if len(f.Blocks) == 0 || len(f.Entry().Preds) > 0 {
		v.fail("a function starts with a block that nothing jumps to")
	}
	for i, b := range f.Blocks {
		if int(b.ID) != i {
			v.fail("block %d has the ID %d", i, b.ID)
		}
	}
	v.signature(f.Signature)
	if f.Machine == nil && len(f.Params) != len(f.Signature.Params) {
		v.fail("there are %d parameters, and the signature has %d", len(f.Params), len(f.Signature.Params))
	}
	for i, param := range f.Params {
		if !param.IsVirtual() || !v.exists(param) || f.Type(param) != f.Signature.Params[i].Type {
			v.fail("parameter %d is no variable of type %s", i+1, f.Signature.Params[i].Type)
		}
	}
	for _, slot := range f.Slots {
		if slot.Size < 0 || !isAlignment(slot.Align) {
			v.fail("a slot has size %d and alignment %d", slot.Size, slot.Align)
		}
	}
}

func (v *verifier) holds(b *Block) bool {
	return b != nil && uint(b.ID) < uint(len(v.f.Blocks)) && v.f.Blocks[b.ID] == b
}

func (v *verifier) edges(b *Block) {
	leadsBack := func(from []Edge, e Edge, i int) bool {
		return uint(e.Index) < uint(len(from)) && from[e.Index].Block == b && int(from[e.Index].Index) == i
	}
	for i, e := range b.Succs {
		if !v.holds(e.Block) {
			v.fail("successor %d is not in the function", i)
		}
		if !leadsBack(e.Block.Preds, e, i) {
			v.fail("the edge to block %d is not among its predecessors", e.Block.ID)
		}
		if !(e.Weight >= 0) {
			v.fail("the edge to block %d weighs %g", e.Block.ID, e.Weight)
		}
	}
	for i, e := range b.Preds {
		if !v.holds(e.Block) || !leadsBack(e.Block.Succs, e, i) {
			v.fail("predecessor %d has no such edge", i)
		}
	}
}

func (v *verifier) shape(b *Block) {
	if len(b.Instrs) == 0 {
		v.fail("the block is empty")
	}
	for _, v.in = range b.Phis {
		if v.in.Op != Phi || len(v.in.Args) != len(b.Preds) {
			v.fail("expected a phi with one argument for each of %d predecessors", len(b.Preds))
		}
	}
	for i, in := range b.Instrs {
		v.in = in
		if in.Op >= FirstMachineOp && (v.f.Machine == nil || int(in.Op-FirstMachineOp) >= len(v.f.Machine.Ops)) {
			v.fail("there is no opcode %d", in.Op)
		}
		if in.Op == Phi || in.Op == Nop {
			v.fail("a %s is among the instructions", v.f.Info(in).Name)
		}
		if v.f.Info(in).Has(Terminator) != (i == len(b.Instrs)-1) {
			v.fail("the last instruction, and no other, must be a terminator")
		}
	}
	v.successors(b, b.Terminator())
}

func (v *verifier) successors(b *Block, in *Instr) {
	wanted := len(b.Succs)
	switch in.Op {
	case Jump:
		wanted = 1
	case Branch:
		wanted = 2
	case Return, Trap:
		wanted = 0
	case Switch, JumpTable:
		wanted = max(wanted, 1)
		if in.Aux == nil || slices.ContainsFunc(in.Aux.Cases, func(c Case) bool { return uint(c.Succ) >= uint(len(b.Succs)) }) {
			v.fail("a case leads to no successor")
		}
	}
	if len(b.Succs) != wanted {
		v.fail("%s has %d successors, not %d", v.f.Info(in).Name, len(b.Succs), wanted)
	}
}

func (v *verifier) exists(value Value) bool {
	f := v.f
	switch {
	case value.IsReg():
		return f.Machine != nil && int(value.Reg()) < len(f.Machine.Regs)
	case value.IsVar():
		return int(value) < f.NumVars() && isValueType(f.Type(value))
	case value >= tagI64:
		return value != None
	case int(value&^tagMask) >= len(f.consts):
		return false
	}
	c := f.Const(value)
	return c.Kind != SlotConst || uint(c.Slot) < uint(len(f.Slots))
}

func (v *verifier) operands(in *Instr) {
	name := v.f.Info(in).Name
	for i, arg := range in.Args {
		if !v.exists(arg) {
			v.fail("argument %d of %s is no value of this function", i+1, name)
		}
	}
	if in.Dst != None && (in.Dst.IsConst() || !v.exists(in.Dst)) {
		v.fail("%s assigns to something that is no variable", name)
	}
	if in.Op >= FirstMachineOp {
		return
	}
	if least, most := argCount(in.Op); len(in.Args) < least || len(in.Args) > most {
		v.fail("%s takes %d operands, not %d", name, max(least, min(most, len(in.Args))), len(in.Args))
	}
	if may, must := hasResult(in.Op); in.Dst != None && !may {
		v.fail("%s gives no result to assign", name)
	} else if in.Dst == None && must {
		v.fail("the result of %s must be assigned to a variable", name)
	}
	if in.Cond > UGe || in.Type.Lane() > F64 {
		v.fail("%s has an unknown condition or type", name)
	}
	if in.Op == Call || in.Op == VaArg && len(in.Args) == 2 {
		v.signatureOf(in)
	}
}

func (v *verifier) signatureOf(in *Instr) {
	if in.Aux == nil {
		v.fail("%s has no signature", in.Op.Info().Name)
	}
	signature := in.Aux.Signature
	v.signature(signature)
	wanted := len(signature.Params)
	if signature.ReturnedAggregate() != nil {
		wanted++
	}
	if len(in.Args)-1 != wanted {
		v.fail("%s has %d arguments, and its signature needs %d", in.Op.Info().Name, len(in.Args)-1, wanted)
	}
}

func (v *verifier) reachability() {
	v.f.fillGraph(&v.graph)
	v.eachBlock(func(b *Block) {
		if !v.graph.Reachable(b.ID) {
			v.fail("the block is unreachable")
		}
	})
}

// ssa checks that each variable has one definition, which dominates its uses.
func (v *verifier) ssa() {
	type place struct{ block, step int32 } // steps count instructions from 1; step 0 is nowhere
	defs, step := make([]place, v.f.NumVars()), int32(1)
	for _, param := range v.f.Params {
		defs[param] = place{0, step}
	}
	v.eachInstr(func(in *Instr) {
		if step++; in.Dst.IsVirtual() {
			if defs[in.Dst].step != 0 {
				v.fail("%s is assigned twice in SSA form", v.name(in.Dst))
			}
			defs[in.Dst] = place{v.block.ID, step}
		}
	})
	var dominators cfg.DomTree
	dominators.Compute(&v.graph)
	step = 1
	v.eachInstr(func(in *Instr) {
		step++
		for i, arg := range in.Args {
			if !arg.IsVirtual() {
				continue
			}
			def, user := defs[arg], v.block.ID
			if in.Op == Phi {
				user = v.block.Pred(i).ID
			}
			if def.step == 0 {
				v.fail("%s is never assigned", v.name(arg))
			}
			if !dominators.Dominates(def.block, user) || def.block == user && in.Op != Phi && def.step >= step {
				v.fail("the definition of %s does not dominate this use", v.name(arg))
			}
		}
	})
}
