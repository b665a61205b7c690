package parse

import (
	"cmp"
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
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
	if !p.staticAssert() && !p.extraSemicolon() {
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
	p.check.StaticAssert(condition, p.stringLiteral())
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
		d := p.declarator(s, named)
		if first && d.Params != nil && p.token.Kind == token.LBrace {
			p.functionDefinition(&d, statements != nil)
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

func (p *parser) functionDefinition(d *check.Declarator, nested bool) {
	if nested {
		p.unbalanced(d.Pos, "GNU extensions (nested functions) are not part of MiniC; is a '}' missing above?")
	}
	p.check.BeginFunction(d)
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

// naming says whether a declarator has a name.
type naming uint8

const (
	named     naming = iota
	abstract         // in a type name
	parameter        // either
)

// derivation is one "pointer to", "array of" or "function returning" in a declarator.
type derivation struct {
	kind       token.Kind // Star, LBracket or LParen
	pos        token.Pos
	qualifiers types.Qualifiers
	static     bool // as in a[static 3]
	variadic   bool
	length     int64
	params     []check.Declarator
}

// declarator parses a declarator and applies it to the specifiers.
func (p *parser) declarator(s *specifiers, mode naming) check.Declarator {
	d := check.Declarator{Specifiers: s.Specifiers, Pos: s.pos, Type: s.base}
	for i, step := range slices.Backward(p.derive(&d, mode)) {
		switch d.Params = step.params; step.kind {
		case token.Star:
			d.Type = p.check.Qualify(types.PointerTo(d.Type), step.qualifiers, step.pos)
		case token.LParen:
			d.Type = p.check.FunctionOf(d.Type, step.params, step.variadic, step.pos)
		default:
			d.Type = p.check.ArrayOf(d.Type, step.length, step.pos)
			if i == 0 && mode == parameter {
				d.Type = d.Type.Decayed().Qualified(step.qualifiers)
			} else if step.static || step.qualifiers != 0 {
				p.report.Errorf(step.pos, "only the first brackets of a parameter can hold 'static' or qualifiers")
			}
		}
		p.report.Limit(d.Pos, int(d.Type.Parts), source.MaxTypeParts, "parts in one type")
	}
	return d
}

// derive finds the name for d, and returns the derivations as one reads them aloud, from the name outward.
func (p *parser) derive(d *check.Declarator, mode naming) (steps []derivation) {
	p.enter()
	switch {
	case p.token.Kind == token.Star:
		pointer := derivation{kind: token.Star, pos: p.advance().Pos, qualifiers: p.qualifiers()}
		steps = append(p.derive(d, mode), pointer)
	case p.token.Kind == token.LParen && (mode == named || !p.startsParameters(p.peek())):
		p.advance()
		steps = p.derive(d, mode)
		p.expect(token.RParen)
	case mode == named || mode == parameter && p.token.Kind == token.Ident:
		name := p.expect(token.Ident)
		if d.Name, d.Pos = name.Name(), name.Pos; mode == named {
			p.lastDeclared = d.Name
		}
	}
	for p.token.Kind == token.LBracket || p.token.Kind == token.LParen {
		p.report.Limit(p.token.Pos, len(steps)+1, source.MaxTypeParts, "parts in one type")
		if p.token.Kind == token.LBracket {
			steps = append(steps, p.brackets())
		} else {
			steps = append(steps, p.parameters())
		}
	}
	p.leave()
	return steps
}

// startsParameters tells, from the token after a parenthesis, int (int) from int (*).
func (p *parser) startsParameters(t token.Token) bool {
	return t.Kind == token.RParen || t.Kind == token.Ellipsis || p.startsType(t)
}

func (p *parser) qualifiers() types.Qualifiers {
	var q types.Qualifiers
	for qualifier(p.token.Kind) != 0 {
		q |= qualifier(p.advance().Kind)
	}
	return q
}

func (p *parser) brackets() derivation {
	array := derivation{kind: token.LBracket, pos: p.advance().Pos, length: types.Unknown}
	array.qualifiers = p.qualifiers()
	array.static = p.accept(token.Static)
	array.qualifiers |= p.qualifiers()
	switch {
	case p.token.Kind == token.Star && p.peek().Kind == token.RBracket:
		p.report.Refuse(p.advance().Pos, "variable-length arrays are")
		array.length = 0
	case p.token.Kind != token.RBracket || array.static:
		array.length = p.check.ArrayLength(p.assignment())
	}
	p.expect(token.RBracket)
	return array
}

func (p *parser) parameters() derivation {
	function := derivation{kind: token.LParen, pos: p.advance().Pos, params: make([]check.Declarator, 0, 2)}
	if p.token.Kind == token.Ident && !p.startsType(p.token) && (p.peek().Kind == token.Comma || p.peek().Kind == token.RParen) &&
		!p.startsKnownElsewhere() {
		p.refuseOldStyle()
	}
	p.check.OpenScope()
	for more := p.token.Kind != token.RParen; more; more = p.accept(token.Comma) {
		if len(function.params) > 0 && p.accept(token.Ellipsis) {
			function.variadic = true
			break
		}
		s := p.specifiers()
		d := p.declarator(&s, parameter)
		if len(function.params) == 0 && d.Type == types.Void && d.Name == 0 && d.IsEmpty() && p.token.Kind == token.RParen {
			break
		}
		p.check.Parameter(&d)
		function.params = append(function.params, d)
	}
	p.check.CloseScope(0)
	p.expect(token.RParen)
	return function
}

// refuseOldStyle abandons "f(a, b) int a, b; {...}" at its body, so that all of it is skipped.
func (p *parser) refuseOldStyle() {
	p.report.Refuse(p.token.Pos, "old-style definitions (parameters without types) are")
	for p.accept(token.Ident) || p.accept(token.Comma) {
	}
	if p.accept(token.RParen) && p.startsType(p.token) {
		for p.token.Kind != token.LBrace && p.token.Kind != token.EOF {
			p.advance()
		}
	}
	p.abandon()
}
