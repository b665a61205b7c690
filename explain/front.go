package explain

// This file analyses a function as it stands just before instruction selection: its flow graph,
// and liveness on the way to the fixed point.

import (
	"bytes"
	"encoding/json"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/internal/flowreport"
	"example.com/minic/internal/listing"
	"example.com/minic/ir"
)

// front is the part of a function's record that no setting changes.
type front struct {
	Passes []snapshot `json:"passes"`
	Table  table      `json:"table"`
	Floats []int      `json:"floats,omitempty"` // those of the table's variables that are not integers
	Solver []update   `json:"solver,omitempty"`
	// SolverRounds includes the last, which changes nothing.
	SolverRounds int             `json:"solverRounds"`
	Blocks       []block         `json:"blocks"`
	Flow         json.RawMessage `json:"flow"` // as minic cfg writes it
}

// update gives the new sets of a row that the solver changed.
type update struct {
	Round int     `json:"round"`
	Row   int32   `json:"row"`
	In    []int32 `json:"in,omitempty"`
	Out   []int32 `json:"out,omitempty"`
}

// block is a node of a flow graph.
type block struct {
	Name      string      `json:"name"`
	Frequency float64     `json:"frequency"`
	Succs     []successor `json:"succs,omitempty"`
	Lines     []place     `json:"lines,omitempty"`
}

type successor struct {
	Block       int32   `json:"block"`
	Probability float64 `json:"probability"`
}

func (r *front) analyse(f *ir.Func, l *lister) error {
	code := listing.New(f)
	r.tabulate(f, code, l)
	code.Code.LiveVariables().Solve(code.Code.Graph(), func(round int, sets cfg.Solution, changed []cfg.Node) {
		r.SolverRounds = round
		for _, n := range changed {
			r.Solver = append(r.Solver, update{round, n, slices.Collect(sets.In[n].All()), slices.Collect(sets.Out[n].All())})
		}
	})
	r.Blocks = l.blocks(f)

	var report bytes.Buffer
	options := flowreport.Options{Format: "json", Show: []string{"dominators", "sccs", "loops", "structure"}}
	err := flowreport.Write(&report, []*flowreport.Subject{flowreport.FromFunc(f)}, options)
	r.Flow = report.Bytes()
	return err
}

func (r *front) tabulate(f *ir.Func, code *listing.Listing, l *lister) {
	r.Table.Names = append([]string{}, code.Names...)
	for i, v := range code.Variables {
		if !v.IsReg() && f.Class(v) != ir.IntClass {
			r.Floats = append(r.Floats, i)
		}
	}
	in, out := code.Code.Liveness()
	for i, listed := range code.Rows {
		row := l.row(listed.Instr, listed.Text)
		if i == 0 || code.Rows[i-1].Block != listed.Block {
			row.Label = code.Printer.Block(listed.Block)
		}
		row.Defs, row.Uses, row.Succ, row.In, row.Out = code.Code.Defs[i], code.Code.Uses[i], code.Code.Succ[i], in[i], out[i]
		r.Table.Rows = append(r.Table.Rows, row)
	}
	r.Table.findLoops()
}

func (l *lister) blocks(f *ir.Func) []block {
	printer, frequencies := l.printer(f), f.Frequencies()
	blocks := make([]block, len(f.Blocks))
	for id, b := range f.Blocks {
		described := block{Name: printer.Block(b), Frequency: frequencies.Of(b.ID)}
		for i := range b.Succs {
			described.Succs = append(described.Succs, successor{b.Succ(i).ID, f.Probability(b, i)})
		}
		for _, in := range b.Instrs {
			if line := l.place(in.Pos); line.Line != 0 && !slices.Contains(described.Lines, line) {
				described.Lines = append(described.Lines, line)
			}
		}
		blocks[id] = described
	}
	return blocks
}
