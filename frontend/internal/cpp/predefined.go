package cpp

// The predefined macros. There are hundreds and a file uses few, so each is defined only when its
// name is first met.

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/internal/buffer"
)

// The version of GNU C that is claimed.
const GNUMajor, GNUMinor, GNUPatch = "4", "2", "1"

// predefineUpTo gives every name up to last its first meaning, if it has none yet.
func (p *Preprocessor) predefineUpTo(last token.Name) {
	for name := token.Name(len(p.macros)); name <= last; name++ {
		p.macros = buffer.Push(p.macros, p.predefined(name))
	}
}

func (p *Preprocessor) predefineAll() {
	for _, name := range dialectMacros {
		p.macro(p.table.Intern(name))
	}
	for _, entry := range machineMacros {
		p.macro(p.table.Intern(entry.name))
	}
}

// predefined returns the macro that name is at the start of a file, or nil.
func (p *Preprocessor) predefined(name token.Name) *macro {
	text := p.table.String(name)
	if !strings.HasPrefix(text, "_") && text != "linux" && text != "unix" || p.report.Map.Preprocessed {
		return nil
	}
	if isComputed(text) {
		return &macro{Macro: source.Macro{Name: text}, computed: true}
	}
	definition := dialectMacro(text, p.config.Dialect)
	if i, found := slices.BinarySearchFunc(machineMacros[:], text, compareName); found {
		definition = machineMacros[i].definition
	}
	if definition == "" {
		return nil
	}
	line := scan.New(text+definition+"\n", 0, p.table, p.report)
	line.InDirective = true
	m := p.readDefinition(line.Next(), &line)
	m.pos = 0
	for i := range m.Body {
		m.Body[i].Pos = 0
	}
	return m
}

// machineMacro is a macro that describes the compiler or x86-64 Linux.
type machineMacro struct {
	name       string
	definition string // what follows the name in a #define
}

func compareName(m machineMacro, name string) int { return strings.Compare(m.name, name) }

var dialectMacros = [...]string{"__STDC_VERSION__", "__STRICT_ANSI__", "__GNUC_STDC_INLINE__", "__GNUC_GNU_INLINE__", "linux", "unix"}

// dialectMacro returns what follows name in its #define, if it is one of dialectMacros and defined.
func dialectMacro(name string, d source.Dialect) string {
	defined := false
	switch name {
	case "__STDC_VERSION__":
		return map[int]string{1999: " 199901L", 2011: " 201112L", 2017: " 201710L"}[d.Year]
	case "__STRICT_ANSI__":
		defined = d.Strict
	case "__GNUC_STDC_INLINE__":
		defined = d.Year != 1989
	case "__GNUC_GNU_INLINE__":
		defined = d.Year == 1989
	case "linux", "unix":
		defined = d.GNU
	}
	if defined {
		return " 1"
	}
	return ""
}

// isComputed reports whether name is a macro whose value compute works out.
func isComputed(name string) bool {
	switch name {
	case "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__LINE__", "__INCLUDE_LEVEL__", "__COUNTER__",
		"__DATE__", "__TIME__", "__TIMESTAMP__",
		"_Pragma", "__has_include", "__has_include_next", "__has_attribute", "__has_builtin":
		return true
	}
	return false
}

// compute returns the one token that a computed macro stands for here.
func (p *Preprocessor) compute(name token.Token) token.Token {
	var text string
	switch positions := p.report.Map; p.table.Spelling(name) {
	case "__FILE__":
		text = quote(positions.Location(name.Pos).File)
	case "__FILE_NAME__":
		text = quote(filepath.Base(positions.Location(name.Pos).File))
	case "__BASE_FILE__":
		text = quote(positions.Files[0].Name)
	case "__LINE__":
		text = strconv.Itoa(positions.Location(name.Pos).Line)
	case "__INCLUDE_LEVEL__":
		text = strconv.Itoa(len(p.includers))
	case "__COUNTER__":
		text = strconv.Itoa(p.counter)
		p.counter++
	case "__DATE__":
		text = quote(p.now().Format("Jan _2 2006"))
	case "__TIME__":
		text = quote(p.now().Format(time.TimeOnly))
	case "__TIMESTAMP__":
		text = quote(p.now().Format(time.ANSIC))
	default:
		return p.operator(name)
	}
	return p.rescan(name, text)
}

// now returns the time of the translation, which is the same however often it is asked for.
func (p *Preprocessor) now() time.Time {
	if p.config.Time.IsZero() {
		p.config.Time = time.Now()
	}
	return p.config.Time
}

// operator carries out _Pragma or one of the __has_ family, which take an operand in parentheses.
func (p *Preprocessor) operator(name token.Token) (result token.Token) {
	spelling := p.table.Spelling(name)
	expect := func(kind token.Kind) {
		if p.Next().Kind != kind {
			p.report.Fatalf(name.Pos, "%s takes one operand in parentheses", spelling)
		}
	}
	p.depth++
	p.report.Limit(name.Pos, p.depth, source.MaxNesting, "nested macro calls")
	expect(token.LParen)
	switch {
	case spelling == "_Pragma":
		result = p.pragmaOperator(name)
	case p.has(spelling):
		result = p.rescan(name, "1")
	default:
		result = p.rescan(name, "0")
	}
	expect(token.RParen)
	p.depth--
	return result
}

func (p *Preprocessor) has(operator string) bool {
	switch operator {
	case "__has_attribute":
		return p.config.HasAttribute(p.table.Spelling(p.Next()))
	case "__has_builtin":
		return p.config.HasBuiltin(p.table.Spelling(p.Next()))
	}
	return p.hasInclude(operator == "__has_include_next")
}
