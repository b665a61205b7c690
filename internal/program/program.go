// Package program makes one module of a compilation's inputs.
//
// In go MiniC text, IR text and built modules. [Program.Lower], [Program.WeighEdges] and
// [Program.Link] are the first three passes. Out comes generic IR for the whole program, with the part
// of the library that it reaches.
package program

import (
	"path/filepath"
	"strings"
	"sync/atomic"

	"example.com/minic/amd64"
	"example.com/minic/frontend"
	"example.com/minic/frontend/diag"
	"example.com/minic/internal/fault"
	"example.com/minic/internal/library"
	"example.com/minic/ir"
)

// Input is one part of a program. The API's type of that name describes the fields.
type Input struct {
	Name           string
	Text           string
	IsIR           bool
	Module         *ir.Module
	IsPreprocessed bool
}

func (in Input) isMiniC() bool {
	return in.Module == nil && !in.IsIR && !strings.EqualFold(filepath.Ext(in.Name), ".ir")
}

func (in Input) isPreprocessed() bool {
	return in.IsPreprocessed || strings.EqualFold(filepath.Ext(in.Name), ".i")
}

// Output is what the program is to become, which decides what it must define and what it may drop.
type Output uint8

// The API's constants of these names describe them.
const (
	Executable Output = iota
	Object
	Assembly
	Inspection
)

// IsRelocatable reports whether the output is for another linker to finish.
func (o Output) IsRelocatable() bool { return o == Object || o == Assembly }

// Config says what to make a program of, and how.
type Config struct {
	Inputs   []Input
	Output   Output
	CPU      amd64.CPU
	Sources  *ir.Sources
	Frontend frontend.Options // the choices that are the user's
	Threads  int
	Inlines  bool // the level is one that inlines

	Libc          Libc // after [Program.Lower], the one that was chosen
	LinkArgs      []string
	NoBuiltins    bool
	NoMathErrno   bool
	Interposable  bool
	ForExecutable bool
	Protector     amd64.Protector // [Program.Lower] adds its symbols
	StopsEarly    bool            // there will be no output

	ExplainCrashes bool
	Instrument     string // the file to which the program writes its profile
	Profile        *Profile
}

// Program is a program on its way from inputs to one module.
type Program struct {
	Config
	translation
	// IsAbstract says that the code is for a machine that its text declares.
	IsAbstract bool
	// NeedsCC says that Output has become Object, which [Program.LinkWithCC] makes an executable of.
	NeedsCC bool

	library            *library.Loader
	missedSystemHeader atomic.Bool // an input has stopped at a header that only the system has
	missedSystemMacro  atomic.Bool // an input has tested for a macro that only the system's headers have
}

// A translation is what has been made of the inputs with one library's headers.
type translation struct {
	Module   *ir.Module
	Warnings diag.List
	Included []frontend.Header // the files that were read besides the inputs

	units  []*frontend.Unit // of the MiniC inputs
	fromIR []*ir.Func       // the functions of the other inputs
}

// New returns a program that is ready for [Program.Lower]. Close it when done.
func New(config Config) *Program {
	guard := func(compile func() error) error {
		return fault.Guard(config.Sources, "link", nil, func() error { return fault.Internal(compile()) })
	}
	return &Program{Config: config, library: &library.Loader{Sources: config.Sources, Guard: guard}}
}

// Close waits for the library's files that are still being compiled in the background.
func (p *Program) Close() { p.library.Wait() }
