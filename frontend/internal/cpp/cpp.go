// Package cpp is the preprocessor: text goes in, and the parser pulls tokens out one at a time.
//
// Tokens come from a stack of macro expansions or, when that is empty, from the innermost open
// file, whose directives are carried out on the way. A macro is disabled while its expansion is on
// the stack; its name, if met then, is marked so that it never expands.
package cpp

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/scan"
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
	p.setMacro(table.Intern("__FILE__"), &macro{locates: token.StringLiteral})
	p.setMacro(table.Intern("__LINE__"), &macro{locates: token.Number})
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

// header is a file that has been read, however often it is included.
type header struct {
	name, text string
	once       bool       // it holds #pragma once
	guard      token.Name // all of it is inside #ifndef guard
}

// input is a file that is open.
type input struct {
	scanner    scan.Scanner
	file       *source.File
	header     *header
	firstToken token.Pos
	outerIfs   int // the conditions that were open before it
}

func (p *Preprocessor) open(h *header, at token.Pos) {
	if p.file != nil {
		p.includers = append(p.includers, p.input)
	}
	file := p.report.Map.AddFile(h.name, h.text, at)
	p.report.Limit(max(at, 1), p.report.Map.Size(), source.MaxSourceBytes, "bytes of source, headers included")
	scanner := scan.New(file.Code, file.Base, p.table, p.report)
	p.input = input{scanner: scanner, file: file, header: h, outerIfs: len(p.conditions)}
	p.firstToken = scanner.Next().Pos
}

// close ends the current file, and reports whether another goes on.
func (p *Preprocessor) close() bool {
	if len(p.conditions) > p.outerIfs {
		p.report.Fatalf(p.conditions[len(p.conditions)-1].pos, "conditional directive has no #endif")
	}
	if len(p.includers) == 0 {
		return false
	}
	p.input = p.includers[len(p.includers)-1]
	p.includers = p.includers[:len(p.includers)-1]
	return true
}

func (p *Preprocessor) include() {
	name, quoted, pos := p.headerName()
	p.endDirective("include")
	h := p.find(name, quoted, pos)
	if h.once || h.guard != 0 && p.macro(h.guard) != nil {
		return
	}
	p.report.Limit(pos, len(p.includers)+1, source.MaxIncludeDepth, "nested #include files")
	p.report.Limit(pos, len(p.report.Map.Files), source.MaxIncludes, "#include files")
	p.scanner.InDirective = false
	p.open(h, p.report.Map.Root(pos))
}

// headerName reads "name" or <name>, written out or made by macros.
func (p *Preprocessor) headerName() (name string, quoted bool, pos token.Pos) {
	t, found := p.Next(), false
	switch {
	case t.Kind == token.StringLiteral:
		name, found = strings.CutPrefix(p.table.Spelling(t), `"`)
		name, quoted = strings.TrimSuffix(name, `"`), true
	case t.Kind == token.Lt && len(p.expansions) == 0:
		name, found = p.scanner.Until('>')
	case t.Kind == token.Lt:
		var parts []token.Token
		part := p.Next()
		for ; part.Kind != token.Gt && part.Kind != token.EndOfLine; part = p.Next() {
			parts = append(parts, part)
		}
		name, found = p.spell(parts), part.Kind == token.Gt
	case t.Kind == token.Invalid:
		p.report.Fatalf(t.Pos, "%s", scan.DescribeInvalid(p.table.Spelling(t)))
	}
	if !found || name == "" {
		p.report.Fatalf(t.Pos, `#include expects "FILE" or <FILE>`)
	}
	return name, quoted, t.Pos
}

// find looks for a header beside the current file if its name was quoted, then in the -I folders,
// then among the built-in headers.
func (p *Preprocessor) find(name string, quoted bool, pos token.Pos) *header {
	folders := p.config.IncludeDirs
	if filepath.IsAbs(name) {
		folders = []string{""}
	} else if quoted && !p.file.IsBuiltIn() {
		folders = append([]string{filepath.Dir(p.header.name)}, folders...)
	}
	for _, folder := range folders {
		if h := p.userHeader(filepath.Join(folder, name), pos); h != nil {
			return h
		}
	}
	key := source.BuiltInFolder + name
	if p.headers[key] == nil {
		text, err := fs.ReadFile(p.config.SystemHeaders, name)
		if err != nil {
			p.missingHeader(name, pos)
		}
		p.headers[key] = &header{name: key, text: string(text)}
	}
	return p.headers[key]
}

// identity returns the same key for every way to write a path.
func identity(path string) string {
	absolute, _ := filepath.Abs(path) // empty if the current folder is gone
	return cmp.Or(absolute, path)
}

func (p *Preprocessor) userHeader(path string, pos token.Pos) *header {
	key := identity(path)
	h, known := p.headers[key]
	if known || p.config.ReadFile == nil {
		return h
	}
	if text, err := p.config.ReadFile(path); err == nil {
		h = &header{name: path, text: text}
	} else if !errors.Is(err, fs.ErrNotExist) {
		p.report.Fatalf(pos, "cannot read header: %v", err)
	}
	p.headers[key] = h
	return h
}

func (p *Preprocessor) missingHeader(name string, pos token.Pos) {
	features := map[string]string{
		"setjmp.h": "'setjmp' is", "threads.h": "threads are", "pthread.h": "threads are",
		"complex.h": "'_Complex' is", "tgmath.h": "'_Generic' is", "stdatomic.h": "'_Atomic' is", "stdalign.h": "'_Alignas' is",
		"wchar.h": "wide strings are", "wctype.h": "wide strings are", "uchar.h": "wide strings are",
	}
	if feature := features[name]; feature != "" {
		p.report.Fatalf(pos, "%s not part of MiniC, so there is no <%s>", feature, name)
	}
	known, _ := fs.Glob(p.config.SystemHeaders, "*.h") // the pattern is well formed
	p.report.Fatalf(pos, "header '%s' not found%s", name, diag.DidYouMean(name, slices.Values(known)))
}
