// Package parse recognises MiniC's grammar by recursive descent. Preprocessed tokens go in; each
// construct is handed to the checker as soon as it is complete, and a checked ast.Unit comes out.
//
// A syntax error abandons the statement or declaration around it, which is then skipped.
package parse

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/check"
	"example.com/minic/frontend/internal/cpp"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

type parser struct {
	input  *cpp.Preprocessor
	table  *token.Table
	report *source.Reporter
	check  *check.Checker

	token    token.Token
	previous token.Token
	ahead    token.Token // the one after token, if peeked
	peeked   bool

	progress
	operators     int // in the current outermost expression
	errorsAtStart int // of the current statement or declaration
	lastDeclared  token.Name
	abandoning    bool

	// Stacks that nested constructs share, so that each needs no slice of its own.
	derivations []derivation
	params      []check.Declarator
	args        []*ast.Expr
	text        []byte
}

// progress is how deep the parser is in the text.
type progress struct {
	nesting int
	braces  int
}

// Unit parses and checks a translation unit. Errors go to report, and make the result useless.
// HeaderOf, which may be nil, names the header that declares a library name.
func Unit(input *cpp.Preprocessor, table *token.Table, report *source.Reporter, headerOf func(string) string) *ast.Unit {
	p := &parser{input: input, table: table, report: report, check: check.New(table, report, headerOf, input.MacroNames())}
	p.advance()
	for p.token.Kind != token.EOF {
		p.externalDeclaration()
	}
	return p.check.Finish()
}

func (p *parser) fetch() token.Token {
	t := p.input.Next()
	if t.Kind == token.Ident {
		t.Kind = t.Name().Keyword()
	}
	return t
}

// advance returns the current token and moves on.
func (p *parser) advance() token.Token {
	p.previous = p.token
	if p.peeked {
		p.token, p.peeked = p.ahead, false
	} else {
		p.token = p.fetch()
	}
	return p.previous
}

// peek returns the token after the current one.
func (p *parser) peek() token.Token {
	if !p.peeked {
		p.ahead, p.peeked = p.fetch(), true
	}
	return p.ahead
}

func (p *parser) accept(kind token.Kind) bool {
	if p.token.Kind != kind {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(kind token.Kind) token.Token {
	if p.token.Kind != kind {
		p.missing(kind)
	}
	return p.advance()
}

// enter and leave bracket every construct that can hold another like it, and so bound recursion.
func (p *parser) enter() {
	p.nesting++
	p.report.Limit(p.token.Pos, p.nesting, source.MaxNesting, "levels of nesting")
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) openBrace() token.Pos {
	p.enter()
	pos := p.expect(token.LBrace).Pos
	p.braces++
	return pos
}

// closeBrace takes the brace that matches the one at open.
func (p *parser) closeBrace(open token.Pos) token.Pos {
	if p.token.Kind == token.EOF {
		p.unclosed(open)
	}
	pos := p.expect(token.RBrace).Pos
	p.braces--
	p.leave()
	return pos
}
