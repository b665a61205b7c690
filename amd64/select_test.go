package amd64_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"example.com/minic/amd64"
	"example.com/minic/ir"
)

// trial is a function that should leave want at an offset in the inputs.
type trial struct {
	source string
	t      ir.Type
	offset int64
	want   []int64
}

// statement ends a function by storing an expression, updating a cell in place, or branching.
func (g *generator) statement() trial {
	t := pick(g, ir.I32, ir.I32, ir.I64, ir.I64, ir.F32, ir.F64)
	if g.IntN(4) == 0 {
		t = g.vectorOf(t)
	}
	stored := t
	if t.Lane() == ir.I32 {
		stored = pick(g, ir.I32, ir.I32, ir.I8, ir.I16).Vector(t.Lanes())
	}
	old, offset := g.cell(stored)
	address, rest := g.address(offset)
	x := g.expression(t, g.IntN(5))
	switch kind := g.IntN(4); {
	case kind == 0 && t.IsInt():
		op, operands := pick(g, ir.Add, ir.Sub, ir.And+ir.Op(g.IntN(int(ir.Not-ir.And)+1))), []term{{g.b.Load(stored, address, rest), old}}
		if op < ir.Neg {
			operands = pick(g, []term{operands[0], x}, []term{x, operands[0]})
		}
		x, _ = g.apply(op, t, t, operands...)
	case kind == 1:
		compared, cond, a, b := g.comparison(ir.I32, 2)
		if !cond.Holds(compared, a.lanes[0], b.lanes[0]) {
			x.lanes = old
		}
		then, done := g.b.NewBlock(""), g.b.NewBlock("")
		g.b.Branch(cond, a.value, b.value, then, done)
		for _, block := range pick(g, []*ir.Block{then, done}, []*ir.Block{done, then}) {
			if g.b.Start(block); block == then {
				g.b.Store(stored, address, rest, x.value)
			}
			g.b.Return()
		}
		return trial{g.b.Func.String(), stored, offset, x.lanes}
	}
	g.b.Store(stored, address, rest, x.value)
	g.b.Return()
	return trial{g.b.Func.String(), stored, offset, x.lanes}
}

// randomProgram makes a program that runs each trial and then prints its inputs.
func randomProgram(seed uint64, count int, cpu amd64.CPU, entry string) (*ir.Module, []trial) {
	m := ir.NewModule(&ir.Sources{})
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), cpu: cpu, inputs: m.Global("inputs")}
	g.inputs.Data, g.inputs.Private = &ir.Data{Align: 1}, seed%2 == 0
	main := ir.NewBuilder(ir.NewFunc(m.Global(entry), &ir.Signature{}, ir.Pos{}))
	signature := &ir.Signature{Params: []ir.Param{{Type: ir.I64}}}
	var trials []trial
	for i := range count {
		f := ir.NewFunc(m.Global(fmt.Sprint("trial", i)), signature, ir.Pos{})
		g.b, g.base, g.recent = ir.NewBuilder(f), f.Params[0], nil
		trials = append(trials, g.statement())
		main.Call(main.Func.Address(f.Symbol, 0), signature, main.Func.Address(g.inputs, 0))
	}
	const write, exit = 1, 60
	number := func(n int64) ir.Value { return main.Func.Int(ir.I64, n) }
	main.Syscall(number(write), number(1), main.Func.Address(g.inputs, 0), number(g.inputs.Data.Size))
	main.Syscall(number(exit), number(0))
	main.Finish()
	return m, trials
}

func checkTrials(t *testing.T, trials []trial, codes []*amd64.Code, output []byte) {
	t.Helper()
	for i, trial := range trials {
		lane := trial.t.Lane()
		for j, want := range trial.want {
			var word [8]byte
			copy(word[:lane.Size()], output[int(trial.offset)+j*lane.Size():])
			got := int64(binary.LittleEndian.Uint64(word[:]))
			bothNaN := lane.IsFloat() && math.IsNaN(ir.DecodeFloat(lane, got)) && math.IsNaN(ir.DecodeFloat(lane, want))
			if lane.Unsigned(got) != lane.Unsigned(want) && !bothNaN {
				t.Fatalf("lane %d is %#x, want %#x, in\n%s\n%s", j, got, lane.Unsigned(want), trial.source, listing(codes[i+1]))
			}
		}
	}
}

func skipWithoutCPU(t *testing.T, cpu amd64.CPU) {
	if info, _ := os.ReadFile("/proc/cpuinfo"); cpu == amd64.V3 && !(bytes.Contains(info, []byte(" avx2")) && bytes.Contains(info, []byte(" bmi2"))) {
		t.Skip("this needs AVX2 and BMI2")
	}
}

var settings = []setting{
	{name: "v1"},
	{name: "v1 with 3 registers", regs: 3},
	{name: "v1 outside SSA", noSSA: true, regs: 4},
	{name: "v3", Options: amd64.Options{CPU: amd64.V3}},
	{name: "v3 with 3 registers", Options: amd64.Options{CPU: amd64.V3}, regs: 3},
}

const trialsPerProgram = 3000

func TestExpressionsComputeWhatTheIRMeans(t *testing.T) {
	for seed, s := range settings {
		t.Run(s.name, func(t *testing.T) {
			m, trials := randomProgram(uint64(seed), trialsPerProgram, s.CPU, amd64.StartSymbol)
			codes := compile(t, m, s)
			checkDecoding(t, codes, s.CPU)
			skipWithoutCPU(t, s.CPU)
			checkTrials(t, trials, codes, run(t, writeFile(t, "prog", must(amd64.Executable(m, codes, s.Options)))))
		})
	}
}

func TestObjectsAndAssemblyComputeTheSame(t *testing.T) {
	for seed, s := range settings[1:] {
		t.Run(s.name, func(t *testing.T) {
			skipWithoutCPU(t, s.CPU)
			s.PIC = true
			m, trials := randomProgram(100+uint64(seed), trialsPerProgram/4, s.CPU, "main")
			codes := compile(t, m, s)
			checkDecoding(t, codes, s.CPU)
			for _, program := range linkWithGCC(t, m, codes, s.Options) {
				checkTrials(t, trials, codes, run(t, program))
			}
		})
	}
}
