package parse

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
)

// list is a list of statements that grows at its end.
type list struct {
	first, last *ast.Stmt
	value       *ast.Stmt // the latest item of the block other than a lone semicolon, if that is an expression
}

func (l *list) add(s *ast.Stmt) {
	switch {
	case s == nil:
		return
	case l.first == nil:
		l.first = s
	default:
		l.last.Next = s
	}
	l.last = s
}

// block adds what stands in braces to l, in the current scope, and returns the closing brace's position.
func (p *parser) block(l *list) token.Pos {
	open := p.head
	p.openBrace()
	for p.token.Kind != token.RBrace && p.token.Kind != token.EOF {
		p.blockItem(l)
	}
	return p.closeBrace(open)
}

func (p *parser) blockItem(l *list) {
	at := p.checkpoint()
	defer p.resume(&at)
	p.operators = 0
	if p.token.Kind != token.Semicolon {
		l.value = nil
	}
	p.extension()
	s := specifiers{pos: p.token.Pos}
	p.attributes(&s.attributes)
	switch {
	case p.startsDeclaration():
		s = p.specifiersAfter(s)
		p.declarators(&s, l)
	case !p.staticAssert():
		p.statement(l)
	}
}

// statementExpression parses GNU C's ({ ... }), whose value is that of its last statement.
func (p *parser) statementExpression() *ast.Expr {
	pos, outer, operators, head := p.token.Pos, p.check.Save(), p.operators, p.head
	if !p.check.BeginBlock(pos) {
		p.abandon()
	}
	p.advance()
	var body list
	p.head = pos
	p.check.CloseScope(p.block(&body))
	p.check.Restore(outer)
	p.expect(token.RParen)
	p.operators, p.head = p.operators+operators, head

	var value *ast.Expr
	if body.value != nil {
		value, body.value.X = body.value.X, p.check.Nothing(pos)
	}
	return p.check.Block(pos, body.first, value)
}

func (p *parser) startsDeclaration() bool {
	return p.startsType(p.token) && !p.startsLabel() || p.startsUnknownType() && !p.startsAssembly()
}

func (p *parser) startsLabel() bool {
	kind := p.token.Kind
	return kind == token.Case || kind == token.Default || kind == token.Ident && p.peek().Kind == token.Colon
}

// body parses the statement that another controls, which is a scope even without braces.
func (p *parser) body() *ast.Stmt {
	p.enter()
	p.errorsAtStart, p.operators = p.report.Errors, 0
	var l list
	p.check.OpenScope()
	p.statement(&l)
	p.check.CloseScope(p.previous.Pos)
	p.leave()
	return l.first
}

func (p *parser) statement(l *list) {
	if p.labels(l) {
		return
	}
	p.skipAttributes() // such as fallthrough
	if p.startsAssembly() {
		l.add(p.check.Assembly(p.skipAssembly()))
		return
	}
	switch t := p.token; t.Kind {
	case token.LBrace, token.If, token.While, token.Do, token.For, token.Switch:
		outer := p.check.Save()
		p.check.OpenScope()
		p.compound(l)
		p.check.CloseScope(p.previous.Pos)
		p.check.Restore(outer)
		l.value = nil
	case token.Break, token.Continue:
		l.add(p.check.Jump(p.advance()))
		p.semicolon("'" + t.Kind.String() + "'")
	case token.Goto:
		p.advance()
		if p.accept(token.Star) {
			p.report.Extension(t.Pos, "computed gotos")
			l.add(p.check.GotoAddress(t.Pos, p.expression()))
		} else {
			l.add(p.check.Goto(p.expect(token.Ident)))
		}
		p.semicolon("'goto'")
	case token.Return:
		var value *ast.Expr
		p.advance()
		if p.token.Kind != token.Semicolon {
			value = p.expression()
		}
		l.add(p.check.Return(t.Pos, value))
		p.semicolon("'return'")
	case token.Semicolon:
		p.advance()
	case token.Else:
		p.complain(p.advance().Pos, "'else' has no 'if' to go with")
		p.body()
	default:
		l.value = p.check.Statement(ast.Eval, t.Pos, p.check.Discarded(p.expression()))
		l.add(l.value)
		p.semicolon("the expression")
	}
}

// labels parses the labels before a statement. It reports true if a declaration or the end of the block follows instead.
func (p *parser) labels(l *list) bool {
	if !p.startsLabel() {
		return false
	}
	for p.startsLabel() {
		switch t := p.advance(); t.Kind {
		case token.Ident:
			l.add(p.check.Label(t))
		case token.Default:
			l.add(p.check.Case(t, nil, nil, l.last))
		default:
			first, last := p.constantRange("case ranges")
			l.add(p.check.Case(t, first, last, l.last))
		}
		p.expect(token.Colon)
		p.skipAttributes()
	}
	if p.token.Kind == token.RBrace || p.startsType(p.token) && p.token.Kind != token.Refused {
		p.report.Extension(p.previous.Pos, "a label before a declaration or '}'; add ';' after the ':'")
		return true
	}
	return false
}

// compound parses a statement that is a scope.
func (p *parser) compound(l *list) {
	if p.token.Kind == token.LBrace {
		p.block(l)
		return
	}
	p.head = p.token.Pos
	switch t := p.advance(); t.Kind {
	case token.If:
		p.ifChain(l, t.Pos)
	case token.While:
		s := p.check.Statement(ast.For, t.Pos, p.check.Condition(p.parenthesized()))
		p.loopBody(s)
		l.add(s)
	case token.Do:
		s, outside := p.check.Statement(ast.Do, t.Pos, nil), p.check.Save()
		p.loopBody(s)
		p.check.Restore(outside) // a break in the condition is not this loop's
		p.expect(token.While)
		s.X = p.check.Condition(p.parenthesized())
		p.semicolon("'do ... while'")
		l.add(s)
	case token.For:
		p.forLoop(l, t.Pos)
	case token.Switch:
		s := p.check.BeginSwitch(t.Pos, p.parenthesized())
		s.Body = p.body()
		p.check.EndSwitch(s)
		l.add(s)
	}
}

func (p *parser) parenthesized() *ast.Expr {
	p.expect(token.LParen)
	e := p.expression()
	p.expect(token.RParen)
	return e
}

// ifChain parses an if and every "else if" after it in a loop, so that a chain is not nesting.
func (p *parser) ifChain(l *list, pos token.Pos) {
	s := p.check.Statement(ast.If, pos, nil)
	l.add(s)
	for {
		s.X = p.check.Condition(p.parenthesized())
		s.Body = p.body()
		if !p.accept(token.Else) {
			return
		}
		p.head = p.previous.Pos
		if p.token.Kind != token.If {
			s.Else = p.body()
			return
		}
		s.Else = p.check.Statement(ast.If, p.advance().Pos, nil)
		s = s.Else
	}
}

func (p *parser) loopBody(loop *ast.Stmt) {
	p.check.BeginLoop(loop)
	loop.Body = p.body()
}

func (p *parser) forLoop(l *list, pos token.Pos) {
	p.expect(token.LParen)
	p.extension()
	if p.startsDeclaration() {
		if s := p.specifiers(); !p.declarators(&s, l) {
			p.report.Errorf(s.pos, "the head of a 'for' can declare only local variables")
		}
	} else if first := p.optional(p.check.Discarded, token.Semicolon); first != nil {
		l.add(p.check.Statement(ast.Eval, pos, first))
	}
	s := p.check.Statement(ast.For, pos, nil)
	s.X = p.optional(p.check.Condition, token.Semicolon)
	s.Step = p.optional(p.check.Discarded, token.RParen)
	p.loopBody(s)
	l.add(s)
}

// optional parses and checks an expression, if there is one, and the token that ends it.
func (p *parser) optional(check func(*ast.Expr) *ast.Expr, end token.Kind) (e *ast.Expr) {
	if p.token.Kind != end {
		e = check(p.expression())
	}
	p.expect(end)
	return e
}
