// This file moves arguments and results to and from the places that abi.go gives them.

package isel

import (
	"slices"

	"example.com/minic/amd64/isa"
	"example.com/minic/ir"
)

// convention is the state of the calling convention within one function.
type convention struct {
	incoming, outgoing int32 // slots, or noSlot
	rooms              map[int32]int32
	parameters         assigner // as the named parameters left it
	resultAddress      ir.Value // the hidden parameter
	savedRegisters     ir.Value // where a variadic function keeps its argument registers
	usesWideVectors    bool
	calls              []callSite

	transfers []transfer
	locations []location
	regs      []ir.Value
}

type callSite struct {
	block int32
	call  *ir.Instr
}

// transfer pairs a value with the register that it travels in.
type transfer struct {
	reg   ir.Reg
	value ir.Value
}

const noSlot = -1

func (c *convention) reset() {
	c.incoming, c.outgoing, c.rooms, c.usesWideVectors, c.calls = noSlot, noSlot, nil, false, c.calls[:0]
}

// finish gives up all vector registers at the calls of a function with 32-byte vectors,
// because the vzeroupper before each call clears their upper halves.
func (c *convention) finish(f *ir.Func) {
	f.Params = nil
	if c.usesWideVectors {
		for _, site := range c.calls {
			site.call.Aux.Clobbers |= isa.VectorRegs
		}
	}
}

// roomFor returns a slot that has an aligned place for the over-aligned slot somewhere inside.
func (c *convention) roomFor(f *ir.Func, slot int32) int32 {
	room, ok := c.rooms[slot]
	if !ok {
		if c.rooms == nil {
			c.rooms = map[int32]int32{}
		}
		wanted := f.Slots[slot]
		room = f.NewSlot(wanted.Size+wanted.Align, isa.StackAlignment, wanted.Name)
		c.rooms[slot] = room
	}
	return room
}

// stackArea returns an address in the incoming or outgoing slot, which grows to the given size.
func (s *Selector) stackArea(slot *int32, name string, offset, size int64) ir.Value {
	if *slot == noSlot {
		*slot = s.f.NewSlot(0, isa.StackAlignment, name)
	}
	s.f.Slots[*slot].Size = max(s.f.Slots[*slot].Size, size)
	return s.offsetBy(s.f.SlotAddress(*slot, 0), offset)
}

func (s *Selector) incoming(offset int64) ir.Value {
	return s.stackArea(&s.convention.incoming, isa.IncomingSlot, offset, s.convention.parameters.stackSize)
}

func (s *Selector) receiveParameters() {
	f, c := s.f, &s.convention
	c.parameters, c.locations = assigner{integerRegs: argumentRegs[:]}, c.locations[:0]
	if returnsInMemory(f.Signature) {
		c.resultAddress = s.temp(ir.I64)
		s.copyFrom(c.resultAddress, c.parameters.next(ir.Param{Type: ir.I64}).regs[0])
	}
	// The registers are emptied first, so that nothing else competes for them.
	c.transfers = c.transfers[:0]
	for i, p := range f.Signature.Params {
		at := c.parameters.next(p)
		c.locations = append(c.locations, at)
		if p.Aggregate != nil {
			s.receiveWords(at, p.Aggregate.Size)
		} else if at.count > 0 {
			s.copyFrom(f.Params[i], at.regs[0])
		}
	}
	if f.Signature.Variadic {
		s.saveArgumentRegisters()
	}
	received := c.transfers
	for i, p := range f.Signature.Params {
		switch at := c.locations[i]; {
		case p.Aggregate != nil && at.count > 0:
			home := f.SlotAddress(f.NewSlot(p.Aggregate.Size, min(p.Aggregate.Align, isa.StackAlignment), f.Name(f.Params[i])), 0)
			s.storeWords(home, p.Aggregate.Size, received[:at.count])
			s.emit(ir.Copy, ir.I64, f.Params[i], home)
			received = received[at.count:]
		case p.Aggregate != nil:
			s.emit(ir.Copy, ir.I64, f.Params[i], s.incoming(at.offset))
		case at.count == 0:
			s.emit(ir.Load, p.Type, f.Params[i], s.incoming(at.offset))
		}
	}
}

// wordType returns the type that holds the next size bytes of an aggregate in r.
func wordType(r ir.Reg, size int64) ir.Type {
	switch {
	case r < isa.XMM0:
		return ir.I64
	case size < wordSize:
		return ir.F32
	}
	return ir.F64
}

// receiveWords copies an aggregate out of its registers, and lists the copies among the transfers.
func (s *Selector) receiveWords(at location, size int64) {
	for i, r := range at.regs[:at.count] {
		word := s.temp(wordType(r, size-int64(i)*wordSize))
		s.copyFrom(word, r)
		s.convention.transfers = append(s.convention.transfers, transfer{r, word})
	}
}

// storeWords writes exactly size bytes.
func (s *Selector) storeWords(address ir.Value, size int64, words []transfer) {
	for i, word := range words {
		start, v := int64(i)*wordSize, word.value
		if word.reg >= isa.XMM0 {
			s.store(s.f.Type(v), address, start, v)
			continue
		}
		for done, length := int64(0), min(size-start, wordSize); done < length; {
			t, offset := nextChunk(done, length)
			piece := v
			if offset > 0 {
				piece = s.compute(ir.UShr, ir.I64, v, s.int64(8*offset))
			}
			s.store(t, address, start+offset, piece)
			done = offset + int64(t.Size())
		}
	}
}

// sendWords reads exactly size bytes, and lists them among the transfers.
func (s *Selector) sendWords(at location, address ir.Value, size int64) {
	for i, r := range at.regs[:at.count] {
		start := int64(i) * wordSize
		var word ir.Value
		if t := wordType(r, size-start); t.IsFloat() {
			word = s.load(t, address, start)
		} else {
			word = s.loadBytes(address, start, min(size-start, wordSize))
		}
		s.convention.transfers = append(s.convention.transfers, transfer{r, word})
	}
}

func (s *Selector) loadBytes(address ir.Value, start, length int64) ir.Value {
	var word ir.Value
	for done := int64(0); done < length; {
		t, offset := nextChunk(done, length)
		if t == ir.I32 {
			t = ir.U32
		}
		load := s.emit(ir.Load, t, s.temp(ir.I64), address)
		load.Imm = start + offset
		if done == 0 {
			word = load.Dst
		} else {
			word = s.compute(ir.Or, ir.I64, word, s.compute(ir.Shl, ir.I64, load.Dst, s.int64(8*offset)))
		}
		done = offset + int64(t.Size())
	}
	return word
}

// fillRegisters makes the listed transfers and appends the registers to args. Going from the
// last to the first keeps the first colours free until the end, to reload the others through.
func (s *Selector) fillRegisters(args []ir.Value) []ir.Value {
	c := &s.convention
	for _, t := range slices.Backward(c.transfers) {
		s.copyTo(t.reg, t.value)
	}
	for _, t := range c.transfers {
		args = append(args, t.reg.Value())
	}
	c.regs = args
	return args
}

// expandCall reports whether it made a tail call, which replaces the rest of the block too.
func (s *Selector) expandCall(in *ir.Instr, rest []*ir.Instr) (isLast bool) {
	c, signature := &s.convention, in.Aux.Signature
	arguments := s.sendArguments(in)
	if signature.Variadic {
		c.transfers = slices.Insert(c.transfers, 0, transfer{isa.RAX, s.f.Int(ir.I32, int64(arguments.used[ir.FloatClass]))})
	}
	c.regs = c.regs[:0]
	if s.f.Callee(in) != nil {
		c.regs = append(c.regs, in.Args[0])
	} else { // r11 is no argument and survives the epilogue before a tail call
		c.transfers = slices.Insert(c.transfers, 0, transfer{isa.R11, in.Args[0]})
	}
	call := s.emit(isa.Call, ir.Void, ir.None, s.fillRegisters(c.regs)...)
	call.Aux = s.f.NewAux(ir.Aux{Clobbers: s.clobbersOf(s.f.Callee(in))})
	if in.Has(ir.TailCall) && arguments.stackSize == 0 && rest[len(rest)-1].Op == ir.Return &&
		signature.ReturnedAggregate() == nil && s.f.Signature.ReturnedAggregate() == nil {
		call.Op = isa.TailCall
		return true
	}
	c.calls = append(c.calls, callSite{s.block.ID, call})
	call.Aux.Clobbers |= s.receiveResults(in, rest)
	return false
}

// sendArguments stores the stack arguments and lists the others among the transfers.
func (s *Selector) sendArguments(call *ir.Instr) assigner {
	c, signature := &s.convention, call.Aux.Signature
	arguments := assigner{integerRegs: argumentRegs[:]}
	c.transfers = c.transfers[:0]
	if returnsInMemory(signature) {
		c.transfers = append(c.transfers, transfer{arguments.next(ir.Param{Type: ir.I64}).regs[0], call.Args[1]})
	}
	for i, arg := range call.CallArgs() {
		p := signature.Params[i]
		switch at := arguments.next(p); {
		case at.count > 0 && p.Aggregate == nil:
			c.transfers = append(c.transfers, transfer{at.regs[0], arg})
		case at.count > 0:
			s.sendWords(at, arg, p.Aggregate.Size)
		case p.Aggregate == nil:
			s.store(p.Type, s.stackArea(&c.outgoing, isa.OutgoingSlot, at.offset, arguments.stackSize), 0, arg)
		default:
			s.copyBytes(s.stackArea(&c.outgoing, isa.OutgoingSlot, at.offset, arguments.stackSize), arg, p.Aggregate.Size)
		}
	}
	return arguments
}

func (s *Selector) clobbersOf(callee *ir.Symbol) ir.RegSet {
	// In a shared object, another definition may take the place of an exported one.
	if callee != nil && s.clobbers != nil && (callee.Private || !s.options.PIC) {
		if set, ok := s.clobbers(callee); ok {
			return set
		}
	}
	return isa.CallerSaved
}

// receiveResults copies the results out of their registers, which it returns. It turns the
// call's Result instructions, among the rest of the block, into plain copies.
func (s *Selector) receiveResults(call *ir.Instr, rest []*ir.Instr) (regs ir.RegSet) {
	signature, results := call.Aux.Signature, assigner{integerRegs: resultRegs[:]}
	if a := signature.ReturnedAggregate(); a != nil {
		at := results.next(signature.Results[0])
		s.convention.transfers = s.convention.transfers[:0]
		s.receiveWords(at, a.Size)
		s.storeWords(call.Args[1], a.Size, s.convention.transfers)
		return ir.Regs(at.regs[:at.count]...)
	}
	values := [ir.MaxResults]ir.Value{call.Dst}
	for i, p := range signature.Results {
		r := results.next(p).regs[0]
		regs |= ir.Regs(r)
		if i > 0 {
			values[i] = s.temp(p.Type)
		}
		if values[i] != ir.None {
			s.copyFrom(values[i], r)
		}
	}
	for i := 0; len(signature.Results) > 1 && i < len(rest) && rest[i].Op != ir.Call; i++ {
		if in := rest[i]; in.Op == ir.Result {
			s.f.SetArgs(in, values[in.Imm])
			in.Op, in.Imm = ir.Copy, 0
		}
	}
	return regs
}

func (s *Selector) expandReturn(in *ir.Instr) {
	c, signature, results := &s.convention, s.f.Signature, assigner{integerRegs: resultRegs[:]}
	c.transfers = c.transfers[:0]
	for i, v := range in.Args {
		switch p := signature.Results[i]; {
		case returnsInMemory(signature):
			s.copyBytes(c.resultAddress, v, p.Aggregate.Size)
			c.transfers = append(c.transfers, transfer{isa.RAX, c.resultAddress})
		case p.Aggregate != nil:
			s.sendWords(results.next(p), v, p.Aggregate.Size)
		default:
			c.transfers = append(c.transfers, transfer{results.next(p).regs[0], v})
		}
	}
	s.emit(isa.Ret, ir.Void, ir.None, s.fillRegisters(c.regs[:0])...)
}

func (s *Selector) expandSyscall(in *ir.Instr) {
	c := &s.convention
	c.transfers = c.transfers[:0]
	for i, arg := range in.Args {
		c.transfers = append(c.transfers, transfer{syscallRegs[i], arg})
	}
	s.emit(isa.Syscall, ir.Void, ir.None, s.fillRegisters(c.regs[:0])...)
	if in.Dst != ir.None {
		s.copyFrom(in.Dst, isa.RAX)
	}
}
