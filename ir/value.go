package ir

import (
	"example.com/minic/cfg"
)

// Value is an operand or a result within one function. Positive values are variables,
// numbered densely so that they index tables; the first MaxRegs of them stand for machine
// registers. Negative values are constants, and equal constants are equal Values.
type Value int32

const (
	// None is the absence of a value.
	None Value = 0
	// FirstVirtual is the first variable that is no machine register.
	FirstVirtual Value = MaxRegs + 1
)

// IsVar reports whether v is a variable, virtual or a machine register.
func (v Value) IsVar() bool { return v > 0 }

// IsVirtual reports whether v is a variable that still needs a register.
func (v Value) IsVirtual() bool { return v >= FirstVirtual }

// IsReg reports whether v is a machine register.
func (v Value) IsReg() bool { return v > 0 && v < FirstVirtual }

// Reg returns the machine register that v is.
func (v Value) Reg() Reg { return Reg(v - 1) }

// IsConst reports whether v is a constant.
func (v Value) IsConst() bool { return v < 0 }

type variable struct {
	typ  Type
	name int32 // an index into Func.names; 0 is the empty name
}

// NumVars returns the length of a table that any variable of f can index.
func (f *Func) NumVars() int { return len(f.vars) }

// NewVar makes a variable. A temporary has the empty name. Names need not be unique.
func (f *Func) NewVar(t Type, name string) Value {
	f.vars = cfg.Push(f.vars, variable{typ: t})
	v := Value(len(f.vars) - 1)
	if name != "" {
		f.SetName(v, name)
	}
	return v
}

// NewVarLike makes another variable with v's type and name.
func (f *Func) NewVarLike(v Value) Value {
	f.vars = cfg.Push(f.vars, f.vars[v])
	return Value(len(f.vars) - 1)
}

// Name returns the name of the source variable that v holds, or "".
func (f *Func) Name(v Value) string {
	if !v.IsVar() {
		return ""
	}
	return f.names[f.vars[v].name]
}

// SetName names the variable v.
func (f *Func) SetName(v Value, name string) {
	f.vars[v].name = int32(len(f.names))
	f.names = append(f.names, name)
}

// InheritName gives v, if it is a temporary, the name of the variable that it replaces.
func (f *Func) InheritName(v, replaced Value) {
	if v.IsVirtual() && f.vars[v].name == 0 {
		f.vars[v].name = f.vars[replaced].name
	}
}

// Type returns v's type. A machine register has none.
func (f *Func) Type(v Value) Type {
	if v >= 0 {
		return f.vars[v].typ
	}
	switch v & tagMask {
	case tagI32:
		return I32
	case tagI64:
		return I64
	}
	return f.consts[v&^tagMask].Type
}

// Class returns the register class of the variable v.
func (f *Func) Class(v Value) Class {
	if v.IsReg() {
		return f.Machine.Regs[v.Reg()].Class
	}
	return f.vars[v].typ.Class()
}
