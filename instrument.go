package minic

// This file makes a program count its calls and branches. It works on freshly lowered code,
// which is the same at every level, so one profile serves any build of the same source.

import (
	_ "embed" // for the profile writer
	"fmt"
	"strings"

	"example.com/minic/ir"
)

//go:embed instrument.mc
var profileWriter string

const (
	countersSymbol = "__profile_counts"
	writerSymbol   = "__profile_write"
	exitGroup      = 231 // the system call by which the library ends a program
)

func (c *compilation) instrument() error {
	counters, total := c.module.Global(countersSymbol), int64(0)
	var table strings.Builder
	for _, f := range c.module.Funcs() {
		edges := countedEdges(f)
		heading := fmt.Sprintf("%s %016x", f.Symbol, fingerprint(f))
		fmt.Fprintf(&table, "{%s, %d}, ", quoteC(heading), 1+len(edges))
		count := func(b *ir.Block) {
			addIncrement(f, b, f.Address(counters, total*int64(ir.I64.Size())))
			total++
		}
		count(f.Entry())
		for _, e := range edges {
			count(f.SplitEdge(e.from, e.succ))
		}
	}
	definitions := fmt.Sprintf("#define PATH %s\n#define HEADER %s\n#define FUNCTIONS %s\n#define COUNTERS %d\n#line 1\n",
		quoteC(c.Instrument), quoteC(profileHeader), table.String(), max(total, 1))
	writer, err := c.library.compile("instrument.mc", definitions+profileWriter)
	if err == nil {
		c.module.Link(writer)
	}
	return err
}

// addIncrement makes b start by adding one to the counter at that address.
func addIncrement(f *ir.Func, b *ir.Block, counter ir.Value) {
	pos, before, after := b.Instrs[0].Pos, f.NewVar(ir.I64, ""), f.NewVar(ir.I64, "")
	f.SetInstrs(b, append([]*ir.Instr{
		f.NewInstr(ir.Load, ir.I64, pos, before, counter),
		f.NewInstr(ir.Add, ir.I64, pos, after, before, f.Int(ir.I64, 1)),
		f.NewInstr(ir.Store, ir.I64, pos, ir.None, counter, after),
	}, b.Instrs...))
}

func quoteC(text string) string {
	var quoted strings.Builder
	for _, b := range []byte(text) {
		fmt.Fprintf(&quoted, `\x%02x`, b)
	}
	return `"` + quoted.String() + `"`
}

// writeProfileAtExit calls the writer just before the library's last system call, which is after
// the program's own exit handlers.
func (c *compilation) writeProfileAtExit() {
	writer := c.module.Lookup(writerSymbol)
	for _, f := range c.module.Funcs() {
		for _, b := range f.Blocks {
			var list []*ir.Instr
			for _, in := range b.Instrs {
				if in.Op == ir.Syscall && f.IsInt(in.Args[0], exitGroup) {
					list = append(list, newCall(f, writer, in.Pos))
				}
				list = append(list, in)
			}
			f.SetInstrs(b, list)
		}
	}
}
