package program

// This file chooses the program's C library. One set of headers serves all of its files.
//
// An executable made from sources alone is first translated with the built-in headers. If that
// fails, leaves names that the built-in library lacks, or might behave otherwise than with glibc, it
// is translated again with the system's.
// Whatever cc is going to link anyway starts with the system's.

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"example.com/minic/frontend"
	"example.com/minic/frontend/diag"
	"example.com/minic/internal/fault"
	"example.com/minic/internal/library"
	"example.com/minic/internal/toolchain"
	"example.com/minic/runtime"
)

// Libc is a choice of C library.
type Libc uint8

// The API's constants of these names describe them.
const (
	AutomaticLibc Libc = iota
	BuiltinLibc
	SystemLibc
)

// translateForLibc translates the inputs, and leaves in p.Libc the library that they have got.
func (p *Program) translateForLibc() error {
	need := ""
	if p.Output == Executable {
		need = toolchain.FirstNeed(p.LinkArgs)
	}
	switch {
	case p.Libc == BuiltinLibc && need != "":
		return fault.Usagef("%s needs the system's libc, and not the built-in library or the interpreter", need)
	case p.Libc == BuiltinLibc:
		return p.translate(BuiltinLibc)
	case p.Libc == SystemLibc || need != "" || slices.ContainsFunc(p.Inputs, Input.isPreprocessed):
		return p.translate(SystemLibc)
	case p.Output.IsRelocatable():
		return p.translate(p.installedLibc())
	}
	return p.tryBoth()
}

// installedLibc returns the system's library if its headers are there, and else the built-in one.
func (p *Program) installedLibc() Libc {
	if toolchain.CheckHeaders(p.Frontend.ReadFile) != nil {
		return BuiltinLibc
	}
	return SystemLibc
}

func (p *Program) tryBoth() error {
	err := p.translate(BuiltinLibc)
	if builtinErrors, failed := errors.AsType[diag.List](err); failed {
		return p.retryAfter(builtinErrors)
	}
	if err != nil || p.Output != Executable || p.StopsEarly {
		return err
	}
	lacksNames := len(p.requestUndefined()) > 0
	mayNotice := p.missedSystemMacro.Load() || library.MayWantOtherLocales(p.Module)
	if !lacksNames && !mayNotice || !p.canLinkWithSystem() {
		return nil
	}
	err = p.translate(SystemLibc)
	if err != nil && !lacksNames { // it may have taken a name, such as getline, that only the built-in headers leave free
		return p.translate(BuiltinLibc)
	}
	return err
}

// retryAfter sees whether the system's headers cure the errors that the built-in ones gave.
func (p *Program) retryAfter(builtinErrors diag.List) error {
	if p.installedLibc() == BuiltinLibc {
		return builtinErrors
	}
	err := p.translate(SystemLibc)
	// Where they have cured nothing, the errors are clearer without them.
	systemErrors, failedAgain := errors.AsType[diag.List](err)
	if failedAgain && !p.missedSystemHeader.Load() && countErrors(systemErrors) >= countErrors(builtinErrors) {
		p.Warnings = nil
		return builtinErrors
	}
	return err
}

func (p *Program) canLinkWithSystem() bool {
	_, err := toolchain.FindCC()
	return err == nil && p.installedLibc() == SystemLibc
}

func countErrors(list diag.List) (count int) {
	for _, d := range list {
		if d.Severity == diag.Error {
			count++
		}
	}
	return count
}

// addHeaders puts the library's headers on the search path.
func (p *Program) addHeaders(options *frontend.Options) {
	// Naming a folder of the system must not bring its headers in among the built-in ones.
	for _, folders := range []*[]string{&options.QuoteDirs, &options.IncludeDirs, &options.SystemDirs, &options.AfterDirs} {
		*folders = slices.DeleteFunc(slices.Clone(*folders), isSystemFolder)
	}
	switch {
	case p.Libc == SystemLibc:
		options.SystemHeaders = runtime.CompilerHeaders()
		if toolchain.IsNative {
			options.AfterDirs = append(toolchain.IncludeDirs(), options.AfterDirs...)
		}
		// glibc then gives the bodies of tolower and the like. A profile names them at every level.
		if p.Inlines || p.Instrument != "" || p.Profile != nil {
			options.Defines = append([]string{"__USE_EXTERN_INLINES"}, options.Defines...)
		}
	case p.Output == Executable:
		options.SystemHeaders = p.library.Headers()
		options.LibraryUsed = func(name string) { p.library.Request(name) }
		options.MacroMissed = func(name string) {
			if runtime.OnlyGlibcDefines(name) {
				p.missedSystemMacro.Store(true)
			}
		}
	default:
		options.SystemHeaders = runtime.Headers()
	}
}

// isSystemFolder leaves out /usr/local/include, which holds no part of libc.
func isSystemFolder(folder string) bool {
	folder = filepath.Clean(folder)
	return strings.HasPrefix(folder, "/usr/include") && slices.Contains(toolchain.IncludeDirs(), folder)
}

// explainMissingHeader adds a note to the error, the last in list, for a header that was not found,
// if the system's headers could help. That they would is also what retryAfter needs to know.
func (p *Program) explainMissingHeader(list diag.List, name string) {
	isReadable := func(folder string) bool {
		_, err := p.Frontend.ReadFile(filepath.Join(folder, name))
		return err == nil
	}
	last := &list[len(list)-1]
	note := diag.Diagnostic{Severity: diag.Note, Location: last.Location}
	if err := toolchain.CheckHeaders(p.Frontend.ReadFile); err != nil {
		note.Message = err.Error()
	} else if slices.ContainsFunc(toolchain.IncludeDirs(), isReadable) {
		p.missedSystemHeader.Store(true)
		note.Message = "the system has it, but --libc builtin and the interpreter use the built-in library alone"
	} else {
		return
	}
	last.Notes = append(last.Notes, note)
}
