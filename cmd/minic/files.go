package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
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
	if path == standardStream {
		return minic.ReadText(cmd.InOrStdin())
	}
	return minic.ReadFile(path)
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
// running program can be rebuilt. It refuses to overwrite any of inputs.
func writeOutput(cmd *cobra.Command, path string, data []byte, mode fs.FileMode, inputs ...string) error {
	if path == standardStream {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return os.WriteFile(path, data, mode)
		}
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, old) {
				return usageErrorf("the output %s would overwrite the input %s", path, input)
			}
		}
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
