// Minic is a miniature optimizing compiler for a subset of C, with commands that show how it works.
// This package holds flags, files and exit codes; run minic --help for the rest.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"example.com/minic"
	"example.com/minic/frontend/diag"
)

const version = "0.1.0"

func main() {
	tuneMemory(os.Args[1:])
	os.Exit(execute(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "minic",
		Short: "A miniature optimizing C compiler for x86-64 Linux, whose decisions you can watch",
		Example: `  minic run prog.mc                 compile and run
  minic build prog.mc               write ./prog
  minic explain prog.mc             write prog.html, which replays register allocation`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(
		newBuildCommand(),
		newRunCommand(),
		newDumpCommand(),
		newDisasmCommand(),
		newCFGCommand(),
		newColorCommand(),
		newExplainCommand(),
		newExerciseCommand(),
		newGradeCommand(),
	)
	return root
}

// The exit statuses, besides 0.
const (
	statusBadInput = 1
	statusUsage    = 2
	statusInternal = 3
)

// exitStatus is an error that ends minic with that status and says no more.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// usageErrorf says that the command line is wrong.
func usageErrorf(format string, args ...any) error {
	return &minic.UsageError{Message: fmt.Sprintf(format, args...)}
}

// execute runs one command line and returns its exit status.
func execute(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetArgs(translateCC(root, args))
	started := false // until then, every error is cobra's about the command line
	for _, command := range root.Commands() {
		run := command.RunE
		command.RunE = func(cmd *cobra.Command, args []string) (err error) {
			defer func() {
				if thrown := recover(); thrown != nil {
					err = &minic.InternalError{Pass: cmd.Name(), Cause: fmt.Errorf("%v", thrown), Stack: debug.Stack()}
				}
			}()
			started = true
			return run(cmd, args)
		}
	}
	command, err := root.ExecuteC()
	if err != nil && !started {
		err = usageErrorf("%v", err)
	}
	return report(command, err)
}

// report prints err and returns the exit status that it calls for.
func report(cmd *cobra.Command, err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if fault, ok := errors.AsType[*minic.InternalError](err); ok {
		cmd.PrintErrf("minic: %v\nThis is a bug in minic; please report it with the input.\n", fault)
		if os.Getenv("MINIC_TRACE") != "" {
			cmd.PrintErrf("%s", fault.Stack)
		}
		return statusInternal
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		printDiagnostics(cmd, list)
		return statusBadInput
	}
	if path, ok := err.(*fs.PathError); ok {
		err = fmt.Errorf("%s: %w", path.Path, path.Err)
	}
	cmd.PrintErrf("minic: error: %v\n", err)
	if _, ok := errors.AsType[*minic.UsageError](err); ok {
		cmd.PrintErrf("Run '%s --help' for usage.\n", cmd.CommandPath())
		return statusUsage
	}
	return statusBadInput
}

func printDiagnostics(cmd *cobra.Command, list diag.List) {
	cmd.PrintErr(list.Format(isTerminal(cmd.ErrOrStderr()) && os.Getenv("NO_COLOR") == ""))
}
