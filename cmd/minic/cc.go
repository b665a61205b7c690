package main

// This file lets minic take the command lines that people and makefiles write for cc.

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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

// explainFlag words pflag's complaint about a flag of cc, which it takes for a run of letters.
func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() == "" {
		return err
	}
	flag, advice := "-"+unknown.GetSpecifiedShortnames(), ""
	switch {
	case strings.HasPrefix(flag, "-march="):
		advice = "; --cpu v3 allows AVX2 and BMI"
	case strings.HasPrefix(flag, "-std="), flag == "-ansi":
		advice = "; MiniC is a subset of C17"
	case strings.HasPrefix(flag, "-l"), strings.HasPrefix(flag, "-L"), strings.HasPrefix(flag, "-Wl,"):
		advice = "; to use other libraries, compile with -c and link with cc"
	}
	return fmt.Errorf("%s has no flag %s%s", cmd.CommandPath(), flag, advice)
}

// respell returns "" for a flag that asks for what minic does anyway.
func respell(arg string) string {
	switch arg {
	case "-Og":
		return "-O0"
	case "-O", "-Os":
		return "-O1"
	case "-O3", "-Ofast":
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
