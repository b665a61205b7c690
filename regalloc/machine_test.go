package regalloc

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"example.com/minic/ir"
)

// A small two-address machine with eight registers of each class, and random programs for it.

const (
	opAdd = ir.FirstMachineOp + iota
	opSub
	opAddMemory // d = a + the slot b
	opAddTo     // the slot a += b
	opIndexed   // d = a + the memory at b + c
	opLea       // d = a + b, untied
	opShift     // the count is in a fixed register
	opDivide
	opZero
	opUse
	opCall
	opBranch
	opReturn
)

const toyRegs = 8

func toyMachine() *ir.Machine {
	calleeSaved := ir.Regs(2, 4, 6)
	m := &ir.Machine{Name: "toy", CalleeSaved: calleeSaved, Ops: []ir.OpInfo{
		{Name: "add", Properties: ir.Tied | ir.Commutative},
		{Name: "sub", Properties: ir.Tied},
		{Name: "addm", Properties: ir.Tied | ir.ReadsMemory},
		{Name: "addto", Properties: ir.ReadsMemory | ir.WritesMemory},
		{Name: "indexed", Properties: ir.Tied | ir.ReadsMemory},
		{Name: "lea"},
		{Name: "shift", Properties: ir.Tied},
		{Name: "divide", Properties: ir.MayTrap, Clobbers: ir.Regs(0, 3)},
		{Name: "zero"},
		{Name: "use", Properties: ir.WritesMemory},
		{Name: "call", Properties: ir.IsCall | ir.WritesMemory, Clobbers: (1<<(2*toyRegs) - 1) &^ calleeSaved},
		{Name: "branch", Properties: ir.Terminator},
		{Name: "return", Properties: ir.Terminator},
	}}
	for r := range 2 * toyRegs {
		class := ir.Class(r / toyRegs)
		m.Regs = append(m.Regs, ir.RegInfo{Name: fmt.Sprintf("%c%d", "rf"[class], r%toyRegs), Class: class})
		m.Colors[class] = append(m.Colors[class], ir.Reg(r))
	}
	m.Format = func(f *ir.Func, in *ir.Instr, text func(ir.Value) string) string {
		line := f.Info(in).Name
		if in.Dst != ir.None {
			line = text(in.Dst) + " = " + line
		}
		for _, arg := range in.Args {
			line += " " + text(arg)
		}
		return line
	}
	return m
}

type toyTarget struct{}

func (toyTarget) Rematerializable(_ *ir.Func, def *ir.Instr) bool { return def.Op == opZero }

func (toyTarget) AbsorbsCopy(*ir.Func, *ir.Instr) bool { return false }

func (toyTarget) FoldReload(_ *ir.Func, in *ir.Instr, v, slot ir.Value) bool {
	if in.Op != opAdd || in.Args[1] != v || in.Args[0] == v {
		return false
	}
	in.Op, in.Args[1] = opAddMemory, slot
	return true
}

func (toyTarget) FoldUpdate(_ *ir.Func, in *ir.Instr, slot ir.Value) bool {
	if in.Op != opAdd || in.Args[0] == in.Args[1] {
		return false
	}
	in.Op, in.Dst, in.Args[0] = opAddTo, ir.None, slot
	return true
}

// toyBuilder writes a function for the toy machine.
type toyBuilder struct {
	*ir.Builder
	random *rand.Rand
	vars   [ir.NumClasses][]ir.Value
}

func newToyBuilder() *toyBuilder {
	f := ir.NewFunc(&ir.Symbol{Name: "f"}, &ir.Signature{}, ir.Pos{})
	f.Machine = toyMachine()
	return &toyBuilder{Builder: ir.NewBuilder(f)}
}

func reg(r ir.Reg) ir.Value { return r.Value() }

// opaque defines a variable whose value cannot be computed again.
func (b *toyBuilder) opaque(t ir.Type, name string) ir.Value {
	v := b.Func.NewVar(t, name)
	b.Emit(opLea, t, v)
	return v
}

func (b *toyBuilder) use(values ...ir.Value) {
	for _, v := range values {
		b.Emit(opUse, b.Func.Type(v), ir.None, v)
	}
}

// branch ends the block, with one weight for each successor.
func (b *toyBuilder) branch(on ir.Value, succs []*ir.Block, weights ...float32) {
	b.Emit(opBranch, ir.I64, ir.None, on)
	block := b.Block()
	b.End(succs...)
	for i, weight := range weights {
		block.Succs[i].Weight = weight
	}
}

func (b *toyBuilder) finish(result ir.Value) *ir.Func {
	b.Emit(ir.Copy, ir.I64, reg(0), result)
	b.Emit(opReturn, ir.Void, ir.None, reg(0))
	b.End()
	b.Finish()
	return b.Func
}

// randomFunc returns a function, not in SSA form, whose flow graph is often irreducible.
func randomFunc(seed uint64) *ir.Func {
	b := newToyBuilder()
	b.random = rand.New(rand.NewPCG(seed, 0))
	for i := range 2 + b.random.IntN(14) {
		v := b.Func.NewVar(ir.I64, fmt.Sprint("v", i))
		b.vars[ir.IntClass] = append(b.vars[ir.IntClass], v)
		b.Copy(v, []ir.Value{reg(5), reg(1), reg(3), b.Func.Int(ir.I64, int64(i))}[min(i, 3)])
	}
	for i := range 1 + b.random.IntN(10) {
		b.vars[ir.FloatClass] = append(b.vars[ir.FloatClass], b.opaque(ir.F64, fmt.Sprint("x", i)))
	}
	blocks := make([]*ir.Block, 2+b.random.IntN(12))
	for i := range blocks {
		blocks[i] = b.NewBlock("")
	}
	for i, block := range blocks[:len(blocks)-1] {
		b.Start(block)
		for range b.random.IntN(8) {
			b.randomInstr()
		}
		succs, weights := []*ir.Block{blocks[i+1]}, []float32{1}
		for range b.random.IntN(3) {
			succs = append(succs, blocks[b.random.IntN(len(blocks))])
			weights = append(weights, []float32{0.01, 1, 10}[b.random.IntN(3)])
		}
		if len(succs) > 1 {
			b.branch(b.pick(ir.IntClass), succs, weights...)
		}
	}
	b.Start(blocks[len(blocks)-1])
	b.use(slices.DeleteFunc(slices.Concat(b.vars[:]...), func(ir.Value) bool { return b.random.IntN(3) == 0 })...)
	return b.finish(b.pick(ir.IntClass))
}

func (b *toyBuilder) pick(class ir.Class) ir.Value {
	return b.vars[class][b.random.IntN(len(b.vars[class]))]
}

func (b *toyBuilder) randomInstr() {
	integer := func() ir.Value { return b.pick(ir.IntClass) }
	class := ir.Class(b.random.IntN(3) / 2)
	d, x, y := b.pick(class), b.pick(class), b.pick(class)
	t := b.Func.Type(d)
	switch b.random.IntN(12) {
	case 0, 1:
		b.Emit(opAdd, t, d, x, y)
	case 2:
		b.Emit(opAdd, t, d, d, y)
	case 3:
		b.Emit(opSub, t, d, x, y)
	case 4:
		b.Emit(opIndexed, t, d, x, integer(), integer())
	case 5:
		b.Emit(opLea, t, d, x, y)
	case 6:
		b.Copy(d, x)
	case 7:
		b.Copy(d, b.Func.Number(t, b.random.Int64N(4)))
	case 8:
		b.Emit(opZero, t, d)
	case 9:
		b.Emit(ir.Copy, ir.I64, reg(1), integer())
		b.Emit(opShift, ir.I64, integer(), integer(), reg(1))
	case 10:
		b.Emit(ir.Copy, ir.I64, reg(0), integer())
		b.Emit(opDivide, ir.I64, ir.None, integer(), reg(0))
		b.Copy(integer(), reg(ir.Reg(3*b.random.IntN(2))))
	default:
		args := []ir.Value{reg(5), reg(1), reg(3), reg(0)}[:b.random.IntN(5)]
		for _, arg := range args {
			b.Emit(ir.Copy, ir.I64, arg, integer())
		}
		b.Emit(opCall, ir.Void, ir.None, append([]ir.Value{integer()}, args...)...)
		b.Copy(integer(), reg(0))
	}
}

// randomSSA is randomFunc in SSA form. Propagating copies between variables gives phis that swap
// and that take constants.
func randomSSA(seed uint64) *ir.Func {
	f := randomFunc(seed)
	f.RepairSSA()
	var defs ir.Defs
	defs.Compute(f)
	for _, b := range f.Blocks {
		for _, phi := range b.Phis {
			for i := range phi.Args {
				for def := defs.Match(phi.Args[i], ir.Copy); def != nil && !def.Args[0].IsReg(); def = defs.Match(phi.Args[i], ir.Copy) {
					phi.Args[i] = def.Args[0]
				}
			}
		}
	}
	return f
}
