// Package listing shows a function as a textbook does: a numbered list of
// instructions with their defs, uses and successors, and variables by name.
//
// In goes an [ir.Func] at any stage; out comes a [Listing], whose Code poses the
// dataflow problems of package cfg.
package listing

import (
	"slices"
	"strings"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// Listing is a function's instructions in the order of its blocks. A jump that the
// text left unwritten has no row. The operands of a phi count as uses of the jumps
// that bring them, since each is read on one edge only.
type Listing struct {
	Rows []Row
	Code cfg.Code // its instruction i is Rows[i]
	// The variables of Code, sorted by name so that every set prints in that order.
	Variables []ir.Value
	Names     []string
	Printer   *ir.Printer
}

// Row is one instruction.
type Row struct {
	Text  string
	Instr *ir.Instr
	Block *ir.Block
}

// New lists f.
func New(f *ir.Func) *Listing {
	l := &Listing{Printer: ir.NewPrinter(f)}
	l.Printer.Plain = true
	firstRow := make([]cfg.Node, len(f.Blocks))
	for _, b := range f.Blocks {
		firstRow[b.ID] = cfg.Node(len(l.Rows))
		for in := range b.All {
			if !isUnwritten(b, in) {
				l.Rows = append(l.Rows, Row{l.Printer.Instr(b, in), in, b})
			}
		}
	}

	var defs, uses [][]ir.Value
	for i, row := range l.Rows {
		defs, uses = append(defs, row.defs(f)), append(uses, row.uses())
		l.Code.Succ = append(l.Code.Succ, row.successors(cfg.Node(i), firstRow))
	}
	number := l.numberVariables(f, slices.Concat(defs, uses))
	l.Code.Variables = len(l.Variables)
	for i := range l.Rows {
		l.Code.Defs = append(l.Code.Defs, setOf(defs[i], number))
		l.Code.Uses = append(l.Code.Uses, setOf(uses[i], number))
	}
	return l
}

func isUnwritten(b *ir.Block, in *ir.Instr) bool {
	return in.Has(ir.FallsThrough) && len(b.Succs) == 1 && b.Succ(0).ID == b.ID+1 && len(b.Succ(0).Phis) == 0
}

func (r Row) defs(f *ir.Func) []ir.Value {
	defs := []ir.Value{r.Instr.Dst}
	for reg := range f.Clobbers(r.Instr).All() {
		defs = append(defs, reg.Value())
	}
	return slices.DeleteFunc(defs, isNoVariable)
}

func (r Row) uses() []ir.Value {
	if r.Instr.Op == ir.Phi {
		return nil
	}
	uses := slices.Clone(r.Instr.Args)
	if r.Instr == r.Block.Terminator() {
		for _, e := range r.Block.Succs {
			for _, phi := range e.Block.Phis {
				uses = append(uses, phi.Args[e.Index])
			}
		}
	}
	return slices.DeleteFunc(uses, isNoVariable)
}

func isNoVariable(v ir.Value) bool { return !v.IsVar() }

func (r Row) successors(index cfg.Node, firstRow []cfg.Node) []cfg.Node {
	if r.Instr != r.Block.Terminator() {
		return []cfg.Node{index + 1}
	}
	succs := []cfg.Node{}
	for _, e := range r.Block.Succs {
		succs = append(succs, firstRow[e.Block.ID])
	}
	slices.Sort(succs)
	return slices.Compact(succs)
}

// numberVariables lists the variables that are mentioned, and returns their numbers by ir.Value.
func (l *Listing) numberVariables(f *ir.Func, mentions [][]ir.Value) []int32 {
	l.Variables = slices.Concat(mentions...)
	slices.SortFunc(l.Variables, func(a, b ir.Value) int { return strings.Compare(l.Printer.Value(a), l.Printer.Value(b)) })
	l.Variables = slices.Compact(l.Variables)
	number := make([]int32, f.NumVars())
	for i, v := range l.Variables {
		number[v] = int32(i)
		l.Names = append(l.Names, l.Printer.Value(v))
	}
	return number
}

func setOf(values []ir.Value, number []int32) []int32 {
	set := make([]int32, len(values))
	for i, v := range values {
		set[i] = number[v]
	}
	slices.Sort(set)
	return slices.Compact(set)
}

// Expressions finds the arithmetic that the rows compute, for Code.AvailableExpressions.
// It returns each row's index into texts, or -1.
func (l *Listing) Expressions() (computes []int32, texts []string) {
	indexOf := map[string]int32{}
	computes = slices.Repeat([]int32{-1}, len(l.Rows))
	for i, row := range l.Rows {
		// The operations from Add up to Load depend on their operands alone.
		if op := row.Instr.Op; op < ir.Add || op >= ir.Load {
			continue
		}
		_, text, _ := strings.Cut(row.Text, " = ")
		index, known := indexOf[text]
		if !known {
			index, texts = int32(len(texts)), append(texts, text)
			indexOf[text] = index
		}
		computes[i] = index
	}
	return computes, texts
}

// Named returns the names of a set of Code's variables. The result is never nil.
func (l *Listing) Named(variables []int32) []string {
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = l.Names[v]
	}
	return names
}
