package main

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/minic"
	"example.com/minic/cmd/minic/internal/goenv"
	"example.com/minic/ir"
	"example.com/minic/ir/interp"
	"example.com/minic/runtime"
)

type runCommand struct {
	*buildFlags
	interpret bool
	stopAfter string
}

func newRunCommand() *cobra.Command {
	r := &runCommand{}
	cmd := &cobra.Command{
		Use:   "run [flags] FILE... [-- ARG...]",
		Short: "Compile a program and run it, leaving no file behind",
		Long:  "Compile a program and run it with the ARGs, leaving no file behind. The exit status is the program's.",
		RunE:  r.run,
	}
	cmd.Flags().BoolVar(&r.interpret, "interp", false, "interpret the IR, and report faults with a backtrace")
	cmd.Flags().StringVar(&r.stopAfter, "after", "", "interpret the IR as the pass `STAGE` leaves it")
	r.buildFlags = addBuildFlags(cmd, minic.O2)
	return cmd
}

func (r *runCommand) run(cmd *cobra.Command, args []string) error {
	paths := args
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		paths = args[:dash]
	}
	if err := needsFiles(cmd, paths); err != nil {
		return err
	}
	argv := append([]string{outputName(paths[0], "")}, args[len(paths):]...)
	if !isNative && !r.interpret {
		cmd.PrintErrln("minic: note: this machine is not x86-64 Linux, so the program is interpreted")
	}
	if !isNative || r.interpret || r.stopAfter != "" {
		if err := r.chooseStage(); err != nil {
			return err
		}
	}
	result, err := r.compile(cmd, paths, func(o *minic.Options) { o.StopAfter, o.ExplainCrashes = r.stopAfter, r.stopAfter == "" })
	if err != nil {
		return err
	}
	if r.stopAfter != "" {
		return interpret(cmd, result.Module, argv)
	}
	return runNatively(cmd, result.Output, argv)
}

// chooseStage settles which IR to interpret. Unless a level is given it is the program as
// written, in which every fault still happens, and in the function where it was written.
func (r *runCommand) chooseStage() error {
	var stages []string
	for _, pass := range minic.Passes() {
		if pass.Name == "link" || pass.Generic && stages != nil {
			stages = append(stages, pass.Name)
		}
	}
	switch {
	case r.stopAfter == "" && r.level == "":
		r.stopAfter = stages[0]
	case r.stopAfter == "":
		r.stopAfter = stages[len(stages)-1]
	case !slices.Contains(stages, r.stopAfter):
		return usageErrorf("the IR can be interpreted after: %s", strings.Join(stages, ", "))
	}
	return nil
}

func interpret(cmd *cobra.Command, module *ir.Module, argv []string) error {
	status, fault := interp.Run(module, interp.Options{
		Entry: runtime.Entry, Args: argv, Env: goenv.Original(),
		Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
	})
	if fault != nil {
		cmd.PrintErrln(fault)
	}
	return exitStatus(status)
}

func runNatively(cmd *cobra.Command, executable []byte, argv []string) error {
	// Signals are passed on, so that minic lives to clean up and the program does not outlive it.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	program, err := start(cmd, executable, argv)
	if err != nil {
		return err
	}
	go func() {
		for received := range signals {
			program.Process.Signal(received)
		}
	}()
	err = program.Wait()
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		return err
	}
	status := exit.Sys().(syscall.WaitStatus)
	if !status.Signaled() {
		return exitStatus(status.ExitStatus())
	}
	if cause := crashCause(status.Signal()); cause != "" {
		cmd.PrintErrf("minic: %s crashed with %s\nminic: 'minic run --interp' can show where\n", argv[0], cause)
	} else if status.Signal() != syscall.SIGINT && status.Signal() != syscall.SIGPIPE {
		cmd.PrintErrf("minic: %s was ended by signal %d (%v)\n", argv[0], int(status.Signal()), status.Signal())
	}
	return exitStatus(128 + int(status.Signal()))
}

// start runs the executable from a temporary file, which is not needed once the program has started.
func start(cmd *cobra.Command, executable []byte, argv []string) (*exec.Cmd, error) {
	folder, err := os.MkdirTemp("", "minic-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	program := &exec.Cmd{
		Path: filepath.Join(folder, argv[0]), Args: argv, Env: goenv.Original(),
		Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr(),
	}
	if err := os.WriteFile(program.Path, executable, executableMode); err != nil {
		return nil, err
	}
	return program, program.Start()
}

func crashCause(s syscall.Signal) string {
	switch s {
	case syscall.SIGSEGV:
		return "SIGSEGV (segmentation fault)" // the program has said why
	case syscall.SIGBUS:
		return "SIGBUS (bus error): a bad address"
	case syscall.SIGFPE:
		return "SIGFPE (arithmetic exception): integer division by zero, or of the least integer by -1"
	case syscall.SIGILL:
		return "SIGILL (illegal instruction): it reached a trap, or was built with --cpu v3 for a newer processor"
	case syscall.SIGABRT:
		return "SIGABRT (aborted): it called abort, or an assertion failed"
	}
	return ""
}
