package interp

import "example.com/minic/ir"

// execute runs a call until it reaches a Return or a tail call, and returns that step.
// The commonest operations are written out; ir.Evaluate defines the rest.
func (vm *machine) execute(fr *frame) *step {
	steps, words := fr.code.steps, fr.words
	for pc := int32(0); ; {
		s := &steps[pc]
		fr.pc = pc
		pc++
		a, b, unused := words[s.a], words[s.b], s.unused&63
		switch s.op {
		case ir.Copy:
			words[s.dst] = a
		case ir.Add:
			words[s.dst] = (a + b) << unused >> unused
		case ir.Sub:
			words[s.dst] = (a - b) << unused >> unused
		case ir.Mul:
			words[s.dst] = a * b << unused >> unused
		case ir.And:
			words[s.dst] = a & b
		case ir.Xor:
			words[s.dst] = a ^ b
		case ir.Load:
			words[s.dst] = vm.load(s.typ, a+s.in.Imm) << unused >> unused
		case ir.Store:
			vm.store(s.typ, a+s.in.Imm, b)
		case ir.Jump:
			pc = s.succs[0]
			vm.spendFuel()
		case ir.Branch:
			pc = s.succs[1-truth(s.cond.Holds(s.typ, a, b))]
			vm.spendFuel()
		case ir.Switch, ir.JumpTable:
			pc = s.succs[vm.chooseCase(s.in, a)]
			vm.spendFuel()
		case ir.Call:
			if s.in.Has(ir.TailCall) {
				return s
			}
			vm.callFrom(fr, s)
		case ir.Return:
			return s
		default:
			vm.executeRare(fr, s, a, b)
		}
	}
}

func (vm *machine) executeRare(fr *frame, s *step, a, b int64) {
	words := fr.words
	switch s.op {
	case ir.Compare:
		words[s.dst] = truth(s.cond.Holds(s.typ, a, b))
	case ir.Select:
		words[s.dst] = words[s.args[3-truth(s.cond.Holds(s.typ, a, b))]]
	case ir.MemCopy:
		if distance := max(a-b, b-a); distance > 0 && distance < s.in.Imm {
			vm.fail(BadAddress, "copy of %d bytes between places that overlap", s.in.Imm)
		}
		vm.copyBytes(a, b, s.in.Imm)
	case ir.MemZero:
		clear(vm.writable(a, s.in.Imm))
	case ir.Result:
		words[s.dst] = fr.results[s.in.Imm]
	case ir.Syscall:
		var args [7]int64
		for i, arg := range s.args {
			args[i] = words[arg]
		}
		words[s.dst] = vm.systemCall(args[0], args[1], args[2], args[3])
	case ir.VaStart:
		vm.startVariadic(a, fr.extraArgs)
	case ir.VaArg:
		words[s.dst] = vm.nextVariadic(s.in, a, b)
	case ir.Trap:
		vm.fail(Trapped, "trap")
	case vector:
		vm.executeVector(fr, s)
	default:
		words[s.dst] = vm.evaluate(s.in.Op, s.typ, s.result, a, b)
	}
}

func (vm *machine) evaluate(op ir.Op, t, result ir.Type, a, b int64) int64 {
	value, ok := ir.Evaluate(op, t, result, a, b)
	switch {
	case !ok && b == 0:
		vm.fail(BadArithmetic, "division by zero")
	case !ok:
		vm.fail(BadArithmetic, "division of %d by -1 overflows", a)
	}
	return value
}

func (vm *machine) chooseCase(in *ir.Instr, value int64) int32 {
	cases := in.Aux.Cases
	if in.Op == ir.JumpTable {
		if uint64(value) >= uint64(len(cases)) {
			vm.fail(BadAddress, "index %d is outside a jump table of %d entries", value, len(cases))
		}
		return cases[value].Succ
	}
	for _, c := range cases {
		if c.Value == value {
			return c.Succ
		}
	}
	return 0
}

func (vm *machine) spendFuel() {
	if vm.fuel--; vm.fuel < 0 {
		vm.runOutOfTime()
	}
}

func (vm *machine) runOutOfTime() { vm.fail(OutOfTime, "the program has run for too long") }

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
