package dwarf

import (
	"debug/dwarf"
	format "debug/elf"
	"encoding/binary"
	"slices"

	"example.com/minic/amd64/elf"
	"example.com/minic/amd64/emit"
	"example.com/minic/ir"
)

const (
	version     = 4
	languageC99 = 0x0c
)

// Forms of attribute.
const (
	formAddress       = 0x01
	formString        = 0x08
	formByte          = 0x0b
	formFlag          = 0x0c
	formUnsigned      = 0x0f
	formSectionOffset = 0x17
)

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

const unitAbbreviation, functionAbbreviation = 1, 2

// Files numbers source files from 1, in the order in which they are first asked about.
type Files struct {
	ids     []ir.FileID
	numbers map[ir.FileID]int
}

// Number returns the number of the file that pos is in, and whether that is new.
func (f *Files) Number(pos ir.Pos) (number int, isNew bool) {
	if number, ok := f.numbers[pos.File]; ok {
		return number, false
	}
	if f.numbers == nil {
		f.numbers = map[ir.FileID]int{}
	}
	f.ids = append(f.ids, pos.File)
	f.numbers[pos.File] = len(f.ids)
	return len(f.ids), true
}

// A described function is one that has rows in the line table.
type described struct {
	Function
	rows []emit.LineChange
}

// describe picks out the functions that hold some of the program's own code, and numbers their
// files. A debugger steps over the rest, as it does over a libc without debugging information.
func describe(functions []Function, sources *ir.Sources) (list []described, files Files) {
	for _, f := range functions {
		if f.Symbol.Func == nil {
			continue
		}
		if rows := f.LineChanges(sources); len(rows) > 0 {
			list = append(list, described{f, rows})
			files.Number(f.Symbol.Func.Pos)
			for _, row := range rows {
				files.Number(row.Pos)
			}
		}
	}
	return list, files
}

// AddLines adds to file one compilation unit, with the names and the lines of the functions.
// Relative file names are taken to be in directory.
func AddLines(file *elf.File, text *elf.Section, all []Function, sources *ir.Sources, directory string) {
	functions, files := describe(all, sources)
	name := ""
	if i := slices.IndexFunc(functions, func(f described) bool { return !f.Symbol.Library }); i >= 0 {
		name = sources.File(functions[i].Symbol.Func.Pos.File).Name
	}
	abbreviations, lines := addAbbreviations(file), file.NewSection(".debug_line", format.SHT_PROGBITS, 0)
	withLength(lines, 1, func() {
		appendLineHeader(lines, files.ids, sources)
		for _, f := range functions {
			appendLineProgram(lines, text, f, &files)
		}
	})

	s := file.NewSection(".debug_info", format.SHT_PROGBITS, 0)
	withLength(s, 1, func() {
		s.Data = binary.LittleEndian.AppendUint16(s.Data, version)
		s.Refer(4, format.R_X86_64_32, &abbreviations.Start, 0)
		s.Data = append(s.Data, 8, unitAbbreviation, languageC99)
		s.Data = appendStrings(s.Data, "minic", name, directory)
		s.Refer(4, format.R_X86_64_32, &lines.Start, 0)
		appendRange(s, text, 0, text.Size())
		for _, f := range functions {
			appendFunction(s, text, f.Function, &files)
		}
		s.Data = append(s.Data, 0)
	})
}

func addAbbreviations(file *elf.File) *elf.Section {
	const hasChildren, noChildren = 1, 0
	s := file.NewSection(".debug_abbrev", format.SHT_PROGBITS, 0)
	s.Data = []byte{
		unitAbbreviation, byte(dwarf.TagCompileUnit), hasChildren,
		byte(dwarf.AttrLanguage), formByte, byte(dwarf.AttrProducer), formString,
		byte(dwarf.AttrName), formString, byte(dwarf.AttrCompDir), formString,
		byte(dwarf.AttrStmtList), formSectionOffset,
		byte(dwarf.AttrLowpc), formAddress, byte(dwarf.AttrHighpc), formUnsigned, 0, 0,

		functionAbbreviation, byte(dwarf.TagSubprogram), noChildren,
		byte(dwarf.AttrName), formString, byte(dwarf.AttrExternal), formFlag,
		byte(dwarf.AttrDeclFile), formUnsigned, byte(dwarf.AttrDeclLine), formUnsigned,
		byte(dwarf.AttrLowpc), formAddress, byte(dwarf.AttrHighpc), formUnsigned, 0, 0,
		0,
	}
	return s
}

func appendFunction(s, text *elf.Section, f Function, files *Files) {
	external, pos := byte(1), f.Symbol.Func.Pos
	if f.Symbol.Private {
		external = 0
	}
	file, _ := files.Number(pos)
	s.Data = append(appendStrings(append(s.Data, functionAbbreviation), f.Symbol.Name), external)
	s.Data = binary.AppendUvarint(binary.AppendUvarint(s.Data, uint64(file)), uint64(pos.Line))
	appendRange(s, text, f.Offset, int64(len(f.Bytes)))
}

func appendRange(s, text *elf.Section, offset, size int64) {
	s.Refer(8, format.R_X86_64_64, &text.Start, offset)
	s.Data = binary.AppendUvarint(s.Data, uint64(size))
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
			s.Data = append(appendStrings(s.Data, FileName(sources, id)), 0, 0, 0)
		}
		s.Data = append(s.Data, 0)
	})
}

// FileName returns the name of a source file, which is never empty.
func FileName(sources *ir.Sources, id ir.FileID) string {
	if sources != nil && sources.File(id).Name != "" {
		return sources.File(id).Name
	}
	return "<unknown>"
}

func appendLineProgram(s, text *elf.Section, f described, files *Files) {
	s.Data = append(s.Data, lineExtended, 9, extendedSetAddress)
	s.Refer(8, format.R_X86_64_64, &text.Start, f.Offset)
	data, offset, last := s.Data, int32(0), ir.Pos{Line: 1}
	for i, change := range f.rows {
		in := &f.Insts[change.Inst]
		if i == 0 || change.Pos.File != last.File {
			file, _ := files.Number(change.Pos)
			data = binary.AppendUvarint(append(data, lineSetFile), uint64(file))
		}
		data = binary.AppendUvarint(append(data, lineAdvancePC), uint64(in.Offset-offset))
		data = appendSigned(append(data, lineAdvanceLine), change.Pos.Line-last.Line)
		if change.EndsPrologue {
			data = append(data, lineEndPrologue)
		}
		data, offset, last = append(data, lineCopy), in.Offset, change.Pos
	}
	data = binary.AppendUvarint(append(data, lineAdvancePC), uint64(len(f.Bytes)-int(offset)))
	s.Data = append(data, lineExtended, 1, extendedEndSequence)
}

func appendStrings(data []byte, texts ...string) []byte {
	for _, text := range texts {
		data = append(append(data, text...), 0)
	}
	return data
}

// appendSigned appends n as signed LEB128, which is not encoding/binary's Varint.
func appendSigned(data []byte, n int32) []byte {
	for ; n < -0x40 || n >= 0x40; n >>= 7 {
		data = append(data, byte(n)|0x80)
	}
	return append(data, byte(n)&0x7f)
}
