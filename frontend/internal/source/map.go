// Package source knows where every token came from: which file, through which #include lines and
// macro expansions. Its Reporter turns a position and a message into a diagnostic.
package source

import (
	"slices"
	"sort"
	"strings"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/internal/buffer"
)

// Map shares out the positions of a translation unit. Each file takes one for each of its bytes,
// from the lower half of the range, and each macro expansion one for each token of the macro's
// body, from the upper half. Tokens from a macro's arguments keep their own.
type Map struct {
	Files       []*File
	NoTrigraphs bool
	// Preprocessed says that the text is a preprocessor's output, so that its line markers, and not
	// the file itself, are where the code is.
	Preprocessed bool

	anyTrigraphs bool
	expansions   []expansion
	holders      []int32 // for every so many expanded positions, the expansion that holds it
	fileBytes    token.Pos
	expanded     token.Pos
}

const firstExpanded token.Pos = 1 << 31

// holderSpacing leaves a search only a few expansions to choose from.
const holderSpacing = 32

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
	f := newFile(name, text, !m.NoTrigraphs)
	f.Base, f.IncludedAt, f.Index = m.fileBytes+1, includedAt, len(m.Files)
	m.fileBytes += token.Pos(len(f.Code) + 1)
	m.Files, m.anyTrigraphs = append(m.Files, f), m.anyTrigraphs || f.trigraphs != nil
	return f
}

// Size returns about how many bytes the files have in all.
func (m *Map) Size() int { return int(m.fileBytes) }

// AddExpansion registers a use of a macro and returns the position for the first token of its body.
func (m *Map) AddExpansion(macro *Macro, use token.Pos) token.Pos {
	base := firstExpanded + m.expanded
	m.expansions = buffer.Push(m.expansions, expansion{base, use, m.Root(use), macro})
	m.expanded += token.Pos(len(macro.Body))
	for token.Pos(len(m.holders))*holderSpacing <= m.expanded {
		m.holders = buffer.Push(m.holders, int32(len(m.expansions)-1))
	}
	return base
}

// InMacro reports whether pos is that of a token from a macro's body.
func InMacro(pos token.Pos) bool { return pos >= firstExpanded }

func (m *Map) expansion(pos token.Pos) *expansion {
	near, holder := m.expansions, min(int(pos-firstExpanded)/holderSpacing, len(m.holders)-1)
	if holder+1 < len(m.holders) {
		near = near[:m.holders[holder+1]+1]
	}
	near = near[m.holders[holder]:]
	return &near[sort.Search(len(near), func(i int) bool { return near[i].base > pos })-1]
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

// Origin returns the name of the file that the root of pos comes from, and whether that is a system header.
func (m *Map) Origin(pos token.Pos) (name string, system bool) {
	f := m.File(pos)
	if len(f.marks) == 0 {
		return f.Name, f.System
	}
	mark := f.markBefore(f.line(f.offset(m.Root(pos))))
	return mark.name, f.System || mark.system
}

// InSystemHeader reports whether the root of pos is in a system header.
func (m *Map) InSystemHeader(pos token.Pos) bool {
	_, system := m.Origin(pos)
	return system
}

// Spelled returns where the token at pos was written: for one from a macro's body, in the definition.
// It is zero for a predefined macro.
func (m *Map) Spelled(pos token.Pos) token.Pos {
	if InMacro(pos) {
		e := m.expansion(pos)
		return e.macro.Body[pos-e.base].Pos
	}
	return pos
}

// HasTrigraph reports whether the token of that length at pos was written with one.
func (m *Map) HasTrigraph(pos token.Pos, length int) bool {
	if !m.anyTrigraphs {
		return false
	}
	pos = m.Spelled(pos)
	if pos == 0 {
		return false
	}
	f := m.File(pos)
	start := int(pos - f.Base)
	i, _ := slices.BinarySearch(f.trigraphs, start+1)
	return i < len(f.trigraphs) && f.trigraphs[i] <= start+length
}

// Indent returns how many spaces and tabs begin the line that holds the root of pos, or -1
// if that begins too far back to look for every token of the line.
func (m *Map) Indent(pos token.Pos) int {
	const reach = 256
	f := m.File(pos)
	offset := f.offset(m.Root(pos))
	from := max(offset-reach, 0)
	newline := strings.LastIndexByte(f.Text[from:offset], '\n')
	if newline < 0 && from > 0 {
		return -1
	}
	before := f.Text[from+newline+1 : offset]
	return len(before) - len(strings.TrimLeft(before, " \t"))
}

// Cursor finds the physical lines of positions, quickly when each is near the last.
// Several cursors may read a finished Map at once.
type Cursor struct {
	Map    *Map
	file   *File
	starts []int32 // of its lines
	line   int
}

// Seek returns the file, line and column of the root of pos, ignoring #line.
func (c *Cursor) Seek(pos token.Pos) (file *File, line, column int) {
	pos = c.Map.Root(pos)
	if c.file == nil || !c.file.contains(pos) {
		c.file, c.line = c.Map.File(pos), 1
		c.starts = c.file.lineStarts()
	}
	offset, starts := int32(c.file.offset(pos)), c.starts
	if offset >= starts[c.line] {
		c.line++
	}
	if offset < starts[c.line-1] || offset >= starts[c.line] {
		c.line = c.file.line(int(offset))
	}
	return c.file, c.line, int(offset-starts[c.line-1]) + 1
}
