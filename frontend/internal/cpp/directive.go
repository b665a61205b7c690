package cpp

// Directives, and the stack of #if conditions that decides which text counts.

import (
	"slices"
	"strconv"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/token"
)

// condition is an #if whose #endif has not come yet.
type condition struct {
	pos     token.Pos
	taken   bool // one of its groups has been chosen
	hasElse bool
	guard   token.Name // it may be the file's include guard
}

// directive carries out the directive that begins with hash.
func (p *Preprocessor) directive(hash token.Token) {
	p.scanner.InDirective = true
	t := p.scanner.Next()
	switch name := p.table.Spelling(t); name {
	case "include":
		p.include()
		return // another file may be open now
	case "define":
		p.define()
	case "undef":
		p.setMacro(p.macroName().Name(), nil)
		p.endDirective(name)
	case "if", "ifdef", "ifndef":
		p.beginIf(hash, name)
	case "elif", "else", "endif":
		if !p.nextGroup(t, name) {
			p.skipGroups()
		}
	case "line":
		p.line()
	case "error":
		message, _ := p.scanner.Until('\n')
		p.report.Fatalf(t.Pos, "#error %s", strings.TrimSpace(message))
	case "pragma":
		p.pragma()
	case "warning", "include_next", "import", "ident", "assert", "elifdef", "elifndef":
		p.report.RefuseGNU(t.Pos, "#"+name)
	default:
		if t.Kind != token.EndOfLine {
			known := []string{"include", "define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "line", "error", "pragma"}
			p.report.Fatalf(t.Pos, "unknown directive '#%s'%s", name, diag.DidYouMean(name, slices.Values(known)))
		}
	}
	p.skipLine()
	p.scanner.InDirective = false
}

// skipLine drops what is left of a directive.
func (p *Preprocessor) skipLine() {
	for p.nextUnexpanded().Kind != token.EndOfLine {
	}
}

func (p *Preprocessor) endDirective(name string) {
	if t := p.nextUnexpanded(); t.Kind != token.EndOfLine {
		p.report.Errorf(t.Pos, "extra tokens at the end of #%s", name)
		p.skipLine()
	}
}

// beginIf opens a condition and goes on to the first of its groups that is chosen.
func (p *Preprocessor) beginIf(hash token.Token, name string) {
	c := condition{pos: hash.Pos}
	if name == "if" {
		c.taken = p.config.Evaluate(p.nextInCondition, p.table, p.report)
	} else {
		macro := p.macroName().Name()
		c.taken = (p.macro(macro) != nil) == (name == "ifdef")
		if name == "ifndef" && hash.Pos == p.firstToken {
			c.guard = macro
		}
		p.endDirective(name)
	}
	p.conditions = append(p.conditions, c)
	if !c.taken {
		p.skipGroups()
	}
}

// nextGroup carries out #elif, #else or #endif and reports whether the text after it counts.
func (p *Preprocessor) nextGroup(t token.Token, name string) bool {
	if len(p.conditions) == p.outerIfs {
		p.report.Errorf(t.Pos, "#%s without #if", name)
		return true
	}
	c := &p.conditions[len(p.conditions)-1]
	if name != "elif" {
		p.endDirective(name)
	}
	if name == "endif" {
		if ahead := p.scanner; c.guard != 0 {
			if ahead.InDirective = false; ahead.Next().Kind == token.EOF {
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
	c.taken = c.hasElse || p.config.Evaluate(p.nextInCondition, p.table, p.report)
	return c.taken
}

// skipGroups drops text up to the next chosen group of the innermost condition, or its #endif.
func (p *Preprocessor) skipGroups() {
	for depth := 0; ; {
		p.scanner.InDirective = false
		t := p.scanner.Next()
		if t.Kind == token.EOF {
			p.close() // reports the missing #endif
		}
		if t.Kind != token.Hash || t.Flags&token.LineStart == 0 {
			continue
		}
		p.scanner.InDirective = true
		t = p.scanner.Next()
		switch name := p.table.Spelling(t); name {
		case "if", "ifdef", "ifndef":
			depth++
		case "elif", "else", "endif":
			if depth == 0 && p.nextGroup(t, name) {
				return
			}
			if depth > 0 && name == "endif" {
				depth--
			}
		case "elifdef", "elifndef":
			if depth == 0 {
				p.report.RefuseGNU(t.Pos, "#"+name)
			}
		}
	}
}

func (p *Preprocessor) pragma() {
	t := p.scanner.Next()
	switch name := p.table.Spelling(t); name {
	case "once":
		p.header.once = true
	case "push_macro", "pop_macro": // to ignore these would silently change the program
		p.report.RefuseGNU(t.Pos, "#pragma "+name)
	}
}

func (p *Preprocessor) line() {
	t := p.Next()
	number, err := strconv.ParseInt(p.table.Spelling(t), 10, 32)
	if err != nil || number == 0 {
		p.report.Fatalf(t.Pos, "#line expects a line number from 1 to 2147483647")
	}
	name := []byte(p.report.Map.Location(t.Pos).File)
	if t = p.Next(); t.Kind == token.StringLiteral {
		name, err = scan.AppendUnquoted(nil, p.table.Spelling(t))
		t = p.Next()
	}
	if err != nil || t.Kind != token.EndOfLine {
		p.report.Fatalf(t.Pos, "#line expects only a number and a file name in quotes")
	}
	p.file.Renumber(t.Pos, int(number), string(name))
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
	case t.Kind != token.Ident:
		return t
	case text == "__has_include" || text == "__has_attribute" || text == "__has_builtin":
		p.report.Fatalf(t.Pos, "GNU extensions (%s) are not part of MiniC", text)
	case text == "defined" && p.defined():
		text = "1L"
	default:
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
	return p.macro(name.Name()) != nil
}
