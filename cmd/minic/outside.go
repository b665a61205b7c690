package main

// This file holds the build flags that bring in a student's own allocator.

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"example.com/minic"
	"example.com/minic/cmd/minic/internal/goenv"
	"example.com/minic/ir"
	"example.com/minic/lab/outside"
	"example.com/minic/regalloc"
)

type outsideFlags struct {
	line    string
	timeout time.Duration
}

func (f *outsideFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.line, "regalloc-cmd", "", "let `COMMAND`, your own program, allocate registers; implies --textbook")
	cmd.Flags().DurationVar(&f.timeout, "regalloc-timeout", outside.DefaultTimeout, "give that command this `TIME` for each request")
}

func (f *outsideFlags) apply(cmd *cobra.Command, o *minic.Options) error {
	if !cmd.Flags().Changed("regalloc-cmd") {
		return nil
	}
	command, err := outside.New(f.line)
	switch {
	case err != nil:
		return usageErrorf("%v", err)
	case cmd.Flags().Changed("regalloc"):
		return usageErrorf("--regalloc and --regalloc-cmd each choose the allocator; give one")
	case f.timeout <= 0:
		return usageErrorf("--regalloc-timeout must be positive")
	}
	command.Timeout, command.Stderr, command.Env = f.timeout, cmd.ErrOrStderr(), goenv.Original()
	sources := cmp.Or(o.Sources, new(ir.Sources))
	o.Sources = sources
	o.Allocator.Outside = func(round *regalloc.Round) ([]int, error) { return command.Allocate(round, sources) }
	return nil
}
