package main

import (
	"fmt"
	"strconv"
	"strings"
	"text/scanner"

	"example.com/minic/ir"
)

// A parser builds IR as it reads. Every value is a 64-bit integer.
type parser struct {
	scanner.Scanner
	*ir.Builder
	token  rune
	file   ir.FileID
	module *ir.Module
	vars   map[string]ir.Value
}

type syntaxError struct{ error }

// translate turns a Tiny program into a module.
func translate(name, text string) (module *ir.Module, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = thrown.(syntaxError)
		}
	}()
	sources := new(ir.Sources)
	p := &parser{file: sources.Add(name, text), module: ir.NewModule(sources)}
	p.Init(strings.NewReader(text))
	p.Filename, p.Error = name, func(_ *scanner.Scanner, message string) { p.fail(message) }
	for p.token = p.Scan(); p.token != scanner.EOF; {
		p.function()
	}
	return p.module, nil
}

func (p *parser) fail(message string) {
	panic(syntaxError{fmt.Errorf("%s: error: %s", p.Position, message)})
}

func (p *parser) here() ir.Pos {
	return ir.Pos{File: p.file, Line: int32(p.Line), Column: uint16(p.Column)}
}

func (p *parser) accept(text string) bool {
	found := p.TokenText() == text
	if found {
		p.token = p.Scan()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail("expected " + text)
	}
}

func (p *parser) name() string {
	name := p.TokenText()
	if p.token != scanner.Ident {
		p.fail("expected a name")
	}
	p.expect(name)
	return name
}

// list reads items in parentheses, and returns the signature of a function that takes so many.
func (p *parser) list(item func()) *ir.Signature {
	signature := &ir.Signature{Results: []ir.Param{{Type: ir.I64}}}
	for p.expect("("); !p.accept(")"); p.accept(",") {
		item()
		signature.Params = append(signature.Params, ir.Param{Type: ir.I64})
	}
	return signature
}

func (p *parser) function() {
	p.expect("def")
	pos, symbol := p.here(), p.module.Global("tiny_"+p.name())
	if symbol.IsDefined() {
		p.fail("this function is defined already")
	}
	var params []string
	f := ir.NewFunc(symbol, p.list(func() { params = append(params, p.name()) }), pos)
	p.Builder, p.vars = ir.NewBuilder(f), map[string]ir.Value{}
	for i, name := range params {
		f.SetName(f.Params[i], name)
		p.vars[name] = f.Params[i]
	}
	p.block()
	p.Return(f.Int(ir.I64, 0))
	p.Finish()
}

func (p *parser) block() {
	for p.expect("{"); !p.accept("}"); {
		p.Builder.Pos = p.here()
		p.statement()
	}
}

// guardedBlock reads a condition and a block, which goes on to then. The code after is for when it fails.
func (p *parser) guardedBlock(then *ir.Block) {
	yes, no := p.NewBlock("yes"), p.NewBlock("no")
	p.Branch(ir.Ne, p.expression(0), p.Func.Int(ir.I64, 0), yes, no)
	p.Start(yes)
	p.block()
	p.Jump(then)
	p.Start(no)
}

func (p *parser) statement() {
	switch {
	case p.accept("return"):
		p.Return(p.expression(0))
	case p.accept("while"):
		loop := p.NewBlock("loop")
		p.Start(loop)
		p.guardedBlock(loop)
	case p.accept("if"):
		join := p.NewBlock("join")
		if p.guardedBlock(join); p.accept("else") {
			p.block()
		}
		p.Start(join)
	default:
		name := p.name()
		if !p.accept("=") {
			p.call(name)
			return
		}
		value := p.expression(0)
		if p.vars[name] == ir.None {
			p.vars[name] = p.Func.NewVar(ir.I64, name) // variables may be assigned many times: no phis needed
		}
		p.Move(p.vars[name], value)
	}
}

// expression reads operands joined by operators that bind more tightly than level.
func (p *parser) expression(level int) ir.Value {
	levels := map[rune]int{'<': 1, '+': 2, '-': 2, '*': 3, '/': 3, '%': 3}
	ops := map[rune]ir.Op{'+': ir.Add, '-': ir.Sub, '*': ir.Mul, '/': ir.Div, '%': ir.Rem}
	x := p.operand()
	for operator := p.token; levels[operator] > level; operator = p.token {
		p.expect(string(operator))
		if y := p.expression(levels[operator]); operator == '<' {
			x = p.Extend(ir.I32, ir.I64, p.Compare(ir.Lt, x, y))
		} else {
			x = p.Binary(ops[operator], x, y)
		}
	}
	return x
}

func (p *parser) operand() ir.Value {
	if n, err := strconv.ParseInt(p.TokenText(), 0, 64); err == nil {
		p.token = p.Scan()
		return p.Func.Int(ir.I64, n)
	}
	if p.accept("(") {
		x := p.expression(0)
		p.expect(")")
		return x
	}
	name := p.name()
	if p.vars[name] != ir.None {
		return p.vars[name]
	}
	return p.call(name)
}

func (p *parser) call(name string) ir.Value {
	if p.token != '(' {
		p.fail(name + " is no variable")
	}
	var args []ir.Value
	signature := p.list(func() { args = append(args, p.expression(0)) })
	return p.Call(p.Func.Address(p.module.Global("tiny_"+name), 0), signature, args...)
}
