package parse

import (
	"cmp"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/token"
)

func (p *parser) externalDeclaration() {
	at := p.checkpoint()
	defer p.resume(&at)
	atMargin := p.report.Map.Indent(p.token.Pos) == 0
	if (!atMargin || p.token.Kind == token.RBrace) && p.previous.Pos != 0 {
		p.suspect = cmp.Or(p.suspect, p.endOfPrevious())
	}
	if p.token.Kind == token.RBrace || p.startsStatement() {
		p.unbalanced(p.token.Pos, "'%s' is outside any function; is a '{' missing above, or a '}' extra?", p.token.Kind)
	}
	if atMargin {
		p.settled, p.suspect = len(p.report.List), 0
	}
	p.extension()
	if p.startsAssembly() {
		p.report.Refuse(p.skipAssembly(), "inline assembly is")
	} else if !p.staticAssert() && !p.extraSemicolon() {
		s := p.specifiers()
		p.declarators(&s, nil)
	}
}

func (p *parser) extraSemicolon() bool {
	if p.token.Kind != token.Semicolon {
		return false
	}
	p.report.Extension(p.advance().Pos, "extra semicolons outside functions")
	return true
}

func (p *parser) staticAssert() bool {
	if !p.accept(token.StaticAssert) {
		return false
	}
	p.expect(token.LParen)
	condition := p.conditional()
	message := ""
	if p.accept(token.Comma) {
		message = p.text()
	} else {
		p.report.Extension(p.token.Pos, "_Static_assert with no message")
	}
	p.check.StaticAssert(condition, message)
	p.expect(token.RParen)
	p.semicolon("_Static_assert")
	return true
}

// declarators parses the rest of a declaration or function definition. The statements that
// initialize locals go to the list, which is nil at file scope. It reports whether all were locals.
func (p *parser) declarators(s *specifiers, statements *list) (onlyLocals bool) {
	if p.accept(token.Semicolon) {
		if !s.tagged || s.Inline || s.NoReturn {
			p.declaresNothing(s)
		}
		return false
	}
	onlyLocals = true
	for first := true; first || p.accept(token.Comma); first = false {
		d := p.declarator(s, named)
		if first && d.Prototype != nil && p.token.Kind == token.LBrace {
			p.functionDefinition(&d, statements != nil)
			return false
		}
		p.declaratorSuffix(&d)
		symbol := p.declaration(s, &d, statements)
		onlyLocals = onlyLocals && symbol.Kind == ast.Local
		s.bounds = nil
	}
	p.semicolon("the declaration")
	return onlyLocals
}

func (p *parser) declaresNothing(s *specifiers) {
	if !s.base.IsInvalid() {
		p.report.Pedanticf(s.pos, "missing-declarations", "this declaration declares nothing")
	}
}

// declaration declares d and parses any initializer.
func (p *parser) declaration(s *specifiers, d *check.Declarator, statements *list) *ast.Symbol {
	evaluate := func(e *ast.Expr) {
		if e != nil && statements != nil {
			statements.add(p.check.Statement(ast.Eval, d.Pos, e))
		}
	}
	evaluate(d.Bounds)
	initialized := p.accept(token.Assign)
	var value *ast.Expr // that the type is inferred from
	if s.inferred && initialized {
		value, d.Type = p.check.Decayed(p.assignment())
		d.Type = d.Type.Qualified(s.qualifiers)
	}
	symbol := p.check.Declare(d, initialized)
	evaluate(p.check.Allocation(symbol))
	if initialized {
		in := p.check.BeginInitializer(symbol, d.Pos)
		if value != nil {
			in.Value(value)
		} else {
			p.initializer(&in)
		}
		if e := in.End(); e.Op == ast.Init {
			evaluate(e)
		}
	}
	return symbol
}

func (p *parser) functionDefinition(d *check.Declarator, nested bool) {
	if nested {
		p.unbalanced(d.Pos, "GNU extensions (nested functions) are not part of MiniC; is a '}' missing above?")
	}
	var body list
	if bounds := p.check.BeginFunction(d); bounds != nil {
		body.add(p.check.Statement(ast.Eval, d.Pos, bounds))
	}
	end := p.block(&body)
	p.check.EndFunction(body.first, end)
}
