package main

// This file reads inputs and writes outputs.

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/minic"
)

// standardStream stands for standard input or output in place of a file's name.
const standardStream = "-"

// The modes of new files, before the umask.
const (
	dataMode       fs.FileMode = 0o666
	executableMode fs.FileMode = 0o777
)

// readText reads any file that minic takes.
func readText(cmd *cobra.Command, path string) (string, error) {
	protect(cmd, path)
	if path == standardStream {
		return minic.ReadText(cmd.InOrStdin())
	}
	return minic.ReadFile(path)
}

func readBinary(cmd *cobra.Command, path string) ([]byte, error) {
	if path == standardStream {
		return io.ReadAll(cmd.InOrStdin())
	}
	return os.ReadFile(path)
}

func parseFile[T any](cmd *cobra.Command, path string, parse func(name, text string) (*T, error)) (*T, error) {
	text, err := readText(cmd, path)
	if err != nil {
		return nil, err
	}
	return parse(displayName(path), text)
}

// extensionOf returns the end of a file's name, such as ".c", in lower case.
func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func isCode(path string) bool {
	return slices.Contains([]string{".ir", ".mc", ".c", ".i"}, extensionOf(path))
}

// displayName returns what messages call the input at path.
func displayName(path string) string {
	if path == standardStream {
		return "<stdin>"
	}
	return path
}

// outputName returns the name in the current folder for what is made from the input at path.
func outputName(path, extension string) string {
	if path == standardStream {
		return "a" + cmp.Or(extension, ".out")
	}
	return cmp.Or(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "a") + extension
}

// writeOutput replaces the file at path all at once, so that a failure keeps the old one and a
// running program can be rebuilt. It refuses to overwrite what the command reads.
func writeOutput(cmd *cobra.Command, path string, data []byte, mode fs.FileMode) error {
	if err := checkOutput(cmd, path); err != nil {
		return err
	}
	if path == standardStream {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	if old, err := os.Stat(path); err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(path, data, mode)
	}
	target, _ := filepath.EvalSymlinks(path)
	if err := replaceFile(cmp.Or(target, path), data, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func replaceFile(path string, data []byte, mode fs.FileMode) error {
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf(".minic-%x", rand.Uint64()))
	err := os.WriteFile(temporary, data, mode)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

// A printable is a report that has a form for people and one for programs.
type printable interface {
	fmt.Stringer
	JSON() []byte
}

func printReport(cmd *cobra.Command, format string, report printable) error {
	if format == "json" {
		return writeOutput(cmd, standardStream, report.JSON(), dataMode)
	}
	return writeOutput(cmd, standardStream, []byte(report.String()), dataMode)
}
