package cpp

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

// value is a number in an #if line, where every integer has 64 bits.
type value struct {
	bits     int64
	unsigned bool
}

func truth(b bool) value { return value{bits: ast.Truth(b)} }

// evaluator computes the expression of an #if line as it parses it.
// A mistake is fatal, since it leaves open which text is the program.
type evaluator struct {
	*Preprocessor
	token   token.Token
	nesting int
}

func (p *Preprocessor) evaluate() bool {
	e := evaluator{Preprocessor: p, token: p.Next()}
	v := e.conditional(true)
	e.expect(token.EndOfLine, "an operator")
	return v.bits != 0
}

func (e *evaluator) advance() token.Token {
	t := e.token
	e.token = e.Next()
	return t
}

func (e *evaluator) expect(kind token.Kind, what string) {
	if e.token.Kind != kind {
		e.report.Fatalf(e.token.Pos, "expected %s in the condition of #if", what)
	}
	e.advance()
}

func (e *evaluator) nest(levels int) {
	e.nesting += levels
	e.report.Limit(e.token.Pos, e.nesting, source.MaxNesting, "levels of nesting")
}

// conditional parses a whole expression. Only a live one, which is not cut off by && || or ?:,
// can fail by dividing by zero.
func (e *evaluator) conditional(live bool) value {
	test := e.binary(1, live)
	if e.token.Kind != token.Question {
		return test
	}
	e.nest(1)
	defer e.nest(-1)
	e.advance()
	yes := e.conditional(live && test.bits != 0)
	e.expect(token.Colon, "':'")
	no := e.conditional(live && test.bits == 0)
	if test.bits != 0 {
		return value{yes.bits, yes.unsigned || no.unsigned}
	}
	return value{no.bits, yes.unsigned || no.unsigned}
}

func (e *evaluator) binary(precedence int, live bool) value {
	x := e.unary(live)
	for e.token.Kind.Precedence() >= precedence {
		t := e.advance()
		op := ast.BinaryOp(t.Kind)
		decided := op == ast.AndAlso && x.bits == 0 || op == ast.OrElse && x.bits != 0
		y := e.binary(t.Kind.Precedence()+1, live && !decided)
		unsigned := x.unsigned || y.unsigned && !op.IsShift()
		bits, ok := op.FoldInteger(x.bits, y.bits, unsigned)
		if !ok && live {
			e.report.Fatalf(t.Pos, "division by zero in the condition of #if")
		}
		x = value{bits, unsigned && !op.IsTest()}
	}
	return x
}

func (e *evaluator) unary(live bool) value {
	e.nest(1)
	defer e.nest(-1)
	switch kind := e.token.Kind; kind {
	case token.Plus, token.Minus, token.Tilde, token.Not:
		e.advance()
		v := e.unary(live)
		switch kind {
		case token.Minus:
			v.bits = -v.bits
		case token.Tilde:
			v.bits = ^v.bits
		case token.Not:
			v = truth(v.bits == 0)
		}
		return v
	case token.LParen:
		e.advance()
		v := e.conditional(live)
		e.expect(token.RParen, "')'")
		return v
	}
	v := e.operand()
	e.advance()
	return v
}

func (e *evaluator) operand() (v value) {
	var err error
	switch text := e.table.Spelling(e.token); {
	case e.token.Kind == token.Number:
		var n scan.Number
		if n, err = scan.ParseNumber(text); err == nil && n.Floating {
			e.report.Fatalf(e.token.Pos, "floating constant in the condition of #if")
		}
		v = value{int64(n.Integer), n.Unsigned || int64(n.Integer) < 0}
	case e.token.Kind == token.CharLiteral:
		var c int32
		c, err = scan.ParseChar(text)
		v.bits = int64(c)
	case e.token.Kind != token.Ident:
		e.report.Fatalf(e.token.Pos, "expected a value in the condition of #if")
	case text == "defined":
		v = e.defined()
	case text == "__has_include" || text == "__has_attribute" || text == "__has_builtin":
		e.report.Fatalf(e.token.Pos, "GNU extensions (%s) are not part of MiniC", text)
	}
	if err != nil {
		e.report.Fatalf(e.token.Pos, "%v", err)
	}
	return v
}

func (e *evaluator) defined() value {
	name := e.nextUnexpanded()
	parenthesized := name.Kind == token.LParen
	if parenthesized {
		name = e.nextUnexpanded()
	}
	if name.Kind != token.Ident || parenthesized && e.nextUnexpanded().Kind != token.RParen {
		e.report.Fatalf(name.Pos, "expected 'defined NAME' or 'defined(NAME)'")
	}
	return truth(e.macro(name.Name()) != nil)
}
