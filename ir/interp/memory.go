package interp

// This file is the program's address space. An address holds the number of an object above an
// offset into it, so finding its bytes takes one look-up and one comparison.

import (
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
)

type object struct {
	bytes    []byte
	name     string
	readOnly bool
	mapped   bool
}

type memory struct {
	// objects starts with the null object and then the module's symbols, in order.
	objects, stackObjects []object
	stack                 []byte // its length is the part in use
	mappedBytes           int64
}

func symbolAddress(sym *ir.Symbol) int64 { return int64(sym.Index+1) << offsetBits }

func offsetOf(address int64) int64 { return int64(uint32(address)) }

func (m *memory) add(o object) int64 {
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

func (vm *machine) loadSymbols() {
	vm.memory.add(object{})
	for _, sym := range vm.module.Symbols {
		o := object{name: sym.Name}
		if data := sym.Data; data != nil {
			if data.Size > maxObjectSize {
				vm.fail(BadAddress, "%s is larger than the interpreter's limit of 2 GB", sym.Name)
			}
			o.bytes, o.readOnly = make([]byte, data.Size), data.ReadOnly
			copy(o.bytes, data.Bytes)
			for _, p := range data.Pointers {
				binary.LittleEndian.PutUint64(o.bytes[p.Offset:], uint64(symbolAddress(p.Symbol)+p.Addend))
			}
		}
		vm.memory.add(o)
	}
	vm.memory.stack = make([]byte, 0, stackSize)
}

// reserve takes size bytes from the stack, until the current call returns.
func (vm *machine) reserve(size int64) []byte {
	used := int64(len(vm.memory.stack))
	if size > stackSize-used {
		vm.fail(BadAddress, "stack overflow, %d calls deep", vm.depth)
	}
	vm.memory.stack = vm.memory.stack[:used+size]
	return vm.memory.stack[used:]
}

// push makes an object on the stack and returns its address.
func (vm *machine) push(name string, size int64) int64 {
	m := &vm.memory
	m.stackObjects = append(m.stackObjects, object{bytes: vm.reserve(size), name: name})
	return onStack | int64(len(m.stackObjects)-1)<<offsetBits
}

func (vm *machine) readable(address, size int64) []byte {
	o, offset := vm.memory.find(address), offsetOf(address)
	if size > int64(len(o.bytes))-offset {
		return vm.readPastEnd(address, size)
	}
	return o.bytes[offset : offset+size]
}

// readPastEnd allows what the string functions do: to read the whole word in which an object ends.
func (vm *machine) readPastEnd(address, size int64) []byte {
	o, offset := vm.memory.find(address), offsetOf(address)
	if size != 0 && (size != 8 || offset >= int64(len(o.bytes))) {
		vm.fail(BadAddress, "%d-byte read %s", size, vm.describe(address))
	}
	word := make([]byte, size)
	copy(word, o.bytes[min(offset, int64(len(o.bytes))):])
	return word
}

func (vm *machine) writable(address, size int64) []byte {
	o, offset := vm.memory.find(address), offsetOf(address)
	if size == 0 {
		return nil
	}
	if size > int64(len(o.bytes))-offset || o.readOnly {
		vm.fail(BadAddress, "%d-byte write %s", size, vm.describe(address))
	}
	return o.bytes[offset : offset+size]
}

// describe says where a bad address is.
func (vm *machine) describe(address int64) string {
	offset := int64(int32(address))
	o := vm.memory.find(address - offset)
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
	switch t {
	case ir.I8:
		return int64(int8(vm.readable(address, 1)[0]))
	case ir.U8:
		return int64(vm.readable(address, 1)[0])
	case ir.I16:
		return int64(int16(binary.LittleEndian.Uint16(vm.readable(address, 2))))
	case ir.U16:
		return int64(binary.LittleEndian.Uint16(vm.readable(address, 2)))
	case ir.I32:
		return int64(int32(binary.LittleEndian.Uint32(vm.readable(address, 4))))
	case ir.U32, ir.F32:
		return int64(binary.LittleEndian.Uint32(vm.readable(address, 4)))
	}
	return int64(binary.LittleEndian.Uint64(vm.readable(address, 8)))
}

func (vm *machine) store(t ir.Type, address, value int64) {
	switch t {
	case ir.I8, ir.U8:
		vm.writable(address, 1)[0] = byte(value)
	case ir.I16, ir.U16:
		binary.LittleEndian.PutUint16(vm.writable(address, 2), uint16(value))
	case ir.I32, ir.U32, ir.F32:
		binary.LittleEndian.PutUint32(vm.writable(address, 4), uint32(value))
	default:
		binary.LittleEndian.PutUint64(vm.writable(address, 8), uint64(value))
	}
}

func (vm *machine) copyBytes(to, from, size int64) {
	copy(vm.writable(to, size), vm.readable(from, size))
}

// cString reads up to a null byte.
func (vm *machine) cString(address int64) string {
	length := int64(0)
	for vm.load(ir.U8, address+length) != 0 {
		length++
	}
	return string(vm.readable(address, length))
}
