package cpp

import (
	"slices"
	"strconv"

	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

type macro struct {
	source.Macro
	pos          token.Pos
	params       []token.Name
	functionLike bool
	variadic     bool // the last parameter is __VA_ARGS__
	disabled     bool
	builtin      func(p *Preprocessor, use token.Pos) (token.Kind, string)
}

func (p *Preprocessor) fileMacro(use token.Pos) (token.Kind, string) {
	return token.StringLiteral, `"` + escape(token.StringLiteral, p.report.Map.Location(use).File) + `"`
}

func (p *Preprocessor) lineMacro(use token.Pos) (token.Kind, string) {
	return token.Number, strconv.Itoa(p.report.Map.Location(use).Line)
}

func (p *Preprocessor) macro(name token.Name) *macro {
	if int(name) < len(p.macros) {
		return p.macros[name]
	}
	return nil
}

func (p *Preprocessor) setMacro(name token.Name, m *macro) {
	if missing := int(name) + 1 - len(p.macros); missing > 0 {
		p.macros = append(p.macros, make([]*macro, missing)...)
	}
	p.macros[name] = m
}

func (p *Preprocessor) macroName() (token.Token, bool) {
	t := p.scanner.Next()
	ok := t.Kind == token.Ident && p.table.Spelling(t) != "defined"
	if !ok {
		p.report.Errorf(t.Pos, "expected the name of a macro")
	}
	return t, ok
}

func (p *Preprocessor) define() {
	name, ok := p.macroName()
	if !ok {
		return
	}
	m := &macro{pos: name.Pos}
	m.Name = p.table.Spelling(name)
	t := p.scanner.Next()
	if t.Kind == token.LParen && t.Flags&token.Spaced == 0 {
		m.functionLike = true
		p.readParams(m)
		t = p.scanner.Next()
	}
	p.readBody(m, t)
	if old := p.macro(name.Name()); old != nil && !p.sameDefinition(old, m) {
		p.report.Errorf(name.Pos, "macro '%s' is redefined differently", m.Name)
		if old.pos != 0 {
			p.report.Notef(old.pos, "previous definition is here")
		}
	}
	p.setMacro(name.Name(), m)
}

// readParams reads up to the closing parenthesis. A mistake is fatal, as every use would repeat it.
func (p *Preprocessor) readParams(m *macro) {
	t := p.scanner.Next()
	if t.Kind == token.RParen {
		return
	}
	for ; ; t = p.scanner.Next() {
		switch {
		case t.Kind == token.Ellipsis:
			m.variadic, t.Text = true, uint32(p.table.Intern("__VA_ARGS__"))
		case t.Kind != token.Ident:
			p.report.Fatalf(t.Pos, "expected the name of a macro parameter")
		case slices.Contains(m.params, t.Name()):
			p.report.Fatalf(t.Pos, "duplicate macro parameter '%s'", p.table.Spelling(t))
		}
		m.params = append(m.params, t.Name())
		p.report.Limit(t.Pos, len(m.params), source.MaxNesting, "macro parameters")
		if t = p.scanner.Next(); t.Kind == token.Ellipsis {
			p.report.RefuseGNU(t.Pos, "named variadic macro parameters")
			m.variadic, t = true, p.scanner.Next()
		}
		if t.Kind == token.RParen {
			return
		}
		if t.Kind != token.Comma || m.variadic {
			p.report.Fatalf(t.Pos, "expected ')' after the macro's parameters")
		}
	}
}

// readBody reads a replacement list, starting with t, and marks the parameters in it.
func (p *Preprocessor) readBody(m *macro, t token.Token) {
	body := p.buffer()
	for t.Flags = 0; t.Kind != token.EndOfLine; t = p.scanner.Next() {
		if t.Kind == token.Hash && m.functionLike {
			operand := p.markParam(m, p.scanner.Next())
			if operand.Kind != token.Param {
				p.report.Fatalf(t.Pos, "'#' is not followed by a macro parameter")
			}
			t.Kind, t.Text = token.Stringize, operand.Text
		}
		t = p.markParam(m, t)
		if n := len(body); m.variadic && t.Kind == token.Param && int(t.Text) == len(m.params)-1 &&
			n >= 2 && body[n-1].Kind == token.HashHash && body[n-2].Kind == token.Comma {
			p.report.RefuseGNU(body[n-1].Pos, "', ## __VA_ARGS__'")
			body = body[:n-1]
		}
		body = append(body, t)
	}
	if n := len(body); n > 0 && (body[0].Kind == token.HashHash || body[n-1].Kind == token.HashHash) {
		p.report.Fatalf(m.pos, "'##' cannot stand at either end of a macro's body")
	}
	m.Body = slices.Clone(body)
	p.release(body)
}

func (p *Preprocessor) markParam(m *macro, t token.Token) token.Token {
	if t.Kind != token.Ident {
		return t
	}
	if index := slices.Index(m.params, t.Name()); index >= 0 {
		t.Kind, t.Text = token.Param, uint32(index)
		return t
	}
	switch p.table.Spelling(t) {
	case "__VA_ARGS__":
		p.report.Fatalf(t.Pos, "__VA_ARGS__ can only stand in a macro whose last parameter is '...'")
	case "__VA_OPT__":
		p.report.Fatalf(t.Pos, "GNU extensions (__VA_OPT__) are not part of MiniC")
	}
	return t
}

func (p *Preprocessor) sameDefinition(a, b *macro) bool {
	return a.builtin == nil && a.functionLike == b.functionLike && slices.Equal(a.params, b.params) &&
		slices.EqualFunc(a.Body, b.Body, func(x, y token.Token) bool {
			if x.Kind == token.Param || x.Kind == token.Stringize {
				return x.Kind == y.Kind && x.Flags == y.Flags && x.Text == y.Text
			}
			return x.Flags == y.Flags && p.table.Spelling(x) == p.table.Spelling(y)
		})
}
