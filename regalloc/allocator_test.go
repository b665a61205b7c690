package regalloc

import (
	"fmt"
	"testing"

	"example.com/minic/ir"
	"example.com/minic/regalloc/check"
)

// allocate runs the allocator and then the independent checker.
func allocate(t *testing.T, a *Allocator, f *ir.Func, options Options) *Allocation {
	t.Helper()
	before := f.Clone()
	checker := check.Checker{Colors: options.Regs}
	checker.Snapshot(f)
	allocation, err := a.Allocate(f, toyTarget{}, options)
	if err == nil {
		err = checker.Check(f, allocation.Reg)
	}
	if err == nil {
		err = ir.Verify(f)
	}
	if err != nil {
		t.Fatalf("%v\nwith %+v\nbefore:\n%v\nafter:\n%v", err, options, before, f)
	}
	return allocation
}

func TestRandomFunctionsPassTheChecker(t *testing.T) {
	forms := map[string]func(uint64) *ir.Func{"ssa": randomSSA, "reassigned": randomFunc}
	variants := map[string]Options{
		"irc": {}, "briggs": {Algorithm: Briggs}, "chaitin": {Algorithm: Chaitin},
		"linear": {Algorithm: Linear}, "stack": {Algorithm: Stack},
		"no-coalesce": {NoCoalesce: true}, "textbook": {Textbook: true},
		"no-split":         {NoSplit: true},
		"chaitin-no-split": {Algorithm: Chaitin, NoSplit: true},
		"linear-no-split":  {Algorithm: Linear, NoSplit: true},
	}
	for form, generate := range forms {
		for name, options := range variants {
			t.Run(fmt.Sprint(form, "/", name), func(t *testing.T) {
				var a Allocator
				seeds := uint64(120)
				if form == "ssa" && name == "irc" {
					seeds = 1500
				}
				for seed := range seeds {
					options.Regs = MinRegs + int(seed%6)
					allocate(t, &a, generate(seed), options)
				}
			})
		}
	}
}
