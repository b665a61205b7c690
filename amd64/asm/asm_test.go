package asm

import (
	"debug/elf"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/obj/x86"
	"golang.org/x/arch/x86/x86asm"

	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

func Example() {
	list := []Inst{
		{Op: Label, Operands: [4]Operand{At(0)}},
		{Op: x86.ASUBL, Operands: [4]Operand{Imm(1), Reg(isa.RDI, 4)}},
		{Op: JumpIf, Cond: isa.NotEqual, Operands: [4]Operand{At(0)}},
	}
	code, _, _ := new(Assembler).Assemble(list)
	for _, in := range list[1:] {
		fmt.Printf("%-8x %s\n", code[in.Offset:][:in.Size], in.AppendText(nil, ".L"))
	}
	// Output:
	// 83ef01   subl    $1, %edi
	// 75fb     jne     .L0
}

func inst(op obj.As, operands ...Operand) Inst {
	in := Inst{Op: op}
	copy(in.Operands[:], operands)
	return in
}

func TestTrapsAreErrors(t *testing.T) {
	rax, function := Reg(isa.RAX, 8), Operand{Kind: Function, Symbol: &ir.Symbol{Name: "f"}}
	var a Assembler
	for name, in := range map[string]Inst{
		"sign-extended immediate":  inst(x86.AANDQ, Imm(0xffffffff), rax),
		"wide store":               inst(x86.AMOVQ, Imm(1<<31), Mem(isa.RAX, 0)),
		"byte immediate":           inst(x86.AMOVB, Imm(256), Mem(isa.RAX, 0)),
		"word immediate":           inst(x86.ACMPW, Imm(-32769), Mem(isa.RAX, 0)),
		"displacement":             inst(x86.ALEAL, Mem(isa.RAX, 1<<32), Reg(isa.RAX, 4)),
		"rsp as an index":          inst(x86.ALEAQ, Operand{Kind: Memory, Reg: isa.RAX, Index: isa.RSP}, rax),
		"exchange":                 inst(x86.AXCHGL, Reg(isa.RAX, 4), Reg(isa.RAX, 4)),
		"jump to nowhere":          inst(Jump, At(3)),
		"branch to a function":     inst(JumpIf, function),
		"Go's branch":              inst(x86.AJEQ, function),
		"call of nothing":          inst(obj.ACALL, Operand{Kind: Function}),
		"two places in memory":     inst(x86.AADDQ, Mem(isa.RAX, 0), Mem(isa.RCX, 0)),
		"no such opcode":           inst(MoveIf + 100),
		"no SSE form":              {Op: x86.AVPMULLD, SSE: true, Operands: [4]Operand{Reg(isa.XMM0, 16), Reg(isa.XMM0, 16)}},
		"no opcode for that width": inst(obj.AXXX, rax),
	} {
		if code, _, err := a.Assemble([]Inst{in}); err == nil {
			t.Errorf("%s: encoded as % x", name, code)
		}
	}
	if code, _, err := a.Assemble([]Inst{inst(obj.ARET)}); err != nil || string(code) != "\xc3" {
		t.Errorf("after the errors, ret gives % x, %v", code, err)
	}
}

func TestRelocationsAllowForImmediates(t *testing.T) {
	sym := &ir.Symbol{Name: "x"}
	indexed, address := global(sym, 8), Operand{Kind: Immediate, Symbol: sym, Value: 16}
	indexed.Index, indexed.Shift = isa.RCX, 3
	_, got, err := new(Assembler).Assemble([]Inst{
		inst(x86.AADDL, Imm(1), global(sym, 8)), // 83 05 disp32 imm8
		inst(x86.AMOVQ, address, indexed),       // 48 c7 04 cd disp32 imm32
	})
	want := []Relocation{{2, elf.R_X86_64_PC32, sym, 3}, {15, elf.R_X86_64_32S, sym, 16}, {11, elf.R_X86_64_32S, sym, 8}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

// checkJumps decodes each jump, and returns how many are short.
func checkJumps(t *testing.T, list []Inst) (short int) {
	t.Helper()
	var a Assembler
	code, _, err := a.Assemble(list)
	if err != nil {
		t.Fatal(err)
	}
	for _, in := range list {
		if !in.isJump() {
			continue
		}
		decoded, err := x86asm.Decode(code[in.Offset:], 64)
		if err != nil || !strings.EqualFold(decoded.Op.String(), in.mnemonic()) {
			t.Fatalf("%s decodes as %v, %v", in.mnemonic(), decoded, err)
		}
		got := in.Offset + int32(decoded.Len) + int32(decoded.Args[0].(x86asm.Rel))
		if want := a.LabelOffset(list, int32(in.Operands[0].Value)); got != want {
			t.Fatalf("the jump at %d goes to %d, want %d", in.Offset, got, want)
		}
		if decoded.Len == shortJump {
			short++
		}
	}
	return short
}

func filler(size int) []Inst { return slices.Repeat([]Inst{inst(x86.ACDQ)}, size) }

func TestRandomJumpsReachTheirLabels(t *testing.T) {
	const labels = 3000
	random := rand.New(rand.NewPCG(1, 2))
	var list []Inst
	for label := range int32(labels) {
		jump := inst(Jump+obj.As(random.IntN(2)), At(min(max(label+random.Int32N(16)-8, 0), labels-1)))
		jump.Cond = isa.Condition(random.IntN(16))
		list = append(append(list, inst(Label+obj.As(random.IntN(2)), At(label)), jump), filler(random.IntN(30))...)
	}
	if short := checkJumps(t, list); short < labels/4 || short == labels {
		t.Errorf("%d of %d jumps are short", short, labels)
	}
}

// Each jump is just short until the next one grows. golang-asm gives up after twenty such.
func TestChainOfJumpsAtTheLimit(t *testing.T) {
	const length = 50
	var list []Inst
	for label := range int32(length) {
		list = append(list, inst(Jump, At(label)))
		if label > 0 {
			list = append(list, inst(Label, At(label-1)))
		}
		list = append(list, filler(125)...)
	}
	list = append(append(list, filler(3)...), inst(Label, At(length-1)))
	if short := checkJumps(t, list); short != 0 {
		t.Errorf("%d jumps are short", short)
	}
}

func TestSmallLoopsFillAsFewLinesAsTheyCan(t *testing.T) {
	for start := range lineSize {
		for _, size := range []int32{10, 40, 64, 100} {
			list := slices.Concat(filler(start), []Inst{inst(LoopLabel, At(0))}, filler(int(size)-shortJump), []Inst{inst(Jump, At(0))})
			checkJumps(t, list)
			first := list[start].end()
			if lines := (first+size-1)/lineSize - first/lineSize + 1; lines != (size+lineSize-1)/lineSize || Alignment(list) != lineSize {
				t.Errorf("a loop of %d bytes after %d starts at %d", size, start, first)
			}
		}
	}
}

func TestOddNamesAreQuoted(t *testing.T) {
	for name, want := range map[string]string{"count.1": "count.1", "1st": `"1st"`, `a "b"`: `"a \"b\""`} {
		if got := Name(&ir.Symbol{Name: name}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// global returns the memory at sym + offset.
func global(sym *ir.Symbol, offset int64) Operand {
	return Operand{Kind: Memory, Reg: NoReg, Index: NoReg, Value: offset, Symbol: sym}
}
