package cpp

// Directives, and the stack of #if conditions that decides which text counts.

import (
	"slices"
	"strconv"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// condition is an #if whose #endif has not come yet.
type condition struct {
	pos     token.Pos
	taken   bool // one of its groups has been chosen
	hasElse bool
	guard   token.Name // it may be the file's include guard
}

// directive carries out the directive that begins with hash, but returns a #pragma as a token.
func (p *Preprocessor) directive(hash token.Token) (pragma token.Token) {
	p.scanner.InDirective = true
	t := p.scanner.Next()
	switch name := p.table.Spelling(t); name {
	case "include", "include_next":
		p.include(name)
		return pragma // another file may be open now
	case "define":
		if !p.report.Map.Preprocessed {
			p.define()
		}
	case "undef":
		p.setMacro(p.macroName().Name(), nil)
		p.endDirective(name)
	case "if", "ifdef", "ifndef":
		p.beginIf(hash, name)
	case "elif", "elifdef", "elifndef", "else", "endif":
		if !p.nextGroup(t, name) {
			p.skipGroups()
		}
	case "line":
		p.line(p.Next(), false)
	case "error":
		p.report.Fatalf(t.Pos, "#error %s", p.message())
	case "warning":
		p.report.Warn(t.Pos, "cpp", "#warning "+p.message())
	case "pragma":
		pragma = p.pragmaToken(hash.Pos, p.spell(p.restOfLine()))
	case "ident", "sccs": // a comment for the object file
	case "import", "assert", "unassert":
		p.report.RefuseGNU(t.Pos, "#"+name)
	default:
		p.otherDirective(t)
	}
	p.skipLine()
	p.scanner.InDirective = false
	return pragma
}

// otherDirective carries out a line marker or a lone #.
func (p *Preprocessor) otherDirective(t token.Token) {
	if t.Kind == token.Number {
		p.line(t, true)
	} else if t.Kind != token.EndOfLine {
		name := p.table.Spelling(t)
		known := []string{"include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "line", "error", "warning", "pragma"}
		p.report.Fatalf(t.Pos, "unknown directive '#%s'%s", name, diag.DidYouMean(name, slices.Values(known)))
	}
}

func (p *Preprocessor) message() string {
	text, _ := p.scanner.Ahead().Until('\n')
	return strings.TrimSpace(text)
}

// restOfLine returns what is left of a directive, with no macro expanded.
func (p *Preprocessor) restOfLine() (tokens []token.Token) {
	for t := p.nextUnexpanded(); t.Kind != token.EndOfLine; t = p.nextUnexpanded() {
		tokens = append(tokens, t)
	}
	return tokens
}

// skipLine drops what is left of a directive.
func (p *Preprocessor) skipLine() {
	p.scanner.SkipLine()
	for p.nextUnexpanded().Kind != token.EndOfLine {
	}
}

func (p *Preprocessor) endDirective(name string) {
	if t := p.nextUnexpanded(); t.Kind != token.EndOfLine {
		p.report.Pedanticf(t.Pos, "endif-labels", "extra tokens at the end of #%s", name)
		p.skipLine()
	}
}

// beginIf opens a condition and goes on to the first of its groups that is chosen.
func (p *Preprocessor) beginIf(hash token.Token, name string) {
	c := condition{pos: hash.Pos}
	if name == "ifndef" && hash.Pos == p.firstToken {
		c.guard = p.scanner.Ahead().Next().Name()
	}
	c.taken = p.holds(name)
	p.conditions = append(p.conditions, c)
	if !c.taken {
		p.skipGroups()
	}
}

// holds evaluates the rest of the line of an #if or #elif, or of one of their kin that test a name.
func (p *Preprocessor) holds(directive string) bool {
	if !strings.HasSuffix(directive, "def") {
		return p.config.Evaluate(p.nextInCondition)
	}
	defined := p.isDefined(p.macroName())
	p.endDirective(directive)
	return defined != strings.HasSuffix(directive, "ndef")
}

// nextGroup carries out #elif, #else or #endif and reports whether the text after it counts.
func (p *Preprocessor) nextGroup(t token.Token, name string) bool {
	if len(p.conditions) == p.outerIfs {
		p.report.Errorf(t.Pos, "#%s without #if", name)
		return true
	}
	c := &p.conditions[len(p.conditions)-1]
	if name == "else" || name == "endif" {
		p.endDirective(name)
	}
	if name == "endif" {
		if c.guard != 0 {
			ahead := p.scanner.Ahead()
			ahead.InDirective = false
			if ahead.Next().Kind == token.EOF {
				p.header.guard = c.guard
			}
		}
		p.conditions = p.conditions[:len(p.conditions)-1]
		return true
	}
	if c.hasElse {
		p.report.Errorf(t.Pos, "#%s after #else", name)
	}
	c.guard, c.hasElse = 0, name == "else"
	if c.taken {
		return false
	}
	c.taken = c.hasElse || p.holds(name)
	return c.taken
}

// skipGroups drops text up to the next chosen group of the innermost condition, or its #endif.
func (p *Preprocessor) skipGroups() {
	for depth := 0; ; {
		p.scanner.InDirective = false
		p.scanner.SkipLine()
		t := p.scanner.Next()
		if t.Kind == token.EOF {
			p.close() // reports the missing #endif
		}
		if t.Kind != token.Hash {
			continue
		}
		p.scanner.InDirective = true
		t = p.scanner.Next()
		switch name := p.table.Spelling(t); name {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "elifdef", "elifndef", "else", "endif":
			if depth == 0 && p.nextGroup(t, name) {
				return
			}
			if depth > 0 && name == "endif" {
				depth--
			}
		}
	}
}

// line carries out #line, whose number is t, or a line marker of preprocessed text: # 12 "a.h" 1 3.
func (p *Preprocessor) line(t token.Token, marker bool) {
	number, err := strconv.ParseInt(p.table.Spelling(t), 10, 32)
	if err != nil || number == 0 && !marker {
		p.report.Fatalf(t.Pos, "#line expects a line number from 1 to 2147483647")
	}
	name, system := p.report.Map.Origin(t.Pos)
	t = p.Next()
	if t.Kind == token.StringLiteral {
		var bytes []byte
		bytes, err = scan.AppendUnquoted(nil, p.table.Spelling(t), types.Char)
		name, system = markedFile(string(bytes)), system && !marker
		t = p.Next()
	}
	for ; marker && t.Kind == token.Number; t = p.Next() {
		system = system || p.table.Spelling(t) == systemFlag
	}
	if err != nil || t.Kind != token.EndOfLine {
		p.report.Fatalf(t.Pos, "#line expects only a number and a file name in quotes")
	}
	p.file.Renumber(t.Pos, int(number), name, system)
}

// nextInCondition is Next for an #if line, where a name is 0 and every number has 64 bits.
func (p *Preprocessor) nextInCondition() token.Token {
	t := p.Next()
	text := p.table.Spelling(t)
	switch {
	case t.Kind == token.Number:
		if number, _, err := scan.ParseNumber(text); err == nil && number.IsFloating() {
			p.report.Fatalf(t.Pos, "floating constant in the condition of #if")
		} else if err == nil && number.Size() < 8 {
			text += "L"
		}
	case t.Kind == token.StringLiteral:
		p.report.Fatalf(t.Pos, "string in the condition of #if, which can only compare integers")
	case t.Kind != token.Ident:
		return t
	case text == "defined" && p.defined():
		text = "1L"
	default:
		p.isDefined(t) // so that the miss is told
		text = "0L"
	}
	return token.Token{Kind: token.Number, Pos: t.Pos, Text: p.table.AddLiteral(text)}
}

func (p *Preprocessor) defined() bool {
	name := p.nextUnexpanded()
	parenthesized := name.Kind == token.LParen
	if parenthesized {
		name = p.nextUnexpanded()
	}
	if name.Kind != token.Ident || parenthesized && p.nextUnexpanded().Kind != token.RParen {
		p.report.Fatalf(name.Pos, "expected 'defined NAME' or 'defined(NAME)'")
	}
	return p.isDefined(name)
}

// isDefined answers a condition's question about a name.
func (p *Preprocessor) isDefined(name token.Token) bool {
	defined := p.macro(name.Name()) != nil
	if !defined && p.config.MacroMissed != nil && !p.header.isBuiltIn() {
		p.config.MacroMissed(p.table.Spelling(name))
	}
	return defined
}
