package parser

// This file reads a function into a draft: its header, labels and declarations.

import (
	"slices"

	"example.com/minic/ir"
)

// A draft is a function whose types, constants and edges are still to be settled.
type draft struct {
	*parser
	f            *ir.Func
	block        *ir.Block // nil after a terminator
	statements   []*statement
	vars         map[string]ir.Value
	slots        map[string]int32
	labels       map[string]*ir.Block
	assigned     map[ir.Value]bool
	resultsKnown bool
}

// A statement is an instruction, and what its text said that cannot go into it yet.
type statement struct {
	*ir.Instr
	draft     *draft
	block     *ir.Block
	written   ir.Type // after Dst's name
	operands  []operand
	targets   []target // of a terminator, or the predecessors that a phi names
	signature ir.Signature
	explicit  bool // a call states its results, and does not go by its callee
}

type operand struct {
	literal          // its position, and its text if it is a number
	value   ir.Value // None for a number
	written ir.Param
}

type target struct {
	label  token // with no text, the next block
	weight float32
	cases  []literal
}

func (p *parser) function(sym *ir.Symbol) {
	d := &draft{
		parser: p, vars: map[string]ir.Value{}, slots: map[string]int32{},
		labels: map[string]*ir.Block{}, assigned: map[ir.Value]bool{},
	}
	p.drafts = append(p.drafts, d)
	d.f = ir.NewFunc(sym, &ir.Signature{}, sym.Pos)
	d.f.UseWorkspace(&p.space)
	if d.f.Machine = p.machine; p.machine != nil {
		for r, reg := range p.machine.Regs {
			d.vars[reg.Name] = ir.Reg(r).Value()
		}
	}
	p.enclosedList("(", ")", d.parameter)
	d.f.Signature.Results, d.resultsKnown = p.results()
	if d.f.Profiled = p.accept("calls"); d.f.Profiled {
		d.f.Calls = p.frequency()
	}
	d.block = d.f.NewBlock("")
	end := p.braces(d.statement)
	d.add(d.newStatement(ir.Return, end)) // dropped later if nothing reaches it
}

func (d *draft) parameter() {
	signature := d.f.Signature
	d.want(!signature.Variadic, "nothing after '...'")
	if signature.Variadic = d.accept("..."); signature.Variadic {
		return
	}
	name, param := d.variableName(), ir.Param{Type: ir.I64}
	require(!d.vars[name.text].IsReg(), name.pos, "%s is a register, which is live on entry without being a parameter", name)
	require(d.vars[name.text] == ir.None, name.pos, "two parameters are called %s", name)
	if d.accept(":") {
		param = d.param()
	}
	v := d.f.NewVar(param.Type, name.text)
	d.vars[name.text], d.assigned[v] = v, true
	d.f.Params, signature.Params = append(d.f.Params, v), append(signature.Params, param)
}

func (d *draft) newStatement(op ir.Op, pos ir.Pos) *statement {
	return &statement{Instr: d.f.NewInstr(op, ir.Void, pos, ir.None), draft: d}
}

// add puts s in the open block. After a terminator it starts a block with no label.
func (d *draft) add(s *statement) {
	if d.block == nil {
		d.block = d.f.NewBlock("")
	}
	s.block, d.statements, d.unsettled = d.block, append(d.statements, s), append(d.unsettled, s)
	if s.Op == ir.Phi {
		require(len(d.block.Instrs) == 0, s.Pos, "a phi comes first in its block")
		d.block.Phis = append(d.block.Phis, s.Instr)
	} else if d.f.Append(d.block, s.Instr); s.Op.Info().Has(ir.Terminator) {
		d.block = nil
	}
}

func (d *draft) statement() {
	for d.atLabel() {
		d.startBlock(d.label())
		d.expect(":")
	}
	isAssignment := d.ahead[0].text == "=" || d.ahead[0].text == ":"
	switch {
	case d.atEnd():
	case !isAssignment && d.accept("slot"):
		name := d.take(slotToken, "a slot's name, such as $buffer")
		_, declared := d.slots[name.text]
		require(!declared, name.pos, "the slot %s is declared twice", name)
		d.expect("size")
		d.slots[name.text] = d.f.NewSlot(d.size(), d.optionalAlignment(), name.contents())
	case !isAssignment && d.accept("var"):
		d.list(func() { d.assignee() })
	default:
		d.add(d.instruction(isAssignment))
	}
}

// atLabel tells "x: y = 0" from "x:i32 = 0", and from a type that is misspelt.
func (d *draft) atLabel() bool {
	colon, name, after := d.ahead[0], d.ahead[1], d.ahead[2]
	misspelt := !name.spaced && after.text == "=" &&
		slices.Contains([]string{"int", "long", "float", "double", "ptr", "u64", "i1", "i128"}, name.text)
	return colon.text == ":" && ir.TypeNamed(name.text) == ir.Void && !misspelt
}

func (d *draft) label() token {
	d.want(d.kind == nameToken || d.kind == numberToken, "a label")
	return d.next()
}

func (d *draft) startBlock(label token) {
	require(d.labels[label.text] == nil, label.pos, "the label %s is defined twice", label)
	if d.block != nil {
		jump := d.newStatement(ir.Jump, label.pos)
		jump.Flags, jump.targets = ir.FallsThrough, []target{{}}
		d.add(jump)
	}
	d.block = d.f.NewBlock(label.text)
	d.labels[label.text] = d.block
}

func (d *draft) variable(name string) ir.Value {
	if d.vars[name] == ir.None {
		d.vars[name] = d.f.NewVar(ir.Void, name)
	}
	return d.vars[name]
}

// assignee reads a variable that is set or declared, and the type written after it.
func (d *draft) assignee() (ir.Value, ir.Type) {
	name := d.variableName()
	v, t := d.variable(name.text), d.annotation()
	if d.accept(":") {
		d.typeName()
	}
	d.assigned[v] = true
	if old := d.f.Type(v); t != ir.Void && v.IsVirtual() {
		require(old == ir.Void || old == t, name.pos, "%s is an %s here but an %s before", name, t, old)
		d.f.SetType(v, t)
	}
	return v, t
}
