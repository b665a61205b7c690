// Package cpp is the preprocessor: text goes in, and the parser pulls tokens out one at a time.
//
// Tokens come from a stack of macro expansions or, when that is empty, from the innermost open
// file, whose directives are carried out on the way. A macro is disabled while its expansion is on
// the stack; its name, if met then, is marked so that it never expands.
package cpp

import (
	"embed"
	"io/fs"
	"strconv"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

// Config says where headers are and which macros the command line defines.
type Config struct {
	IncludeDirs   []string
	Defines       []string // NAME or NAME=VALUE
	ReadFile      func(path string) (string, error)
	SystemHeaders fs.FS

	// Evaluate returns the truth of a constant expression, whose tokens come from next until EndOfLine.
	Evaluate func(next func() token.Token, table *token.Table, report *source.Reporter) bool
}

// Preprocessor yields the tokens of one translation unit.
type Preprocessor struct {
	config Config
	table  *token.Table
	report *source.Reporter

	input                         // the file being read
	includers  []input            // those that wait for it
	headers    map[string]*header // by path
	conditions []condition

	macros     []*macro // by name
	expansions []expansion
	unread     token.Token // looked at and put back; EOF if none
	produced   int         // tokens, against the limit
	depth      int         // of arguments being expanded
}

// expansion is a run of tokens to be read before anything under it on the stack.
type expansion struct {
	tokens []token.Token
	next   int
	macro  *macro // nil for an argument being expanded on its own, which ends in EOF
}

const predefined = `#define __STDC__ 1
#define __STDC_VERSION__ 201710L
#define __STDC_HOSTED__ 1
#define __x86_64__ 1
#define __linux__ 1
#define __LP64__ 1
#define __minic__ 1
#define __builtin_offsetof(type, member) ((unsigned long)&((type *)0)->member)
`

// New returns a preprocessor for the file at path, whose contents are text.
func New(path, text string, config Config, table *token.Table, report *source.Reporter) *Preprocessor {
	if config.SystemHeaders == nil {
		config.SystemHeaders = embed.FS{} // an empty one
	}
	p := &Preprocessor{config: config, table: table, report: report, headers: map[string]*header{}}
	p.setMacro(table.Intern("__FILE__"), &macro{locate: func(at diag.Location) string { return `"` + escape(at.File) + `"` }})
	p.setMacro(table.Intern("__LINE__"), &macro{locate: func(at diag.Location) string { return strconv.Itoa(at.Line) }})
	p.setMacro(table.Intern("_Pragma"), &macro{functionLike: true, params: []token.Name{0}})

	main := &header{name: path, text: text}
	p.headers[identity(path)] = main
	p.open(main, 0)
	prelude := predefined
	for _, define := range config.Defines {
		name, value, found := strings.Cut(define, "=")
		if !found {
			value = "1"
		}
		definition, _, _ := strings.Cut(name+" "+value, "\n")
		prelude += "#define " + definition + " \n"
	}
	p.open(&header{name: "<command line>", text: prelude}, 0)
	return p
}

// Next returns the next token after all preprocessing, and EOF for ever at the end.
func (p *Preprocessor) Next() token.Token {
	for {
		t := p.nextUnexpanded()
		if t.Kind != token.Ident || t.Flags&token.NoExpand != 0 {
			return t
		}
		if m := p.macro(t.Name()); m == nil || !p.expand(m, t) {
			return t
		}
	}
}

func (p *Preprocessor) nextUnexpanded() token.Token {
	if t := p.unread; t.Kind != token.EOF {
		p.unread.Kind = token.EOF
		return t
	}
	for len(p.expansions) > 0 {
		top := &p.expansions[len(p.expansions)-1]
		if top.next < len(top.tokens) {
			t := top.tokens[top.next]
			top.next++
			if t.Kind == token.Ident {
				if m := p.macro(t.Name()); m != nil && m.disabled {
					t.Flags |= token.NoExpand
				}
			}
			return t
		}
		if top.macro == nil {
			return token.Token{Kind: token.EOF}
		}
		top.macro.disabled = false
		p.expansions = p.expansions[:len(p.expansions)-1]
	}
	for {
		switch t := p.scanner.Next(); {
		case t.Kind == token.Hash && t.Flags&token.LineStart != 0:
			p.directive(t)
		case t.Kind != token.EOF || !p.close():
			return t
		}
	}
}

// MacroNames returns the names of the macros now defined.
func (p *Preprocessor) MacroNames() (names []string) {
	for name, m := range p.macros {
		if m != nil {
			names = append(names, p.table.String(token.Name(name)))
		}
	}
	return names
}

// spell returns tokens as they were written, with one space wherever there was any.
// Literals are escaped, to stand inside a string.
func (p *Preprocessor) spell(tokens []token.Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Flags&token.Spaced != 0 {
			text.WriteByte(' ')
		}
		spelling := p.table.Spelling(t)
		if t.Kind == token.StringLiteral || t.Kind == token.CharLiteral {
			spelling = escape(spelling)
		}
		p.spend(t.Pos, len(spelling))
		text.WriteString(spelling)
	}
	return text.String()
}

func escape(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}
