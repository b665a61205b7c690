package main

import (
	"runtime"
	"syscall"
)

// useHugePages asks for the next size bytes of heap in 2 MiB pages, since faulting them in 4 KiB at
// a time takes a quarter of a large compilation. Go has no setting for that. But advice given about
// an untouched block outlasts the block, and the heap then grows into its place.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
