package ir

// This file parses the statements of a function into a draft.

import (
	"cmp"
	"slices"
	"strings"
)

// A draft is a function whose blocks, constants and types are still to be settled.
type draft struct {
	*parser
	f            *Func
	statements   []*statement
	vars         map[string]Value
	slots        map[string]int32
	assigned     map[Value]bool
	resultsKnown bool
	end          Pos
}

// A statement is a label, or an instruction and what its text said beyond the Instr's fields.
type statement struct {
	label     token
	in        *Instr
	written   Type // after Dst's name
	operands  []operand
	targets   []target // of a terminator, or the predecessors that a phi names
	cases     []writtenCase
	signature Signature
	explicit  bool // a call states its results, and does not go by its callee
}

type operand struct {
	pos     Pos
	value   Value // None for a number or a string, which are made once types are known
	number  literal
	text    token
	written Param
}

type target struct {
	label  token // with no text, the next statement
	weight float32
}

type writtenCase struct {
	value literal
	succ  int32
}

func (p *parser) newDraft(f *Func, params []token) *draft {
	d := &draft{parser: p, f: f, vars: map[string]Value{}, slots: map[string]int32{}, assigned: map[Value]bool{}}
	p.drafts = append(p.drafts, d)
	f.UseWorkspace(&p.space)
	if f.Machine = p.machine; f.Machine != nil {
		for r, reg := range f.Machine.Regs {
			d.vars[reg.Name] = Reg(r).Value()
		}
	}
	for i, name := range params {
		if v := d.vars[name.text]; v.IsReg() {
			fail(name.pos, "%s is a register, which is live on entry without being a parameter", name)
		} else if v != None {
			fail(name.pos, "two parameters are called %s", name)
		}
		f.SetName(f.Params[i], name.text)
		d.vars[name.text], d.assigned[f.Params[i]] = f.Params[i], true
	}
	return d
}

func (d *draft) statement() {
	for d.atLabel() {
		d.statements = append(d.statements, &statement{label: d.label()})
		d.expect(":")
	}
	second := d.ahead[1]
	isAssignment := second.is("=") || second.is(":")
	switch {
	case d.atEnd():
	case !isAssignment && d.accept("slot"):
		d.slot()
	case !isAssignment && d.accept("var"):
		d.list(func() { d.assignee() })
	default:
		s := &statement{in: d.f.NewInstr(Nop, Void, d.peek().pos, None)}
		d.statements = append(d.statements, s)
		d.instruction(s, isAssignment)
		d.flags(s.in)
	}
}

func (d *draft) atLabel() bool {
	_, isType := typeNamed(d.ahead[2].text)
	misspeltType := !d.ahead[2].spaced && d.ahead[3].is("=") && looksLikeType(d.ahead[2].text)
	return d.ahead[1].is(":") && !isType && !misspeltType
}

func looksLikeType(name string) bool {
	return slices.Contains([]string{"int", "long", "float", "double", "ptr", "u64", "i1", "i128"}, name)
}

func (d *draft) label() token {
	if d.peek().kind == numberToken {
		return d.next()
	}
	return d.take(nameToken, "a label")
}

func (d *draft) slot() {
	name := d.take(slotToken, "a slot's name, such as $buffer")
	if _, declared := d.slots[name.text]; declared {
		fail(name.pos, "the slot %s is declared twice", name)
	}
	d.expect("size")
	size, align := d.size(), int64(defaultAlign)
	if d.accept("align") {
		align = d.alignment()
	}
	d.slots[name.text] = d.f.NewSlot(size, align, name.text)
}

func (d *draft) variable(name token) Value {
	v := d.vars[name.text]
	if v == None {
		v = d.f.NewVar(Void, name.text)
		d.vars[name.text] = v
	}
	return v
}

// assignee reads a variable that is set or declared, and the type written after it.
func (d *draft) assignee() (Value, Type) {
	name := d.variableName()
	v, t := d.variable(name), d.annotation()
	if d.accept(":") {
		d.typeName()
	}
	d.assigned[v] = true
	if t != Void && v.IsVirtual() {
		if old := d.f.Type(v); old != Void && old != t {
			fail(name.pos, "%s is an %s here but an %s before", name, t, old)
		}
		d.f.vars[v].typ = t
	}
	return v, t
}

func (d *draft) instruction(s *statement, isAssignment bool) {
	switch {
	case isAssignment:
		s.in.Dst, s.written = d.assignee()
		d.expect("=")
		d.expression(s)
	case d.atMemory():
		s.in.Op = Store
		d.memory(s)
		d.expect("=")
		d.operand(s)
	default:
		d.namedOperation(s)
	}
}

// atMemory reports whether a textbook's M[address] comes next.
func (d *draft) atMemory() bool {
	return (d.peek().is("M") || d.peek().is("mem")) && d.ahead[1].is("[") && !d.ahead[1].spaced
}

func (d *draft) memory(s *statement) {
	d.next()
	d.expect("[")
	d.operand(s)
	s.in.Imm = d.offset()
	d.expect("]")
}

// startsOperand reports whether the token that far ahead begins an operand, rather than
// continuing an expression: "x -1" has two operands, and "x - 1" and "x-1" a subtraction.
func (d *draft) startsOperand(ahead int) bool {
	t := d.ahead[ahead]
	if t.is("-") {
		return t.spaced && !d.ahead[ahead+1].spaced && d.ahead[ahead+1].startsNumber()
	}
	return t.kind >= nameToken && t.kind <= slotToken && !t.is("goto")
}

func (t token) startsNumber() bool { return t.kind == numberToken || t.is("inf") || t.is("nan") }

func (d *draft) expression(s *statement) {
	first, second := d.peek(), d.ahead[1]
	_, isOp := opNamed(first.text)
	switch {
	case d.atMemory():
		s.in.Op = Load
		d.memory(s)
	case first.kind == nameToken && d.startsOperand(1) && (isOp || !second.is("-")):
		d.namedOperation(s)
	case first.kind == nameToken && second.is("(") && !first.is("nan"):
		fail(first.pos, "a call is written call @%s(...)", first.text)
	case first.is("~") || first.is("-") && !second.startsNumber():
		if s.in.Op = Neg; d.next().is("~") {
			s.in.Op = Not
		}
		d.operand(s)
	default:
		d.infix(s)
	}
	if next := d.peek(); next.kind == punctuation && slices.Contains(operators[:], next.text) {
		fail(next.pos, "an instruction has one operator; give the first result a name")
	}
}

func (d *draft) infix(s *statement) {
	s.in.Op = Copy
	d.operand(s)
	if d.condition(s) {
		s.in.Op = Compare
		if d.accept("?") {
			s.in.Op = Select
			d.operand(s)
			d.expect(":")
			d.operand(s)
		}
	} else if d.peek().kind == punctuation {
		if op := slices.Index(operators[:], d.operator()); op >= 0 {
			s.in.Op = Op(op)
			d.takeOperator()
			d.operand(s)
		}
	}
}

// operator returns the next token's text, joined to a u that makes it unsigned. In "a<u" and
// "a+u" the u is a variable.
func (d *draft) operator() string {
	isUnsigned := d.ahead[1].is("u") && !d.ahead[1].spaced && d.startsOperand(2)
	return d.peek().text + when(isUnsigned, "u")
}

func (d *draft) takeOperator() {
	if d.operator() != d.peek().text {
		d.next()
	}
	d.next()
}

// condition reads a relation and its right operand, if they come next.
func (d *draft) condition(s *statement) bool {
	for cond := Eq; cond <= UGe && d.peek().kind == punctuation; cond++ {
		if cond.String() == d.operator() {
			s.in.Cond = cond
			d.takeOperator()
			d.operand(s)
			return true
		}
	}
	return false
}

func opNamed(name string) (Op, bool) {
	name, _, _ = strings.Cut(name, ".")
	i := slices.IndexFunc(genericOps[:], func(info OpInfo) bool { return info.Name == name })
	return Op(i), i > int(Nop) && Op(i) != Compare && Op(i) != Select
}

func (d *draft) namedOperation(s *statement) {
	in, name := s.in, d.take(nameToken, "an instruction")
	var known bool
	if in.Op, known = opNamed(name.text); !known {
		fail(name.pos, "there is no instruction called %s%s", name, when(name.is("func"), "; is a '}' missing?"))
	}
	d.suffix(in, name)
	switch in.Op {
	case Phi:
		d.list(func() {
			s.targets = append(s.targets, target{label: d.label()})
			d.expect(":")
			d.operand(s)
		})
	case Load, Store:
		d.operand(s)
		if in.Imm = d.offset(); in.Op == Store {
			d.expect(",")
			d.operand(s)
		}
	case MemCopy, MemZero, Result:
		for count, _ := argCount(in.Op); count > 0; count-- {
			d.operand(s)
			d.expect(",")
		}
		in.Imm = d.size()
	case Call, VaArg:
		d.call(s)
	case Jump:
		s.targets = []target{d.target()}
	case Branch:
		d.branch(s)
	case Switch, JumpTable:
		d.operand(s)
		d.arms(s)
	default:
		if !d.atEnd() {
			d.list(func() { d.operand(s) })
		}
	}
}

// suffix reads what follows the dot in load.u8.
func (d *draft) suffix(in *Instr, name token) {
	_, suffix, dotted := strings.Cut(name.text, ".")
	ok := !dotted
	if dotted && (in.Op == Load || in.Op == Store || in.Op == Extend) {
		in.Type, ok = typeNamed(suffix)
	}
	if !ok {
		fail(name.pos, "%s has the wrong suffix; only load, store and extend take a type", name)
	}
}

func (d *draft) call(s *statement) {
	d.operand(s)
	if s.in.Op == Call {
		d.enclosedList("(", ")", func() {
			if d.accept("...") {
				s.signature.Variadic = true
			} else if d.operand(s); d.accept(":") {
				s.operands[len(s.operands)-1].written = d.param()
			}
		})
	}
	if s.explicit = d.accept("->"); s.explicit {
		s.signature.Results = d.results()
	}
	if s.signature.ReturnedAggregate() != nil {
		d.expect("at")
		d.operand(s)
		last := len(s.operands) - 1
		s.operands = slices.Insert(s.operands[:last], 1, s.operands[last])
	}
}

func (d *draft) branch(s *statement) {
	if d.operand(s); d.peek().is("=") {
		d.expected("'==' to compare")
	}
	if !d.condition(s) {
		s.in.Cond = Ne
		s.operands = append(s.operands, operand{pos: s.in.Pos, number: literal{pos: s.in.Pos, text: "0"}})
	}
	d.expect("goto")
	s.targets = []target{d.target(), {}}
	if d.accept("else") {
		if d.ahead[1].kind == nameToken {
			d.accept("goto")
		}
		s.targets[1] = d.target()
	}
}

// arms reads the braces of a switch or jump table. A switch with no default falls through.
func (d *draft) arms(s *statement) {
	if s.in.Op == Switch {
		s.targets = []target{{}}
	}
	d.braces(func() {
		succ, first := len(s.targets), len(s.cases)
		if !d.peek().is(":") {
			d.list(func() {
				if s.in.Op == Switch && s.targets[0].label.text == "" && d.accept("default") {
					succ = 0
				} else {
					s.cases = append(s.cases, writtenCase{value: d.literal()})
				}
			})
		}
		d.expect(":")
		if succ == len(s.targets) {
			s.targets = append(s.targets, target{})
		}
		s.targets[succ] = d.target()
		for i := first; i < len(s.cases); i++ {
			s.cases[i].succ = int32(succ)
		}
	})
}

func (d *draft) target() target {
	t := target{label: d.label()}
	if d.accept("[") {
		t.weight = float32(d.frequency())
		d.expect("]")
	}
	return t
}

func (d *draft) flags(in *Instr) {
	for d.accept("[") {
		flag := Flag(0)
		for _, f := range flagNames {
			if flag == 0 && d.accept(f.name) {
				flag = f.flag
			}
		}
		if flag == 0 {
			d.expected("'nowrap', 'volatile' or 'tail'")
		}
		in.Flags |= flag
		d.expect("]")
	}
}

func (d *draft) operand(s *statement) {
	first := d.peek()
	o := operand{pos: first.pos}
	switch {
	case first.startsNumber() || first.is("-"):
		o.number = d.literal()
		o.written.Type = d.annotation()
	case first.kind == stringToken:
		o.text = d.next()
	case first.kind == symbolToken:
		o.value = d.f.Address(d.symbol(d.next()), d.attachedOffset())
	case first.kind == slotToken:
		slot, declared := d.slots[d.next().text]
		if !declared {
			fail(first.pos, "the slot %s is not declared; write slot $%s size N above", first, first.text)
		}
		o.value = d.f.SlotAddress(slot, d.attachedOffset())
	case first.kind == nameToken && !isReserved(first.text):
		o.value = d.variable(d.next())
	case first.is("["):
		fail(first.pos, "memory is read and written as M[p + 8], by an instruction that does nothing else")
	default:
		d.expected("a variable or a constant")
	}
	s.operands = append(s.operands, o)
}

// attachedOffset reads the +8 of @table+8, which is part of the constant.
func (d *draft) attachedOffset() int64 {
	if d.peek().spaced || d.ahead[1].kind != numberToken {
		return 0
	}
	return d.offset()
}

// typeOf returns what is known so far of o's type. A whole number says nothing.
func (d *draft) typeOf(o operand) Type {
	switch {
	case o.text.kind == stringToken:
		return I64
	case o.value == None && o.number.isFloat():
		return cmp.Or(o.written.Type, F64)
	}
	return cmp.Or(d.f.Type(o.value), o.written.Type)
}
