package cpp

import (
	"strings"

	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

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
	if m.builtin != nil {
		kind, text := m.builtin(p, name.Pos)
		p.unread = token.Token{Kind: kind, Flags: name.Flags, Pos: name.Pos, Text: p.table.AddLiteral(text)}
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
	for _, arg := range args {
		p.release(arg.written)
		if arg.expanded != nil {
			p.release(arg.expanded)
		}
	}
	if len(tokens) == 0 { // whatever comes next inherits the space before the name
		p.release(tokens)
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
	tokens := p.buffer()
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
			args, tokens = append(args, argument{written: tokens}), p.buffer()
		} else {
			tokens = append(tokens, t)
		}
	}
	p.release(tokens)

	given, wanted := len(args), len(m.params)
	switch {
	case given == wanted || wanted == 0 && given == 1 && len(args[0].written) == 0:
	case m.variadic && given == wanted-1:
		p.report.RefuseGNU(name.Pos, "macro calls with no argument for '...'")
		args = append(args, argument{written: p.buffer()})
	default:
		p.report.Errorf(name.Pos, "wrong number of arguments for macro '%s': expected %d, have %d", p.table.Spelling(name), wanted, given)
		p.report.Notef(m.pos, "the macro is defined here")
		p.report.Stop() // whatever it expanded to would bring further errors
	}
	return args
}

// substitute returns the body of m with the arguments in place and # and ## carried out.
func (p *Preprocessor) substitute(m *macro, use token.Pos, args []argument) []token.Token {
	out := p.buffer()
	p.spend(use, 1)
	if len(m.Body) == 0 {
		return out
	}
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
			out = append(out, p.rescan(t, `"`+p.spell(args[t.Text].written, escape)+`"`))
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
		tokens := p.buffer()
		for t := p.Next(); t.Kind != token.EOF; t = p.Next() {
			tokens = append(tokens, t)
		}
		arg.expanded = tokens
		p.expansions = p.expansions[:len(p.expansions)-1]
		p.depth--
	}
	return arg.expanded
}

// escape prepares a token's spelling to stand inside a string literal.
func escape(kind token.Kind, text string) string {
	if kind != token.StringLiteral && kind != token.CharLiteral {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}

// rescan returns the one token that text, made by # or ##, must spell. It takes the place of t.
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
