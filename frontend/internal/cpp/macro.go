package cpp

// Macros: a definition is read once into a body in which parameters are marked by number, and each
// use copies that body with the arguments in place.

import (
	"slices"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

// usualTokens is room enough for most bodies and arguments.
const usualTokens = 8

type macro struct {
	source.Macro
	pos          token.Pos
	params       []token.Name
	functionLike bool
	variadic     bool // the last parameter is __VA_ARGS__
	disabled     bool
	locate       func(diag.Location) string // for __FILE__ and __LINE__, their text at a place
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

func (p *Preprocessor) macroName() token.Token {
	t := p.scanner.Next()
	if t.Kind != token.Ident || p.table.Spelling(t) == "defined" {
		p.report.Fatalf(t.Pos, "expected the name of a macro")
	}
	return t
}

func (p *Preprocessor) define() {
	name := p.macroName()
	m := &macro{Macro: source.Macro{Name: p.table.Spelling(name)}, pos: name.Pos}
	t := p.scanner.Next()
	if t.Kind == token.LParen && t.Flags&token.Spaced == 0 {
		m.functionLike = true
		p.readParams(m)
		t = p.scanner.Next()
	}
	p.readBody(m, t)
	if old := p.macro(name.Name()); old != nil && !p.sameDefinition(old, m) {
		p.report.Errorf(name.Pos, "macro '%s' is redefined differently", m.Name)
		p.report.Notef(old.pos, "previous definition is here")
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
	body := make([]token.Token, 0, usualTokens)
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
			p.report.Stop() // every use would bring further errors
		}
		body = append(body, t)
	}
	if n := len(body); n > 0 && (body[0].Kind == token.HashHash || body[n-1].Kind == token.HashHash) {
		p.report.Fatalf(m.pos, "'##' cannot stand at either end of a macro's body")
	}
	m.Body = slices.Clone(body)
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
	return a.locate == nil && a.functionLike == b.functionLike && slices.Equal(a.params, b.params) &&
		slices.EqualFunc(a.Body, b.Body, func(x, y token.Token) bool {
			if x.Kind == token.Param || x.Kind == token.Stringize {
				return x.Kind == y.Kind && x.Flags == y.Flags && x.Text == y.Text
			}
			return x.Flags == y.Flags && p.table.Spelling(x) == p.table.Spelling(y)
		})
}

// argument is one argument of a macro call.
type argument struct {
	written  []token.Token
	expanded []token.Token // nil until the body needs it
}

// spend counts the work of expansion, which a few lines can make exponential.
func (p *Preprocessor) spend(pos token.Pos, tokens int) {
	p.produced += tokens
	p.report.Limit(pos, p.produced, source.MaxMacroTokens+source.MacroTokensPerByte*p.report.Map.Size(), "tokens from macro expansion")
}

// expand pushes the expansion of m, whose name has just been read.
// It returns false if m takes arguments and none follow.
func (p *Preprocessor) expand(m *macro, name token.Token) bool {
	if m.locate != nil {
		p.unread = p.rescan(name, m.locate(p.report.Map.Location(name.Pos)))
		return true
	}
	var few [4]argument
	args := few[:0]
	if m.functionLike {
		if next := p.nextUnexpanded(); next.Kind != token.LParen {
			p.unread = next
			return false
		}
		args = p.readArguments(m, name, args)
	}
	tokens := p.substitute(m, name.Pos, args)
	if len(tokens) == 0 { // whatever comes next inherits the space before the name
		p.unread = p.nextUnexpanded()
		p.unread.Flags |= name.Flags
		return true
	}
	tokens[0].Flags = tokens[0].Flags&token.NoExpand | name.Flags
	m.disabled = true
	p.expansions = append(p.expansions, expansion{tokens: tokens, macro: m})
	return true
}

// readArguments reads up to the closing parenthesis, and returns at least one argument for each parameter.
func (p *Preprocessor) readArguments(m *macro, name token.Token, args []argument) []argument {
	tokens := make([]token.Token, 0, usualTokens)
	for depth := 0; depth >= 0; {
		t := p.nextUnexpanded()
		switch t.Kind {
		case token.EOF, token.EndOfLine:
			p.report.Fatalf(name.Pos, "the arguments of macro '%s' have no closing ')'", p.table.Spelling(name))
		case token.LParen:
			depth++
		case token.RParen:
			depth--
		}
		if depth < 0 || depth == 0 && t.Kind == token.Comma && !(m.variadic && len(args) == len(m.params)-1) {
			p.spend(name.Pos, len(tokens)+1)
			args, tokens = append(args, argument{written: tokens}), tokens[len(tokens):]
		} else {
			tokens = append(tokens, t)
		}
	}

	given, wanted := len(args), len(m.params)
	switch {
	case given == wanted || wanted == 0 && given == 1 && len(args[0].written) == 0:
	case m.variadic && given == wanted-1:
		p.report.RefuseGNU(name.Pos, "macro calls with no argument for '...'")
		args = append(args, argument{})
	default:
		p.report.Errorf(name.Pos, "wrong number of arguments for macro '%s': expected %d, have %d", p.table.Spelling(name), wanted, given)
		p.report.Notef(m.pos, "the macro is defined here")
		p.report.Stop() // whatever it expanded to would bring further errors
	}
	return args
}

// substitute returns the body of m with the arguments in place and # and ## carried out.
func (p *Preprocessor) substitute(m *macro, use token.Pos, args []argument) []token.Token {
	p.spend(use, 1)
	out := make([]token.Token, 0, len(m.Body)+usualTokens*len(args))
	base := p.report.Map.AddExpansion(&m.Macro, use)
	operand := 0          // where in out the left operand of a ## would begin
	var space token.Flags // owed to the next token, past any empty arguments
	for i, t := range m.Body {
		if t.Kind == token.HashHash {
			continue
		}
		t.Pos = base + token.Pos(i)
		start := len(out)
		pasted := i > 0 && m.Body[i-1].Kind == token.HashHash
		switch {
		case t.Kind == token.Stringize:
			out = append(out, p.rescan(t, `"`+p.spell(args[t.Text].written)+`"`))
		case t.Kind != token.Param:
			out = append(out, t)
		case pasted || i+1 < len(m.Body) && m.Body[i+1].Kind == token.HashHash:
			out = append(out, args[t.Text].written...)
		default:
			out = append(out, p.expandArgument(&args[t.Text], use)...)
		}
		p.spend(use, max(len(out)-start, 1))
		if !pasted {
			space |= t.Flags
		}
		if start < len(out) {
			out[start].Flags, space = out[start].Flags&token.NoExpand|space, 0
		}
		if !pasted {
			operand = start
		} else if operand < start && start < len(out) { // an empty operand leaves the other as it is
			t.Flags = out[start-1].Flags &^ token.NoExpand
			out[start-1] = p.rescan(t, p.table.Spelling(out[start-1])+p.table.Spelling(out[start]))
			out = append(out[:start], out[start+1:]...)
		}
	}
	return out
}

// expandArgument expands the macros in an argument as if it were all that is left of the file.
func (p *Preprocessor) expandArgument(arg *argument, use token.Pos) []token.Token {
	if arg.expanded == nil {
		p.depth++
		p.report.Limit(use, p.depth, source.MaxNesting, "nested macro calls")
		p.expansions = append(p.expansions, expansion{tokens: arg.written})
		arg.expanded = make([]token.Token, 0, len(arg.written))
		for t := p.Next(); t.Kind != token.EOF; t = p.Next() {
			arg.expanded = append(arg.expanded, t)
		}
		p.expansions = p.expansions[:len(p.expansions)-1]
		p.depth--
	}
	return arg.expanded
}

// rescan returns the one token that text, made by #, ## or a built-in macro, must spell. It takes the place of t.
func (p *Preprocessor) rescan(t token.Token, text string) token.Token {
	p.spend(t.Pos, len(text)/4)
	if !strings.HasPrefix(text, "/*") {
		scanner := scan.New(text+"\n", 0, p.table, p.report)
		if made := scanner.Next(); made.Kind != token.EOF && made.Kind != token.Invalid {
			if rest, _ := scanner.Until('\n'); rest == "" {
				t.Kind, t.Text = made.Kind, made.Text
				return t
			}
		}
	}
	p.report.Fatalf(t.Pos, "'#' or '##' makes '%s', which is not one token", text)
	return t
}
