// This file writes a module as text for GNU as. Where image.go has offsets, it has labels.

package amd64

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/minic/amd64/internal/asm"
	"example.com/minic/amd64/internal/dwarf"
	"example.com/minic/amd64/internal/emit"
	"example.com/minic/amd64/internal/isa"
	"example.com/minic/ir"
)

// Assembly returns the position-independent codes of m's functions and m's data in AT&T syntax,
// with each source line as a comment before its instructions. The codes must have been encoded under
// Listing or Debug.
func Assembly(m *ir.Module, codes []*Code, options Options) ([]byte, error) {
	codes, atStart, err := withDetector(codes)
	if err != nil {
		return nil, err
	}
	data, err := dataOf(m, codes)
	if err != nil {
		return nil, err
	}
	w := &writer{debug: options.Debug, sources: m.Sources, lines: map[ir.FileID][]string{}}
	for i, code := range codes {
		w.function(code, isa.LocalPrefix+strconv.Itoa(i)+"_")
	}
	for _, sym := range data {
		w.data(sym)
	}
	for _, sym := range m.Symbols {
		if !sym.IsDefined() && (sym.Weak || sym.Hidden) {
			w.binding(sym)
		}
	}
	for _, h := range hooksOf(m, atStart) {
		w.directive(".section %s", h.section)
		w.directive(".balign 8")
		w.directive(".quad   %s", asm.Name(h.function))
	}
	w.directive(`.section .note.GNU-stack,"",@progbits`)
	return w.text, nil
}

type writer struct {
	debug   bool
	text    []byte
	section string
	sources *ir.Sources
	lines   map[ir.FileID][]string
	files   dwarf.Files
}

func (w *writer) directive(format string, args ...any) {
	w.text = append(fmt.Appendf(append(w.text, '\t'), format, args...), '\n')
}

// begin starts the definition of sym, and returns its name.
func (w *writer) begin(sym *ir.Symbol, section string, align int64, kind string) string {
	name := asm.Name(sym)
	if len(w.text) > 0 {
		w.text = append(w.text, '\n')
	}
	if w.section != section {
		w.section = section
		w.directive(".section %s", w.section)
	}
	w.binding(sym)
	w.directive(".type   %s, @%s", name, kind)
	if align > 1 {
		w.directive(".balign %d", align)
	}
	w.text = append(append(w.text, name...), ":\n"...)
	return name
}

// binding says who can see sym.
func (w *writer) binding(sym *ir.Symbol) {
	if sym.Private {
		return
	}
	if sym.Weak {
		w.directive(".weak   %s", asm.Name(sym))
	} else {
		w.directive(".globl  %s", asm.Name(sym))
	}
	if sym.Hidden {
		w.directive(".hidden %s", asm.Name(sym))
	} else if sym.Protected && sym.IsDefined() {
		w.directive(".protected %s", asm.Name(sym))
	}
}

func (w *writer) function(code *Code, labelPrefix string) {
	name := w.begin(code.Symbol, ".text", code.Alignment(), "function")
	w.directive(".cfi_startproc")
	frames, lines := code.FrameChanges, code.LineChanges(w.sources)
	for i := range code.Insts {
		in := &code.Insts[i]
		if len(frames) > 0 && frames[0].Inst == i {
			w.frameChange(code, frames[0])
			frames = frames[1:]
		}
		if len(lines) > 0 && lines[0].Inst == i {
			w.sourceLine(lines[0].Pos, lines[0].EndsPrologue)
			lines = lines[1:]
		}
		if in.IsLabel() {
			w.label(in, labelPrefix)
		} else {
			w.text = append(in.AppendText(append(w.text, '\t'), labelPrefix), '\n')
		}
	}
	w.directive(".cfi_endproc")
	w.directive(".size   %s, .-%[1]s", name)
	for _, table := range code.Tables {
		w.begin(table.Symbol, pointerSection, 8, "object")
		for _, entry := range table.Entries {
			w.directive(".quad   %s%d", labelPrefix, entry.Label)
		}
	}
}

func (w *writer) label(in *asm.Inst, prefix string) {
	for _, b := range in.Boundaries() {
		if in.Op == isa.LoopLabel && b.MaxSkip > 0 {
			w.directive(".balign %d,,%d", b.Size, b.MaxSkip)
		}
	}
	if in.IsTarget {
		w.text = fmt.Appendf(w.text, "%s%d:\n", prefix, in.Operands[0].Value)
	}
}

func (w *writer) frameChange(code *Code, change emit.FrameChange) {
	base, above := change.Base()
	w.directive(".cfi_def_cfa %%%s, %d", isa.RegisterName(base, 8), above)
	for i := change.SavedBefore; i < change.Saved; i++ {
		w.directive(".cfi_offset %%%s, %d", isa.RegisterName(code.Saved[i], 8), -8*(i+2))
	}
	for i := change.Saved; i < change.SavedBefore; i++ {
		w.directive(".cfi_restore %%%s", isa.RegisterName(code.Saved[i], 8))
	}
}

func (w *writer) sourceLine(pos ir.Pos, endsPrologue bool) {
	if !pos.IsKnown() || w.sources == nil {
		return
	}
	lines, ok := w.lines[pos.File]
	if !ok {
		lines = strings.Split(w.sources.File(pos.File).Text, "\n")
		w.lines[pos.File] = lines
	}
	file := dwarf.FileName(w.sources, pos.File)
	if int(pos.Line) <= len(lines) {
		w.directive("# %s:%d: %s", commentText(file), pos.Line, commentText(lines[pos.Line-1]))
	}
	if !w.debug {
		return
	}
	if !slices.Contains(w.files, pos.File) {
		w.directive(".file   %d %s", w.files.Number(pos), quoted([]byte(file)))
	}
	flags := ""
	if endsPrologue {
		flags = " prologue_end"
	}
	w.directive(".loc    %d %d%s", w.files.Number(pos), pos.Line, flags)
}

// commentText returns the start of text, without anything that could end a comment.
func commentText(text string) string {
	const longest = 120
	text = strings.TrimSpace(text)
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return strings.Map(func(r rune) rune { return max(r, ' ') }, text)
}

func (w *writer) data(sym *ir.Symbol) {
	data, done := sym.Data, int64(0)
	name := w.begin(sym, sectionFor(data), alignmentOf(data), "object")
	for _, p := range data.Pointers {
		w.bytes(data.Bytes, done, p.Offset)
		w.directive(".quad   %s", asm.AppendAddress(nil, p.Symbol, p.Addend))
		done = p.Offset + 8
	}
	w.bytes(data.Bytes, done, data.Size)
	w.directive(".size   %s, %d", name, data.Size)
}

// bytes writes contents[start:end], which is zero beyond its length.
func (w *writer) bytes(contents []byte, start, end int64) {
	const perLine = 48
	length := int64(len(contents))
	stored := bytes.TrimRight(contents[min(start, length):min(end, length)], "\x00")
	for line := range slices.Chunk(stored, perLine) {
		w.directive(".ascii  %s", quoted(line))
	}
	if zeros := end - start - int64(len(stored)); zeros > 0 {
		w.directive(".zero   %d", zeros)
	}
}

// quoted returns a string as GNU as reads it. Go's own escapes will not do: \x has no end there.
func quoted(contents []byte) []byte {
	text := []byte{'"'}
	for _, c := range contents {
		switch {
		case c == '\n':
			text = append(text, `\n`...)
		case c == '"' || c == '\\':
			text = append(text, '\\', c)
		case c < ' ' || c > '~':
			text = append(text, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		default:
			text = append(text, c)
		}
	}
	return append(text, '"')
}
