// Package source knows where every token came from: which file, through which #include lines and
// macro expansions. Its Reporter turns a position and a message into a diagnostic.
package source

import (
	"slices"
	"sort"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/ir"
)

// File is one inclusion of a source file.
type File struct {
	Name       string
	Text       string    // as the user sees it, with every line ending in "\n"
	Code       string    // as the scanner sees it: lines spliced, trigraphs replaced
	Base       token.Pos // the position of Code[0]
	IncludedAt token.Pos
	Index      int // among the files of the Map

	cuts       []cut
	marks      []lineMark
	lineStarts []int32 // in Text, and then its end
}

// cut says that Code, from offset on, is shorter than Text by removed bytes.
type cut struct{ offset, removed int }

// lineMark is a #line directive: after physical line, add shift to line numbers and use name.
type lineMark struct {
	line, shift int
	name        string
}

func newFile(name, text string) *File {
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	f := &File{Name: name, Text: text, Code: text}
	if strings.Contains(text, "\\\n") || strings.Contains(text, "??") {
		f.splice()
	}
	f.lineStarts = make([]int32, 1, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		f.lineStarts = append(f.lineStarts, f.lineStarts[len(f.lineStarts)-1]+int32(len(line)))
	}
	return f
}

// splice does C's first two phases of translation, so that the scanner need not think of them.
func (f *File) splice() {
	const trigraphs, meanings = `=(/)'<!>-`, `#[\]^{|}~`
	text := f.Text
	code := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		c, width := text[i], 1
		if c == '?' && text[i+1] == '?' {
			if k := strings.IndexByte(trigraphs, text[i+2]); k >= 0 {
				c, width = meanings[k], 3
			}
		}
		if c == '\\' && text[i+width] == '\n' && i+width+1 < len(text) { // at the very end it is stray
			width++
		} else {
			code = append(code, c)
		}
		if i += width; width > 1 {
			f.cuts = append(f.cuts, cut{len(code), i - len(code)})
		}
	}
	f.Code = string(code)
}

func (f *File) contains(pos token.Pos) bool { return uint(pos-f.Base) <= uint(len(f.Code)) }

// offset returns the index in Text of a position in this file.
func (f *File) offset(pos token.Pos) int {
	offset := int(pos - f.Base)
	if n := sort.Search(len(f.cuts), func(i int) bool { return f.cuts[i].offset > offset }); n > 0 {
		offset += f.cuts[n-1].removed
	}
	return min(offset, len(f.Text)-1)
}

// line returns the physical line, from 1, that holds an offset in Text.
func (f *File) line(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts, int32(offset)+1)
	return line
}

// Renumber carries out a #line directive that ends at pos.
func (f *File) Renumber(pos token.Pos, number int, name string) {
	line := f.line(f.offset(pos))
	f.marks = append(f.marks, lineMark{line, number - line - 1, name})
}

// locate returns the place of pos as #line directives would have it, and the text of its line.
func (f *File) locate(pos token.Pos) (diag.Location, string) {
	offset := f.offset(pos)
	line, starts := f.line(offset), f.lineStarts
	at := diag.Location{File: f.Name, Line: line, Column: offset - int(starts[line-1]) + 1}
	if n := sort.Search(len(f.marks), func(i int) bool { return f.marks[i].line >= line }); n > 0 {
		at.File, at.Line = f.marks[n-1].name, line+f.marks[n-1].shift
	}
	return at, f.Text[starts[line-1] : starts[line]-1]
}

// Map shares out the positions of a translation unit. Each file takes one for each of its bytes,
// from the lower half of the range, and each macro expansion one for each token of the macro's
// body, from the upper half. Tokens from a macro's arguments keep their own.
type Map struct {
	Files      []*File
	expansions []expansion
	fileBytes  token.Pos
	expanded   token.Pos
}

const firstExpanded token.Pos = 1 << 31

// Macro is what positions need to know of a macro.
type Macro struct {
	Name string
	Body []token.Token
}

type expansion struct {
	base  token.Pos
	use   token.Pos // of the macro's name, perhaps in another expansion
	root  token.Pos // of the outermost use, in a file
	macro *Macro
}

// AddFile registers the contents of a file, included at the given position or at none.
func (m *Map) AddFile(name, text string, includedAt token.Pos) *File {
	f := newFile(name, text)
	f.Base, f.IncludedAt, f.Index = m.fileBytes+1, includedAt, len(m.Files)
	m.fileBytes += token.Pos(len(f.Code) + 1)
	m.Files = append(m.Files, f)
	return f
}

// Size returns about how many bytes the files have in all.
func (m *Map) Size() int { return int(m.fileBytes) }

// AddExpansion registers a use of a macro and returns the position for the first token of its body.
func (m *Map) AddExpansion(macro *Macro, use token.Pos) token.Pos {
	base := firstExpanded + m.expanded
	m.expansions = append(token.Doubling(m.expansions), expansion{base, use, m.Root(use), macro})
	m.expanded += token.Pos(len(macro.Body))
	return base
}

// InMacro reports whether pos is that of a token from a macro's body.
func InMacro(pos token.Pos) bool { return pos >= firstExpanded }

func (m *Map) expansion(pos token.Pos) *expansion {
	return &m.expansions[sort.Search(len(m.expansions), func(i int) bool { return m.expansions[i].base > pos })-1]
}

// Root returns pos if it is in a file, and otherwise the outermost macro use that led to it.
func (m *Map) Root(pos token.Pos) token.Pos {
	if InMacro(pos) {
		return m.expansion(pos).root
	}
	return pos
}

// File returns the file in which the root of pos lies.
func (m *Map) File(pos token.Pos) *File {
	pos = m.Root(pos)
	return m.Files[sort.Search(len(m.Files), func(i int) bool { return m.Files[i].Base > pos })-1]
}

// Location returns the file, line and column of the root of pos.
func (m *Map) Location(pos token.Pos) diag.Location {
	at, _ := m.File(pos).locate(m.Root(pos))
	return at
}

// IsBuiltIn reports whether f is one of the compiler's own files.
func (f *File) IsBuiltIn() bool { return strings.HasPrefix(f.Name, ir.LibraryFolder) }

// Indent returns how many spaces and tabs begin the line that holds the root of pos, or -1
// if they are too many to count for every token of the line.
func (m *Map) Indent(pos token.Pos) int {
	_, line := m.File(pos).locate(m.Root(pos))
	return strings.IndexFunc(line[:min(len(line), 256)], func(r rune) bool { return r != ' ' && r != '\t' })
}

// Cursor finds the physical lines of positions, quickly when each is near the last.
// Several cursors may read a finished Map at once.
type Cursor struct {
	Map  *Map
	file *File
	line int
}

// Seek returns the file, line and column of the root of pos, ignoring #line.
func (c *Cursor) Seek(pos token.Pos) (file *File, line, column int) {
	pos = c.Map.Root(pos)
	if c.file == nil || !c.file.contains(pos) {
		c.file, c.line = c.Map.File(pos), 1
	}
	offset, starts := int32(c.file.offset(pos)), c.file.lineStarts
	if offset >= starts[c.line] {
		c.line++
	}
	if offset < starts[c.line-1] || offset >= starts[c.line] {
		c.line = c.file.line(int(offset))
	}
	return c.file, c.line, int(offset-starts[c.line-1]) + 1
}
