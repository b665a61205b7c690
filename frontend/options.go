package frontend

import (
	"io/fs"
	"time"

	"example.com/minic/frontend/internal/cpp"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/ir"
)

// GNUVersion is the version of GNU C that __GNUC__ and its kin claim. Headers take a later one as a
// promise of __int128, atomics and complex numbers.
const GNUVersion = cpp.GNUMajor + "." + cpp.GNUMinor + "." + cpp.GNUPatch

// Options control a translation. The zero value translates a file that includes nothing.
type Options struct {
	// Sources receives the files that positions refer to. Units that will be linked must share one.
	Sources *ir.Sources

	// Headers are looked for in these places, in this order. From SystemDirs on they are system
	// headers, about which there are no warnings.
	QuoteDirs     []string // -iquote: for "x.h" only
	IncludeDirs   []string // -I
	SystemDirs    []string // -isystem
	SystemHeaders fs.FS    // the built-in ones, such as stdio.h
	AfterDirs     []string // -idirafter, and the folders of the system's library

	// ReadFile returns the text of an included file. If the error says that there is no such file, the search goes on.
	ReadFile func(path string) (string, error)
	// HeaderNotFound, if not nil, is told of each search that fails. One by __has_include is not required.
	HeaderNotFound func(name string, required bool)
	// MacroMissed, if not nil, is told of each name that a condition outside the built-in headers finds undefined.
	MacroMissed func(name string)
	// HeaderOf returns the system header that declares a name, or "". It is for hints.
	HeaderOf func(name string) string
	// LibraryUsed, if not nil, is told at once of the first use of each name that a system header declares.
	LibraryUsed func(name string)

	Defines   []string  // -D: NAME or NAME=VALUE
	Undefines []string  // -U, after all the Defines
	Includes  []string  // -include
	Time      time.Time // for __DATE__ and __TIME__; zero is now

	Standard        string // -std: see IsStandard
	Preprocessed    bool   // the text is the output of Preprocess, or of gcc -E
	WrapOverflow    bool   // -fwrapv
	HiddenByDefault bool   // -fvisibility=hidden

	NoWarnings     bool     // -w
	Silenced       []string // the NAME of each -Wno-NAME, as in diag.Diagnostic.Flag
	PedanticErrors bool     // -pedantic-errors
	KeepUnused     bool     // keep the file's static definitions even if nothing uses them

	// DescribeVariables keeps every named local in memory, and tells debuggers of all variables and their types.
	DescribeVariables bool
}

// IsStandard reports whether Options.Standard may be name: empty, or one of gcc's from c89 to gnu17.
func IsStandard(name string) bool {
	_, known := source.ParseDialect(name)
	return known
}
