// Package interp executes generic IR, in SSA form or not, on any host. A linked module goes
// in; out come the program's output and exit status, or a [Fault] with a source backtrace.
//
// The program has an address space of its own, in which each global, stack slot and mapping
// is far from every other, so that running off the end of one is a fault. The system calls
// that the library makes are emulated; no address ever reaches the host's kernel.
package interp

import (
	"fmt"
	"io"
	"math"
	"time"

	"example.com/minic/ir"
)

// Options describes the process in which a program runs. The zero value has no arguments,
// reads nothing and discards its output.
type Options struct {
	// Entry names the function that starts the program, as the library's does: from the
	// kernel's initial stack. If it is empty, main is called with argc, argv and envp.
	Entry          string
	Args, Env      []string // Args[0] is the program's name
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// MaxJumps, unless it is 0, stops the program after that many jumps and calls.
	MaxJumps int64
}

// machine is the state of one run.
type machine struct {
	module *ir.Module
	memory memory
	code   []*code // by symbol, translated at the first call
	frames []*frame
	depth  int     // how many of the frames are in use
	words  []int64 // the arguments of the call being made, and then its results
	fuel   int64

	files   []*file // by descriptor
	started time.Time
}

// exit unwinds the interpreter when the program ends.
type exit struct{ status int }

// Run executes the program in m and returns its exit status. If the program goes wrong, the
// error is a *Fault and the status is what a shell would report for its signal. Run does not
// change m, which must pass the verifier.
func Run(m *ir.Module, options Options) (status int, err error) {
	return run(m, options, func(vm *machine) int {
		stack := vm.initialStack(options.Args, options.Env)
		if options.Entry != "" {
			vm.callByName(options.Entry, stack)
			return 0
		}
		count := int64(len(options.Args))
		if results := vm.callByName("main", count, stack+8, stack+8*(count+2)); len(results) > 0 {
			return int(uint8(results[0]))
		}
		return 0
	})
}

// Call executes one function of m and returns its results. They and the arguments are
// scalars, encoded as in ir.Const.Bits.
func Call(m *ir.Module, options Options, name string, args ...int64) (results []int64, err error) {
	_, err = run(m, options, func(vm *machine) int {
		results = vm.callByName(name, args...)
		return 0
	})
	return results, err
}

func run(m *ir.Module, options Options, body func(*machine) int) (status int, err error) {
	vm := &machine{module: m, code: make([]*code, len(m.Symbols)), fuel: options.MaxJumps, started: time.Now()}
	if vm.fuel == 0 {
		vm.fuel = math.MaxInt64
	}
	vm.openStandardFiles(options)
	defer vm.closeFiles()
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case exit:
			status = stop.status
		case *Fault:
			status, err = 128+int(stop.Signal), stop
		default:
			panic(stop)
		}
	}()
	vm.loadSymbols()
	return body(vm), nil
}

func (vm *machine) callByName(name string, args ...int64) []int64 {
	sym := vm.module.Lookup(name)
	if sym == nil || sym.Func == nil {
		vm.fail(BadAddress, "the program has no function %s", name)
	}
	signature := &ir.Signature{Params: make([]ir.Param, len(args))}
	vm.words = append(vm.words[:0], args...)
	vm.call(symbolAddress(sym), signature, 0)
	return vm.words
}

// initialStack lays out what Linux gives a process: argc, then argv and envp, each ending in null.
func (vm *machine) initialStack(args, env []string) int64 {
	words := []int64{int64(len(args))}
	for _, list := range [...][]string{args, env} {
		for _, text := range list {
			words = append(words, vm.memory.add(object{name: "an argument", bytes: append([]byte(text), 0)}))
		}
		words = append(words, 0)
	}
	stack := vm.memory.add(object{name: "the argument list", bytes: make([]byte, 8*len(words))})
	for i, word := range words {
		vm.store(ir.I64, stack+8*int64(i), word)
	}
	return stack
}

// Signal is the number of the Linux signal that a fault would raise in a real process.
type Signal int

// The signals of faults.
const (
	Trapped       Signal = 4
	Aborted       Signal = 6
	BadArithmetic Signal = 8
	BadAddress    Signal = 11
	OutOfTime     Signal = 24
)

// Fault is something that stopped a program.
type Fault struct {
	Signal    Signal
	Message   string
	Backtrace []Caller // innermost first
	sources   *ir.Sources
}

// Caller is one active call, and the place that it has reached.
type Caller struct {
	Func string
	Pos  ir.Pos
}

// shownCallers are printed from each end of a long backtrace.
const shownCallers = 10

// Error gives the position and the message, and then a line for each caller.
func (f *Fault) Error() string {
	text := "run-time error: " + f.Message
	if len(f.Backtrace) > 0 && f.Backtrace[0].Pos.IsKnown() {
		text = f.sources.Describe(f.Backtrace[0].Pos) + ": " + text
	}
	for i, caller := range f.Backtrace {
		switch hidden := len(f.Backtrace) - 2*shownCallers; {
		case i == shownCallers && hidden > 0:
			text += fmt.Sprintf("\n    ... %d more calls", hidden)
		case i > shownCallers && i < shownCallers+hidden:
		case caller.Pos.IsKnown():
			text += "\n    in " + caller.Func + " at " + f.sources.Describe(caller.Pos)
		default:
			text += "\n    in " + caller.Func
		}
	}
	return text
}

func (vm *machine) fail(signal Signal, format string, args ...any) {
	fault := &Fault{Signal: signal, Message: fmt.Sprintf(format, args...), sources: vm.module.Sources}
	for i := vm.depth - 1; i >= 0; i-- {
		code := vm.frames[i].code
		fault.Backtrace = append(fault.Backtrace, Caller{code.f.Symbol.Name, code.steps[vm.frames[i].pc].in.Pos})
	}
	panic(fault)
}
