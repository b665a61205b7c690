// Package amd64 is all that the compiler knows about x86-64 and its System V convention.
//
// A function in generic IR goes into a [Selector] and comes out in machine
// instructions. The register allocator then works on it, with [Target]'s help, and its blocks
// are put in order. An [Encoder] turns that into a [Code]. The codes and the data of a
// module become an [Executable], an [Object] or [Assembly] text.
//
// The work is divided among the subpackages:
//
//	isa    registers, the table of instructions, and the shape of one
//	isel   instruction selection and the calling convention
//	emit   frames, shrink-wrapping and peephole rules
//	asm    bytes, through golang-asm, and AT&T text
//	elf    objects, and static linking
//	dwarf  lines, frames and variables, for debuggers
//
// With K registers the allocator uses the first K of
//
//	rax rcx rbx rdx rbp rsi rdi r12 r8 r13 r9 r14 r10 r15 r11
//
// and of xmm0 to xmm15. Of these, rbx, rbp and r12 to r15 survive calls.
package amd64
