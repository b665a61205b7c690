package main

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/minic/amd64"
)

func newDisasmCommand() *cobra.Command {
	var function string
	cmd := &cobra.Command{
		Use:     "disasm BINARY",
		Short:   "List the machine code of an executable or an object",
		Example: "  minic disasm prog --func main",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			binary, err := readBinary(cmd, args[0])
			if err != nil {
				return err
			}
			if err := amd64.Disassemble(cmd.OutOrStdout(), bytes.NewReader(binary), function); err != nil {
				return fmt.Errorf("%s: %w", displayName(args[0]), err)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&function, "func", "", "list only the function `F`")
	return cmd
}
