// This file writes line tables.

package dwarf

import (
	"cmp"
	format "debug/elf"
	"encoding/binary"
	"slices"

	"example.com/minic/amd64/internal/elf"
	"example.com/minic/ir"
)

const version = 4

// Instructions of the line-number program.
const (
	lineExtended    = 0
	lineCopy        = 1
	lineAdvancePC   = 2
	lineAdvanceLine = 3
	lineSetFile     = 4
	lineEndPrologue = 10
	lineOpcodeCount = 13

	extendedEndSequence = 1
	extendedSetAddress  = 2
)

// Files numbers source files from 1, in the order in which they are first asked about.
type Files []ir.FileID

// Number returns the number of the file that pos is in.
func (f *Files) Number(pos ir.Pos) int {
	if !slices.Contains(*f, pos.File) {
		*f = append(*f, pos.File)
	}
	return slices.Index(*f, pos.File) + 1
}

// appendLineTable appends the table of one compilation unit, whose entries have numbered some files already.
func appendLineTable(s, text *elf.Section, functions []Function, files Files, sources *ir.Sources) {
	for _, f := range functions {
		for _, row := range f.rows {
			files.Number(row.Pos)
		}
	}
	withLength(s, 1, func() {
		appendLineHeader(s, files, sources)
		for _, f := range functions {
			if len(f.rows) > 0 {
				appendLineProgram(s, text, f, files)
			}
		}
	})
}

func appendLineHeader(s *elf.Section, files []ir.FileID, sources *ir.Sources) {
	s.Data = binary.LittleEndian.AppendUint16(s.Data, version)
	withLength(s, 1, func() {
		const instructionSize, bundleSize, isStatement, lineBase, lineRange = 1, 1, 1, 0, 1
		s.Data = append(s.Data, instructionSize, bundleSize, isStatement, lineBase, lineRange, lineOpcodeCount)
		s.Data = append(s.Data, 0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1) // each opcode's number of operands
		s.Data = append(s.Data, 0)                                  // no directories
		for _, id := range files {
			// An empty name would end the list. After it come a directory, a time and a size.
			s.Data = append(appendString(s.Data, FileName(sources, id)), 0, 0, 0)
		}
		s.Data = append(s.Data, 0)
	})
}

// FileName returns the name of a source file, which is never empty.
func FileName(sources *ir.Sources, id ir.FileID) string {
	return cmp.Or(sources.File(id).Name, "<unknown>")
}

func appendLineProgram(s, text *elf.Section, f Function, files Files) {
	s.Data = append(s.Data, lineExtended, 9, extendedSetAddress)
	s.Refer(8, format.R_X86_64_64, &text.Start, f.Offset)
	data, offset, line := s.Data, int32(0), int32(1)
	for _, change := range f.rows {
		in := &f.Insts[change.Inst]
		data = binary.AppendUvarint(append(data, lineSetFile), uint64(files.Number(change.Pos)))
		data = binary.AppendUvarint(append(data, lineAdvancePC), uint64(in.Offset-offset))
		data = appendSigned(append(data, lineAdvanceLine), int64(change.Pos.Line-line))
		if change.EndsPrologue {
			data = append(data, lineEndPrologue)
		}
		data = append(data, lineCopy)
		offset, line = in.Offset, change.Pos.Line
	}
	data = binary.AppendUvarint(append(data, lineAdvancePC), uint64(len(f.Bytes)-int(offset)))
	s.Data = append(data, lineExtended, 1, extendedEndSequence)
}

func appendString(data []byte, text string) []byte { return append(append(data, text...), 0) }

// appendSigned appends n as signed LEB128, which is not encoding/binary's Varint.
func appendSigned(data []byte, n int64) []byte {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		data = append(data, byte(n)|0x80)
	}
	return append(data, byte(n)&0x7f)
}
