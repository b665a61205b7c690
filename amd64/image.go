// This file gathers finished functions and a module's data into the sections of an ELF file.

package amd64

import (
	format "debug/elf"
	"errors"
	"slices"

	"example.com/minic/amd64/dwarf"
	"example.com/minic/amd64/elf"
	"example.com/minic/amd64/emit"
	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

// maxImageSize keeps every address in the image, plus any offset, within 32 bits.
const maxImageSize = 1<<31 - 2*isa.MaxOffset

// Executable links the codes of m's functions and m's data into a static program. The module
// must define everything that it uses, and StartSymbol.
func Executable(m *ir.Module, codes []*Code, options Options) ([]byte, error) {
	main := m.Lookup(StartSymbol)
	if main == nil || options.PIC {
		return nil, errors.New("an executable needs " + StartSymbol + " and position-dependent code")
	}
	start, err := emit.Start(main)
	if err != nil {
		return nil, err
	}
	im, err := newImage(m, append(slices.Clip(codes), start), options)
	if err != nil {
		return nil, err
	}
	return im.Executable(im.symbol(start.Symbol))
}

// Object returns the codes of m's functions and m's data as a relocatable ELF object.
func Object(m *ir.Module, codes []*Code, options Options) ([]byte, error) {
	im, err := newImage(m, codes, options)
	if err != nil {
		return nil, err
	}
	return im.Object(), nil
}

type sectionKind uint8

const (
	textSection sectionKind = iota
	readOnlySection
	relocatedSection // read-only once the dynamic linker has filled in its pointers
	dataSection
	zeroSection
)

var sectionKinds = [...]struct {
	name  string
	kind  format.SectionType
	flags format.SectionFlag
}{
	textSection:      {".text", format.SHT_PROGBITS, format.SHF_ALLOC | format.SHF_EXECINSTR},
	readOnlySection:  {".rodata", format.SHT_PROGBITS, format.SHF_ALLOC},
	relocatedSection: {".data.rel.ro", format.SHT_PROGBITS, format.SHF_ALLOC | format.SHF_WRITE},
	dataSection:      {".data", format.SHT_PROGBITS, format.SHF_ALLOC | format.SHF_WRITE},
	zeroSection:      {".bss", format.SHT_NOBITS, format.SHF_ALLOC | format.SHF_WRITE},
}

func sectionFor(data *ir.Data, pic bool) sectionKind {
	isZero := len(data.Pointers) == 0 && !slices.ContainsFunc(data.Bytes, func(b byte) bool { return b != 0 })
	const largestStoredZeros = 1 << 16 // beyond it, a small file matters more than protection
	switch {
	case isZero && (!data.ReadOnly || data.Size > largestStoredZeros):
		return zeroSection
	case !data.ReadOnly:
		return dataSection
	case pic && len(data.Pointers) > 0:
		return relocatedSection
	}
	return readOnlySection
}

// alignmentOf aligns a variable of 16 bytes or more to 16, as System V asks for arrays, and a
// large one to a cache line, so that fewer vector accesses straddle two.
func alignmentOf(data *ir.Data) int64 {
	switch {
	case data.Size >= 256:
		return max(data.Align, 64)
	case data.Size >= 16:
		return max(data.Align, 16)
	}
	return max(data.Align, 1)
}

// checkSize refuses a module whose data cannot all be reached, before any of it is made.
func checkSize(m *ir.Module) error {
	total := int64(0)
	for _, sym := range m.Symbols {
		if sym.Data == nil {
			continue
		}
		if total += min(sym.Data.Size, maxImageSize) + alignmentOf(sym.Data); total > maxImageSize {
			return &LimitError{Pos: sym.Pos, Message: "with '" + sym.Name + "', the program's global data takes more than 1.75 GiB"}
		}
	}
	return nil
}

type image struct {
	elf.File
	pic      bool
	sections [len(sectionKinds)]*elf.Section
	symbols  []*elf.Symbol          // by ir.Symbol.Index
	locals   map[string]*elf.Symbol // the backend's own, by name
}

func newImage(m *ir.Module, codes []*Code, options Options) (*image, error) {
	if err := checkSize(m); err != nil {
		return nil, err
	}
	im := &image{pic: options.PIC, symbols: make([]*elf.Symbol, len(m.Symbols)), locals: map[string]*elf.Symbol{}}
	for i, s := range sectionKinds {
		if sectionKind(i) != relocatedSection || im.pic {
			im.sections[i] = im.NewSection(s.name, s.kind, s.flags)
		}
	}
	im.sections[textSection].Grow(textSize(codes))
	functions := make([]dwarf.Function, len(codes))
	for i, code := range codes {
		functions[i] = dwarf.Function{Code: code, Offset: im.addCode(code)}
	}
	for _, sym := range m.Symbols {
		if sym.Data != nil {
			im.addData(sym)
		}
	}
	if options.Debug || options.PIC {
		dwarf.AddFrames(&im.File, im.sections[textSection], functions)
	}
	if options.Debug {
		dwarf.AddUnits(&im.File, im.sections[textSection], functions, m, im.symbol, options.Directory)
	}
	return im, nil
}

// textSize returns a bound on the bytes of the codes, and the number of their relocations.
func textSize(codes []*Code) (bytes, relocations int) {
	for _, code := range codes {
		bytes, relocations = bytes+len(code.Bytes)+int(code.Align), relocations+len(code.Relocations)
	}
	return bytes, relocations
}

// symbol returns sym's counterpart, which is undefined until it is placed.
func (im *image) symbol(sym *ir.Symbol) *elf.Symbol {
	var found *elf.Symbol
	if sym.Index == isa.LocalIndex {
		found = im.locals[sym.Name]
	} else {
		found = im.symbols[sym.Index]
	}
	if found != nil {
		return found
	}
	found = &elf.Symbol{Name: sym.Name, Global: !sym.Private}
	if sym.Index == isa.LocalIndex {
		im.locals[sym.Name] = found
	} else {
		im.symbols[sym.Index] = found
	}
	if sym.Index != isa.LocalIndex || found.Global {
		im.Symbols = append(im.Symbols, found)
	}
	return found
}

// place defines sym as size new bytes of a section, which start with contents.
func (im *image) place(sym *ir.Symbol, kind sectionKind, size, align int64, contents []byte) *elf.Symbol {
	placed, section := im.symbol(sym), im.sections[kind]
	placed.Section, placed.Value, placed.Size, placed.Type = section, section.Reserve(size, align), size, format.STT_OBJECT
	if kind != zeroSection {
		copy(section.Data[placed.Value:], contents)
	}
	return placed
}

func (im *image) relocate(in *elf.Symbol, offset int64, kind format.R_X86_64, to *elf.Symbol, addend int64) {
	in.Section.Relocations = append(in.Section.Relocations, elf.Relocation{Offset: in.Value + offset, Type: kind, Symbol: to, Addend: addend})
}

// addCode returns the function's offset in the text.
func (im *image) addCode(code *Code) int64 {
	function := im.place(code.Symbol, textSection, int64(len(code.Bytes)), code.Align, code.Bytes)
	function.Type = format.STT_FUNC
	for _, r := range code.Relocations {
		im.relocate(function, r.Offset, r.Type, im.symbol(r.Symbol), r.Addend)
	}
	for _, literal := range code.Literals {
		if im.symbol(literal).Section == nil {
			im.addData(literal)
		}
	}
	for _, table := range code.Tables {
		im.addTable(table, function)
	}
	return function.Value
}

func (im *image) addTable(table emit.Table, function *elf.Symbol) {
	size := int64(8)
	if im.pic {
		size = 4
	}
	placed := im.place(table.Symbol, readOnlySection, size*int64(len(table.Entries)), size, nil)
	for i, entry := range table.Entries {
		at, target := size*int64(i), function.Value+int64(entry.Offset)
		if im.pic { // the distance from the start of the table
			im.relocate(placed, at, format.R_X86_64_PC32, &function.Section.Start, target+at)
		} else {
			im.relocate(placed, at, format.R_X86_64_64, &function.Section.Start, target)
		}
	}
}

func (im *image) addData(sym *ir.Symbol) {
	data := sym.Data
	placed := im.place(sym, sectionFor(data, im.pic), data.Size, alignmentOf(data), data.Bytes)
	for _, p := range data.Pointers {
		im.relocate(placed, p.Offset, format.R_X86_64_64, im.symbol(p.Symbol), p.Addend)
	}
}
