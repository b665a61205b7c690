package main

import (
	"runtime"
	"syscall"
	"unsafe"
)

// useHugePages asks for the next size bytes of heap in 2 MiB pages, since faulting them in 4 KiB at
// a time takes a quarter of a large compilation. Go has no setting for that. But advice given about
// an untouched block outlasts the block, and the heap then grows into its place.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}

// useOneHugeChunk does the same for a small compilation, which cannot wait for a collection and
// fits in one of the chunks by which the heap grows. An untouched block that is a little too
// long for the present chunk uses that up, and has the next one mapped.
func useOneHugeChunk() {
	const chunk, large, populateWrite = 4 << 20, 64 << 10, 23
	probe := make([]byte, 2*large) // large blocks come from the free end of the heap
	end := uintptr(unsafe.Pointer(&probe[0])) + uintptr(len(probe))
	next := (end + chunk - 1) &^ (chunk - 1)
	runtime.KeepAlive(make([]byte, next-end+large))
	advise := func(advice uintptr) { _, _, _ = syscall.Syscall(syscall.SYS_MADVISE, next, chunk, advice) }
	advise(syscall.MADV_HUGEPAGE)
	go advise(populateWrite) // another core clears the pages meanwhile
}
