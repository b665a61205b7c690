package interp

// This file emulates the Linux system calls that the library makes, with portable Go.
// Each returns a negated error number on failure.

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"time"

	"golang.org/x/term"

	"example.com/minic/ir"
)

const (
	sysRead         = 0
	sysWrite        = 1
	sysOpen         = 2
	sysClose        = 3
	sysSeek         = 8
	sysMap          = 9
	sysUnmap        = 11
	sysControl      = 16
	sysRemap        = 25
	sysProcessID    = 39
	sysExit         = 60
	sysKill         = 62
	sysRemoveFolder = 84
	sysUnlink       = 87
	sysClock        = 228
	sysExitGroup    = 231
)

// Linux's error numbers, negated. The host's may differ.
const (
	errNotFound     = -2
	errInputOutput  = -5
	errBadFile      = -9
	errNoMemory     = -12
	errPermission   = -13
	errExists       = -17
	errNotFolder    = -20
	errIsFolder     = -21
	errInvalid      = -22
	errNotTerminal  = -25
	errNoSpace      = -28
	errNotSeekable  = -29
	errBrokenPipe   = -32
	errNameTooLong  = -36
	errNoSystemCall = -38
	errNotEmpty     = -39
)

const (
	pageSize  = 4096
	maxMapped = 4 << 30
	processID = 2
)

// file is an open file. A field is nil if the file does not allow that.
type file struct {
	reader io.Reader
	writer io.Writer
	host   *os.File
	opened bool // by the program, so that closing it is the interpreter's job
}

func (vm *machine) openStandardFiles(options Options) {
	vm.files = []*file{{reader: io.MultiReader()}, {writer: io.Discard}, {writer: io.Discard}}
	if options.Stdin != nil {
		vm.files[0].reader = options.Stdin
		vm.files[0].host, _ = options.Stdin.(*os.File)
	}
	for i, writer := range [...]io.Writer{1: options.Stdout, 2: options.Stderr} {
		if writer != nil {
			vm.files[i].writer = writer
			vm.files[i].host, _ = writer.(*os.File)
		}
	}
}

func (vm *machine) closeFiles() {
	for descriptor, f := range vm.files {
		if f != nil {
			vm.fileCall(sysClose, int64(descriptor), 0, 0)
		}
	}
}

func (vm *machine) systemCall(number, a, b, c int64) int64 {
	switch number {
	case sysRead, sysWrite, sysClose, sysSeek, sysControl:
		return vm.fileCall(number, int64(int32(a)), b, c)
	case sysOpen:
		return vm.open(vm.cString(a), b, c)
	case sysUnlink, sysRemoveFolder:
		return remove(vm.cString(a), number == sysRemoveFolder)
	case sysMap:
		return vm.memory.mapPages(b)
	case sysUnmap:
		return vm.memory.unmapPages(a, b)
	case sysRemap:
		return errNoMemory // realloc then copies
	case sysClock:
		return vm.readClock(a, b)
	case sysProcessID:
		return processID
	case sysKill:
		if a != processID || Signal(b) != Aborted {
			return errInvalid
		}
		vm.fail(Aborted, "aborted")
	case sysExit, sysExitGroup:
		panic(exit{int(uint8(a))})
	}
	return errNoSystemCall
}

func (vm *machine) fileCall(number, descriptor, b, c int64) int64 {
	if uint64(descriptor) >= uint64(len(vm.files)) || vm.files[descriptor] == nil {
		return errBadFile
	}
	switch f := vm.files[descriptor]; {
	case number == sysRead && f.reader != nil && c >= 0:
		count, err := f.reader.Read(vm.writable(b, c))
		if count > 0 || err == io.EOF {
			err = nil
		}
		return resultOf(int64(count), err)
	case number == sysWrite && f.writer != nil && c >= 0:
		count, err := f.writer.Write(vm.readable(b, c))
		return resultOf(int64(count), err)
	case number == sysSeek && f.host != nil:
		return resultOf(f.host.Seek(b, int(c)))
	case number == sysSeek:
		return errNotSeekable
	case number == sysControl: // the library only asks whether the file is a terminal
		if f.host != nil && term.IsTerminal(int(f.host.Fd())) {
			return 0
		}
		return errNotTerminal
	case number == sysClose:
		if vm.files[descriptor] = nil; f.opened {
			return resultOf(0, f.host.Close())
		}
		return 0
	}
	return errBadFile
}

func (vm *machine) open(path string, linuxFlags, mode int64) int64 {
	flags := [...]int{os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_RDWR}[linuxFlags&3]
	for linux, host := range map[int64]int{0o100: os.O_CREATE, 0o200: os.O_EXCL, 0o1000: os.O_TRUNC, 0o2000: os.O_APPEND} {
		if linuxFlags&linux != 0 {
			flags |= host
		}
	}
	host, err := os.OpenFile(path, flags, fs.FileMode(mode).Perm())
	if err != nil {
		return resultOf(0, err)
	}
	if !slices.Contains(vm.files, nil) {
		vm.files = append(vm.files, nil)
	}
	descriptor := slices.Index(vm.files, nil)
	vm.files[descriptor] = &file{host, host, host, true}
	return int64(descriptor)
}

func remove(path string, wantsFolder bool) int64 {
	switch info, err := os.Lstat(path); {
	case err != nil:
		return resultOf(0, err)
	case info.IsDir() && !wantsFolder:
		return errIsFolder
	case !info.IsDir() && wantsFolder:
		return errNotFolder
	}
	return resultOf(0, os.Remove(path))
}

// resultOf returns value, or the Linux number for the host's error.
func resultOf(value int64, err error) int64 {
	if err == nil {
		return value
	}
	for _, known := range [...]struct {
		err    error
		number int64
	}{
		{syscall.ENOTEMPTY, errNotEmpty}, {syscall.ENOTDIR, errNotFolder}, {syscall.EISDIR, errIsFolder},
		{syscall.EBADF, errBadFile}, {syscall.EINVAL, errInvalid}, {syscall.ENOSPC, errNoSpace},
		{syscall.ESPIPE, errNotSeekable}, {syscall.EPIPE, errBrokenPipe}, {syscall.ENAMETOOLONG, errNameTooLong},
		{fs.ErrNotExist, errNotFound}, {fs.ErrExist, errExists}, {fs.ErrPermission, errPermission},
	} {
		if errors.Is(err, known.err) {
			return known.number
		}
	}
	return errInputOutput
}

func (m *memory) mapPages(size int64) int64 {
	if size == 0 {
		return errInvalid
	}
	if size < 0 || size > maxObjectSize-pageSize || m.mappedBytes+size > maxMapped {
		return errNoMemory
	}
	size = (size + pageSize - 1) &^ (pageSize - 1)
	m.mappedBytes += size
	return m.add(object{bytes: make([]byte, size), name: "a piece of the heap", mapped: true})
}

// unmapPages frees only whole mappings. Part of one stays readable.
func (m *memory) unmapPages(address, size int64) int64 {
	o := m.find(address)
	if !o.mapped {
		return errInvalid
	}
	if offsetOf(address) == 0 && size > int64(len(o.bytes))-pageSize {
		m.mappedBytes -= int64(len(o.bytes))
		*o = object{name: "freed memory"}
	}
	return 0
}

// readClock gives the time of day for clock 0, and the time since the start for any other.
func (vm *machine) readClock(clock, address int64) int64 {
	now := time.Since(vm.started).Nanoseconds()
	if clock == 0 {
		now = time.Now().UnixNano()
	}
	vm.store(ir.I64, address, now/1e9)
	vm.store(ir.I64, address+8, now%1e9)
	return 0
}
