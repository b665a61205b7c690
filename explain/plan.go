package explain

// This file decides what to record: which functions, and with which allocators and numbers of
// registers. The larger the program, the fewer the settings, so that the page stays small.

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"example.com/minic"
	"example.com/minic/ir"
	"example.com/minic/regalloc"
)

// The limits, in instructions or, for a bare graph, nodes.
const (
	maxFunctionSize = 4000
	maxRecordedSize = 20_000
	everySettingTo  = 1200 // up to here, each allocator is recorded with each number of registers
	someSettingsTo  = 6000 // up to here, the settings that differ from the first in one respect
)

// A setting is one way to allocate registers.
type setting struct {
	k         int // zero for all
	algorithm regalloc.Algorithm
	outside   bool // the user's own allocator
}

func (s setting) registersName() string {
	if s.k == 0 {
		return "all"
	}
	return strconv.Itoa(s.k)
}

func (s setting) allocatorName() string {
	if s.outside {
		return "yours"
	}
	return s.algorithm.String()
}

type plan struct {
	Options
	inputs   []minic.Input
	survey   *minic.Result
	abstract bool
	funcs    []plannedFunc
	settings []setting // the first is the one asked for
	note     string    // why there are not more settings
}

type plannedFunc struct {
	name    string
	leftOut string // why it is not recorded, if it is not
}

// newPlan compiles the program once, to find its errors and the sizes of its functions.
func newPlan(options Options, inputs []minic.Input) (*plan, error) {
	p := &plan{Options: options, inputs: inputs}
	sizes, build := map[string]int{}, options.Build
	build.Observer = &minic.Observer{AfterPass: func(pass string, f *ir.Func) {
		if pass == "lower" || pass == "select" {
			sizes[f.Symbol.Name] = max(sizes[f.Symbol.Name], f.NumInstrs())
		}
	}}
	var err error
	if p.survey, err = minic.Compile(build, inputs...); err != nil {
		return nil, err
	}
	funcs, err := p.survey.FuncsNamed(p.Func)
	if err != nil {
		return nil, err
	}
	if len(funcs) == 0 {
		return nil, fmt.Errorf("%s defines no function", inputs[0].Name)
	}
	size := p.chooseFuncs(funcs, sizes)
	if size == 0 {
		return nil, errors.New(p.funcs[0].leftOut)
	}
	const recordingCost = 20 // how much longer it takes to record an instruction than to compile it
	for _, f := range p.survey.Funcs() {
		size += sizes[f.Symbol.Name] / recordingCost
	}
	return p, p.chooseSettings(funcs[0].Machine, size)
}

// chooseFuncs returns the size of those that it keeps.
func (p *plan) chooseFuncs(funcs []*ir.Func, sizes map[string]int) (total int) {
	for _, f := range funcs {
		planned := plannedFunc{name: f.Symbol.Name}
		switch size := sizes[planned.name]; {
		case size > maxFunctionSize:
			planned.leftOut = fmt.Sprintf("%s has %d instructions, and a page can show a function of up to %d",
				planned.name, size, maxFunctionSize)
		case total+size > maxRecordedSize:
			planned.leftOut = fmt.Sprintf("%s did not fit on this page; --func %[1]s makes one for it", planned.name)
		default:
			total += size
		}
		p.funcs = append(p.funcs, planned)
	}
	return total
}

func (p *plan) chooseSettings(machine *ir.Machine, size int) error {
	allocator := p.Build.Allocator
	first, ks := setting{cmp.Or(allocator.Regs, 4), allocator.Algorithm, allocator.Outside != nil}, []int{3, 4, 6, 0}
	if first.outside {
		first.k = allocator.Regs // each setting would start the user's program many times
	}
	if p.abstract = machine.IsAbstract(); p.abstract {
		most := max(len(machine.Colors[ir.IntClass]), len(machine.Colors[ir.FloatClass]))
		if allocator.Regs > most {
			return &minic.UsageError{Message: fmt.Sprintf("the machine has only %d registers, not %d", most, allocator.Regs)}
		}
		first.k, ks = cmp.Or(allocator.Regs, most), between(max(most-2, 1), most)
	}
	p.settings, p.note = settingsAround(first, ks, size, regalloc.IRC, regalloc.Briggs, regalloc.Chaitin, regalloc.Linear)
	return nil
}

func between(low, high int) (numbers []int) {
	for n := low; n <= high; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}

// settingsAround returns first and then, the nearest first, as many others as a subject of that size leaves room for.
func settingsAround(first setting, ks []int, size int, algorithms ...regalloc.Algorithm) (settings []setting, note string) {
	settings = []setting{first}
	if size > someSettingsTo {
		return settings, "The input is large, so only one setting was recorded. --func, -k and --regalloc choose another."
	}
	var far []setting
	for _, algorithm := range append(algorithms, first.algorithm) {
		for _, k := range append(ks, first.k) {
			switch s := (setting{k: k, algorithm: algorithm}); {
			case slices.Contains(settings, s):
			case k == first.k || algorithm == first.algorithm:
				settings = append(settings, s)
			case size <= everySettingTo:
				far = append(far, s)
			}
		}
	}
	return append(settings, far...), ""
}

// mayOpenOn reports whether a run agrees with what was asked for.
func (p *plan) mayOpenOn(s setting) bool {
	first := p.settings[0]
	if p.Build.Allocator.Regs != 0 || p.abstract || first.outside {
		return s == first
	}
	return s.k != 0 && s.algorithm == first.algorithm
}
