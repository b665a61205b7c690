package minic

// This file compiles the files of the library that a program reaches, each once, in the
// background. What a file's other functions would need is left alone.

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/minic/frontend"
	"example.com/minic/ir"
	"example.com/minic/runtime"
)

type library struct {
	compilation *compilation
	pending     sync.WaitGroup

	mutex     sync.Mutex
	requested map[string]bool
	files     map[string]*libraryFile
}

type libraryFile struct {
	once   sync.Once
	module *ir.Module
	err    error
}

// anticipate starts on what the inputs will most likely need while they are still being read.
func (l *library) anticipate(inputs []Input) {
	l.request(runtime.Entry)
	for _, name := range []string{"printf", "malloc"} {
		if slices.ContainsFunc(inputs, func(in Input) bool { return strings.Contains(in.Text, " "+name+"(") }) {
			l.request(name)
		}
	}
}

// request starts compiling the definition of name, and all that it refers to but the float
// formatter. It reports whether the library has such a name.
func (l *library) request(name string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if found, asked := l.requested[name]; asked {
		return found
	}
	if l.requested == nil {
		l.requested, l.files = map[string]bool{}, map[string]*libraryFile{}
	}
	source, found := runtime.SourceOf(name)
	if l.requested[name] = found; !found {
		return false
	}
	file := cmp.Or(l.files[source.Path], &libraryFile{})
	l.files[source.Path] = file
	l.pending.Go(func() {
		file.once.Do(func() { file.module, file.err = l.compile(source.Path, string(source.Text)) })
		if file.err == nil {
			l.follow(file.module.Lookup(name), make([]bool, len(file.module.Symbols)))
		}
	})
	return true
}

func (l *library) follow(sym *ir.Symbol, seen []bool) {
	if sym == nil || seen[sym.Index] {
		return
	}
	seen[sym.Index] = true
	if !sym.IsDefined() && sym.Name != runtime.FloatFormatter {
		l.request(sym.Name)
	}
	sym.EachReference(func(target *ir.Symbol, _ ir.Pos) { l.follow(target, seen) })
}

func (l *library) compile(path, text string) (module *ir.Module, err error) {
	c := l.compilation
	err = c.guard("link", nil, func() error {
		unit, err := frontend.Compile(ir.LibraryFolder+path, text, frontend.Options{
			Sources: c.sources, SystemHeaders: runtime.Headers(), NoWarnings: true,
		})
		if err != nil {
			return internal(err)
		}
		module = unit.Module
		for _, sym := range module.Symbols {
			sym.Library = sym.IsDefined()
		}
		return nil
	})
	return module, err
}

// linkInto waits for every requested file and adds them to m, in an order that does not depend on timing.
func (l *library) linkInto(m *ir.Module) error {
	l.pending.Wait()
	for _, path := range slices.Sorted(maps.Keys(l.files)) {
		file := l.files[path]
		if file.err != nil {
			return file.err
		}
		m.Link(file.module) // a library's definitions yield, so nothing conflicts
	}
	return nil
}
