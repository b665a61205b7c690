// Package explain turns a compilation into a page on which to watch it.
//
// In goes whatever [minic.Compile] takes, or a bare interference graph. Out comes one HTML file
// that needs nothing else: the code after each pass, the flow graph, liveness, and a replay of
// register allocation and block layout.
//
// The package decides nothing itself. It compiles the program once for each of a few allocators
// and numbers of registers, and keeps what the passes tell their observers. The script in the
// folder page only draws that record.
package explain

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"example.com/minic"
	"example.com/minic/ir"
)

// Options says what a page is to show.
type Options struct {
	// Build is as for [minic.Compile], but the default level is Textbook, and Output, StopAfter
	// and the observers are ignored. The page opens on its allocator and its number of registers;
	// if that is zero, on one that is small enough to be instructive.
	Build minic.Options
	// Func, if not empty, is the only function to record. It may be the library's.
	Func string
	// Flags are added to the command that the page gives for building the same code, for what
	// Build does not spell out, such as the name of a profile.
	Flags []string
	// OutsideCommand is for that command too: the program behind Build.Allocator.Outside.
	OutsideCommand string
}

// Page is what Program makes.
type Page struct {
	HTML []byte
	// Result is that of compiling the program as Options.Build says. It has the warnings.
	Result *minic.Result
}

// Program records the compilation of the inputs. Its errors are those of [minic.Compile], or say
// that Options.Func is not there or is too large. It is safe for concurrent use.
func Program(options Options, inputs ...minic.Input) (*Page, error) {
	options.Build = forRecording(options.Build)
	p, err := newPlan(options, inputs)
	if err != nil {
		return nil, err
	}
	recorders, err := p.record()
	if err != nil {
		return nil, err
	}
	html, err := p.describe(recorders).html()
	if err != nil {
		return nil, err
	}
	return &Page{html, p.survey}, nil
}

func forRecording(build minic.Options) minic.Options {
	build.Level = cmp.Or(build.Level, minic.Textbook)
	if build.Allocator.Textbook || build.Allocator.Outside != nil {
		build.Level = minic.Textbook
	}
	build.Output, build.StopAfter = minic.Inspection, ""
	build.Observer, build.Allocator.Observer = nil, nil
	build.Sources = cmp.Or(build.Sources, new(ir.Sources))
	return build
}

// record compiles the program in each setting, several at once.
func (p *plan) record() ([]*recorder, error) {
	recorders := make([]*recorder, len(p.settings))
	var group sync.WaitGroup
	turns := make(chan struct{}, cmp.Or(p.Build.Threads, runtime.GOMAXPROCS(0)))
	for i, s := range p.settings {
		recorders[i] = &recorder{plan: p, setting: s, keepsFront: i == 0}
		group.Go(func() {
			turns <- struct{}{}
			recorders[i].err = recorders[i].compile()
			<-turns
		})
	}
	group.Wait()
	for i, r := range recorders {
		// An abstract machine may well have too few registers in a setting that nobody asked for.
		if r.err != nil && (i == 0 || !p.abstract) {
			return nil, r.err
		}
	}
	return withinBudget(slices.DeleteFunc(recorders, func(r *recorder) bool { return r.err != nil })), nil
}

// withinBudget keeps the first recording, and as many after it as leave the page under 5 MB.
func withinBudget(recorders []*recorder) []*recorder {
	const budget = 3_300_000 // base64 adds a third
	size := 0
	for i, r := range recorders {
		if size += r.size; size > budget && i > 0 {
			return recorders[:i]
		}
	}
	return recorders
}

// describe gathers the records into the contents of the page.
func (p *plan) describe(recorders []*recorder) *contents {
	c := &contents{Title: p.inputs[0].Name, Kind: "program", Command: p.command(), Note: p.note, Files: map[string]string{}}
	if p.abstract {
		c.Kind = "machine"
	}
	for _, pass := range minic.Passes() {
		c.Passes = append(c.Passes, passInfo{pass.Name, pass.Summary})
	}
	for _, f := range p.funcs {
		entry := function{Name: f.name, Note: f.leftOut}
		for _, r := range recorders {
			if record := r.funcs[f.name]; record != nil {
				record.addTo(&entry, c.Files)
			}
		}
		c.Functions = append(c.Functions, entry)
	}
	c.chooseOpening(p.mayOpenOn)
	return c
}
