package cpp

// The output of -E: tokens on the lines that they came from, and gcc's line markers wherever that
// would take many empty lines or another file begins.

import (
	"fmt"
	"slices"
	"strings"

	"example.com/minic/frontend/internal/scan"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/ir"
)

// The flags of a line marker.
const (
	enterFlag  = "1"
	resumeFlag = "2"
	systemFlag = "3"
)

// mostEmptyLines is the longest gap that is shorter to write out than a marker.
const mostEmptyLines = 8

type printer struct {
	strings.Builder
	table     *token.Table
	positions *source.Map
	markers   bool

	file     string // that the current line of output stands for
	line     int
	previous string // the last token on that line, or ""
}

// Print returns all the tokens as text, with line markers if asked.
func (p *Preprocessor) Print(markers bool) string {
	out := &printer{table: p.table, positions: p.report.Map, markers: markers}
	p.printer = out
	out.mark(p.report.Map.Files[0].Name, 1, "", false)
	if len(p.includers) > 0 {
		out.mark(commandLine, 1, "", false)
	}
	for t := p.Next(); t.Kind != token.EOF; t = p.Next() {
		out.token(t)
	}
	out.endLine()
	return out.String()
}

func (out *printer) endLine() {
	if out.previous != "" {
		out.WriteByte('\n')
		out.line++
		out.previous = ""
	}
}

// mark begins a new line of output, which stands for the given one.
func (out *printer) mark(file string, line int, flag string, system bool) {
	out.endLine()
	out.file, out.line = file, line
	if !out.markers {
		return
	}
	if system {
		flag += " " + systemFlag
	}
	fmt.Fprintln(out, strings.Join(append([]string{"#", fmt.Sprint(line), quote(markerName(file))}, strings.Fields(flag)...), " "))
}

// markerName returns the name of a file for a line marker. Tools such as ccache look for each on the
// disk unless it is in angle brackets, so <minic>/stddef.h is written <minic/stddef.h>.
func markerName(file string) string {
	if name, builtIn := strings.CutPrefix(file, ir.LibraryFolder); builtIn {
		return markedFolder + name + ">"
	}
	return file
}

const markedFolder = "<minic/"

// markedFile undoes markerName.
func markedFile(marked string) string {
	if name, builtIn := strings.CutPrefix(marked, markedFolder); builtIn {
		return ir.LibraryFolder + strings.TrimSuffix(name, ">")
	}
	return marked
}

// enter notes that an included file begins.
func (out *printer) enter(file *source.File) {
	out.moveTo(file.IncludedAt)
	out.mark(file.Name, 1, enterFlag, file.System)
}

// resume notes that the file included at the given position has ended, or for none, the prelude.
func (out *printer) resume(includedAt token.Pos) {
	if includedAt == 0 {
		out.mark(out.positions.Files[0].Name, 1, "", false)
		return
	}
	at := out.positions.Location(includedAt)
	out.mark(at.File, at.Line+1, resumeFlag, out.positions.InSystemHeader(includedAt))
}

// moveTo begins a new line of output, which stands for the one that holds pos. It returns the column of pos.
func (out *printer) moveTo(pos token.Pos) int {
	out.endLine()
	at := out.positions.Location(pos)
	if gap := at.Line - out.line; out.markers && at.File == out.file && 0 <= gap && gap <= mostEmptyLines {
		out.WriteString(strings.Repeat("\n", gap))
		out.line = at.Line
	} else {
		out.mark(at.File, at.Line, "", out.positions.InSystemHeader(pos))
	}
	return at.Column
}

func (out *printer) token(t token.Token) {
	const deepestIndent = 80
	text := out.table.Spelling(t)
	switch {
	case t.Flags&token.LineStart != 0 || out.previous == "":
		out.WriteString(strings.Repeat(" ", min(out.moveTo(t.Pos)-1, deepestIndent)))
	case t.Flags&token.Spaced != 0 || scan.WouldJoin(out.previous, text):
		out.WriteByte(' ')
	}
	out.WriteString(text)
	out.previous = text
}

func (out *printer) pragma(t token.Token) {
	out.moveTo(t.Pos)
	out.previous = "#pragma " + out.table.Spelling(t)
	out.WriteString(out.previous)
	out.endLine()
}

// PrintMacros returns a #define line for each macro that is now defined, in alphabetical order.
func (p *Preprocessor) PrintMacros() string {
	p.predefineAll()
	var lines []string
	for _, m := range p.macros {
		if m != nil && !m.computed {
			lines = append(lines, "#define "+p.definitionOf(m)+"\n")
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func (p *Preprocessor) definitionOf(m *macro) string {
	var params []string
	for _, name := range m.params {
		params = append(params, p.table.String(name))
	}
	var body []token.Token
	for _, t := range m.Body {
		if t.Kind == token.Stringize {
			body = append(body, token.Token{Kind: token.Hash, Flags: t.Flags})
			t.Flags = 0
		}
		if t.Kind.IsParam() {
			t.Kind, t.Text = token.Ident, uint32(m.params[t.Text])
		}
		body = append(body, t)
	}
	head := m.Name
	if m.variadic {
		head += "(" + strings.TrimSuffix(strings.Join(params, ","), "__VA_ARGS__") + "...)"
	} else if m.functionLike {
		head += "(" + strings.Join(params, ",") + ")"
	}
	return head + " " + p.spell(body)
}
