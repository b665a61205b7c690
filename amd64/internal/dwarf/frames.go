// Package dwarf describes finished functions to debuggers and profilers. It adds to an ELF
// file the sections that say how to unwind each frame, which source line each
// instruction came from, and where the variables are. All but the first are DWARF 4.
package dwarf

import (
	format "debug/elf"
	"encoding/binary"

	"example.com/minic/amd64/internal/elf"
	"example.com/minic/amd64/internal/emit"
	"example.com/minic/ir"
)

// Function is a function's code, and where that starts in the text section. AddUnits needs its instructions kept.
type Function struct {
	*emit.Code
	Offset int64
	rows   []emit.LineChange
}

// Call-frame instructions.
const (
	cfaAdvance4      = 0x04
	cfaUndefined     = 0x07
	cfaDefine        = 0x0c
	cfaAdvance       = 0x40 // these three hold an operand in their low six bits
	cfaSavedAt       = 0x80
	cfaRestore       = 0xc0
	relativePointers = 0x1b // four signed bytes, counted from their own address
)

// DWARF's numbers for the registers.
const stackPointer, returnAddress = 7, 16

func number(r ir.Reg) byte { return [...]byte{0, 2, 1, 3, 7, 6, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15}[r] }

// AddFrames adds .eh_frame to file.
func AddFrames(file *elf.File, text *elf.Section, functions []Function) {
	s := file.NewSection(".eh_frame", format.SHT_PROGBITS, format.SHF_ALLOC)
	s.Align = 8
	// What all functions share: on entry the caller's frame is at rsp + 8, with the return address below it.
	withLength(s, 8, func() {
		const version, codeFactor, dataFactorMinus8 = 1, 1, 0x78
		s.Data = append(s.Data, 0, 0, 0, 0, version, 'z', 'R', 0, codeFactor, dataFactorMinus8, returnAddress, 1, relativePointers)
		s.Data = append(s.Data, cfaDefine, stackPointer, 8, cfaSavedAt|returnAddress, 1)
	})
	for _, f := range functions {
		withLength(s, 8, func() {
			s.Data = binary.LittleEndian.AppendUint32(s.Data, uint32(len(s.Data))) // back to the shared entry
			s.Refer(4, format.R_X86_64_PC32, &text.Start, f.Offset)
			s.Data = binary.LittleEndian.AppendUint32(s.Data, uint32(len(f.Bytes)))
			s.Data = appendFrameChanges(append(s.Data, 0), f)
		})
	}
}

func appendFrameChanges(data []byte, f Function) []byte {
	if f.Symbol.Func == nil { // the entry point, where a backtrace ends
		return append(data, cfaUndefined, returnAddress)
	}
	offset := int32(0)
	for _, change := range f.FrameChanges {
		if distance := change.Offset - offset; distance < cfaAdvance {
			data = append(data, cfaAdvance|byte(distance))
		} else {
			data = binary.LittleEndian.AppendUint32(append(data, cfaAdvance4), uint32(distance))
		}
		offset = change.Offset
		base, above := change.Base()
		data = binary.AppendUvarint(append(data, cfaDefine, number(base)), uint64(above))
		for i := change.SavedBefore; i < change.Saved; i++ {
			data = append(data, cfaSavedAt|number(f.Saved[i]), byte(i+2))
		}
		for i := change.Saved; i < change.SavedBefore; i++ {
			data = append(data, cfaRestore|number(f.Saved[i]))
		}
	}
	return data
}

// withLength precedes what write appends to s with its length, and pads it to a multiple of align.
func withLength(s *elf.Section, align int64, write func()) {
	start := s.Reserve(4, 1)
	write()
	end := s.Reserve(0, align)
	binary.LittleEndian.PutUint32(s.Data[start:], uint32(end-start-4))
}
