package ir

// This file checks a function in steps, each of which relies on those before: the header, the
// edges, the shape of each instruction, and then types and SSA form. It trusts none of the
// function's cached analyses.

import (
	"fmt"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir/internal/abort"
)

// Verify checks that f is well formed, and returns an *Error for the first fault. Generic code
// is also checked for types; a real machine's code only for its structure.
func Verify(f *Func) (err error) {
	defer abort.Catch[*Error](&err)
	(&verifier{symbol: f.Symbol, f: f}).function()
	return nil
}

// Verify checks every function and object in m.
func (m *Module) Verify() (err error) {
	defer abort.Catch[*Error](&err)
	for _, sym := range m.Symbols {
		(&verifier{sources: m.Sources, symbol: sym, f: sym.Func}).definition(m)
	}
	return nil
}

type verifier struct {
	f         *Func
	graph     cfg.Graph
	results   []Param // of the latest call,
	callBlock *Block  // which is in this block
	// The place being checked, for messages. Its text is given once the code is sound enough to print.
	sources   *Sources
	symbol    *Symbol
	block     *Block
	in        *Instr
	printable bool
}

// require fails unless the condition holds. A check of every operand calls fail itself, and so
// does not prepare a message each time.
func (v *verifier) require(holds bool, format string, args ...any) {
	if !holds {
		v.fail(format, args...)
	}
}

// fail ends the verification. The message gives each Value by name.
func (v *verifier) fail(format string, args ...any) {
	for i, arg := range args {
		if value, ok := arg.(Value); ok {
			args[i] = NewPrinter(v.f).Value(value)
		}
	}
	pos, where := v.symbol.Pos, "in "+v.symbol.String()
	if v.in != nil && v.printable {
		where += fmt.Sprintf(", at '%s'", NewPrinter(v.f).Instr(v.block, v.in))
	} else if v.block != nil {
		where += fmt.Sprintf(", block %d", v.block.ID)
	}
	if v.in != nil && v.in.Pos.IsKnown() {
		pos = v.in.Pos
	} else if v.f != nil {
		pos = v.f.Pos
	}
	panic(&Error{v.sources.File(pos.File).Name, pos, fmt.Sprintf(format, args...) + " (" + where + ")"})
}

func (v *verifier) definition(m *Module) {
	if data := v.symbol.Data; data != nil {
		v.require(IsAlignment(data.Align) && data.Size >= int64(len(data.Bytes)),
			"there are %d bytes of contents, size %d and alignment %d", len(data.Bytes), data.Size, data.Align)
		end := int64(0)
		for _, p := range data.Pointers {
			next := p.Offset + int64(I64.Size())
			v.require(p.Offset >= end && next <= data.Size, "the address at offset %d is out of order or out of bounds", p.Offset)
			end = next
		}
	}
	if v.f != nil {
		v.require(v.symbol.Data == nil && v.f.Symbol == v.symbol, "the symbol is defined twice")
		v.function()
		if v.f.Machine != nil {
			return // selection makes symbols of its own, for tables and constants
		}
	}
	v.block, v.in = nil, nil
	v.symbol.EachReference(func(used *Symbol, _ Pos) {
		v.require(used != nil && m.Lookup(used.Name) == used, "it refers to %v, which is not in its module", used)
	})
}

func (v *verifier) function() {
	f := v.f
	v.header()
	for i, b := range f.Blocks {
		v.block = b
		v.require(int(b.ID) == i, "block %d has another ID", i)
		v.edges(b)
	}
	f.fillGraph(&v.graph)
	for _, v.block = range f.Blocks {
		v.shape(v.block)
	}
	v.printable = true
	if f.Machine == nil || f.Machine.IsAbstract() {
		for v.block, v.in = range f.All {
			v.types(v.in)
		}
	}
	if f.InSSA {
		v.ssa()
	}
}

func (v *verifier) header() {
	f := v.f
	v.require(f.misuse == "", "%s", f.misuse)
	v.require(len(f.Blocks) > 0 && len(f.Entry().Preds) == 0, "a function starts with a block that nothing jumps to")
	if f.Machine != nil {
		err := f.Machine.Verify()
		v.require(err == nil, "%v", err)
	}
	v.require(f.Align == 0 || IsAlignment(f.Align), "the function has alignment %d", f.Align)
	v.signature(f.Signature)
	params := f.Signature.Params
	v.require(len(f.Params) == len(params) || f.Machine != nil && len(f.Params) < len(params),
		"there are %d parameters, and the signature has %d", len(f.Params), len(params))
	for i, param := range f.Params {
		v.require(param.IsVirtual() && f.has(param) && f.Type(param) == params[i].Type,
			"parameter %d is no variable of type %s", i+1, params[i].Type)
	}
	for _, slot := range f.Slots {
		v.require(slot.Size >= 0 && IsAlignment(slot.Align), "a slot has size %d and alignment %d", slot.Size, slot.Align)
	}
}

func (v *verifier) signature(s *Signature) {
	v.require(s != nil, "a signature is missing")
	v.require(len(s.Results) <= 1 || len(s.Results) <= MaxResults && !slices.ContainsFunc(s.Results, Param.IsAggregate),
		"a function returns one aggregate or at most %d scalars", MaxResults)
	for _, p := range slices.Concat(s.Params, s.Results) {
		v.require(scalars(p.Type) && (!p.IsAggregate() || p.Type == I64),
			"a parameter or result is an i32, i64, f32, f64 or aggregate, not %s", p.Type)
		if a := p.Aggregate; a != nil {
			v.require(a.Size >= 0 && IsAlignment(a.Align), "an aggregate has size %d and alignment %d", a.Size, a.Align)
			for _, field := range a.Fields {
				t := field.Type
				v.require((t.IsInt() || t.IsFloat()) && field.Offset >= 0 && field.Offset+int64(t.Size()) <= a.Size,
					"the field at offset %d is no scalar within the aggregate's %d bytes", field.Offset, a.Size)
			}
		}
	}
}

func (v *verifier) edges(b *Block) {
	leadsBack := func(from []Edge, e Edge, i int) bool {
		return uint(e.Index) < uint(len(from)) && from[e.Index].Block == b && int(from[e.Index].Index) == i
	}
	for i, e := range b.Succs {
		if e.Block != nil && e.Block.ID == unplaced {
			v.fail("a jump leads to the block %q, which was never started and so is not in the function", e.Block.Name)
		}
		v.require(v.f.holds(e.Block), "successor %d is not in the function", i)
		v.require(leadsBack(e.Block.Preds, e, i), "the edge to successor %d is not among its predecessors", i)
		v.require(e.Weight >= 0, "the weight of successor %d is negative or NaN", i)
	}
	for i, e := range b.Preds {
		v.require(v.f.holds(e.Block) && leadsBack(e.Block.Succs, e, i), "predecessor %d has no such edge", i)
	}
}

func (v *verifier) shape(b *Block) {
	v.in = nil
	v.require(len(b.Instrs) > 0, "the block is empty")
	v.require(v.graph.Reachable(b.ID), "the block is unreachable")
	for _, v.in = range b.Phis {
		v.require(v.in.Op == Phi && len(v.in.Args) == len(b.Preds),
			"expected a phi with one argument for each of %d predecessors", len(b.Preds))
	}
	for i, in := range b.Instrs {
		v.in = in
		v.require(in.Op < FirstMachineOp || v.f.Machine != nil && int(in.Op-FirstMachineOp) < len(v.f.Machine.Ops),
			"the opcode is unknown")
		v.require(in.Op != Phi && in.Op != Nop, "a %s is among the instructions", v.f.Info(in))
		v.require(v.f.Info(in).Has(Terminator) == (i == len(b.Instrs)-1), "the last instruction, and no other, must be a terminator")
	}
	switch in, found := b.Terminator(), len(b.Succs); {
	case in.Op == Switch || in.Op == JumpTable:
		isLost := func(c Case) bool { return uint(c.Succ) >= uint(found) }
		v.require(found > 0 && in.Aux != nil && !slices.ContainsFunc(in.Aux.Cases, isLost), "a case leads to no successor")
	case in.Op < FirstMachineOp && found != in.Op.Info().succs:
		v.fail("%s has %d successors, not %d", in.Op.Info(), found, in.Op.Info().succs)
	}
	for v.in = range b.All {
		v.operands(v.in)
	}
}

func (v *verifier) exists(value Value) bool {
	if has := v.f.has(value); !has || value.IsVar() {
		return has && (value.IsReg() || v.f.Type(value).IsValue())
	}
	c := v.f.Const(value)
	return (c.Kind != SlotConst || uint(c.Slot) < uint(len(v.f.Slots))) && (c.Kind != SymbolConst || c.Symbol != nil)
}

func (v *verifier) operands(in *Instr) {
	info := v.f.Info(in)
	for i, arg := range in.Args {
		if !v.exists(arg) {
			v.fail("argument %d of %s is no value of this function", i+1, info)
		}
	}
	v.require(in.Dst == None || in.Dst.IsVar() && v.exists(in.Dst), "%s assigns to something that is no variable", info)
	v.require(uint(in.Pos.Inlined) <= uint(len(v.f.Inlined)), "%s was inlined at a call that is not recorded", info)
	if in.Op >= FirstMachineOp {
		return
	}
	nearest := min(max(len(in.Args), len(info.args)), len(info.args)+info.maxExtra)
	v.require(len(in.Args) == nearest, "%s takes %d operands, not %d", info, nearest, len(in.Args))
	v.require(in.Dst == None || info.result != NoRole, "%s gives no result to assign", info)
	v.require(in.Dst != None || info.result == NoRole || info.Has(WritesMemory),
		"the result of %s must be assigned to a variable", info)
	v.require(in.Cond <= UGe && in.Type.Lane() <= F64 && in.Type.Size() <= MaxVectorSize,
		"%s has an unknown condition or type", info)
	if in.Op == Call || in.Op == VaArg && len(in.Args) == 2 {
		v.require(in.Aux != nil, "%s has no signature", info)
		v.signature(in.Aux.Signature)
		wanted := len(in.Aux.Signature.Params)
		if in.Aux.Signature.ReturnedAggregate() != nil {
			wanted++
		}
		v.require(len(in.Args)-1 == wanted, "%s has %d arguments, and its signature needs %d", info, len(in.Args)-1, wanted)
	}
}

// types checks a generic instruction. The registers of an abstract machine have a class but no type.
func (v *verifier) types(in *Instr) {
	f, info := v.f, in.Op.Info()
	v.require(info.on == nil || info.on(in.Type), "%s does not work on %s", info, in.Type)
	v.particulars(in)
	for i, arg := range in.Args {
		if t := f.Type(arg); !f.accepts(in, i, t) {
			wanted := f.OperandType(in, i)
			v.require(wanted != Void, "the operand has other lanes than %s", in.Type)
			v.require(arg.IsReg(), "%v is an %s where an %s is needed", arg, t, wanted)
			v.require(f.Class(arg) == wanted.Class(), "the register %v cannot hold an %s", arg, wanted)
		}
	}
	if t := f.Type(in.Dst); in.Dst.IsVirtual() && !in.gives(t) {
		v.fail("%v is an %s, which this instruction cannot give", in.Dst, t)
	} else if in.Dst.IsReg() && (info.result == Same || info.result == word) {
		v.require(f.Class(in.Dst) == in.Type.Class(), "the register %v cannot hold an %s", in.Dst, in.Type)
	}
}

// particulars checks what the table of operations does not say.
func (v *verifier) particulars(in *Instr) {
	switch f := v.f; in.Op {
	case MemCopy, MemZero:
		v.require(in.Imm >= 0, "the size is negative")
	case Call:
		v.results, v.callBlock = in.Aux.Signature.Results, v.block
		v.require(in.Dst == None || len(v.results) > 0 && v.results[0] == Param{Type: in.Type}, "the call has no such result to assign")
	case Result:
		v.require(v.callBlock == v.block && in.Imm >= 1 && in.Imm < int64(len(v.results)) && v.results[in.Imm].Type == in.Type,
			"no call above in this block has a result %d of type %s", in.Imm, in.Type)
	case Alloca:
		v.require(IsAlignment(in.Imm), "an alignment is a power of two up to %d", MaxAlign)
	case Build:
		v.require(len(in.Args) == in.Type.Lanes(), "build takes an operand for each lane")
	case Extract:
		v.require(f.namesLane(in.Args[1], 0, in.Type.Lanes()), "there is no such lane")
	case Shuffle:
		for _, arg := range in.Args[2:] {
			v.require(f.namesLane(arg, -1, 2*in.Type.Lanes()), "there is no such lane")
		}
	case SetJump:
		v.require(f.Symbol.ReturnsTwice, "setjump is for a function that is marked returns_twice")
	case VaStart:
		v.require(f.Signature.Variadic, "va_start is for a function whose parameters end in ...")
	case VaArg:
		v.require(in.Type == Void || scalars(in.Type), "va_arg does not work on %s", in.Type)
		v.require(len(in.Args) == 1 || in.Dst == None, "an aggregate goes to an address, not to a variable")
	case Spill, Reload:
		v.require(f.Machine != nil && f.Const(in.Args[0]).Kind == SlotConst, "spill and reload need a machine and a slot")
	case Switch:
		seen := map[int64]bool{}
		for _, c := range in.Aux.Cases {
			v.require(c.Value == in.Type.Wrap(c.Value), "a case is not sign-extended from the switch's type")
			v.require(!seen[c.Value], "a case is repeated")
			seen[c.Value] = true
		}
	case JumpTable:
		v.require(len(in.Aux.Cases) > 0, "the table is empty")
	case Return:
		v.require(f.Machine != nil || len(in.Args) == len(f.Signature.Results), "the function returns another number of values")
	}
}

// ssa checks that each variable has one definition, which dominates its uses.
func (v *verifier) ssa() {
	type place struct{ block, step int32 } // steps count instructions from 1; step 0 is nowhere
	defs, step := make([]place, v.f.NumVars()), int32(1)
	for _, param := range v.f.Params {
		defs[param] = place{0, step}
	}
	for v.block, v.in = range v.f.All {
		step++
		if v.in.Dst.IsVirtual() {
			if defs[v.in.Dst].step != 0 {
				v.fail("%v is assigned twice in SSA form", v.in.Dst)
			}
			defs[v.in.Dst] = place{v.block.ID, step}
		}
	}
	var dominators cfg.DomTree
	dominators.Compute(&v.graph)
	step = 1
	for v.block, v.in = range v.f.All {
		step++
		for i, arg := range v.in.Args {
			if !arg.IsVirtual() {
				continue
			}
			def, use := defs[arg], place{v.block.ID, step}
			if v.in.Op == Phi { // it reads after the last step of its predecessor
				use = place{v.block.Pred(i).ID, many}
			}
			if def.step == 0 || !dominators.Dominates(def.block, use.block) || def.block == use.block && def.step >= use.step {
				v.require(def.step != 0, "%v is never assigned", arg)
				v.fail("the definition of %v does not dominate this use", arg)
			}
		}
	}
}

// namesLane reports whether v is a constant from least up to, but not including, limit.
func (f *Func) namesLane(v Value, least, limit int) bool {
	n, isInt := f.IntValue(v)
	return isInt && n >= int64(least) && n < int64(limit)
}
