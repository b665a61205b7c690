package cpp

// Finding headers, and the stack of files that are open.

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/ir"
)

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
	p.scanner.InDirective = false
	h := p.find(name, quoted, pos)
	if h.once || h.guard != 0 && p.macro(h.guard) != nil {
		return
	}
	p.report.Limit(pos, len(p.includers)+1, source.MaxIncludeDepth, "nested #include files")
	p.report.Limit(pos, len(p.report.Map.Files), source.MaxIncludes, "#include files")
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
	key := ir.LibraryFolder + name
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
		"unistd.h": "POSIX is", "strings.h": "POSIX is", "fcntl.h": "POSIX is", "signal.h": "signals are", "locale.h": "locales are",
	}
	if feature := features[name]; feature != "" {
		p.report.Fatalf(pos, "%s not part of MiniC, so there is no <%s>", feature, name)
	}
	known, _ := fs.Glob(p.config.SystemHeaders, "*.h") // the pattern is well formed
	p.report.Fatalf(pos, "header '%s' not found%s", name, diag.DidYouMean(name, slices.Values(known)))
}
