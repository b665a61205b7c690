package explain

// This file words the command that a page gives for making the same code.

import (
	"slices"
	"strings"

	"example.com/minic"
	"example.com/minic/amd64"
)

// command is a command line with a gap for the flags of a setting.
type command struct {
	Start string `json:"start"`
	Files string `json:"files"`
	// Outside is what chooses the user's own allocator.
	Outside string `json:"outside,omitempty"`
}

// command returns the command line that makes the same code, but for the flags of a setting.
func (p *plan) command(lastPass string) command {
	start := "minic build "
	// An optimised executable would go further, since nothing outside can call it.
	if p.abstract || p.Build.Level&(minic.O1|minic.O2) != 0 || p.survey.Module.Lookup("main") == nil {
		start = "minic dump " + lastPass + " "
	}
	words := flagsFor(p.Build)
	files := p.Files
	for i := 0; p.Files == nil && i < len(p.inputs); i++ {
		if p.inputs[i].Module != nil {
			return command{Start: shellWords(words)} // no command reads it
		}
		files = append(files, p.inputs[i].Name)
	}
	c := command{Start: start + shellWords(append(words, p.Flags...)), Files: shellWords(files)}
	if p.OutsideCommand != "" {
		c.Outside = shellWords([]string{"--regalloc-cmd", p.OutsideCommand})
	}
	return c
}

// flagsFor spells out the options that change the code.
func flagsFor(build minic.Options) []string {
	words := []string{map[minic.Level]string{minic.Textbook: "--textbook", minic.O0: "-O0", minic.O1: "-O1", minic.O2: "-O2"}[build.Level]}
	add := func(wanted bool, flags ...string) {
		if wanted {
			words = append(words, flags...)
		}
	}
	addEach := func(flag string, values []string) {
		for _, value := range values {
			words = append(words, flag+value)
		}
	}
	add(build.CPU == amd64.V3, "--cpu", "v3")
	add(build.Allocator.NoSplit, "--no-split")
	add(build.Allocator.NoCoalesce, "--no-coalesce")
	add(build.SourceLayout, "--layout", "source")
	add(len(build.Skip) > 0, "--skip", strings.Join(build.Skip, ","))
	add(build.Debug, "-g")
	add(build.Instrument != "", "--instrument")
	add(build.Libc == minic.BuiltinLibc, "--libc", "builtin")
	add(build.Libc == minic.SystemLibc, "--libc", "system")
	add(build.Standard != "", "-std="+build.Standard)
	add(build.WrapOverflow, "-fwrapv")
	add(build.Interposable, "-fPIC")
	add(build.ForExecutable, "-fPIE")
	add(build.NoBuiltins, "-fno-builtin")
	add(build.NoMathErrno, "-fno-math-errno")
	add(build.ProbeEveryPage, "-fstack-clash-protection")
	add(build.HiddenByDefault, "-fvisibility=hidden")
	add(build.StackProtector == amd64.ProtectBuffers, "-fstack-protector")
	add(build.StackProtector == amd64.ProtectStrong, "-fstack-protector-strong")
	add(build.StackProtector == amd64.ProtectAll, "-fstack-protector-all")
	addEach("-iquote", build.QuoteDirs)
	addEach("-I", build.IncludeDirs)
	addEach("-isystem", build.SystemDirs)
	addEach("-idirafter", build.AfterDirs)
	addEach("-D", build.Defines)
	addEach("-U", build.Undefines)
	for _, header := range build.Includes {
		words = append(words, "-include", header)
	}
	return words
}

func shellWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if strings.ContainsAny(word, " \t\n\"'\\$`<>|&;()*?[]{}#~!") {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
