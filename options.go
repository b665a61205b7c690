package minic

import (
	"cmp"
	goruntime "runtime"
	"slices"
	"strings"
	"time"

	"example.com/minic/amd64"
	"example.com/minic/cfg"
	"example.com/minic/frontend"
	"example.com/minic/internal/fault"
	"example.com/minic/internal/pipeline"
	"example.com/minic/internal/program"
	"example.com/minic/ir"
	"example.com/minic/layout"
	"example.com/minic/regalloc"
)

// Level says how much to optimise. In a [Pass], levels combine into sets.
type Level = pipeline.Level

const (
	// Textbook keeps one variable for each of the source's, and every copy, and splits no live range.
	Textbook = pipeline.Textbook
	// O0 optimises nothing, but keeps locals in registers and lays out blocks.
	O0 = pipeline.O0
	// O1 adds the quick passes, none of which inlines or grows code.
	O1 = pipeline.O1
	// O2 runs every pass.
	O2 = pipeline.O2
)

// Output is a kind of result.
type Output = program.Output

const (
	// Executable is an ELF program. With the built-in library it is static, and holds the part that it reaches.
	Executable = program.Executable
	// Object is a position-independent ELF object for cc to link. It holds none of the library.
	Object = program.Object
	// Assembly is the same as Object, in text for GNU as.
	Assembly = program.Assembly
	// Inspection writes nothing. It keeps every function, needs no main, allows undefined names
	// and abstract machines, and keeps the listing of each function's code.
	Inspection = program.Inspection
)

// Libc is a choice of C library, with its headers.
type Libc = program.Libc

const (
	// AutomaticLibc gives a program the built-in library if that has all that it uses. Any other
	// program, an Object and Assembly get the system's, if Options.ReadFile finds its headers.
	AutomaticLibc = program.AutomaticLibc
	// BuiltinLibc needs nothing installed, and is the only one that the interpreter can run.
	BuiltinLibc = program.BuiltinLibc
	// SystemLibc has the headers in /usr/include. The system's cc links an Executable with it.
	SystemLibc = program.SystemLibc
)

// Options are the choices for one compilation. The zero value makes an executable at O2.
type Options struct {
	Level  Level
	Output Output
	CPU    amd64.CPU
	Debug  bool // add line tables, call-frame information and, at O0, variables
	// Directory is where a debugger looks for source files that have relative names.
	Directory string
	// ExplainCrashes makes an executable tell a stack overflow from a bad address as it dies.
	ExplainCrashes bool

	Libc Libc
	// LinkArgs are objects, libraries and flags for the system's cc, such as "-lz" or "-shared". Any but
	// -lm, -lc, -L, -s and -static makes it link the Executable. The program's own code comes before them.
	LinkArgs []string

	WrapOverflow    bool             // -fwrapv
	Interposable    bool             // -fPIC: another library may replace what an Object exports
	ForExecutable   bool             // -fPIE: an Object reaches globals faster, and is unfit for a shared library
	HiddenByDefault bool             // -fvisibility=hidden
	NoBuiltins      bool             // -fno-builtin
	NoMathErrno     bool             // -fno-math-errno
	StackProtector  amd64.Protection // -fstack-protector and its kin
	ProbeEveryPage  bool             // -fstack-clash-protection

	// Headers are sought in these folders, in this order, with the library's before AfterDirs.
	QuoteDirs, IncludeDirs, SystemDirs, AfterDirs []string

	Defines   []string  // NAME or NAME=VALUE
	Undefines []string  // names to undefine after that
	Includes  []string  // headers to read before each input
	Standard  string    // as after -std=; "" is C17 with both trigraphs and GNU C's extensions
	Time      time.Time // for __DATE__ and __TIME__; the zero value is now

	NoWarnings     bool
	Silenced       []string // the NAME of each -Wno-NAME
	PedanticErrors bool

	// ReadFile finds included files, perhaps from several goroutines. If nil, they come from the disk.
	ReadFile func(path string) (string, error)
	// Sources, if not nil, receives the files, so that an observer can look positions up as it goes.
	// Use a new one for each program.
	Sources *ir.Sources

	// Allocator chooses and limits the register allocator. Its Observer, Order and Outside serve
	// the program's own functions only, one at a time, and Outside implies the level Textbook.
	Allocator    regalloc.Options
	SourceLayout bool // keep blocks in the order written
	// OutsideLayout, if not nil, orders the blocks of each of the program's own functions, one function
	// at a time. It returns every block's ID once, the entry first. Compile returns its error as it is.
	OutsideLayout func(*ir.Func, layout.Function) ([]cfg.Node, error)

	// Instrument names a file to which the program will write its edge counts when it exits.
	// All the objects of one program must name the same.
	Instrument string
	// Profile holds such counts, to stand in for estimates.
	Profile *Profile

	// Verify runs every checker after every pass.
	Verify bool
	// Stats fills in Result.Stats.
	Stats bool
	// Remarks fills in Result.Remarks.
	Remarks bool
	// StopAfter names one of Passes. Result.Module is then the program as that pass left it, or
	// would have if it ran at this level, and there is no output.
	StopAfter string
	// Skip switches off optional passes, by their names without a number: see SkippablePasses.
	Skip []string
	// Threads is the most functions to compile at once; 0 is one for each CPU. It never changes the result.
	Threads int
	// Progress is told of each function as it enters a run of passes, from any goroutine.
	Progress func(pass, function string)
	// Observer, if not nil, watches the compilation, which then runs on one thread.
	Observer *Observer
}

// Observer watches a compilation. It must change nothing, and must copy what it keeps. Any field
// may be nil. Library functions are reported too; their symbols are marked.
type Observer struct {
	// AfterPass sees each function after each pass.
	AfterPass func(pass string, f *ir.Func)
	// Allocation returns the observer, if any, of f's register allocation.
	Allocation func(f *ir.Func) regalloc.Observer
	// Allocated sees its outcome, just before AfterPass sees the pass "regalloc".
	Allocated func(f *ir.Func, a *regalloc.Allocation)
	// Layout returns the observer, if any, of f's layout. Its nodes are the IDs of f's blocks at this moment.
	Layout func(f *ir.Func, l *layout.Layout) func(layout.Decision)
	// SSA returns the observer, if any, of the pass "ssa". It is called just before, with the function that
	// the steps speak of. At the level Textbook that is a copy, and the compilation goes on without SSA form.
	SSA func(f *ir.Func) func(ir.SSAStep)
}

func (o *Options) check() error {
	for _, name := range o.Skip {
		if !slices.Contains(SkippablePasses(), name) {
			return fault.Usagef("cannot skip %q; choose from %s", name, strings.Join(SkippablePasses(), ", "))
		}
	}
	switch {
	case !slices.Contains([]Level{0, Textbook, O0, O1, O2}, o.Level):
		return fault.Usagef("there is no level %d", o.Level)
	case o.Output > Inspection:
		return fault.Usagef("there is no kind of output %d", o.Output)
	case o.StackProtector > amd64.ProtectAll:
		return fault.Usagef("there is no stack protector %d", o.StackProtector)
	case o.Libc > SystemLibc:
		return fault.Usagef("there is no C library %d", o.Libc)
	case o.Standard != "" && !frontend.IsStandard(o.Standard):
		return fault.Usagef("there is no standard %q", o.Standard)
	case o.CPU != amd64.V1 && o.CPU != amd64.V3:
		return fault.Usagef("there is no CPU level %d", o.CPU)
	case o.Threads < 0 || o.Allocator.Regs < 0:
		return fault.Usagef("a number of threads or registers cannot be negative")
	case int(o.Allocator.Algorithm) >= len(regalloc.AlgorithmNames()):
		return fault.Usagef("there is no register allocator %d", o.Allocator.Algorithm)
	case o.StopAfter != "" && !slices.ContainsFunc(Passes(), func(p Pass) bool { return p.Name == o.StopAfter }):
		return fault.Usagef("there is no pass called %q; minic dump --list names them", o.StopAfter)
	}
	return nil
}

// complete fills in the defaults, and what one option implies for another.
func (o *Options) complete() {
	o.Level = cmp.Or(o.Level, O2)
	o.Sources = cmp.Or(o.Sources, new(ir.Sources))
	if o.ReadFile == nil {
		o.ReadFile = readInclude
	}
	if o.Threads == 0 {
		o.Threads = goruntime.GOMAXPROCS(0)
	}
	if o.Observer != nil || o.Allocator.Observer != nil || o.Allocator.Order != nil || o.Allocator.Outside != nil || o.OutsideLayout != nil {
		o.Threads = 1
	}
	if o.Allocator.Textbook || o.Allocator.Outside != nil {
		o.Level = Textbook
	}
	o.Allocator.Textbook = o.Level == Textbook
	if o.Output == Executable && !slices.Contains(o.LinkArgs, "-r") {
		o.Interposable = slices.Contains(o.LinkArgs, "-shared")
		o.ForExecutable = !o.Interposable
	}
	if o.Observer == nil {
		o.Observer = &Observer{}
	}
}

// programConfig picks out the options that bear on making one module of the inputs.
func (o *Options) programConfig(inputs []Input) program.Config {
	config := program.Config{
		Output:  o.Output,
		CPU:     o.CPU,
		Sources: o.Sources,
		Frontend: frontend.Options{
			QuoteDirs:         o.QuoteDirs,
			IncludeDirs:       o.IncludeDirs,
			SystemDirs:        o.SystemDirs,
			AfterDirs:         o.AfterDirs,
			Defines:           o.Defines,
			Undefines:         o.Undefines,
			Includes:          o.Includes,
			Standard:          o.Standard,
			Time:              o.Time,
			WrapOverflow:      o.WrapOverflow,
			HiddenByDefault:   o.HiddenByDefault,
			NoWarnings:        o.NoWarnings,
			Silenced:          o.Silenced,
			PedanticErrors:    o.PedanticErrors,
			DescribeVariables: o.Debug && o.Level == O0,
			ReadFile:          o.ReadFile,
		},
		Threads:        o.Threads,
		Inlines:        o.Level == O2,
		Libc:           o.Libc,
		LinkArgs:       o.LinkArgs,
		Interposable:   o.Interposable,
		ForExecutable:  o.ForExecutable,
		Protector:      amd64.Protector{Level: o.StackProtector},
		NoBuiltins:     o.NoBuiltins,
		NoMathErrno:    o.NoMathErrno,
		StopsEarly:     o.StopAfter != "",
		ExplainCrashes: o.ExplainCrashes,
		Instrument:     o.Instrument,
		Profile:        o.Profile,
	}
	for _, input := range inputs {
		config.Inputs = append(config.Inputs, program.Input(input))
	}
	return config
}

// pipelineConfig picks out those that bear on the passes over that module.
func (o *Options) pipelineConfig() pipeline.Config {
	return pipeline.Config{
		Level: o.Level,
		Target: amd64.Options{
			CPU:            o.CPU,
			RepeatTails:    o.Level == O2,
			Debug:          o.Debug,
			Directory:      o.Directory,
			Strip:          slices.Contains(o.LinkArgs, "-s"),
			Verify:         o.Verify,
			ProbeEveryPage: o.ProbeEveryPage,
			Listing:        o.Output == Inspection || o.Output == Assembly,
		},
		Allocator:     o.Allocator,
		SourceLayout:  o.SourceLayout,
		OutsideLayout: o.OutsideLayout,
		Skip:          o.Skip,
		StopAfter:     o.StopAfter,
		Threads:       o.Threads,
		Verify:        o.Verify,
		Stats:         o.Stats,
		Remarks:       o.Remarks,
		Progress:      o.Progress,
		Observer:      pipeline.Observer(*o.Observer),
	}
}
