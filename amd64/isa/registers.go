package isa

import "example.com/minic/ir"

// The registers, numbered as the hardware numbers them, with the vector registers after the integer ones.
const (
	RAX ir.Reg = iota
	RCX
	RDX
	RBX
	RSP
	RBP
	RSI
	RDI
	R8
	R9
	R10
	R11
	R12
	R13
	R14
	R15
	XMM0
)

// The System V convention's division of the registers.
const (
	CalleeSaved ir.RegSet = 1<<RBX | 1<<RBP | 1<<R12 | 1<<R13 | 1<<R14 | 1<<R15
	CallerSaved           = ^(CalleeSaved | 1<<RSP)
	VectorRegs  ir.RegSet = 0xffff << XMM0
)

// CPU is a level of the x86-64 architecture.
type CPU uint8

const (
	V1 CPU = iota // the baseline, with SSE2
	V3            // adds AVX2, BMI1 and BMI2
)

// Machine describes x86-64 at that level. Callers share the result and must not change it.
func Machine(cpu CPU) *ir.Machine { return machines[cpu] }

var machines = [...]*ir.Machine{V1: newMachine("amd64", V1), V3: newMachine("amd64v3", V3)}

func newMachine(name string, cpu CPU) *ir.Machine {
	m := &ir.Machine{Name: name, CalleeSaved: CalleeSaved, Ops: opInfos(cpu), Format: format}
	// Callee-saved registers are spread through the order, so that any K has its share of them.
	m.Colors[ir.IntClass] = []ir.Reg{RAX, RCX, RBX, RDX, RBP, RSI, RDI, R12, R8, R13, R9, R14, R10, R15, R11}
	for r := range ir.Reg(ir.MaxRegs) {
		info := ir.RegInfo{Name: RegisterName(r, 8)}
		if r >= XMM0 {
			info.Class = ir.FloatClass
			m.Colors[ir.FloatClass] = append(m.Colors[ir.FloatClass], r)
		}
		m.Regs = append(m.Regs, info)
	}
	return m
}

// RegisterName returns the name of the low size bytes of r, without a percent sign.
func RegisterName(r ir.Reg, size int) string {
	switch {
	case r >= XMM0 && size == 32:
		return vectorNames[r-XMM0][1]
	case r >= XMM0:
		return vectorNames[r-XMM0][0]
	}
	return integerNames[r][log2(size)]
}

var integerNames = [16][4]string{
	{"al", "ax", "eax", "rax"}, {"cl", "cx", "ecx", "rcx"}, {"dl", "dx", "edx", "rdx"}, {"bl", "bx", "ebx", "rbx"},
	{"spl", "sp", "esp", "rsp"}, {"bpl", "bp", "ebp", "rbp"}, {"sil", "si", "esi", "rsi"}, {"dil", "di", "edi", "rdi"},
	{"r8b", "r8w", "r8d", "r8"}, {"r9b", "r9w", "r9d", "r9"}, {"r10b", "r10w", "r10d", "r10"},
	{"r11b", "r11w", "r11d", "r11"}, {"r12b", "r12w", "r12d", "r12"}, {"r13b", "r13w", "r13d", "r13"},
	{"r14b", "r14w", "r14d", "r14"}, {"r15b", "r15w", "r15d", "r15"},
}

var vectorNames = [16][2]string{
	{"xmm0", "ymm0"}, {"xmm1", "ymm1"}, {"xmm2", "ymm2"}, {"xmm3", "ymm3"},
	{"xmm4", "ymm4"}, {"xmm5", "ymm5"}, {"xmm6", "ymm6"}, {"xmm7", "ymm7"},
	{"xmm8", "ymm8"}, {"xmm9", "ymm9"}, {"xmm10", "ymm10"}, {"xmm11", "ymm11"},
	{"xmm12", "ymm12"}, {"xmm13", "ymm13"}, {"xmm14", "ymm14"}, {"xmm15", "ymm15"},
}
