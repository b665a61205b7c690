package ir

// This file gives variables, blocks and slots names that are unique and that Parse can read.

import (
	"strconv"
	"strings"
	"unicode"
)

func (p *Printer) nameVars() {
	f := p.f
	p.vars = make([]string, FirstVirtual)
	if f.Machine != nil {
		for r, reg := range f.Machine.Regs {
			p.vars[Reg(r).Value()] = reg.Name
			if !f.Machine.IsAbstract() {
				p.vars[Reg(r).Value()] = "%" + reg.Name
			}
		}
	}
	p.vars = append(p.vars, uniqueNames(f.NumVars()-int(FirstVirtual), func(i int) (string, string) {
		return f.Name(FirstVirtual + Value(i)), "t" + strconv.Itoa(i)
	}, p.vars)...)
}

// uniqueNames names count things. The first to want a name has it; the others get a suffix.
// A thing with no name wants its fallback, after all the rest have chosen.
func uniqueNames(count int, wanted func(i int) (name, fallback string), reserved []string) []string {
	names, taken := make([]string, count), make(map[string]bool, count)
	for _, name := range reserved {
		taken[name] = true
	}
	var waiting []int
	for i := range names {
		name, fallback := wanted(i)
		names[i] = identifier(name, fallback)
		if name == "" || taken[names[i]] || isReserved(names[i]) {
			waiting = append(waiting, i)
		} else {
			taken[names[i]] = true
		}
	}
	lastSuffix := map[string]int{}
	for _, i := range waiting {
		base := strings.TrimRight(names[i], "0123456789")
		if base = strings.TrimSuffix(base, "."); !strings.HasPrefix(names[i], base+".") {
			base = names[i]
		}
		for taken[names[i]] || isReserved(names[i]) {
			lastSuffix[base]++
			names[i] = base + "." + strconv.Itoa(lastSuffix[base])
		}
		taken[names[i]] = true
	}
	return names
}

// identifier turns name into something that scans as one name.
func identifier(name, fallback string) string {
	if name == "" {
		return fallback
	}
	if first := []rune(name)[0]; !isLetter(first) {
		name = "_" + name
	}
	return strings.Map(func(r rune) rune {
		if isNamePart(r) {
			return r
		}
		return '_'
	}, name)
}

func isLetter(r rune) bool   { return r == '_' || unicode.IsLetter(r) }
func isNamePart(r rune) bool { return r == '.' || isLetter(r) || unicode.IsDigit(r) }

// isReserved reports whether no variable can have that name. Opcodes are not reserved.
func isReserved(name string) bool {
	_, isType := typeNamed(name)
	return isType || name == "nan" || name == "inf" || name == "goto"
}
