package parse

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/token"
)

func (p *parser) externalDeclaration() {
	at := p.checkpoint()
	defer p.resume(&at)
	switch {
	case p.token.Kind == token.RBrace || p.startsStatement():
		p.report.Fatalf(p.token.Pos, "'%s' is outside any function; is there one '}' too many?", p.token.Kind)
	case !p.staticAssert() && !p.extraSemicolon():
		s := p.specifiers()
		p.declarators(&s, nil)
	}
}

func (p *parser) extraSemicolon() bool {
	if p.token.Kind != token.Semicolon {
		return false
	}
	p.report.RefuseGNU(p.advance().Pos, "extra semicolons outside functions")
	return true
}

func (p *parser) staticAssert() bool {
	if !p.accept(token.StaticAssert) {
		return false
	}
	p.expect(token.LParen)
	condition := p.conditional()
	p.expect(token.Comma)
	if p.token.Kind != token.StringLiteral {
		p.expected("a string")
	}
	if message, ok := p.stringBytes(); ok {
		p.check.StaticAssert(condition, message)
	}
	p.expect(token.RParen)
	p.semicolon("_Static_assert")
	return true
}

// declarators parses the rest of a declaration or function definition. The statements that
// initialize locals go to the list, which is nil at file scope. It reports whether all were locals.
func (p *parser) declarators(s *specifiers, statements *list) (onlyLocals bool) {
	if p.accept(token.Semicolon) {
		if (!s.tagged || s.Inline || s.NoReturn) && !s.base.IsInvalid() {
			p.report.Errorf(s.pos, "this declaration declares nothing")
		}
		return false
	}
	onlyLocals = true
	for first := true; first || p.accept(token.Comma); first = false {
		var params []check.Declarator
		d := p.declarator(s, named, &params)
		if params != nil && first {
			p.functionDefinition(&d, params, statements != nil)
			return false
		}
		initialized := p.accept(token.Assign)
		symbol := p.check.Declare(&d, initialized)
		onlyLocals = onlyLocals && symbol.Kind == ast.Local
		if initialized {
			in := p.check.BeginInitializer(symbol)
			p.initializer(&in)
			if e := in.End(); e.Op == ast.Init {
				statements.add(p.check.Statement(ast.Eval, d.Pos, e))
			}
		}
	}
	p.semicolon("the declaration")
	return onlyLocals
}

func (p *parser) functionDefinition(d *check.Declarator, params []check.Declarator, nested bool) {
	if nested {
		p.report.Fatalf(d.Pos, "GNU extensions (nested functions) are not part of MiniC; is a '}' missing above?")
	}
	p.check.BeginFunction(d, params)
	var body list
	end := p.block(&body)
	p.check.EndFunction(body.first, end)
}

func (p *parser) initializer(in *check.Initializer) {
	if p.token.Kind != token.LBrace {
		in.Value(p.assignment())
		return
	}
	open := p.openBrace()
	in.Open(open)
	if p.token.Kind == token.RBrace {
		p.report.Errorf(open, "GNU extensions (empty initializers) are not part of MiniC; write {0}")
		in.Value(p.check.Bad(open))
	}
	for p.token.Kind != token.RBrace {
		p.operators = 0
		p.designation(in)
		p.initializer(in)
		if !p.accept(token.Comma) {
			break
		}
	}
	in.Close()
	p.closeBrace(open)
}

func (p *parser) designation(in *check.Initializer) {
	if p.token.Kind == token.Ident && p.peek().Kind == token.Colon {
		p.refuseGNU("designators written 'member:'")
	}
	for designated := false; ; designated = true {
		switch {
		case p.accept(token.Dot):
			in.Field(p.expect(token.Ident))
		case p.accept(token.LBracket):
			in.Index(p.conditional())
			if p.token.Kind == token.Ellipsis {
				p.refuseGNU("ranges in designators")
			}
			p.expect(token.RBracket)
		case designated:
			p.expect(token.Assign)
			return
		default:
			return
		}
	}
}
