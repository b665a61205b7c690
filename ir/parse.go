package ir

// This file parses the top level of IR text: the version, a machine, data, and the headers of
// functions. Bodies are read into drafts, whose types are inferred once the whole file is known.

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
)

// formatVersion is the version of the text form, which a file may state in its first line.
const formatVersion = 1

const (
	maxObjectSize      = 1<<31 - 1
	maxInitializedSize = 1 << 28
	maxAlign           = 4096
	defaultAlign       = 8
)

type parser struct {
	scanner
	module  *Module
	machine *Machine
	defined []*Symbol
	drafts  []*draft
	space   Workspace
}

// Parse reads a module in the text form and verifies it. The error, if any, is an *Error.
func Parse(name, text string) (*Module, error) { return new(Sources).Parse(name, text) }

// Parse is like the function Parse, for a module that will be linked with others of s.
func (s *Sources) Parse(name, text string) (*Module, error) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
	p := &parser{module: NewModule(s)}
	err := catch(func() {
		p.scanner = newScanner(text, s.Add(name, text))
		p.topLevel()
		p.inferTypes()
		for _, d := range p.drafts {
			d.finish()
		}
		p.orderSymbols()
		verifyModule(p.module)
	})
	if err != nil {
		err.File = name
		return nil, err
	}
	return p.module, nil
}

func (p *parser) topLevel() {
	p.skipBlankLines()
	if p.accept("version") {
		if version := p.take(numberToken, "a version number"); version.text != strconv.Itoa(formatVersion) {
			fail(version.pos, "this file is in version %s of the format, and minic reads version %d", version.text, formatVersion)
		}
		p.endStatement()
	}
	if p.accept("machine") {
		p.machineDeclaration()
	}
	for p.skipBlankLines(); p.peek().kind != endOfText; p.skipBlankLines() {
		p.declaration()
	}
}

// orderSymbols lists the symbols as the file defines them, rather than as it mentions them.
func (p *parser) orderSymbols() {
	undefined := slices.DeleteFunc(p.module.Symbols, (*Symbol).IsDefined)
	p.module.Symbols = append(p.defined, undefined...)
	for i, sym := range p.module.Symbols {
		sym.Index = int32(i)
	}
}

func (p *parser) machineDeclaration() {
	m := &Machine{Name: "abstract"}
	p.machine = m
	if p.peek().kind == nameToken {
		m.Name = p.next().text
	}
	end := p.braces(func() {
		calleeSaved := p.accept("callee_saved")
		if !calleeSaved && !p.accept("caller_saved") {
			p.expected("'caller_saved' or 'callee_saved'")
		}
		p.list(func() { p.register(calleeSaved) })
	})
	if len(m.Regs) == 0 {
		fail(end, "a machine needs a register")
	}
}

func (p *parser) register(calleeSaved bool) {
	m, name := p.machine, p.variableName()
	if len(m.Regs) == MaxRegs {
		fail(name.pos, "a machine has at most %d registers", MaxRegs)
	}
	if slices.ContainsFunc(m.Regs, func(r RegInfo) bool { return r.Name == name.text }) {
		fail(name.pos, "the register %s is declared twice", name)
	}
	reg, class := Reg(len(m.Regs)), p.annotation().Class()
	m.Regs, m.Colors[class] = append(m.Regs, RegInfo{name.text, class}), append(m.Colors[class], reg)
	if calleeSaved {
		m.CalleeSaved |= Regs(reg)
	}
}

func (p *parser) variableName() token {
	if isReserved(p.peek().text) {
		p.expected("a name that is not reserved")
	}
	return p.take(nameToken, "a name")
}

func (p *parser) declaration() {
	var words []string
	for slices.ContainsFunc([]string{"private", "library", "noreturn", "inline", "ssa"}, p.peek().is) {
		words = append(words, p.next().text)
	}
	has := func(word string) bool { return slices.Contains(words, word) }
	var sym *Symbol
	switch keyword := p.peek(); {
	case p.accept("func"):
		sym = p.define()
		p.function(sym)
		sym.Func.InlineHint, sym.Func.InSSA = has("inline"), has("ssa")
	case p.accept("data") || p.accept("const"):
		sym = p.define()
		sym.Data = p.data()
		sym.Data.ReadOnly = keyword.is("const")
		p.endStatement()
	case p.accept("extern"):
		p.symbol(p.symbolName()).NoReturn = has("noreturn")
		p.endStatement()
		return
	case keyword.is("machine") || keyword.is("version"):
		fail(keyword.pos, "%s comes once, at the top of the file", keyword)
	default:
		p.expected("'func', 'data' or 'const'")
	}
	sym.Private, sym.Library, sym.NoReturn = has("private"), has("library"), has("noreturn")
}

func (p *parser) symbolName() token {
	if p.peek().kind == symbolToken {
		return p.next()
	}
	return p.take(nameToken, "a name")
}

func (p *parser) symbol(name token) *Symbol {
	sym := p.module.Lookup(name.text)
	if sym == nil {
		sym = p.module.Global(name.text)
		sym.Pos = name.pos
	}
	return sym
}

func (p *parser) define() *Symbol {
	name := p.symbolName()
	sym := p.symbol(name)
	if sym.IsDefined() {
		fail(name.pos, "%s is already defined, on line %d", sym, sym.Pos.Line)
	}
	sym.Pos, p.defined = name.pos, append(p.defined, sym)
	return sym
}

// stringSymbol makes the read-only data for a string operand. All names in the file are known by then.
func (p *parser) stringSymbol(text token) *Symbol {
	sym := p.module.NewPrivate("string")
	sym.Data = &Data{Size: int64(len(text.text)) + 1, Align: 1, Bytes: []byte(text.text), ReadOnly: true}
	sym.Pos, p.defined = text.pos, append(p.defined, sym)
	return sym
}

func (p *parser) function(sym *Symbol) {
	signature := &Signature{}
	var names []token
	p.enclosedList("(", ")", func() {
		if signature.Variadic {
			p.expected("nothing after '...'")
		}
		if signature.Variadic = p.accept("..."); !signature.Variadic {
			names = append(names, p.variableName())
			signature.Params = append(signature.Params, Param{Type: I64})
			if p.accept(":") {
				signature.Params[len(names)-1] = p.param()
			}
		}
	})
	d := p.newDraft(NewFunc(sym, signature, sym.Pos), names)
	if d.resultsKnown = p.accept("->"); d.resultsKnown {
		signature.Results = p.results()
	}
	if d.f.Profiled = p.accept("calls"); d.f.Profiled {
		d.f.Calls = p.frequency()
	}
	d.end = p.braces(d.statement)
}

func (p *parser) results() (results []Param) {
	if !p.accept("void") {
		p.list(func() { results = append(results, p.param()) })
	}
	return results
}

func (p *parser) param() Param {
	if !p.peek().is("{") {
		return Param{Type: p.typeName()}
	}
	layout := &Aggregate{}
	size, align := int64(-1), int64(0)
	p.enclosedList("{", "}", func() {
		if p.accept("size") {
			size = p.size()
		} else if p.accept("align") {
			align = p.alignment()
		} else {
			t := p.typeName()
			field := Field{layout.nextOffset(t), t}
			if p.accept("at") {
				field.Offset = p.size()
			}
			layout.add(field)
		}
	})
	layout.Align = cmp.Or(align, layout.Align)
	if layout.pad(); size >= 0 {
		layout.Size = size
	}
	return Param{I64, layout}
}

func (p *parser) typeName() Type {
	t, ok := typeNamed(p.peek().text)
	if !ok {
		p.expected("a type such as i32, i64 or f64")
	}
	p.take(nameToken, "a type")
	return t
}

// annotation reads a colon and a value's type if they come next, or else returns Void.
func (p *parser) annotation() Type {
	if _, isType := typeNamed(p.ahead[1].text); !isType || !p.accept(":") {
		return Void
	}
	pos, t := p.peek().pos, p.typeName()
	if !isValueType(t) {
		fail(pos, "%s describes memory only; a value is an i32, i64, f32, f64 or a vector", t)
	}
	return t
}

func (p *parser) data() *Data {
	data := &Data{Align: defaultAlign}
	if p.accept("align") {
		data.Align = p.alignment()
	}
	p.expect("=")
	p.skipBlankLines()
	t := I64 // a type holds for the numbers that follow it
	p.list(func() {
		if _, isType := typeNamed(p.peek().text); isType && p.peek().kind == nameToken {
			t = p.typeName()
		}
		pos := p.peek().pos
		if p.dataItem(data, t); data.Size > maxObjectSize {
			fail(pos, "an object holds at most %d bytes", maxObjectSize)
		}
	})
	return data
}

func (p *parser) dataItem(data *Data, t Type) {
	var content []byte
	first := p.peek()
	switch {
	case p.accept("zero"):
		data.Size += p.size()
		return
	case first.kind == symbolToken:
		data.Pointers = append(data.Pointers, Pointer{data.Size, p.symbol(p.next()), p.offset()})
		data.Size += int64(I64.Size())
		return
	case p.accept("bytes"):
		content = []byte(p.take(stringToken, "a string").text)
	case first.kind == stringToken:
		content = []byte(p.next().text + "\x00")
	default:
		content = binary.LittleEndian.AppendUint64(nil, uint64(p.literal().bits(t.Lane())))[:t.Lane().Size()]
	}
	if data.Size > maxInitializedSize {
		fail(first.pos, "only zeros and addresses may follow the first %d bytes of an object", maxInitializedSize)
	}
	data.Bytes = append(append(data.Bytes, make([]byte, int(data.Size)-len(data.Bytes))...), content...)
	data.Size = int64(len(data.Bytes))
}
