package isa

import "example.com/minic/ir"

// The opcodes. In the comments d is Dst and a and b are the operands; m is an operand that
// must be in memory. Unless a comment says otherwise, the last operand may be in memory too.
const (
	// On integers: d = a op b.
	Add ir.Op = ir.FirstMachineOp + iota
	Sub
	And
	Or
	Xor
	Shl // b is an immediate or rcx, as in the next four
	Shr
	Sar
	Rol
	Ror
	Neg // d = op a, in a register, as in the next one
	Not

	// The same operations, in the same order, on memory in place: m = m op a.
	AddTo
	SubTo
	AndTo
	OrTo
	XorTo
	ShlTo
	ShrTo
	SarTo
	RolTo
	RorTo
	NegTo
	NotTo

	Imul    // d = a * b
	ImulImm // d = the immediate a * b
	Bswap   // d = a, a register, with its bytes reversed
	AndNot  // d = ^a & b; V3
	Shlx    // d = b shifted by a; V3, like the next two
	Shrx
	Sarx
	Rorx // d = b rotated right by the immediate a; V3

	// These work on rax and rdx, which come before the other operand.
	SignFill // rdx = the sign of rax
	Div      // rax, rdx = the quotient and remainder of rdx:rax by the operand
	Idiv
	MulWide // rdx:rax = rax * the operand
	ImulWide

	Lea   // d = the address of m
	Load  // d = a, widened from Type to d's type; a is in a register only if it is an integer
	Store // m = a

	Cmp    // flags = a - b
	CmpMem // flags = m - a
	Test   // flags = a & b; an immediate comes first
	Bt     // carry = bit a of the register b
	Ucomi  // flags = the floats a and b compared
	Set    // d = 1 if Cond, else 0
	SetLow // the same for a d that is already zero; made after allocation
	Cmov   // d = b if Cond, else a

	// On floats and vectors, lane by lane: d = a op b.
	VAdd
	VSub
	VMul
	VDiv
	VMin // a if a < b, else b
	VMax
	VAnd
	VAndNot // ^a & b
	VOr
	VXor
	VCmp     // all ones if the Predicate in Cond holds, else zero; on floats
	VEqual   // the same for a == b on integers
	VGreater // and for a > b
	VShl     // b is an immediate, or a count in a vector register, as in the next two
	VShr
	VSar
	VMulEven    // the 64-bit products of the even 32-bit lanes
	VMulHalves  // the products of the signed low halves of the lanes, plus those of the high halves
	VInterleave // the low lanes of a and b, alternately
	VPack       // the lanes of a, then b, each saturated to half its width; signed from I32, unsigned from I16

	VConstant  // d = the number a in every lane
	VSqrt      // d = the square root of a
	VShuffle   // d = the 32-bit lanes of b that the immediate a chooses
	VUpperHalf // d = the upper 16 bytes of the register a; V3
	VBroadcast // d = the lowest lane of a in every lane; V3
	VWiden     // d = the lanes of m, which has Type, widened to I32; V3

	// Conversions to d's type from Type.
	IntToFloat
	FloatToInt
	FloatResize
	MoveBits // between an integer and a vector register

	// The fixed registers that these read follow the operand, if there is one.
	Call
	TailCall
	Ret
	Syscall
	RepMovs // copies rcx bytes from rsi to rdi
	RepStos // fills rcx bytes at rdi with al

	JumpIf    // goes to Succs[0] if Cond, else to Succs[1]
	JumpTable // goes to the address b; a is the address of the table of Aux.Cases
	Ud2

	endOps
)

// InPlace returns the opcode that does to memory what op, from Add to Not, does to a register.
func InPlace(op ir.Op) ir.Op { return op - Add + AddTo }

// HasResultType reports whether an instruction with that opcode keeps the type of its Dst in
// Cond, since that is not its Type and a machine register will not tell.
func HasResultType(op ir.Op) bool { return op == Load || op == IntToFloat || op == FloatToInt }

// ResultType returns the type of the Dst of such an instruction.
func ResultType(in *ir.Instr) ir.Type { return ir.Type(in.Cond) }

const (
	arithmetic  = ir.Tied | ir.SetsFlags
	commutative = arithmetic | ir.Commutative
	update      = ir.ReadsMemory | ir.WritesMemory | ir.SetsFlags
	calls       = update | ir.IsCall
	vector      = ir.Tied
	symmetric   = vector | ir.Commutative

	raxAndRdx ir.RegSet = 1<<RAX | 1<<RDX
)

func row(name string, properties ir.Property) ir.OpInfo {
	return ir.OpInfo{Name: name, Properties: properties}
}

func clobbering(name string, properties ir.Property, clobbers ir.RegSet) ir.OpInfo {
	return ir.OpInfo{Name: name, Properties: properties, Clobbers: clobbers}
}

func opInfos(cpu CPU) []ir.OpInfo {
	table := [endOps]ir.OpInfo{
		Add: row("add", commutative), Sub: row("sub", arithmetic),
		And: row("and", commutative), Or: row("or", commutative), Xor: row("xor", commutative),
		Shl: row("shl", arithmetic), Shr: row("shr", arithmetic), Sar: row("sar", arithmetic),
		Rol: row("rol", arithmetic), Ror: row("ror", arithmetic),
		Neg: row("neg", arithmetic), Not: row("not", ir.Tied),

		AddTo: row("addto", update), SubTo: row("subto", update),
		AndTo: row("andto", update), OrTo: row("orto", update), XorTo: row("xorto", update),
		ShlTo: row("shlto", update), ShrTo: row("shrto", update), SarTo: row("sarto", update),
		RolTo: row("rolto", update), RorTo: row("rorto", update),
		NegTo: row("negto", update), NotTo: row("notto", update&^ir.SetsFlags),

		Imul: row("imul", commutative), ImulImm: row("imul3", ir.SetsFlags), Bswap: row("bswap", ir.Tied),
		AndNot: row("andn", ir.SetsFlags),
		Shlx:   row("shlx", 0), Shrx: row("shrx", 0), Sarx: row("sarx", 0), Rorx: row("rorx", 0),

		SignFill: clobbering("signfill", ir.Pinned, 1<<RDX),
		Div:      clobbering("div", ir.SetsFlags|ir.MayTrap, raxAndRdx),
		Idiv:     clobbering("idiv", ir.SetsFlags|ir.MayTrap, raxAndRdx),
		MulWide:  clobbering("mulwide", ir.SetsFlags|ir.Pinned, raxAndRdx),
		ImulWide: clobbering("imulwide", ir.SetsFlags|ir.Pinned, raxAndRdx),

		Lea: row("lea", 0), Load: row("mov", ir.ReadsMemory), Store: row("store", ir.WritesMemory),

		Cmp: row("cmp", ir.SetsFlags), CmpMem: row("cmpmem", ir.SetsFlags|ir.ReadsMemory),
		Test: row("test", ir.SetsFlags), Bt: row("bt", ir.SetsFlags), Ucomi: row("ucomi", ir.SetsFlags),
		Set: row("set", ir.UsesFlags), SetLow: row("setlow", ir.UsesFlags),
		Cmov: row("cmov", ir.UsesFlags|symmetric|ir.Chooses),

		VAdd: row("add", symmetric), VSub: row("sub", vector), VMul: row("mul", symmetric), VDiv: row("div", vector),
		VMin: row("min", vector), VMax: row("max", vector),
		VAnd: row("and", symmetric), VAndNot: row("andn", vector), VOr: row("or", symmetric), VXor: row("xor", symmetric),
		VCmp: row("mask", vector), VEqual: row("maskeq", symmetric), VGreater: row("maskgt", vector),
		VShl: row("shl", vector), VShr: row("shr", vector), VSar: row("sar", vector),
		VMulEven: row("muleven", symmetric), VMulHalves: row("mulhalves", symmetric),
		VInterleave: row("interleave", vector), VPack: row("pack", vector),

		VConstant: row("constant", 0), VSqrt: row("sqrt", 0), VShuffle: row("shuffle", 0), VUpperHalf: row("upperhalf", 0),
		VBroadcast: row("broadcast", 0), VWiden: row("widen", ir.ReadsMemory),

		IntToFloat: row("cvtitof", 0), FloatToInt: row("cvtftoi", 0), FloatResize: row("cvtftof", 0),
		MoveBits: row("movbits", 0),

		Call: row("call", calls), TailCall: row("tailcall", ir.Terminator), Ret: row("ret", ir.Terminator),
		Syscall: clobbering("syscall", update, 1<<RAX|1<<RCX|1<<R11),
		RepMovs: clobbering("repmovs", ir.ReadsMemory|ir.WritesMemory, 1<<RDI|1<<RSI|1<<RCX),
		RepStos: clobbering("repstos", ir.WritesMemory, 1<<RDI|1<<RCX),

		JumpIf:    row("j", ir.Terminator|ir.UsesFlags),
		JumpTable: row("jmptable", ir.Terminator), Ud2: row("ud2", ir.Terminator),
	}
	if cpu == V3 { // the VEX encoding names its destination apart
		for op := VAdd; op <= VPack; op++ {
			table[op].Properties &^= ir.Tied
		}
	}
	return table[ir.FirstMachineOp:]
}
