package cpp

// Defining a macro: its body is read once, and the parameters in it are marked by number.

import (
	"slices"

	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

type macro struct {
	source.Macro
	pos          token.Pos
	params       []token.Name
	functionLike bool
	variadic     bool // the last parameter takes all further arguments
	disabled     bool
	computed     bool          // it has no body: see compute
	withoutRest  *source.Macro // if the body has __VA_OPT__, the one to use when the last argument is empty
}

// macro returns what name is defined as, or nil.
func (p *Preprocessor) macro(name token.Name) *macro {
	if int(name) >= len(p.macros) {
		p.predefineUpTo(name)
	}
	return p.macros[name]
}

func (p *Preprocessor) setMacro(name token.Name, m *macro) {
	p.predefineUpTo(name)
	p.macros[name] = m
}

func (p *Preprocessor) macroName() token.Token {
	t := p.scanner.Next()
	if t.Kind != token.Ident || p.table.Spelling(t) == "defined" {
		p.report.Fatalf(t.Pos, "expected the name of a macro")
	}
	return t
}

func (p *Preprocessor) define() {
	name := p.macroName()
	m := p.readDefinition(name, &p.scanner)
	if p.hidesAttributes(m) {
		p.report.Warnf(name.Pos, "attributes", "this definition of '%s' is ignored: attributes such as 'packed' change a program's meaning", m.Name)
		return
	}
	if old := p.macro(name.Name()); old != nil && !p.sameDefinition(old, m) && !p.isPlaceholder(old) {
		p.report.Pedanticf(name.Pos, "macro-redefined", "macro '%s' is redefined differently", m.Name)
		p.report.Notef(old.pos, "previous definition is here")
	}
	p.setMacro(name.Name(), m)
}

// hidesAttributes reports whether m is a header's attempt to make every attribute vanish.
func (p *Preprocessor) hidesAttributes(m *macro) bool {
	return len(m.Body) == 0 && (m.Name == "__attribute__" || m.Name == "__attribute") && p.file.IncludedAt != 0
}

// readDefinition reads what follows the name in a #define.
func (p *Preprocessor) readDefinition(name token.Token, line *scan.Scanner) *macro {
	m := &macro{Macro: source.Macro{Name: p.table.Spelling(name)}, pos: name.Pos}
	t := line.Next()
	if t.Kind == token.LParen && t.Flags&token.Spaced == 0 {
		m.functionLike = true
		p.readParams(m, line)
		t = line.Next()
	}
	m.Body = p.readBody(m, t, line)
	if m.variadic && slices.ContainsFunc(m.Body, p.isOptional) {
		m.withoutRest = &source.Macro{Name: m.Name, Body: p.resolveOptional(m, false)}
		m.Body = p.resolveOptional(m, true)
	}
	return m
}

// readParams reads up to the closing parenthesis. A mistake is fatal, as every use would repeat it.
func (p *Preprocessor) readParams(m *macro, line *scan.Scanner) {
	t := line.Next()
	if t.Kind == token.RParen {
		return
	}
	for ; ; t = line.Next() {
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
		t = line.Next()
		if t.Kind == token.Ellipsis && !m.variadic {
			p.report.Extension(t.Pos, "named variadic macro parameters")
			m.variadic, t = true, line.Next()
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
func (p *Preprocessor) readBody(m *macro, t token.Token, line *scan.Scanner) []token.Token {
	body := p.body[:0]
	for t.Flags = 0; t.Kind != token.EndOfLine; t = line.Next() {
		if t.Kind == token.Hash && m.functionLike {
			operand := p.markParam(m, line.Next())
			if operand.Kind != token.Param {
				p.report.Fatalf(t.Pos, "'#' is not followed by a macro parameter")
			}
			t.Kind, t.Text = token.Stringize, operand.Text
		}
		body = append(body, p.markParam(m, t))
	}
	if n := len(body); n > 0 && (body[0].Kind == token.HashHash || body[n-1].Kind == token.HashHash) {
		p.report.Fatalf(m.pos, "'##' cannot stand at either end of a macro's body")
	}
	p.body = body
	return slices.Clone(body)
}

func (p *Preprocessor) isOptional(t token.Token) bool {
	return t.Kind == token.Ident && p.table.String(t.Name()) == "__VA_OPT__"
}

// resolveOptional returns the body of m with what is inside each __VA_OPT__(...) kept or left out.
func (p *Preprocessor) resolveOptional(m *macro, keep bool) (body []token.Token) {
	for i := 0; i < len(m.Body); i++ {
		t := m.Body[i]
		if !p.isOptional(t) {
			body = append(body, t)
			continue
		}
		length := parenthesized(m.Body[i+1:])
		if length == 0 {
			p.report.Fatalf(t.Pos, "expected '(' and ')' after __VA_OPT__")
		}
		inside := m.Body[i+2 : i+length]
		i += length
		if !keep || len(inside) == 0 {
			t.Kind = token.Placemarker
			body = append(body, t)
			continue
		}
		body = append(body, inside...)
		added := body[len(body)-len(inside):]
		added[0].Flags = t.Flags
		markUnpasted(added)
	}
	return body
}

// markUnpasted marks the parameters inside a __VA_OPT__ that no ## in there applies to.
func markUnpasted(inside []token.Token) {
	for i, t := range inside {
		if t.Kind == token.Param && !isPasted(inside, i) {
			inside[i].Kind = token.Unpasted
		}
	}
}

// isPasted reports whether body[i] stands next to a ##.
func isPasted(body []token.Token, i int) bool {
	return i > 0 && body[i-1].Kind == token.HashHash || i+1 < len(body) && body[i+1].Kind == token.HashHash
}

// parenthesized returns how many tokens there are from an opening parenthesis, the first, to its partner, or 0.
func parenthesized(tokens []token.Token) int {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.Kind == token.LParen:
			depth++
		case depth == 0:
			return 0
		case t.Kind == token.RParen && depth == 1:
			return i + 1
		case t.Kind == token.RParen:
			depth--
		}
	}
	return 0
}

func (p *Preprocessor) markParam(m *macro, t token.Token) token.Token {
	if t.Kind != token.Ident {
		return t
	}
	if index := slices.Index(m.params, t.Name()); index >= 0 {
		t.Kind, t.Text = token.Param, uint32(index)
		return t
	}
	if p.table.String(t.Name()) == "__VA_ARGS__" {
		p.report.Pedanticf(t.Pos, "pedantic", "__VA_ARGS__ can only stand in a macro whose last parameter is '...'")
	}
	return t
}

func (p *Preprocessor) sameDefinition(a, b *macro) bool {
	return !a.computed && a.functionLike == b.functionLike && slices.Equal(a.params, b.params) &&
		slices.EqualFunc(a.Body, b.Body, func(x, y token.Token) bool {
			if x.Kind.IsParam() {
				return x.Kind == y.Kind && x.Flags == y.Flags && x.Text == y.Text
			}
			return x.Flags == y.Flags && p.table.Spelling(x) == p.table.Spelling(y)
		})
}

// isPlaceholder reports whether a system header has defined m as its own name, only so that #ifdef holds.
func (p *Preprocessor) isPlaceholder(m *macro) bool {
	return len(m.Body) == 1 && !m.functionLike && p.table.Spelling(m.Body[0]) == m.Name && p.report.Map.InSystemHeader(m.pos)
}
