package ir

// This file writes one instruction. A type is written only where Parse would infer another.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// operators holds the infix spelling of the binary operations that have one.
var operators = [FirstMachineOp]string{
	Add: "+", Sub: "-", Mul: "*", Div: "/", UDiv: "/u", Rem: "%", URem: "%u",
	And: "&", Or: "|", Xor: "^", Shl: "<<", Shr: ">>", UShr: ">>u",
}

var flagNames = [...]struct {
	flag Flag
	name string
}{{NoWrap, "nowrap"}, {Volatile, "volatile"}, {TailCall, "tail"}}

// Instr returns the text of in, which stands in the block b. Only phis and terminators need b.
func (p *Printer) Instr(b *Block, in *Instr) string {
	if in.Op >= FirstMachineOp {
		text := p.f.Machine.Format(p.f, in, p.Value)
		if p.f.Info(in).Has(Terminator) && len(b.Succs) > 0 {
			text += " -> " + p.targets(b)
		}
		return text
	}
	text := p.destination(in) + p.operation(b, in)
	for _, f := range flagNames {
		text += when(in.Has(f.flag) && !p.Plain, " ["+f.name+"]")
	}
	return text
}

func (p *Printer) destination(in *Instr) string {
	if in.Dst == None {
		return ""
	}
	text := p.Value(in.Dst)
	if p.Plain {
		return text + " = "
	}
	t, inferred := p.f.Type(in.Dst), impliedResult(in)
	if in.Dst.IsReg() {
		t = cmp.Or(inferred, in.Type)
	}
	introduced := in.Dst.IsReg() || p.firstDef[in.Dst] == in || p.firstDef[in.Dst] == nil
	if t != I64 && introduced || t == I64 && inferred != I64 && inferred != Void {
		text += ":" + t.String()
	}
	return text + " = "
}

func (p *Printer) annotation(t, implied Type) string {
	return when(t != implied && !p.Plain, ":"+t.String())
}

func (p *Printer) paramAnnotation(param Param, implied Type) string {
	if param.Aggregate != nil && !p.Plain {
		return ":" + param.String()
	}
	return p.annotation(param.Type, implied)
}

// operand writes in's argument number i.
func (p *Printer) operand(in *Instr, i int) string {
	c := p.f.Const(in.Args[i])
	if c.Kind != IntConst && c.Kind != FloatConst {
		return p.Value(in.Args[i])
	}
	implied := p.f.operandType(in, i)
	if n := typedByArgs(in.Op); i < n && !slices.ContainsFunc(in.Args[:min(n, len(in.Args))], Value.IsVirtual) {
		implied = Void
	}
	return p.Value(in.Args[i]) + p.annotation(c.Type, cmp.Or(implied, literalType(c.Kind)))
}

// literalType returns the type of a number that nothing else gives a type.
func literalType(kind ConstKind) Type {
	if kind == FloatConst {
		return F64
	}
	return I64
}

func (p *Printer) operation(b *Block, in *Instr) string {
	name := in.Op.Info().Name
	args := make([]string, len(in.Args))
	for i := range args {
		args[i] = p.operand(in, i)
	}
	switch op := in.Op; {
	case op == Copy:
		return args[0]
	case operators[op] != "":
		return args[0] + " " + operators[op] + " " + args[1]
	case op == Neg && in.Args[0].IsVar():
		return "-" + args[0]
	case op == Not:
		return "~" + args[0]
	case op == Compare:
		return comparison(in, args)
	case op == Select:
		return comparison(in, args) + " ? " + args[2] + " : " + args[3]
	case op == Phi:
		args = p.phiArgs(b, args)
	case op == Extend:
		name += "." + in.Type.String()
	case op == Load || op == Store:
		name += "." + in.Type.String()
		if offset := offsetText(in.Imm); offset != "" {
			args[0] += " " + offset[:1] + " " + offset[1:]
		}
	case op == MemCopy || op == MemZero || op == Result:
		args = append(args, strconv.FormatInt(in.Imm, 10))
	case op == Call:
		return p.call(in)
	case op == VaArg && len(args) == 2:
		return name + " " + args[0] + resultsText(in.Aux.Signature) + " at " + args[1]
	case op == Jump:
		return name + " " + p.targets(b)
	case op == Branch:
		text := name + " " + comparison(in, args) + " goto " + p.target(b, 0)
		return text + when(!fallsTo(b, 1) || isWeighted(b) && !p.Plain, " else "+p.target(b, 1))
	case op == Switch || op == JumpTable:
		return name + " " + args[0] + " { " + p.cases(b, in) + " }"
	}
	return strings.TrimSpace(name + " " + strings.Join(args, ", "))
}

func comparison(in *Instr, args []string) string {
	return args[0] + " " + in.Cond.String() + " " + args[1]
}

// phiArgs labels the arguments, and sorts them because the order of predecessors means nothing.
func (p *Printer) phiArgs(b *Block, args []string) []string {
	edges := slices.SortedFunc(slices.Values(b.Preds), func(x, y Edge) int {
		return cmp.Or(cmp.Compare(x.Block.ID, y.Block.ID), cmp.Compare(x.Index, y.Index))
	})
	labelled := make([]string, len(edges))
	for i, e := range edges {
		labelled[i] = p.Block(e.Block) + ": " + args[e.Block.Succs[e.Index].Index]
	}
	return labelled
}

func (p *Printer) call(in *Instr) string {
	signature := in.Aux.Signature
	var args []string
	for i, arg := range in.CallArgs() {
		implied := p.f.Type(arg)
		if !arg.IsVirtual() {
			implied = literalType(p.f.Const(arg).Kind)
		}
		args = append(args, p.Value(arg)+p.paramAnnotation(signature.Params[i], implied))
	}
	if signature.Variadic {
		args = append(args, "...")
	}
	text := "call " + p.Value(in.Args[0]) + "(" + strings.Join(args, ", ") + ")"
	if signature.ReturnedAggregate() != nil {
		return text + resultsText(signature) + " at " + p.Value(in.Args[1])
	}
	implied := len(signature.Results) == 0 || len(signature.Results) == 1 && in.Dst != None
	if callee := p.f.Callee(in); callee != nil && callee.Func != nil {
		implied = implied && signature.Fits(callee.Func.Signature)
	}
	return text + when(!implied && !p.Plain, resultsText(signature))
}

func fallsTo(b *Block, i int) bool { return b.Succ(i).ID == b.ID+1 }

func isWeighted(b *Block) bool {
	return slices.ContainsFunc(b.Succs, func(e Edge) bool { return e.Weight != 0 })
}

func (p *Printer) target(b *Block, i int) string {
	if b.Succs[i].Weight == 0 || p.Plain {
		return p.Block(b.Succ(i))
	}
	return fmt.Sprintf("%s [%g]", p.Block(b.Succ(i)), b.Succs[i].Weight)
}

func (p *Printer) targets(b *Block) string {
	targets := make([]string, len(b.Succs))
	for i := range targets {
		targets[i] = p.target(b, i)
	}
	return strings.Join(targets, ", ")
}

// cases writes one arm for each successor, with the default last.
func (p *Printer) cases(b *Block, in *Instr) string {
	values := make([][]string, len(b.Succs))
	cases := slices.Clone(in.Aux.Cases)
	if in.Op == Switch {
		values[0] = []string{"default"}
		slices.SortFunc(cases, func(x, y Case) int { return cmp.Compare(x.Value, y.Value) })
	}
	for i, c := range cases {
		if in.Op == JumpTable {
			c.Value = int64(i)
		}
		values[c.Succ] = append(values[c.Succ], strconv.FormatInt(c.Value, 10))
	}
	arms := make([]string, len(values))
	for i := range arms {
		arms[i] = strings.Join(values[i], ", ") + ": " + p.target(b, i)
	}
	if in.Op == Switch {
		arms = append(arms[1:], arms[0])
	}
	return strings.Join(arms, "; ")
}
