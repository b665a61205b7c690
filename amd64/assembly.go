// This file writes a module as text for GNU as. It mirrors image.go.

package amd64

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/minic/amd64/asm"
	"example.com/minic/amd64/dwarf"
	"example.com/minic/amd64/emit"
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

// Assembly returns the codes of m's functions and m's data in AT&T syntax, with each source
// line as a comment before its instructions.
func Assembly(m *ir.Module, codes []*Code, options Options) ([]byte, error) {
	if err := checkSize(m); err != nil {
		return nil, err
	}
	w := &writer{Options: options, sources: m.Sources, lines: map[ir.FileID][]string{}}
	var literals []*ir.Symbol
	isListed := map[string]bool{}
	for i, code := range codes {
		w.function(code, isa.LocalPrefix+strconv.Itoa(i)+"_")
		for _, literal := range code.Literals {
			if !isListed[literal.Name] {
				isListed[literal.Name], literals = true, append(literals, literal)
			}
		}
	}
	for _, sym := range append(literals, m.Symbols...) {
		if sym.Data != nil {
			w.data(sym)
		}
	}
	w.directive(`.section .note.GNU-stack,"",@progbits`)
	return w.text, nil
}

type writer struct {
	Options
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
func (w *writer) begin(sym *ir.Symbol, section sectionKind, align int64, kind string) string {
	name := asm.Name(sym)
	if len(w.text) > 0 {
		w.text = append(w.text, '\n')
	}
	if w.section != sectionKinds[section].name {
		w.section = sectionKinds[section].name
		w.directive(".section %s", w.section)
	}
	if !sym.Private {
		w.directive(".globl  %s", name)
	}
	w.directive(".type   %s, @%s", name, kind)
	if align > 1 {
		w.directive(".balign %d", align)
	}
	w.text = append(append(w.text, name...), ":\n"...)
	return name
}

func (w *writer) function(code *Code, labelPrefix string) {
	name := w.begin(code.Symbol, textSection, code.Align, "function")
	w.directive(".cfi_startproc")
	frames, lines, isTarget := code.FrameChanges(), code.LineChanges(w.sources), code.JumpTargets()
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
		if in.Op == asm.LoopLabel {
			w.align(in)
		}
		if !in.IsLabel() {
			w.text = append(in.AppendText(append(w.text, '\t'), labelPrefix), '\n')
		} else if isTarget[in.Operands[0].Value] {
			w.text = append(in.AppendText(w.text, labelPrefix), ":\n"...)
		}
	}
	w.directive(".cfi_endproc")
	w.directive(".size   %s, .-%[1]s", name)
	for _, table := range code.Tables {
		w.table(table, labelPrefix)
	}
}

func (w *writer) align(loop *asm.Inst) {
	for _, b := range loop.Boundaries() {
		if b.MaxSkip > 0 {
			w.directive(".balign %d,,%d", b.Size, b.MaxSkip)
		}
	}
}

func (w *writer) frameChange(code *Code, change emit.FrameChange) {
	w.directive(".cfi_def_cfa_offset %d", change.Depth+8)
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
	if !w.Debug {
		return
	}
	number, isNew := w.files.Number(pos)
	if isNew {
		w.directive(".file   %d %s", number, quoted([]byte(file)))
	}
	if endsPrologue {
		w.directive(".loc    %d %d prologue_end", number, pos.Line)
	} else {
		w.directive(".loc    %d %d", number, pos.Line)
	}
}

// commentText returns the start of text, without anything that could end a comment.
func commentText(text string) string {
	const longest = 120
	if text = strings.TrimSpace(text); len(text) > longest {
		text = text[:longest] + "..."
	}
	return strings.Map(func(r rune) rune { return max(r, ' ') }, text)
}

func (w *writer) table(table emit.Table, labelPrefix string) {
	name := w.begin(table.Symbol, readOnlySection, 8, "object")
	for _, entry := range table.Entries {
		if w.PIC {
			w.directive(".long   %s%d-%s", labelPrefix, entry.Label, name)
		} else {
			w.directive(".quad   %s%d", labelPrefix, entry.Label)
		}
	}
}

func (w *writer) data(sym *ir.Symbol) {
	data, done := sym.Data, int64(0)
	name := w.begin(sym, sectionFor(data, w.PIC), alignmentOf(data), "object")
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
	stored := min(end, int64(len(contents)))
	for stored > start && contents[stored-1] == 0 {
		stored--
	}
	for start < stored {
		next := min(start+perLine, stored)
		w.directive(".ascii  %s", quoted(contents[start:next]))
		start = next
	}
	if start < end {
		w.directive(".zero   %d", end-start)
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
