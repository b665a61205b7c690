package parse

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// operator takes an operator that makes the tree deeper with no nesting in the text.
func (p *parser) operator() token.Token {
	p.operators++
	p.report.Limit(p.token.Pos, p.operators, source.MaxOperators, "operators in one expression")
	return p.advance()
}

func (p *parser) expression() *ast.Expr {
	x := p.assignment()
	for p.token.Kind == token.Comma {
		x = p.check.Comma(p.operator().Pos, x, p.assignment())
	}
	return x
}

func (p *parser) assignment() *ast.Expr {
	p.enter()
	x := p.conditional()
	if p.token.Kind.IsAssignment() {
		x = p.check.Assign(p.advance(), x, p.assignment())
	}
	p.leave()
	return x
}

func (p *parser) conditional() *ast.Expr {
	test := p.binary(1)
	if p.token.Kind != token.Question {
		return test
	}
	p.enter()
	pos := p.advance().Pos
	if p.token.Kind == token.Colon {
		p.refuseGNU("'?:' with no middle operand")
	}
	x := p.expression()
	p.expect(token.Colon)
	x = p.check.Choice(pos, test, x, p.conditional())
	p.leave()
	return x
}

// binary parses operators that bind at least as tightly as precedence, by precedence climbing.
func (p *parser) binary(precedence int) *ast.Expr {
	x := p.unary()
	for p.token.Kind.Precedence() >= precedence {
		operator := p.operator()
		x = p.check.Binary(operator, x, p.binary(operator.Kind.Precedence()+1))
	}
	return x
}

// unary parses a unary expression or a cast.
func (p *parser) unary() *ast.Expr {
	switch p.token.Kind {
	case token.Plus, token.Minus, token.Tilde, token.Not, token.Star, token.Amp, token.Inc, token.Dec:
		return p.check.Unary(p.advance(), p.operand())
	case token.Sizeof, token.Alignof:
		return p.measure()
	case token.AndAnd:
		if p.peek().Kind == token.Ident {
			p.refuseGNU("addresses of labels")
		}
	case token.LParen:
		if p.startsType(p.peek()) {
			pos := p.token.Pos
			t := p.parenthesizedType()
			if p.token.Kind == token.LBrace {
				return p.compoundLiteral(t, pos)
			}
			return p.check.Cast(pos, t, p.operand())
		}
	}
	return p.postfix(p.primary())
}

// operand parses what a prefix operator or cast applies to.
func (p *parser) operand() *ast.Expr {
	p.enter()
	x := p.unary()
	p.leave()
	return x
}

func (p *parser) parenthesizedType() *types.Type {
	p.advance()
	t := p.typeName()
	p.expect(token.RParen)
	return t
}

// compoundLiteral parses the braces of a compound literal and any postfix operators after them.
func (p *parser) compoundLiteral(t *types.Type, pos token.Pos) *ast.Expr {
	operators := p.operators
	in := p.check.BeginLiteral(t, pos)
	p.initializer(&in)
	p.operators += operators
	return p.postfix(in.End())
}

// measure parses sizeof or _Alignof.
func (p *parser) measure() *ast.Expr {
	operator, outer := p.advance(), p.check.Save()
	p.check.BeginUnevaluated()
	var t *types.Type
	switch pos := p.token.Pos; {
	case p.token.Kind == token.LParen && p.startsType(p.peek()):
		if t = p.parenthesizedType(); p.token.Kind == token.LBrace {
			t = p.compoundLiteral(t, pos).Type
		}
	case operator.Kind == token.Alignof:
		p.refuseGNU("_Alignof of an expression")
	default:
		t = p.operand().Type
	}
	p.check.Restore(outer)
	return p.check.Measure(operator, t)
}

func (p *parser) postfix(x *ast.Expr) *ast.Expr {
	for {
		switch p.token.Kind {
		case token.LBracket:
			x = p.check.Index(p.operator().Pos, x, p.expression())
			p.expect(token.RBracket)
		case token.LParen:
			args, closing := p.arguments()
			x = p.check.Call(x, args, closing)
		case token.Dot, token.Arrow:
			x = p.check.Member(x, p.operator(), p.expect(token.Ident))
		case token.Inc, token.Dec:
			x = p.check.Increment(p.operator(), x, ast.PostUpdate)
		default:
			return x
		}
	}
}

// arguments parses a list in parentheses.
func (p *parser) arguments() (args []*ast.Expr, closing token.Pos) {
	p.operator()
	for more := p.token.Kind != token.RParen; more; more = p.accept(token.Comma) {
		args = append(args, p.assignment())
	}
	return args, p.expect(token.RParen).Pos
}

func (p *parser) primary() *ast.Expr {
	switch t := p.token; t.Kind {
	case token.Ident:
		if e := p.check.Identifier(p.advance()); e != nil {
			return e
		}
		return p.undeclared(t)
	case token.Number:
		return p.check.Number(p.advance())
	case token.CharLiteral:
		return p.check.Character(p.advance())
	case token.StringLiteral:
		return p.check.String(t.Pos, p.stringLiteral())
	case token.FuncName:
		return p.check.FunctionName(p.advance().Pos)
	case token.LParen:
		if p.peek().Kind == token.LBrace {
			p.refuseGNU("statement expressions")
		}
		return p.parenthesized()
	case token.VaArg:
		return p.vaArg()
	}
	p.expected("an expression")
	return nil
}

// undeclared deals with a name, already taken, that is not in scope: a built-in function or a mistake.
func (p *parser) undeclared(name token.Token) *ast.Expr {
	called := p.token.Kind == token.LParen
	if op, function := p.check.Builtin(p.table.Spelling(name)); function != nil && called {
		args, closing := p.arguments()
		return p.check.CallBuiltin(op, function, name.Pos, args, closing)
	}
	if p.token.Kind == token.Invalid { // the name may be only the start of a word
		p.expected("an operator")
	}
	return p.check.Undeclared(name, called)
}

// stringLiteral joins adjacent string literals.
func (p *parser) stringLiteral() string {
	var text []byte
	for p.token.Kind == token.StringLiteral {
		t := p.advance()
		var err error
		if text, err = scan.AppendUnquoted(text, p.table.Spelling(t)); err != nil {
			p.report.Errorf(t.Pos, "%v", err)
		}
		p.report.Limit(t.Pos, len(text), source.MaxDataBytes, "bytes in one string")
	}
	return string(text)
}

func (p *parser) vaArg() *ast.Expr {
	pos := p.advance().Pos
	p.expect(token.LParen)
	list := p.assignment()
	p.expect(token.Comma)
	t := p.typeName()
	p.expect(token.RParen)
	return p.check.VaArg(pos, list, t)
}
