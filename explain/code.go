package explain

// This file writes code down as rows of text that remember their source lines.

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// row is one instruction.
type row struct {
	// ID stays with an instruction from pass to pass within one compilation.
	ID    int    `json:"id,omitempty"`
	Label string `json:"label,omitempty"` // of the block that starts here
	Text  string `json:"text"`
	place

	// In a table: indexes of variables and of rows.
	Defs []int32 `json:"defs,omitempty"`
	Uses []int32 `json:"uses,omitempty"`
	Succ []int32 `json:"succ,omitempty"`
	In   []int32 `json:"in,omitempty"`
	Out  []int32 `json:"out,omitempty"`

	// In assembly.
	Offset int    `json:"offset,omitempty"`
	Bytes  string `json:"bytes,omitempty"`
	Homes  []home `json:"homes,omitempty"`
}

// place is a source line. File is empty for the function's own.
type place struct {
	Line int32  `json:"line,omitempty"`
	File string `json:"file,omitempty"`
}

// home is a variable and its register.
type home struct {
	Name     string `json:"name"`
	Register string `json:"register"`
}

func sameText(a, b row) bool { return a.Text == b.Text && a.Label == b.Label }

// table is code with its liveness.
type table struct {
	Names []string `json:"names"`
	Rows  []row    `json:"rows,omitempty"`
	Loops []loop   `json:"loops,omitempty"`
}

// loop is a set of a table's rows, named after the block at its header.
type loop struct {
	Name string  `json:"name"`
	Rows []int32 `json:"rows"`
}

func (t *table) findLoops() {
	var code cfg.Code
	for _, row := range t.Rows {
		code.Succ = append(code.Succ, row.Succ)
	}
	var tree cfg.LoopTree
	tree.Compute(code.Graph())
	for _, l := range tree.Loops() {
		t.Loops = append(t.Loops, loop{t.Rows[l.Header].Label, slices.Sorted(slices.Values(tree.Nodes(l)))})
	}
	slices.SortFunc(t.Loops, func(a, b loop) int { return int(a.Rows[0] - b.Rows[0]) })
}

// A lister makes the rows of one function.
type lister struct {
	sources *ir.Sources
	file    string // the function's own
	files   map[ir.FileID]ir.File
	ids     map[*ir.Instr]int
}

func newLister(sources *ir.Sources) *lister {
	return &lister{sources: sources, files: map[ir.FileID]ir.File{}, ids: map[*ir.Instr]int{}}
}

// printer names f's variables and blocks as they now are.
func (l *lister) printer(f *ir.Func) *ir.Printer {
	l.file = l.sources.File(f.Pos.File).Name
	printer := ir.NewPrinter(f)
	printer.Plain = f.Machine != nil
	return printer
}

func (l *lister) rows(f *ir.Func) []row {
	printer, rows := l.printer(f), make([]row, 0, f.NumInstrs())
	for _, b := range f.Blocks {
		first := len(rows)
		for in := range b.All {
			rows = append(rows, l.row(in, printer.Instr(b, in)))
		}
		rows[first].Label = printer.Block(b)
	}
	return rows
}

func (l *lister) row(in *ir.Instr, text string) row {
	return row{ID: l.id(in), Text: text, place: l.place(in.Pos)}
}

func (l *lister) id(in *ir.Instr) int {
	if l.ids[in] == 0 {
		l.ids[in] = len(l.ids) + 1
	}
	return l.ids[in]
}

func (l *lister) place(pos ir.Pos) place {
	if !pos.IsKnown() {
		return place{}
	}
	file, known := l.files[pos.File]
	if !known {
		file = l.sources.File(pos.File)
		l.files[pos.File] = file
	}
	if file.Name == l.file {
		return place{Line: pos.Line}
	}
	return place{pos.Line, file.Name}
}
