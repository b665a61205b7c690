package amd64

import (
	"bufio"
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"

	"golang.org/x/arch/x86/x86asm"
)

// Disassemble lists the functions of an x86-64 ELF file, or just the named one, with x86asm.
// That decoder shares nothing with the encoder, so the listing shows what the bytes really say.
func Disassemble(w io.Writer, binary io.ReaderAt, function string) error {
	file, err := elf.NewFile(binary)
	if err != nil {
		return errors.New("not an ELF executable or object")
	}
	if file.Machine != elf.EM_X86_64 {
		return fmt.Errorf("the file is for %v, not for x86-64", file.Machine)
	}
	d := disassembler{out: bufio.NewWriter(w), file: file, contents: map[elf.SectionIndex][]byte{}, relocated: map[place]string{}}
	if d.table, err = file.Symbols(); err != nil {
		return fmt.Errorf("cannot find the functions: %w", err)
	}
	d.sortSymbols()
	listed := 0
	for _, sym := range d.byAddress {
		if elf.ST_TYPE(sym.Info) != elf.STT_FUNC || function != "" && sym.Name != function {
			continue
		}
		if listed++; listed > 1 {
			fmt.Fprintln(d.out)
		}
		if err := d.list(sym); err != nil {
			return err
		}
	}
	if listed == 0 && function != "" {
		return fmt.Errorf("there is no function %q; it may have been inlined", function)
	}
	return d.out.Flush()
}

type disassembler struct {
	out       *bufio.Writer
	file      *elf.File
	table     []elf.Symbol
	byAddress []elf.Symbol // those that have a place and a size
	contents  map[elf.SectionIndex][]byte
	relocated map[place]string // in an object: what the linker will put there
}

type place struct {
	section elf.SectionIndex
	offset  uint64
}

func (d *disassembler) sortSymbols() {
	for _, sym := range d.table {
		if sym.Size > 0 && sym.Section != elf.SHN_UNDEF && int(sym.Section) < len(d.file.Sections) {
			d.byAddress = append(d.byAddress, sym)
		}
	}
	slices.SortStableFunc(d.byAddress, func(a, b elf.Symbol) int { return cmp.Compare(a.Value, b.Value) })
}

func (d *disassembler) list(function elf.Symbol) error {
	code, err := d.bytesOf(function)
	if err != nil {
		return err
	}
	fmt.Fprintf(d.out, "%s:\n", function.Name)
	for address := function.Value; len(code) > 0; {
		size, text := 1, "(bad)"
		if inst, err := decode(code); err == nil {
			size = inst.Len
			text = x86asm.GNUSyntax(inst, address, nil) + d.remark(function, inst, address)
		}
		fmt.Fprintf(d.out, "%8x:  %-29s  %s\n", address, fmt.Sprintf("% x", code[:size]), text)
		code, address = code[size:], address+uint64(size)
	}
	return nil
}

// decode is x86asm.Decode without two of its slips: it can succeed with no opcode, and it
// drops rip from the operands of VEX instructions.
func decode(code []byte) (x86asm.Inst, error) {
	inst, err := x86asm.Decode(code, 64)
	if err != nil || inst.Op == 0 {
		return inst, errors.Join(err, x86asm.ErrUnrecognized)
	}
	if code[0] != 0xc4 && code[0] != 0xc5 {
		return inst, nil
	}
	modRM := 4 - int(code[0]-0xc4) // after a prefix of three bytes or two, and the opcode
	for i, arg := range inst.Args {
		if m, ok := arg.(x86asm.Mem); ok && modRM < inst.Len && code[modRM]&0xc7 == 0x05 {
			m.Base = x86asm.RIP
			inst.Args[i] = m
		}
	}
	return inst, nil
}

func (d *disassembler) bytesOf(sym elf.Symbol) ([]byte, error) {
	section := d.file.Sections[sym.Section]
	data, ok := d.contents[sym.Section]
	if !ok {
		var err error
		if data, err = section.Data(); err != nil {
			return nil, err
		}
		d.contents[sym.Section] = data
		if err := d.readRelocations(sym.Section); err != nil {
			return nil, err
		}
	}
	start := sym.Value - section.Addr
	if start > uint64(len(data)) || sym.Size > uint64(len(data))-start {
		return nil, fmt.Errorf("the function %q lies outside its section", sym.Name)
	}
	return data[start:][:sym.Size], nil
}

func (d *disassembler) readRelocations(index elf.SectionIndex) error {
	const entrySize = 24
	for _, section := range d.file.Sections {
		if d.file.Type != elf.ET_REL || section.Type != elf.SHT_RELA || section.Info != uint32(index) {
			continue
		}
		data, err := section.Data()
		if err != nil {
			return err
		}
		for ; len(data) >= entrySize; data = data[entrySize:] {
			if i := int(elf.R_SYM64(d.file.ByteOrder.Uint64(data[8:]))) - 1; i >= 0 && i < len(d.table) {
				d.relocated[place{index, d.file.ByteOrder.Uint64(data)}] = d.nameOf(d.table[i])
			}
		}
	}
	return nil
}

func (d *disassembler) nameOf(sym elf.Symbol) string {
	if sym.Name == "" && int(sym.Section) < len(d.file.Sections) {
		return d.file.Sections[sym.Section].Name
	}
	return sym.Name
}

// remark names the symbol that the instruction at address refers to, if there is one.
func (d *disassembler) remark(function elf.Symbol, inst x86asm.Inst, address uint64) string {
	next := address + uint64(inst.Len)
	for ; address < next; address++ {
		if name, ok := d.relocated[place{function.Section, address}]; ok {
			return "  # " + name
		}
	}
	for _, arg := range inst.Args {
		var target uint64
		switch arg := arg.(type) {
		case x86asm.Rel:
			target = next + uint64(arg)
		case x86asm.Imm:
			target = uint64(arg)
		case x86asm.Mem:
			if target = uint64(int32(arg.Disp)); arg.Base == x86asm.RIP {
				target += next
			}
		}
		if _, isJump := arg.(x86asm.Rel); isJump && target-function.Value < function.Size {
			return describe(function, target)
		}
		i := sort.Search(len(d.byAddress), func(i int) bool { return d.byAddress[i].Value > target }) - 1
		if d.file.Type != elf.ET_REL && i >= 0 && target-d.byAddress[i].Value < d.byAddress[i].Size {
			return describe(d.byAddress[i], target)
		}
	}
	return ""
}

func describe(sym elf.Symbol, address uint64) string {
	if address == sym.Value {
		return "  # " + sym.Name
	}
	return fmt.Sprintf("  # %s+%#x", sym.Name, address-sym.Value)
}
