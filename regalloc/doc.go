// Package regalloc gives each variable of a function a machine register.
//
// In goes an [ir.Func] whose instructions have been selected, in SSA form or not. It may name
// machine registers, which is how calling conventions and fixed operands are stated. Out comes
// the same function with no phis and with the copies, spills and reloads that it needs, and an
// [Allocation] that says which register each variable has.
//
// [Allocator.Allocate] goes through these stages:
//
//  1. Split live ranges until no more values are live at once than there are registers.
//  2. For each register class: build the interference graph, colour it (package color), rewrite
//     the code for the variables that got no colour, and repeat until all have one.
//  3. Let spilled values share stack slots.
//  4. Leave SSA form: turn each edge's parallel copy into a sequence.
//
// The package knows no machine. It reads [ir.Machine] and the opcode table, and asks a [Target]
// about memory operands.
package regalloc
