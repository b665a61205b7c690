package library

import (
	"slices"

	"example.com/minic/ir"
)

// MayWantOtherLocales reports whether m may ask setlocale for a locale that the library lacks,
// as it does by passing "" for the user's own.
func MayWantOtherLocales(m *ir.Module) bool {
	setlocale := m.Lookup("setlocale")
	if setlocale == nil || setlocale.IsDefined() {
		return false
	}
	mentions, plainCalls := 0, 0
	for _, sym := range m.Symbols {
		sym.EachReference(func(target *ir.Symbol, _ ir.Pos) {
			if target == setlocale {
				mentions++
			}
		})
	}
	for _, f := range m.Funcs() {
		for _, in := range f.All {
			if in.Op == ir.Call && f.Callee(in) == setlocale && isOwnLocale(f, in.Args[len(in.Args)-1]) {
				plainCalls++
			}
		}
	}
	return mentions > plainCalls
}

// isOwnLocale reports whether name is null, or a constant that names one of the library's locales.
func isOwnLocale(f *ir.Func, name ir.Value) bool {
	text, isConstant := constantText(f, name)
	return f.IsInt(name, 0) || isConstant && slices.Contains([]string{"C", "POSIX", "C.UTF-8"}, text)
}
