package interp

// This file makes calls. As on the real machine, a call's signature need not be the callee's:
// arguments that the callee does not declare are ignored, and missing ones are zero.

import "example.com/minic/ir"

// frame is one active call. It is reused for later calls at the same depth.
type frame struct {
	code      *code
	pc        int32
	words     []int64
	results   [ir.MaxResults]int64 // of the latest call that this one made
	extraArgs int64                // the address of the variadic arguments
}

// callOverhead is the stack that a call takes besides its slots, which limits the depth to
// that of the smallest real frames. A byte for every eight of its words bounds the host's memory.
const callOverhead = 16

// passArguments leaves the arguments of the call s in vm.words. It returns the callee and,
// if the result is an aggregate, the address that receives it.
func (vm *machine) passArguments(fr *frame, s *step) (callee, resultAddress int64) {
	signature := s.in.Aux.Signature
	vm.words = vm.words[:0]
	for _, arg := range s.args[len(s.args)-len(signature.Params):] {
		vm.words = append(vm.words, fr.words[arg])
	}
	if signature.ReturnedAggregate() != nil {
		resultAddress = fr.words[s.b]
	}
	return fr.words[s.a], resultAddress
}

func (vm *machine) callFrom(fr *frame, s *step) {
	callee, resultAddress := vm.passArguments(fr, s)
	vm.call(callee, s.in.Aux.Signature, resultAddress)
	copy(fr.results[:], vm.words)
	fr.words[s.dst] = fr.results[0] << s.unused >> s.unused
}

// call calls the function at an address with the arguments in vm.words, and leaves its results there.
func (vm *machine) call(callee int64, signature *ir.Signature, resultAddress int64) {
	m := &vm.memory
	depth, objects, stack := vm.depth, len(m.stackObjects), len(m.stack)
	leave := func() { vm.depth, m.stackObjects, m.stack = depth, m.stackObjects[:objects], m.stack[:stack] }
	fr := vm.enter(vm.codeAt(callee), signature)
	last := vm.execute(fr)
	for last.op == ir.Call {
		// The frame goes first, so that a tail call that does use a slot is caught. Aggregates
		// are the exception: they are passed by address here, and may be in the frame.
		callee, _ = vm.passArguments(fr, last)
		signature = last.in.Aux.Signature
		next := vm.codeAt(callee)
		if !passesAggregate(signature) {
			leave()
		}
		fr = vm.enter(next, signature)
		last = vm.execute(fr)
	}
	vm.words = vm.words[:0]
	if layout := fr.code.f.Signature.ReturnedAggregate(); layout != nil {
		vm.copyBytes(resultAddress, fr.words[last.a], layout.Size)
	} else {
		for _, result := range last.args {
			vm.words = append(vm.words, fr.words[result])
		}
	}
	leave()
}

func passesAggregate(signature *ir.Signature) bool {
	for _, param := range signature.Params {
		if param.Aggregate != nil {
			return true
		}
	}
	return false
}

func (vm *machine) codeAt(address int64) *code {
	index := uint64(address)>>offsetBits - 1
	if index >= uint64(len(vm.code)) || offsetOf(address) != 0 {
		vm.fail(BadAddress, "call %s", vm.describe(address))
	}
	if vm.code[index] == nil {
		sym := vm.module.Symbols[index]
		if sym.Func == nil {
			vm.fail(BadAddress, "call of %s, which is not a defined function", sym.Name)
		}
		if sym.Func.Machine != nil {
			vm.fail(Trapped, "%s is machine code, which cannot be interpreted", sym.Name)
		}
		vm.code[index] = translate(sym.Func)
	}
	return vm.code[index]
}

// enter makes the frame for a call.
func (vm *machine) enter(c *code, signature *ir.Signature) *frame {
	vm.spendFuel()
	vm.reserve(callOverhead + int64(len(c.words)/8))
	if vm.depth == len(vm.frames) {
		vm.frames = append(vm.frames, new(frame))
	}
	fr := vm.frames[vm.depth]
	fr.code, fr.pc, fr.words = c, 0, append(fr.words[:0], c.words...)
	firstSlot := onStack | int64(len(vm.memory.stackObjects))<<offsetBits
	for _, slot := range c.f.Slots {
		name := slot.Name
		if name == "" {
			name = "a temporary"
		}
		vm.push(name, slot.Size)
	}
	for _, word := range c.slotWords {
		fr.words[word] += firstSlot
	}
	vm.receiveArguments(fr, signature)
	vm.depth++
	return fr
}

func (vm *machine) receiveArguments(fr *frame, signature *ir.Signature) {
	own := fr.code.f.Signature
	named := min(len(own.Params), len(vm.words))
	for i, value := range vm.words[:named] {
		switch param := own.Params[i]; {
		case param.Aggregate != nil:
			private := vm.push("a parameter", param.Aggregate.Size)
			vm.copyBytes(private, value, param.Aggregate.Size)
			value = private
		case param.Type == ir.I32:
			value = int64(int32(value))
		}
		fr.words[fr.code.params[i]] = value
	}
	if own.Variadic {
		fr.extraArgs = vm.pushExtraArguments(signature.Params[named:], vm.words[named:])
	}
}

// A System V va_list holds how much of the register save area is used up, and then the
// address of the arguments on the stack. Here all of the extra arguments are on the stack.
const (
	noRegistersLeft = 48 | 176<<32
	stackArguments  = 8
)

func argumentSize(layout *ir.Aggregate) int64 {
	if layout == nil {
		return 8
	}
	return (layout.Size + 7) &^ 7
}

func (vm *machine) pushExtraArguments(params []ir.Param, values []int64) int64 {
	size := int64(0)
	for _, param := range params {
		size += argumentSize(param.Aggregate)
	}
	start := vm.push("the variadic arguments", size)
	next := start
	for i, param := range params {
		if param.Aggregate != nil {
			vm.copyBytes(next, values[i], param.Aggregate.Size)
		} else {
			vm.store(ir.I64, next, values[i])
		}
		next += argumentSize(param.Aggregate)
	}
	return start
}

func (vm *machine) startVariadic(list, arguments int64) {
	vm.store(ir.I64, list, noRegistersLeft)
	vm.store(ir.I64, list+stackArguments, arguments)
}

// nextVariadic returns a scalar, or copies an aggregate to the address to.
func (vm *machine) nextVariadic(in *ir.Instr, list, to int64) (value int64) {
	next := vm.load(ir.I64, list+stackArguments)
	var layout *ir.Aggregate
	if len(in.Args) == 2 {
		layout = in.Aux.Signature.ReturnedAggregate()
		vm.copyBytes(to, next, layout.Size)
	} else {
		value = vm.load(in.Type, next)
	}
	vm.store(ir.I64, list+stackArguments, next+argumentSize(layout))
	return value
}
