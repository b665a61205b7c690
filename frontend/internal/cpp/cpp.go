// Package cpp is the preprocessor: text goes in, and the parser pulls tokens out one at a time.
//
// Tokens come from a stack of macro expansions or, when that is empty, from the innermost open
// file, whose directives are carried out on the way. A macro is disabled while its expansion is on
// the stack; its name, if met then, is marked so that it never expands.
package cpp

import (
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
)

// Config says where headers are and which macros are defined at the start. The fields that
// frontend.Options also has are explained there.
type Config struct {
	QuoteDirs, IncludeDirs, SystemDirs, AfterDirs []string
	SystemHeaders                                 fs.FS
	ReadFile                                      func(path string) (string, error)
	HeaderNotFound                                func(name string, required bool)
	MacroMissed                                   func(name string)

	Defines, Undefines, Includes []string
	Dialect                      source.Dialect
	Time                         time.Time

	Evaluate                 Evaluator
	HasAttribute, HasBuiltin func(name string) bool
}

// Evaluator returns the truth of a constant expression, whose tokens come from next until EndOfLine.
type Evaluator func(next func() token.Token) bool

// Preprocessor yields the tokens of one translation unit.
type Preprocessor struct {
	Pragmas  Pragmas  // as they stand after the latest token
	Included []Header // what ReadFile has given

	config  Config
	table   *token.Table
	report  *source.Reporter
	printer *printer // for -E

	input                           // the file being read
	includers  []input              // those that wait for it
	folders    []folder             // in the order of the search
	headers    map[string]*header   // by path; nil if there is no such file
	once       map[string][]*header // by text, those that hold #pragma once
	conditions []condition

	macros     []*macro // by name, as far as names have been asked about
	pushed     map[token.Name][]*macro
	body       []token.Token // of the macro being defined
	expansions []expansion
	unread     token.Token // looked at and put back; EOF if none
	produced   int         // tokens, against the limit
	depth      int         // of arguments being expanded
	counter    int         // the next value of __COUNTER__

	spareTokens    pool[token.Token]
	spareArguments pool[argument]
}

// expansion is a run of tokens to be read before anything under it on the stack.
type expansion struct {
	tokens []token.Token
	next   int
	macro  *macro      // nil for an argument being expanded on its own, which ends in EOF
	space  token.Flags // owed to whatever follows, since the last of it came to nothing
}

// New returns a preprocessor for the file at path, whose contents are text.
func New(path, text string, config Config, table *token.Table, report *source.Reporter) *Preprocessor {
	p := &Preprocessor{config: config, table: table, report: report, folders: searchPath(config),
		headers: map[string]*header{}, once: map[string][]*header{}, pushed: map[token.Name][]*macro{}}
	p.Pragmas = Pragmas{Weak: map[string]bool{}, Renamed: map[string]string{}}
	main := &header{name: path, text: text, listed: true}
	p.headers[filepath.Clean(path)] = main
	p.open(main, location{}, 0)
	if !report.Map.Preprocessed {
		p.open(&header{name: commandLine, text: prelude(config)}, location{}, 0)
	}
	return p
}

// commandLine is the name of the file that prelude writes.
const commandLine = "<command line>"

// prelude returns the directives that the options stand for.
func prelude(config Config) string {
	var text strings.Builder
	directive := func(line string) {
		line, _, _ = strings.Cut(line, "\n")
		text.WriteString(line + " \n\n") // the empty line is for a backslash at the end to join
	}
	for _, define := range config.Defines {
		name, value, found := strings.Cut(define, "=")
		if !found {
			value = "1"
		}
		directive("#define " + name + " " + value)
	}
	for _, name := range config.Undefines {
		directive("#undef " + name)
	}
	for _, path := range config.Includes {
		directive(`#include "` + path + `"`)
	}
	return text.String()
}

// Next returns the next token after all preprocessing, and EOF for ever at the end.
func (p *Preprocessor) Next() token.Token {
	for {
		t := p.nextUnexpanded()
		switch {
		case t.Kind == token.Ident && t.Flags&token.NoExpand == 0:
			if m := p.macro(t.Name()); m == nil || !p.expand(m, t) {
				return t
			}
		case t.Kind == token.Pragma && p.depth == 0: // in an argument, it waits to see where the macro puts it
			p.obey(t)
		default:
			return t
		}
	}
}

func (p *Preprocessor) nextUnexpanded() token.Token {
	if t := p.unread; t.Kind != token.EOF {
		p.unread.Kind = token.EOF
		return t
	}
	var space token.Flags
	for len(p.expansions) > 0 {
		top := &p.expansions[len(p.expansions)-1]
		if top.next < len(top.tokens) {
			t := top.tokens[top.next]
			t.Flags |= space
			top.next++
			if t.Kind == token.Ident {
				if m := p.macro(t.Name()); m != nil && m.disabled {
					t.Flags |= token.NoExpand
				}
			}
			return t
		}
		space |= top.space
		if top.macro == nil {
			top.space = space
			return token.Token{Kind: token.EOF}
		}
		top.macro.disabled = false
		p.spareTokens.put(top.tokens)
		p.expansions = p.expansions[:len(p.expansions)-1]
	}
	for {
		switch t := p.scanner.Next(); {
		case t.Kind == token.Hash && t.Flags&token.LineStart != 0:
			if pragma := p.directive(t); pragma.Kind == token.Pragma {
				return pragma
			}
		case t.Kind != token.EOF || !p.close():
			t.Flags |= space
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
func (p *Preprocessor) spell(tokens []token.Token) string {
	return p.spellWith(tokens, func(literal string) string { return literal })
}

// stringize returns the string literal that # makes of tokens.
func (p *Preprocessor) stringize(tokens []token.Token) string {
	return `"` + p.spellWith(tokens, escape) + `"`
}

func (p *Preprocessor) spellWith(tokens []token.Token, rewrite func(literal string) string) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Flags&token.Spaced != 0 {
			text.WriteByte(' ')
		}
		spelling := p.table.Spelling(t)
		if t.Kind == token.StringLiteral || t.Kind == token.CharLiteral {
			spelling = rewrite(spelling)
		}
		p.spend(t.Pos, len(spelling))
		text.WriteString(spelling)
	}
	return text.String()
}

// tokenize returns the tokens of a line that is in no file, and gives them all the position pos.
func (p *Preprocessor) tokenize(line string, pos token.Pos) (tokens []token.Token) {
	scanner := scan.New(line+"\n", p.report.Map.Root(pos), p.table, p.report)
	for t := scanner.Next(); t.Kind != token.EOF; t = scanner.Next() {
		t.Pos = pos
		tokens = append(tokens, t)
	}
	return tokens
}

func quote(text string) string { return `"` + strings.ReplaceAll(escape(text), "\n", `\n`) + `"` }

func escape(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`)
}
