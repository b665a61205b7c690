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
func (p *plan) command() command {
	build := p.Build
	start := "minic build "
	words := []string{map[minic.Level]string{minic.Textbook: "--textbook", minic.O0: "-O0", minic.O1: "-O1", minic.O2: "-O2"}[build.Level]}
	switch {
	case p.abstract:
		start = "minic dump assign "
	case build.Level&(minic.O1|minic.O2) != 0, p.survey.Module.Lookup("main") == nil:
		// An optimised executable would go further, since nothing outside can call it.
		start = "minic dump layout "
	}
	add := func(wanted bool, flags ...string) {
		if wanted {
			words = append(words, flags...)
		}
	}
	add(build.CPU == amd64.V3, "--cpu", "v3")
	add(build.Allocator.NoSplit, "--no-split")
	add(build.Allocator.NoCoalesce, "--no-coalesce")
	add(build.SourceLayout, "--layout", "source")
	for _, dir := range build.IncludeDirs {
		words = append(words, "-I"+dir)
	}
	for _, define := range build.Defines {
		words = append(words, "-D"+define)
	}
	var files []string
	for _, input := range p.inputs {
		if input.Module != nil {
			return command{Start: shellWords(words)} // no command reads it
		}
		files = append(files, input.Name)
	}
	c := command{Start: start + shellWords(append(words, p.Flags...)), Files: shellWords(files)}
	if p.OutsideCommand != "" {
		c.Outside = shellWords([]string{"--regalloc-cmd", p.OutsideCommand})
	}
	return c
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
