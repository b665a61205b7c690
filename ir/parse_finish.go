package ir

// This file finishes the instructions of drafts: it infers the types that the text leaves out,
// and makes the constants.

import (
	"cmp"
	"iter"
	"slices"
)

// inferenceRounds bounds the work. Rounds go down and up the file by turns, so only a type that
// has to zigzag this often is not found.
const inferenceRounds = 16

// inferTypes gives each variable with no written type that of something assigned to it, or I64.
func (p *parser) inferTypes() {
	for round, changed := 0, true; changed && round < inferenceRounds; round++ {
		changed = false
		for _, d := range inTurn(p.drafts, round) {
			for _, s := range inTurn(d.statements, round) {
				changed = s.in != nil && d.infer(s) || changed
			}
		}
	}
	for _, d := range p.drafts {
		for v := FirstVirtual; int(v) < d.f.NumVars(); v++ {
			d.f.vars[v].typ = cmp.Or(d.f.Type(v), I64)
		}
		for i := range d.f.Signature.Results {
			result := &d.f.Signature.Results[i]
			result.Type = cmp.Or(result.Type, I64)
		}
	}
}

func inTurn[T any](list []T, round int) iter.Seq2[int, T] {
	if round%2 == 0 {
		return slices.All(list)
	}
	return slices.Backward(list)
}

func (d *draft) infer(s *statement) (changed bool) {
	settle := func(t *Type, inferred Type) {
		if *t == Void && inferred != Void {
			*t, changed = inferred, true
		}
	}
	if s.in.Dst.IsVirtual() {
		settle(&d.f.vars[s.in.Dst].typ, d.resultType(s))
	}
	if signature := d.f.Signature; s.in.Op == Return && !d.resultsKnown && d.machine == nil {
		if signature.Results == nil && len(s.operands) > 0 {
			signature.Results, changed = make([]Param, len(s.operands)), true
		}
		for i := range min(len(signature.Results), len(s.operands)) {
			settle(&signature.Results[i].Type, d.typeOf(s.operands[i]))
		}
	}
	return changed
}

// commonType returns the type that operands which should agree have, if any says. A float
// with no written type counts last, because it may be an F32.
func (d *draft) commonType(operands []operand) Type {
	weak := Void
	for _, o := range operands {
		t := d.typeOf(o)
		if o.value.IsReg() && d.f.Class(o.value) == FloatClass {
			weak = F64
		} else if o.value == None && o.written.Type == Void {
			weak = cmp.Or(weak, t)
		} else if t != Void {
			return t
		}
	}
	return weak
}

func (s *statement) leading(n int) []operand { return s.operands[:min(n, len(s.operands))] }

func (d *draft) resultType(s *statement) Type {
	switch op := s.in.Op; {
	case isShift(op):
		return d.commonType(s.leading(1))
	case op == Phi || op == Copy || isArithmetic(op):
		return d.commonType(s.operands)
	case op == Select:
		return d.commonType(s.operands[2:])
	case op == Call:
		results := s.signature.Results
		if callee := d.callee(s); callee != nil {
			results = callee.Results
		}
		if len(results) > 0 {
			return results[0].Type
		}
	}
	return impliedResult(&Instr{Op: s.in.Op, Type: cmp.Or(s.in.Type, d.commonType(s.leading(typedByArgs(s.in.Op))))})
}

// callee returns the signature that a call must fit, or nil if it speaks for itself.
func (d *draft) callee(s *statement) *Signature {
	c := d.f.Const(s.operands[0].value)
	if s.explicit || d.machine != nil || c.Symbol == nil || c.Symbol.Func == nil || c.Bits != 0 {
		return nil
	}
	return c.Symbol.Func.Signature
}

func (d *draft) finish() {
	for _, s := range d.statements {
		if s.in != nil {
			d.finishInstr(s)
		}
	}
	d.makeBlocks()
	d.f.RemoveUnreachable()
	d.f.space = nil // functions must not share a workspace unawares
}

func (d *draft) finishInstr(s *statement) {
	in := s.in
	in.Args = d.space.values.take(len(s.operands))
	if in.Op == Call {
		d.finishSignature(s)
	}
	if in.Op == Call || s.explicit {
		in.Aux = &Aux{Signature: &s.signature}
		if d.machine != nil && in.Op == Call {
			in.Aux.Clobbers = RegSet(1<<len(d.machine.Regs)-1) &^ d.machine.CalleeSaved
		}
	}
	in.Type = cmp.Or(in.Type, d.instrType(s))
	for i, o := range s.operands {
		in.Args[i] = d.valueOf(o, d.f.operandType(in, i))
	}
	if in.Op == Switch || in.Op == JumpTable {
		d.finishCases(s)
	}
}

func (d *draft) instrType(s *statement) Type {
	switch in := s.in; {
	case typedByArgs(in.Op) > 0:
		return cmp.Or(d.commonType(s.leading(typedByArgs(in.Op))), I64)
	case in.Op == Store || in.Op == Spill:
		return cmp.Or(d.commonType(s.operands[len(s.leading(1)):]), I64)
	case in.Op == Extend:
		return I32
	case in.Op == JumpTable || in.Op == Syscall:
		return I64
	case in.Dst.IsReg():
		return cmp.Or(s.written, d.resultType(s), d.commonType([]operand{{value: in.Dst}}), I64)
	case in.Op == Call && len(s.signature.Results) > 0 && s.signature.ReturnedAggregate() == nil:
		return s.signature.Results[0].Type
	default:
		return d.f.Type(in.Dst)
	}
}

func (d *draft) valueOf(o operand, wanted Type) Value {
	switch {
	case o.text.kind == stringToken:
		return d.f.Address(d.stringSymbol(o.text), 0)
	case o.value == None:
		t := cmp.Or(o.written.Type, wanted, d.typeOf(o), I64)
		if t.IsVector() || !isValueType(t) {
			fail(o.pos, "there are no constants of type %s", t)
		}
		return d.f.Number(t, o.number.bits(t))
	case o.value.IsVirtual() && !d.assigned[o.value]:
		name := d.f.Name(o.value)
		if d.module.Lookup(name) != nil {
			fail(o.pos, "'%s' is never assigned; did you mean @%s?", name, name)
		}
		fail(o.pos, "'%s' is never assigned; if it is live on entry, make it a parameter", name)
	}
	return o.value
}

func (d *draft) finishSignature(s *statement) {
	signature, args, callee := &s.signature, s.operands[1:], d.callee(s)
	if signature.ReturnedAggregate() != nil {
		args = args[1:]
	}
	for i, arg := range args {
		param := Param{cmp.Or(d.commonType(args[i:i+1]), I64), arg.written.Aggregate}
		if callee != nil && i < len(callee.Params) && arg.written.Type == Void {
			param = callee.Params[i]
		}
		signature.Params = append(signature.Params, param)
	}
	if callee == nil {
		if !s.explicit && s.in.Dst != None {
			signature.Results = []Param{{Type: cmp.Or(d.f.Type(s.in.Dst), s.written, I64)}}
		}
		return
	}
	sym := d.f.SymbolOf(s.operands[0].value)
	if callee.ReturnedAggregate() != nil {
		fail(s.in.Pos, "%s returns an aggregate; add%s at ADDRESS", sym, resultsText(callee))
	}
	signature.Results, signature.Variadic = callee.Results, callee.Variadic
	if !signature.Fits(callee) {
		fail(s.in.Pos, "this call does not pass the %d arguments that %s takes, with their types", len(callee.Params), sym)
	}
}

func (d *draft) finishCases(s *statement) {
	cases := make([]Case, len(s.cases))
	if s.in.Type.IsInt() {
		for i, c := range s.cases {
			cases[i] = Case{c.value.bits(s.in.Type), c.succ}
		}
	}
	slices.SortFunc(cases, func(x, y Case) int { return cmp.Compare(x.Value, y.Value) })
	for i, c := range cases {
		if s.in.Op == JumpTable && c.Value != int64(i) {
			fail(s.in.Pos, "a jump table lists each index from 0 once, and %d is missing or repeated", i)
		}
	}
	s.in.Aux = &Aux{Cases: cases}
}
