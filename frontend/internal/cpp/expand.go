package cpp

// Expanding a macro: each use copies its body with the arguments in place.

import (
	"strings"

	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

// pool keeps slices that are done with, for reuse: the system's headers expand thousands of macros.
type pool[T any] [][]T

// get returns an empty slice.
func (free *pool[T]) get() []T {
	const usual = 16
	last := len(*free) - 1
	if last < 0 {
		return make([]T, 0, usual)
	}
	s := (*free)[last]
	*free = (*free)[:last]
	return s[:0]
}

func (free *pool[T]) put(s []T) {
	if s != nil {
		*free = append(*free, s)
	}
}

// argument is one argument of a macro call.
type argument struct {
	written  []token.Token
	expanded []token.Token // nil until the body needs it
	omitted  bool          // the call has nothing for '...', not even a comma

	before, after token.Flags // the space that macros which came to nothing have left around expanded
}

// spend counts the work of expansion, which a few lines can make exponential.
func (p *Preprocessor) spend(pos token.Pos, tokens int) {
	p.produced += tokens
	p.report.Limit(pos, p.produced, source.MaxMacroTokens+source.MacroTokensPerByte*p.report.Map.Size(), "tokens from macro expansion")
}

// expand pushes the expansion of m, whose name has just been read.
// It returns false if m takes arguments and none follow.
func (p *Preprocessor) expand(m *macro, name token.Token) bool {
	if m.computed {
		p.unread = p.compute(name)
		return true
	}
	var args []argument
	if m.functionLike {
		if next := p.nextUnexpanded(); next.Kind != token.LParen {
			p.unread = next
			return false
		}
		args = p.readArguments(m, name)
	}
	tokens, space := p.substitute(m, name.Pos, args)
	for _, arg := range args {
		p.spareTokens.put(arg.written)
		p.spareTokens.put(arg.expanded)
	}
	p.spareArguments.put(args)
	if len(tokens) == 0 { // whatever comes next inherits the space before the name
		space |= name.Flags
	} else {
		tokens[0].Flags |= name.Flags
	}
	m.disabled = true
	p.expansions = append(p.expansions, expansion{tokens: tokens, macro: m, space: space})
	return true
}

// readArguments reads up to the closing parenthesis, and returns at least one argument for each parameter.
func (p *Preprocessor) readArguments(m *macro, name token.Token) []argument {
	args, tokens := p.spareArguments.get(), p.spareTokens.get()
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
			args, tokens = append(args, argument{written: tokens}), p.spareTokens.get()
		} else {
			tokens = append(tokens, t)
		}
	}
	p.spareTokens.put(tokens)

	given, wanted := len(args), len(m.params)
	switch empty := given == 1 && len(args[0].written) == 0; {
	case empty && wanted <= 1:
		args[0].omitted = m.variadic && !p.config.Dialect.Strict
	case given == wanted:
	case m.variadic && given == wanted-1:
		p.report.Extension(name.Pos, "macro calls with no argument for '...'")
		args = append(args, argument{omitted: true})
	default:
		p.report.Errorf(name.Pos, "wrong number of arguments for macro '%s': expected %d, have %d", p.table.Spelling(name), wanted, given)
		p.report.Notef(m.pos, "the macro is defined here")
		p.report.Stop() // whatever it expanded to would bring further errors
	}
	return args
}

// substitute returns the body of m with the arguments in place and # and ## carried out, and any space at its end.
func (p *Preprocessor) substitute(m *macro, use token.Pos, args []argument) ([]token.Token, token.Flags) {
	p.spend(use, 1)
	definition := &m.Macro
	if m.withoutRest != nil && len(p.expandArgument(&args[len(args)-1], use)) == 0 {
		definition = m.withoutRest
	}
	body, base := definition.Body, p.report.Map.AddExpansion(definition, use)
	out := p.spareTokens.get()
	operand := 0          // where in out the left operand of a ## would begin
	var space token.Flags // owed to the next token, past any empty arguments
	for i, t := range body {
		if t.Kind == token.HashHash {
			continue
		}
		t.Pos = base + token.Pos(i)
		start := len(out)
		pasted := i > 0 && body[i-1].Kind == token.HashHash
		var before, after token.Flags // space that an expanded argument brings
		switch {
		case t.Kind == token.Placemarker:
		case t.Kind == token.Stringize:
			out = append(out, p.rescan(t, p.stringize(args[t.Text].written)))
		case !t.Kind.IsParam():
			out = append(out, t)
		case t.Kind == token.Unpasted || !isPasted(body, i):
			arg := &args[t.Text]
			out = append(out, p.expandArgument(arg, use)...)
			before, after = arg.before, arg.after
		case pasted && m.variadic && int(t.Text) == len(args)-1 && i >= 2 && body[i-2].Kind == token.Comma:
			out = afterComma(out, args[t.Text])
			operand = len(out) - 1
			p.spend(use, len(args[t.Text].written))
			continue
		default:
			out = append(out, args[t.Text].written...)
		}
		p.spend(use, max(len(out)-start, 1))
		if !pasted {
			space |= t.Flags | before
		}
		if start < len(out) {
			out[start].Flags, space = out[start].Flags&token.NoExpand|space, 0
		}
		space |= after
		if !pasted {
			operand = start
		} else if 0 <= operand && operand < start && start < len(out) { // an empty operand leaves the other as it is
			t.Flags = out[start-1].Flags &^ token.NoExpand
			out[start-1] = p.rescan(t, p.table.Spelling(out[start-1])+p.table.Spelling(out[start]))
			out = append(out[:start], out[start+1:]...)
		}
	}
	return out, space
}

// afterComma carries out GNU C's ", ## __VA_ARGS__", which pastes nothing: it drops the comma, the
// last token of out, if the call has no further arguments.
func afterComma(out []token.Token, rest argument) []token.Token {
	if rest.omitted && len(out) > 0 {
		return out[:len(out)-1]
	}
	return append(out, rest.written...)
}

// expandArgument expands the macros in an argument as if it were all that is left of the file.
func (p *Preprocessor) expandArgument(arg *argument, use token.Pos) []token.Token {
	if arg.expanded == nil {
		p.depth++
		p.report.Limit(use, p.depth, source.MaxNesting, "nested macro calls")
		trimmed := append(p.spareTokens.get(), arg.written...)
		if len(trimmed) > 0 {
			trimmed[0].Flags &= token.NoExpand // the space before an argument is no part of it
		}
		p.expansions = append(p.expansions, expansion{tokens: trimmed})
		arg.expanded = p.spareTokens.get()
		for t := p.Next(); t.Kind != token.EOF; t = p.Next() {
			arg.expanded = append(arg.expanded, t)
		}
		if len(arg.expanded) > 0 {
			arg.before = arg.expanded[0].Flags & token.Spaced
		}
		arg.after = p.expansions[len(p.expansions)-1].space & token.Spaced
		p.spareTokens.put(trimmed)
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
