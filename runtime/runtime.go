// Package runtime holds MiniC's standard library as embedded text: the headers that programs
// include, and the MiniC sources that are compiled into every executable that reaches them.
//
// A name goes in, and the header that declares it or the source that defines it comes out.
// To link a program, start from [Entry], and for each symbol that is still undefined compile
// the file that [SourceOf] gives, with [Headers] as its only include path. Where the program
// defines a name that such a file defines too, the program's definition wins: the library
// refers to itself by names that start with two underscores. The exceptions are stdin, stdout and
// stderr, which a linker must then rename in the library, and the allocator behind strdup and getline.
package runtime

import (
	"embed"
	"io/fs"
	"strings"
)

const (
	// Entry is the function that an executable starts in. It takes the kernel's initial stack
	// pointer, calls main and exits.
	Entry = "__start"

	// FloatFormatter is the function behind printf's floating-point conversions. A program
	// that passes no floating value to a variadic function cannot reach it.
	FloatFormatter = "__format_float"

	// These serve conversions that only some formats have, and no other format reaches them.
	RareFormatter = "__format_rare"   // printf's %m, wide characters, numbered arguments and unknown letters
	FloatScanner  = "__convert_float" // scanf's floating-point numbers
	RareScanner   = "__scan_rare"     // scanf's wide and allocated text

	// StackGuardChooser is a function that gives __stack_chk_guard its random value.
	StackGuardChooser = "__choose_stack_guard"

	// CrashExplainer is a function that, once called, makes a segmentation fault print its cause.
	CrashExplainer = "__explain_crashes"
)

//go:embed include lib
var files embed.FS

// Each line of an index is a name, a space and a file, and the first line is a comment.
// Searching the text takes about a microsecond and, unlike a map, nothing at start-up.
//
//go:generate go test -run TestGenerated -update
var (
	//go:embed sources.index
	sourceIndex string
	//go:embed headers.index
	headerIndex string
	//go:embed glibc.index
	glibcIndex string
)

// Headers returns the system include directory: "stdio.h" and its kin, and under "minic/"
// the headers that only the library's sources use.
func Headers() fs.FS {
	headers, err := fs.Sub(files, "include")
	if err != nil {
		panic(err) // Sub fails only on a malformed path
	}
	return headers
}

// CompilerHeaders returns the few of those headers that a compiler supplies beside the system's
// C library. They are searched before the system's.
func CompilerHeaders() fs.FS { return compilerHeaders{Headers()} }

type compilerHeaders struct{ all fs.FS }

func (h compilerHeaders) Open(name string) (fs.File, error) {
	switch name {
	case "float.h", "iso646.h", "limits.h", "stdalign.h", "stdarg.h", "stdbool.h", "stddef.h", "stdnoreturn.h", "tgmath.h":
		return h.all.Open(name)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// A Source is one file of the library.
type Source struct {
	Path string // such as "lib/stdio/printf.mc"
	Text []byte
}

// SourceOf returns the one library file that defines a function or variable.
func SourceOf(symbol string) (Source, bool) {
	path, ok := lookUp(sourceIndex, symbol)
	if !ok {
		return Source{}, false
	}
	text, err := files.ReadFile(path)
	return Source{Path: path, Text: text}, err == nil
}

// HeaderOf returns the header, such as "stdio.h", that a program should include for a
// function, variable, type or macro.
func HeaderOf(name string) (string, bool) {
	return lookUp(headerIndex, name)
}

// OnlyGlibcDefines reports whether a macro, such as PATH_MAX, is in glibc's version of one of the headers and not in ours.
func OnlyGlibcDefines(macro string) bool {
	_, found := lookUp(glibcIndex, macro)
	return found
}

func lookUp(index, name string) (string, bool) {
	_, rest, ok := strings.Cut(index, "\n"+name+" ")
	file, _, _ := strings.Cut(rest, "\n")
	return file, ok
}
