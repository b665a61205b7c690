// Package source knows where every token came from: which file, through which #include lines and
// macro expansions. Its Reporter turns a position and a message into a diagnostic.
package source

import (
	"sort"
	"strings"
	"sync"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/token"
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
	lineStarts func() []int32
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
	f.lineStarts = sync.OnceValue(func() []int32 {
		starts := make([]int32, 1, strings.Count(text, "\n")+1)
		for line := range strings.Lines(text) {
			starts = append(starts, starts[len(starts)-1]+int32(len(line)))
		}
		return starts
	})
	return f
}

// splice does C's first two phases of translation, so that the scanner need not think of them.
func (f *File) splice() {
	const trigraphs, meanings = `=(/)'<!>-`, `#[\]^{|}~`
	text := f.Text
	code := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		plain := strings.IndexAny(text[i:], `\?`)
		if plain < 0 {
			code = append(code, text[i:]...)
			break
		}
		code = append(code, text[i:i+plain]...)
		i += plain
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
	starts := f.lineStarts()
	return sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset })
}

// Renumber carries out a #line directive that ends at pos.
func (f *File) Renumber(pos token.Pos, number int, name string) {
	line := f.line(f.offset(pos))
	f.marks = append(f.marks, lineMark{line, number - line - 1, name})
}

// locate returns the place of pos as #line directives would have it, and the text of its line.
func (f *File) locate(pos token.Pos) (diag.Location, string) {
	offset := f.offset(pos)
	line, starts := f.line(offset), f.lineStarts()
	at := diag.Location{File: f.Name, Line: line, Column: offset - int(starts[line-1]) + 1}
	if n := sort.Search(len(f.marks), func(i int) bool { return f.marks[i].line >= line }); n > 0 {
		at.File, at.Line = f.marks[n-1].name, line+f.marks[n-1].shift
	}
	return at, f.Text[starts[line-1] : starts[line]-1]
}
