// The parts of printf and scanf that few programs need, and that take long to compile. Each is
// linked only if the program could reach it; otherwise the library's calls of it are deleted.

package library

import (
	"slices"
	"strings"

	"example.com/minic/ir"
	"example.com/minic/runtime"
)

// optionalParts names each part by its one entry point. Bit i of a partSet stands for the name at i.
var optionalParts = [...]string{runtime.FloatFormatter, runtime.RareFormatter, runtime.FloatScanner, runtime.RareScanner}

type partSet uint8

const (
	floatFormatter partSet = 1 << iota
	rareFormatter
	floatScanner
	rareScanner
)

// neededParts returns the optional parts that the program m could reach.
func neededParts(m *ir.Module) (parts partSet) {
	for _, sym := range m.Symbols {
		if sym.Data != nil {
			for _, pointer := range sym.Data.Pointers {
				parts |= familyOf(pointer.Symbol).parts
			}
		}
	}
	for _, f := range m.Funcs() {
		// Once floating values are known to be printed, only a mention of a family can add anything.
		if parts&floatFormatter != 0 && !f.MayMention(func(sym *ir.Symbol) bool { return familyOf(sym).parts&^parts != 0 }) {
			continue
		}
		for _, in := range f.All {
			args := in.Args
			if in.Op == ir.Call {
				parts |= partsForCall(f, in)
				args = args[1:]
			}
			for _, arg := range args { // a function whose address is taken may get any format
				if !arg.IsVar() && !arg.IsSmallInt() {
					parts |= familyOf(f.Const(arg).Symbol).parts
				}
			}
		}
	}
	return parts
}

// A family is that of printf or of scanf. The zero value stands for any other function.
type family struct {
	parts  partSet // those that its formats can call for
	format int     // which argument it is
}

func familyOf(sym *ir.Symbol) family {
	if sym == nil || sym.IsDefined() {
		return family{}
	}
	switch strings.TrimPrefix(strings.TrimPrefix(sym.Name, "__isoc99_"), "v") {
	case "printf":
		return family{rareFormatter, 0}
	case "fprintf", "sprintf":
		return family{rareFormatter, 1}
	case "snprintf":
		return family{rareFormatter, 2}
	case "scanf":
		return family{floatScanner | rareScanner, 0}
	case "fscanf", "sscanf":
		return family{floatScanner | rareScanner, 1}
	}
	return family{}
}

func partsForCall(f *ir.Func, call *ir.Instr) (parts partSet) {
	family, signature, args := familyOf(f.Callee(call)), call.Aux.Signature, call.Args[1:]
	// A floating value may go from any variadic function to vprintf. IR text need not mark a call of
	// the library as variadic, so there the callee's name counts.
	if (signature.Variadic || family.parts == rareFormatter) && slices.ContainsFunc(signature.Params, holdsFloat) {
		parts = floatFormatter
	}
	if family.parts == 0 || family.format >= len(args) {
		return parts
	}
	if format, isConstant := constantText(f, args[family.format]); isConstant {
		return parts | family.parts&partsForFormat(format)
	}
	return parts | family.parts
}

// constantText returns the bytes of the read-only object that starts at address, less the zeros at its end.
func constantText(f *ir.Func, address ir.Value) (text string, isConstant bool) {
	c := f.Const(address)
	if c.Symbol == nil || c.Symbol.Data == nil || !c.Symbol.Data.ReadOnly || c.Bits != 0 {
		return "", false
	}
	return strings.TrimRight(string(c.Symbol.Data.Bytes), "\x00"), true
}

func holdsFloat(p ir.Param) bool {
	isFloat := func(field ir.Field) bool { return field.Type.IsFloat() }
	return p.Type.IsFloat() || p.Aggregate != nil && slices.ContainsFunc(p.Aggregate.Fields, isFloat)
}

// partsForFormat returns what a format calls for, be it printf's or scanf's.
func partsForFormat(format string) (parts partSet) {
	for {
		_, conversion, _ := strings.Cut(format, "%")
		sized := strings.TrimLeft(conversion, "-+ #'0123456789.*h")
		format = strings.TrimLeft(sized, "lzjtLq")
		if format == "" {
			return parts
		}
		switch letter, isLong := format[:1], format != sized; {
		case strings.Contains("fFeEgGaA", letter):
			parts |= floatScanner
		case strings.Contains("diuoxXbBpn%", letter), strings.Contains("cs", letter) && !isLong:
		case letter == "[" && !isLong: // which printf does not know
			parts |= rareFormatter
		default:
			return rareFormatter | floatScanner | rareScanner
		}
		format = format[1:]
	}
}
