// Package minic compiles MiniC, a subset of C17, and minic's own IR to x86-64 Linux programs.
//
// [Compile] takes source text, IR text, or modules made with [ir.Builder], and returns a static
// executable, an object file or assembly. It needs no assembler, linker or C library. It is safe
// for concurrent use, leaves its inputs unchanged, and never prints or exits.
// [Options] holds every choice, and [Passes] lists the way from source to bytes.
//
// The encoder, golang-asm, checks GOARM, GOMIPS, GOMIPS64, GOPPC64, GOWASM and GOOS, and ends the
// process on a value that it does not know, such as GOARM=7,softfloat. Most of that happens
// before main, so a program that imports this package must not be run with such a value.
package minic
