// This file places labels and encodes jumps. Every jump starts short; a pass over the jumps
// and labels lengthens those that do not reach, until none grows. Jumps never shrink, so
// padding that comes and goes cannot keep the passes from ending.

package asm

import (
	"encoding/binary"
	"errors"
)

const (
	shortJump, longJump, longJumpIf = 2, 5, 6

	// Each jump in a chain can push just the next one out of reach. After this many passes
	// all are made long, which keeps the time linear.
	maxPasses = 12
)

// LabelOffset returns where a label of the last list assembled is.
func (a *Assembler) LabelOffset(list []Inst, label int32) int32 {
	return list[a.labels[label]].end()
}

func (in *Inst) end() int32 { return in.Offset + in.Size }

func (a *Assembler) layOut(list []Inst) ([]byte, error) {
	if err := a.findLabels(list); err != nil {
		return nil, err
	}
	size := place(list)
	if a.measureLoops(list) {
		size = place(list)
	}
	for pass := 1; a.lengthenJumps(list, pass >= maxPasses); pass++ {
		size = place(list)
	}
	code, encoded := make([]byte, 0, size), a.encoded
	for i := range list {
		switch in := &list[i]; {
		case in.IsLabel():
			code = appendNops(code, int(in.Size))
		case in.isJump():
			code = appendJump(code, in, a.distance(list, in))
		default:
			code, encoded = append(code, encoded[:in.Size]...), encoded[in.Size:]
		}
	}
	return code, nil
}

func (a *Assembler) findLabels(list []Inst) error {
	const undefined = -1
	a.labels, a.jumps = a.labels[:0], a.jumps[:0]
	for i := range list {
		in := &list[i]
		if !in.IsLabel() && !in.isJump() {
			continue
		}
		label := int(in.Operands[0].Value)
		for len(a.labels) <= label {
			a.labels = append(a.labels, undefined)
		}
		if in.IsLabel() {
			a.labels[label] = int32(i)
		} else {
			in.Size = shortJump
			a.jumps = append(a.jumps, int32(i))
		}
	}
	for _, i := range a.jumps {
		if target := list[i].Operands[0]; target.Kind != Place || a.labels[target.Value] == undefined {
			return errors.New("cannot encode a jump that goes to no label")
		}
	}
	return nil
}

// place sets the offsets from the sizes, and returns the total.
func place(list []Inst) int32 {
	offset := int32(0)
	for i := range list {
		in := &list[i]
		if in.Op == LoopLabel {
			in.Size = in.padding(offset)
		}
		in.Offset = offset
		offset += in.Size
	}
	return offset
}

func (a *Assembler) target(list []Inst, jump *Inst) *Inst {
	return &list[a.labels[jump.Operands[0].Value]]
}

func (a *Assembler) distance(list []Inst, jump *Inst) int32 {
	return a.target(list, jump).end() - jump.end()
}

func (a *Assembler) lengthenJumps(list []Inst, all bool) (changed bool) {
	for _, i := range a.jumps {
		in := &list[i]
		if distance := a.distance(list, in); in.Size != shortJump || !all && distance == int32(int8(distance)) {
			continue
		}
		in.Size, changed = longJump, true
		if in.Op == JumpIf {
			in.Size = longJumpIf
		}
	}
	return changed
}

func appendJump(code []byte, in *Inst, distance int32) []byte {
	switch {
	case in.Size == longJump:
		code = append(code, 0xe9)
	case in.Size == longJumpIf:
		code = append(code, 0x0f, 0x80|byte(in.Cond))
	case in.Op == Jump:
		return append(code, 0xeb, byte(distance))
	default:
		return append(code, 0x70|byte(in.Cond), byte(distance))
	}
	return binary.LittleEndian.AppendUint32(code, uint32(distance))
}

// The instructions that do nothing, by length, as the processor manuals recommend them.
var nops = [...]string{
	"", "\x90", "\x66\x90", "\x0f\x1f\x00", "\x0f\x1f\x40\x00", "\x0f\x1f\x44\x00\x00",
	"\x66\x0f\x1f\x44\x00\x00", "\x0f\x1f\x80\x00\x00\x00\x00", "\x0f\x1f\x84\x00\x00\x00\x00\x00",
	"\x66\x0f\x1f\x84\x00\x00\x00\x00\x00", "\x66\x2e\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

func appendNops(code []byte, size int) []byte {
	for size > 0 {
		nop := nops[min(size, len(nops)-1)]
		code, size = append(code, nop...), size-len(nop)
	}
	return code
}
