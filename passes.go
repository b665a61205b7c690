package minic

import (
	"slices"
	"strconv"

	"example.com/minic/amd64"
	"example.com/minic/ir"
	"example.com/minic/layout"
	"example.com/minic/regalloc"
	"example.com/minic/regalloc/check"
	"example.com/minic/ssa"
)

// A pass is a row of the table. It works either on the whole program or on one function. A run
// of function passes is a stage, which takes each function all the way before its callers start.
type pass struct {
	name    string
	levels  Level
	run     runner
	summary string
}

type runner struct {
	module   func(*compilation) error
	function func(*worker, *ir.Func) error
}

func whole(run func(*compilation) error) runner     { return runner{module: run} }
func each(run func(*worker, *ir.Func) error) runner { return runner{function: run} }

func optimize(run func(*ssa.Optimizer, *ir.Func)) runner {
	return each(func(w *worker, f *ir.Func) error {
		run(&w.optimizer, f)
		return nil
	})
}

// passTable lists every pass in the order that they run. A name that comes again gets a number.
func passTable() []pass {
	table := []pass{
		{"lower", everyLevel | abstract, whole((*compilation).lower), "parse, check and lower the inputs to IR"},
		{"profile", everyLevel, whole((*compilation).profile), "count edges (--instrument) or weigh them (--profile)"},
		{"link", everyLevel, whole((*compilation).link), "add the library and drop what is unreached"},

		{"ssa", O0 | O1 | O2, optimize((*ssa.Optimizer).Construct), "put the code into SSA form"},
		{"switches", everyLevel, optimize((*ssa.Optimizer).LowerSwitches), "turn switches into jump tables and branches"},

		{"select", everyLevel, each((*worker).selectInstructions), "choose x86-64 instructions and apply the calling convention"},
		{"regalloc", everyLevel | abstract, each((*worker).allocate), "split, leave SSA and colour: the code with its spills, still on variables"},
		{"assign", everyLevel | abstract, each((*worker).assign), "replace each variable with its register"},
		{"layout", everyLevel, each((*worker).layOut), "order the blocks by traces"},
		{"encode", everyLevel, each((*worker).encode), "make the frame and the bytes"},
		{"output", everyLevel, whole((*compilation).output), "write the executable, object or assembly"},
	}
	seen := make(map[string]int, len(table))
	for i, p := range table {
		if seen[p.name]++; seen[p.name] > 1 {
			table[i].name += strconv.Itoa(seen[p.name])
		}
	}
	return table
}

// A worker compiles one function at a time, and keeps each stage's buffers for the next.
type worker struct {
	*compilation
	space     ir.Workspace
	optimizer ssa.Optimizer
	selector  amd64.Selector
	allocator regalloc.Allocator
	checker   check.Checker
	layout    layout.Layout
	encoder   amd64.Encoder

	allocation *regalloc.Allocation
	blocks     []layout.Block
	order      []*ir.Block
	aligned    []bool
}

// Pass describes one pass.
type Pass struct {
	Name, Summary string
	Levels        Level // the set of levels that run it
	// Generic says that the code is still independent of the machine afterwards, so it can be interpreted.
	Generic bool
}

// Passes lists the passes in the order that they run.
func Passes() []Pass {
	table := passTable()
	selection := slices.IndexFunc(table, func(p pass) bool { return p.name == "select" })
	passes := make([]Pass, len(table))
	for i, p := range table {
		passes[i] = Pass{p.name, p.summary, p.levels & everyLevel, i < selection}
	}
	return passes
}
