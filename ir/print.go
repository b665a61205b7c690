package ir

// This file writes functions and modules in the text form that Parse reads.

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Printer gives each variable, block and slot of a function a unique name, and writes its code.
// The variables called x become x, x.1, x.2 in the order they were made, and temporaries go by
// their numbers, so a variable keeps its name from pass to pass.
type Printer struct {
	// Plain leaves out the types of values, flags and weights, as a textbook does.
	// Such text may not parse back to the same code.
	Plain bool

	f                   *Func
	vars, blocks, slots []string
	firstDef            []*Instr
}

// NewPrinter names what f holds now. After f changes, make another.
func NewPrinter(f *Func) *Printer {
	p := &Printer{f: f, firstDef: make([]*Instr, f.NumVars())}
	p.nameVars()
	p.blocks = uniqueNames(len(f.Blocks), func(i int) (string, string) {
		if i == 0 {
			return f.Blocks[i].Name, "entry"
		}
		return f.Blocks[i].Name, "b" + strconv.Itoa(i)
	}, nil)
	p.slots = uniqueNames(len(f.Slots), func(i int) (string, string) {
		return f.Slots[i].Name, "slot" + strconv.Itoa(i)
	}, nil)
	for _, b := range slices.Backward(f.Blocks) {
		for _, in := range slices.Backward(slices.Concat(b.Phis, b.Instrs)) {
			if in.Dst.IsVar() && int(in.Dst) < len(p.firstDef) {
				p.firstDef[in.Dst] = in
			}
		}
	}
	header := new(Instr) // stands for what defines the parameters
	for _, param := range f.Params {
		p.firstDef[param] = header
	}
	return p
}

// Block returns b's label.
func (p *Printer) Block(b *Block) string { return p.blocks[b.ID] }

// Value returns a variable's name or a constant's text.
func (p *Printer) Value(v Value) string {
	if v >= 0 {
		return p.vars[v]
	}
	switch c := p.f.Const(v); c.Kind {
	case IntConst:
		return strconv.FormatInt(c.Bits, 10)
	case FloatConst:
		return floatText(c)
	case SymbolConst:
		return c.Symbol.String() + offsetText(c.Bits)
	default:
		return "$" + p.slots[c.Slot] + offsetText(c.Bits)
	}
}

func offsetText(offset int64) string {
	if offset == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", offset)
}

func floatText(c Const) string {
	text := strconv.FormatFloat(c.Float(), 'g', -1, c.Type.Bits())
	switch {
	case text == "NaN" && c.Bits == quietNaN(c.Type):
		return "nan"
	case text == "NaN":
		return fmt.Sprintf("nan(%#x)", uint64(c.Bits))
	case strings.HasSuffix(text, "Inf"):
		return strings.ToLower(strings.TrimPrefix(text, "+"))
	case !strings.ContainsAny(text, ".e"):
		return text + ".0"
	}
	return text
}

func quietNaN(t Type) int64 {
	if t == F32 {
		return 0x7fc00000
	}
	return 0x7ff8 << 48
}

// String returns the symbol as an operand: its name after an @.
func (s *Symbol) String() string {
	if s.Name == "" || strings.ContainsFunc(s.Name, func(r rune) bool { return !isNamePart(r) }) {
		return "@" + strconv.Quote(s.Name)
	}
	return "@" + s.Name
}

// String returns f in the text form. Parse reads it back unless it is a real machine's code.
func (f *Func) String() string { return NewPrinter(f).Func() }

// Func returns the text of the whole function.
func (p *Printer) Func() string {
	var text strings.Builder
	text.WriteString(p.Header() + " {\n")
	for i, slot := range p.f.Slots {
		fmt.Fprintf(&text, "    slot $%s size %d align %d\n", p.slots[i], slot.Size, slot.Align)
	}
	for _, v := range p.neverAssigned() {
		fmt.Fprintf(&text, "    var %s%s\n", p.Value(v), p.annotation(p.f.Type(v), I64))
	}
	for _, b := range p.f.Blocks {
		text.WriteString(p.Block(b) + ":\n")
		for _, in := range slices.Concat(b.Phis, b.Instrs) {
			if !(in.Has(FallsThrough) && len(b.Succs) == 1 && fallsTo(b, 0) && !isWeighted(b)) {
				text.WriteString("    " + p.Instr(b, in) + "\n")
			}
		}
	}
	text.WriteString("}\n")
	return text.String()
}

func (p *Printer) neverAssigned() []Value {
	var found []Value
	listed := make([]bool, p.f.NumVars())
	for _, b := range p.f.Blocks {
		for _, in := range slices.Concat(b.Phis, b.Instrs) {
			for _, arg := range in.Args {
				if arg.IsVirtual() && p.firstDef[arg] == nil && !listed[arg] {
					found, listed[arg] = append(found, arg), true
				}
			}
		}
	}
	return found
}

// Header returns the function's first line, without its brace.
func (p *Printer) Header() string {
	f := p.f
	var params []string
	for i, v := range f.Params {
		params = append(params, p.Value(v)+p.paramAnnotation(f.Signature.Params[i], I64))
	}
	if f.Signature.Variadic {
		params = append(params, "...")
	}
	name := f.Symbol.String()
	if identifier(f.Symbol.Name, "_") == f.Symbol.Name {
		name = f.Symbol.Name
	}
	text := attributes(f.Symbol) + when(f.InlineHint, "inline ") + when(f.InSSA, "ssa ")
	text += "func " + name + "(" + strings.Join(params, ", ") + ")"
	if len(f.Signature.Results) > 0 && !p.Plain {
		text += resultsText(f.Signature)
	}
	return text + when(f.Profiled, fmt.Sprintf(" calls %g", f.Calls))
}

func attributes(s *Symbol) string {
	return when(s.Private, "private ") + when(s.Library, "library ") + when(s.NoReturn, "noreturn ")
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func resultsText(s *Signature) string {
	var results []string
	for _, result := range s.Results {
		results = append(results, result.String())
	}
	return " -> " + strings.Join(results, ", ") + when(results == nil, "void")
}

// String returns the parameter's type, or its layout if it is an aggregate.
func (p Param) String() string {
	if p.Aggregate == nil {
		return p.Type.String()
	}
	var items []string
	var natural Aggregate
	for _, field := range p.Aggregate.Fields {
		placed := when(field.Offset != natural.nextOffset(field.Type), fmt.Sprintf(" at %d", field.Offset))
		items = append(items, field.Type.String()+placed)
		natural.add(field)
	}
	if natural.pad(); natural.Size != p.Aggregate.Size || natural.Align != p.Aggregate.Align {
		items = append(items, fmt.Sprintf("size %d, align %d", p.Aggregate.Size, p.Aggregate.Align))
	}
	return "{" + strings.Join(items, ", ") + "}"
}

// String returns the module in the text form.
func (m *Module) String() string {
	var parts, externs []string
	if funcs := m.Funcs(); len(funcs) > 0 && funcs[0].Machine != nil && funcs[0].Machine.IsAbstract() {
		parts = append(parts, funcs[0].Machine.declaration())
	}
	for _, sym := range m.Symbols {
		switch {
		case sym.Func != nil:
			parts = append(parts, sym.Func.String())
		case sym.Data != nil:
			parts = append(parts, dataText(sym))
		case sym.NoReturn:
			externs = append(externs, "noreturn extern "+sym.String()+"\n")
		}
	}
	slices.Sort(externs)
	return strings.Join(append(parts, externs...), "\n")
}

func (m *Machine) declaration() string {
	text := "machine " + identifier(m.Name, "abstract") + " {\n"
	for r, reg := range m.Regs {
		kind := "caller_saved"
		if m.CalleeSaved.Has(Reg(r)) {
			kind = "callee_saved"
		}
		text += "    " + kind + " " + reg.Name + when(reg.Class == FloatClass, ":f64") + "\n"
	}
	return text + "}\n"
}

func dataText(sym *Symbol) string {
	data := sym.Data
	var items []string
	offset := int64(0)
	for _, pointer := range data.Pointers {
		items = append(items, data.items(offset, pointer.Offset)...)
		items = append(items, pointer.Symbol.String()+offsetText(pointer.Addend))
		offset = pointer.Offset + int64(I64.Size())
	}
	if items = append(items, data.items(offset, data.Size)...); items == nil {
		items = []string{"zero 0"}
	}
	kind := "data"
	if data.ReadOnly {
		kind = "const"
	}
	return fmt.Sprintf("%s%s %s align %d = %s\n", attributes(sym), kind, sym, data.Align, strings.Join(items, ", "))
}

// items describes a part of d that holds no pointer.
func (d *Data) items(from, to int64) []string {
	stored := int64(len(d.Bytes))
	content := bytes.TrimRight(d.Bytes[min(from, stored):min(to, stored)], "\x00")
	zeros := to - from - int64(len(content))
	var items []string
	switch {
	case len(content) > 0 && zeros > 0:
		items, zeros = append(items, strconv.QuoteToASCII(string(content))), zeros-1
	case len(content) > 0:
		items = append(items, "bytes "+strconv.QuoteToASCII(string(content)))
	}
	if zeros > 0 {
		items = append(items, fmt.Sprintf("zero %d", zeros))
	}
	return items
}
