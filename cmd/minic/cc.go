package main

// This file lets minic take the command lines that people and makefiles write for cc.

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// translateCC respells cc's flags for pflag, and supplies "build" if no command is named.
func translateCC(root *cobra.Command, args []string) []string {
	translated := make([]string, 0, len(args)+1)
	if len(args) > 0 && impliesBuild(root, args) {
		translated = append(translated, "build")
	}
	for i, arg := range args {
		if arg == "--" {
			return append(translated, args[i:]...)
		}
		if respelt := respell(arg); respelt != "" {
			translated = append(translated, respelt)
		} else if arg == "" {
			translated = append(translated, arg)
		}
	}
	return translated
}

func impliesBuild(root *cobra.Command, args []string) bool {
	namesCommand := slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return slices.Contains(args, c.Name()) })
	if strings.HasPrefix(args[0], "-") {
		return !namesCommand && !slices.Contains([]string{"-h", "--help", "-v", "--version"}, args[0])
	}
	return filepath.Ext(args[0]) != ""
}

// respell returns "" for a flag that asks for what minic does anyway.
func respell(arg string) string {
	switch arg {
	case "-O", "-Og", "-Os":
		return "-O1"
	case "-O3":
		return "-O2"
	case "-g1", "-g2", "-g3", "-ggdb":
		return "-g"
	case "-pedantic-errors", "-Werror":
		return "-" + arg
	case "-lm", "-lc", "-pedantic", "-pipe", "-static", "-m64", "-fPIC", "-fpic", "-fPIE", "-fpie", "-fno-strict-aliasing",
		"-std=c99", "-std=c11", "-std=c17", "-std=c18", "-std=gnu99", "-std=gnu11", "-std=gnu17":
		return ""
	}
	if strings.HasPrefix(arg, "-W") && !strings.Contains(arg, ",") {
		return ""
	}
	return arg
}
