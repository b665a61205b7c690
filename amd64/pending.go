package amd64

import (
	"errors"
	"io"

	"example.com/minic/ir"
)

var errPending = errors.New("amd64: not implemented yet")

type Selector struct{}

func (s *Selector) Select(f *ir.Func, options Options, clobbers func(*ir.Symbol) (ir.RegSet, bool)) {
	panic(errPending)
}

type Target struct{}

func (Target) Rematerializable(f *ir.Func, def *ir.Instr) bool            { return def.Op == ir.Copy }
func (Target) FoldReload(f *ir.Func, in *ir.Instr, v, slot ir.Value) bool { return false }
func (Target) FoldUpdate(f *ir.Func, in *ir.Instr, slot ir.Value) bool    { return false }

type Encoder struct{}

func (e *Encoder) Encode(f *ir.Func, aligned []bool, options Options) (*Code, error) {
	return nil, errPending
}

type Code struct {
	Symbol   *ir.Symbol
	Bytes    []byte
	Clobbers ir.RegSet
}

type Line struct {
	Label  string
	Offset int
	Bytes  []byte
	Text   string
	Pos    ir.Pos
	Instr  *ir.Instr
}

func (c *Code) Listing() []Line { return nil }

type LimitError struct {
	Pos     ir.Pos
	Message string
}

func (e *LimitError) Error() string { return e.Message }

func Executable(m *ir.Module, codes []*Code, options Options) ([]byte, error) { return nil, errPending }
func Object(m *ir.Module, codes []*Code, options Options) ([]byte, error)     { return nil, errPending }
func Assembly(m *ir.Module, codes []*Code, options Options) ([]byte, error)   { return nil, errPending }
func Disassemble(w io.Writer, binary io.ReaderAt, function string) error      { return errPending }
