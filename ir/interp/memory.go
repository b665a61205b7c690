package interp

// This file is the program's address space. An address holds the number of an object above an
// offset into it, so finding its bytes takes one look-up and one comparison.

import (
	"cmp"
	"encoding/binary"
	"fmt"

	"example.com/minic/ir"
)

const (
	offsetBits = 32
	onStack    = 1 << 56 // marks the address of an object that dies with its call
	// maxObjectSize leaves half of the offsets to be recognised as negative ones of the next object.
	maxObjectSize = 1<<(offsetBits-1) - 1
	stackSize     = 8 << 20
	stackGrowth   = 8 // the stack gets memory as it needs it, this many times as much at once
	wordSize      = 8
	intSize       = 4
)

type object struct {
	bytes    []byte // with a word of spare capacity, so that every load and store can be of a word
	name     string
	readOnly bool
	mapped   bool
}

// from returns the bytes of o from an address on.
func (o *object) from(address int64) []byte {
	return o.bytes[min(offsetOf(address), int64(len(o.bytes))):]
}

type memory struct {
	// objects starts with the null object and then the module's symbols, in order.
	objects, stackObjects []object
	stack                 []byte // its length is the part in use
	mappedBytes           int64
	peeked                [ir.MaxVectorSize]byte // room for the result of peekBytes
}

func symbolAddress(sym *ir.Symbol) int64 {
	if sym.MayBeNull() {
		return 0
	}
	return int64(sym.Index+1) << offsetBits
}

func offsetOf(address int64) int64 { return int64(uint32(address)) }

// add makes an object of that size, which starts with o.bytes, and returns its address.
func (m *memory) add(o object, size int64) int64 {
	o.bytes = append(make([]byte, 0, size+wordSize), o.bytes...)[:size]
	m.objects = append(m.objects, o)
	return int64(len(m.objects)-1) << offsetBits
}

// find returns the object that address is in or beyond, or else the null object.
func (m *memory) find(address int64) *object {
	objects := m.objects
	if address&onStack != 0 {
		objects = m.stackObjects
	}
	if number := uint64(address&^onStack) >> offsetBits; number < uint64(len(objects)) {
		return &objects[number]
	}
	return &m.objects[0]
}

// from returns the bytes from address to the end of its object.
func (m *memory) from(address int64) []byte { return m.find(address).from(address) }

func (vm *machine) loadSymbols() {
	vm.add(object{}, 0)
	for _, sym := range vm.module.Symbols {
		data := cmp.Or(sym.Data, &ir.Data{})
		if data.Size > maxObjectSize {
			vm.fail(BadAddress, "%s is larger than the interpreter's limit of 2 GB", sym.Name)
		}
		o := vm.find(vm.add(object{name: sym.Name, bytes: data.Bytes, readOnly: data.ReadOnly}, data.Size))
		for _, p := range data.Pointers {
			binary.LittleEndian.PutUint64(o.bytes[p.Offset:], uint64(symbolAddress(p.Symbol)+p.Addend))
		}
	}
}

// reserve takes size bytes from the stack, until the current call returns.
func (vm *machine) reserve(size int64) []byte {
	used := int64(len(vm.stack))
	if uint64(size) > uint64(stackSize-used) {
		vm.fail(BadAddress, "stack overflow, %d calls deep", vm.depth)
	}
	if needed := used + size + wordSize; needed > int64(cap(vm.stack)) {
		// Nothing is copied: the objects that are on the stack already keep the old memory.
		vm.stack = make([]byte, used, min(stackGrowth*needed, stackSize+wordSize))
	}
	vm.stack = vm.stack[:used+size]
	return vm.stack[used:]
}

// push makes an object on the stack and returns its address.
func (vm *machine) push(name string, size int64) int64 {
	address := vm.nextOnStack()
	vm.stackObjects = append(vm.stackObjects, object{bytes: vm.reserve(size), name: name})
	return address
}

// A stackMark says how much of the stack is in use: the number of objects, above that of bytes.
type stackMark int64

func (m *memory) mark() stackMark {
	return stackMark(len(m.stackObjects))<<offsetBits | stackMark(len(m.stack))
}

// release frees all that has been put on the stack since the mark was made.
func (vm *machine) release(mark stackMark) {
	objects, bytes := uint64(mark)>>offsetBits, offsetOf(int64(mark))
	if objects > uint64(len(vm.stackObjects)) || bytes > int64(len(vm.stack)) {
		vm.fail(BadAddress, "return to a part of the stack that has been freed")
	}
	vm.stackObjects, vm.stack = vm.stackObjects[:objects], vm.stack[:bytes]
}

func (m *memory) nextOnStack() int64 { return onStack | int64(len(m.stackObjects))<<offsetBits }

const reading, writing = "read", "write"

// bytes returns the memory at address, if the program may have it for reading or for writing.
func (vm *machine) bytes(access string, address, size int64) []byte {
	o, offset := vm.find(address), offsetOf(address)
	if size == 0 {
		return nil
	}
	if size > int64(len(o.bytes))-offset || o.readOnly && access == writing {
		vm.fail(BadAddress, "%d-byte %s %s", size, access, vm.describe(address))
	}
	if vm.onAccess != nil {
		vm.onAccess(o.name, offset, size, access == writing)
	}
	return o.bytes[offset : offset+size]
}

// describe says where a bad address is.
func (vm *machine) describe(address int64) string {
	offset := int64(int32(address))
	o := vm.find(address - offset)
	switch {
	case address >= 0 && address < 4096:
		return "through a null pointer"
	case o.name == "" && address>>56 == onStack>>56:
		return "in the frame of a call that has returned"
	case o.name == "":
		return fmt.Sprintf("at the wild address %#x", uint64(address))
	case o.readOnly && offset >= 0 && offset < int64(len(o.bytes)):
		return fmt.Sprintf("at offset %d of %s, which is read-only and has %d bytes", offset, o.name, len(o.bytes))
	}
	return fmt.Sprintf("at offset %d of %s, which has %d bytes", offset, o.name, len(o.bytes))
}

// load reads a scalar, encoded as in ir.Const.Bits.
func (vm *machine) load(t ir.Type, address int64) int64 {
	word := vm.bytes(reading, address, int64(t.Size()))[:wordSize]
	return t.Wrap(int64(binary.LittleEndian.Uint64(word)))
}

func (vm *machine) store(t ir.Type, address, value int64) {
	word := vm.bytes(writing, address, int64(t.Size()))[:wordSize]
	kept := binary.LittleEndian.Uint64(word) &^ t.Unsigned(-1)
	binary.LittleEndian.PutUint64(word, kept|t.Unsigned(value))
}

func (vm *machine) copyBytes(to, from, size int64) {
	copy(vm.bytes(writing, to, size), vm.bytes(reading, from, size))
}

// cString reads up to a null byte.
func (vm *machine) cString(address int64) string {
	length := int64(0)
	for vm.load(ir.U8, address+length) != 0 {
		length++
	}
	return string(vm.bytes(reading, address, length))
}
