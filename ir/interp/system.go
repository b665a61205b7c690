package interp

// This file emulates the Linux system calls that the library makes, with portable Go.

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"syscall"
	"time"

	"golang.org/x/term"

	"example.com/minic/ir"
)

// systemCalls names the calls that are emulated, by their numbers.
var systemCalls = [256]string{
	0: "read", 1: "write", 2: "open", 3: "close", 8: "lseek", 9: "mmap", 11: "munmap", 16: "ioctl", 39: "getpid",
	60: "exit", 62: "kill", 84: "rmdir", 87: "unlink", 228: "clock_gettime", 231: "exit_group",
}

// linuxErrors gives Linux's number for each of the host's errors, whose own may differ.
var linuxErrors = [...]error{
	2: fs.ErrNotExist, 9: syscall.EBADF, 12: syscall.ENOMEM, 13: fs.ErrPermission, 17: fs.ErrExist,
	20: syscall.ENOTDIR, 21: syscall.EISDIR, 22: syscall.EINVAL, 25: syscall.ENOTTY, 28: syscall.ENOSPC,
	29: syscall.ESPIPE, 32: syscall.EPIPE, 36: syscall.ENAMETOOLONG, 38: syscall.ENOSYS, 39: syscall.ENOTEMPTY,
}

// errInputOutput is the number of any other error.
const errInputOutput = 5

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

func standardFiles(options Options) map[int64]file {
	stdin, _ := options.Stdin.(*os.File)
	stdout, _ := options.Stdout.(*os.File)
	stderr, _ := options.Stderr.(*os.File)
	return map[int64]file{
		0: {reader: cmp.Or(options.Stdin, io.MultiReader()), host: stdin},
		1: {writer: cmp.Or(options.Stdout, io.Discard), host: stdout},
		2: {writer: cmp.Or(options.Stderr, io.Discard), host: stderr},
	}
}

func (vm *machine) closeFiles() {
	for descriptor := range vm.files {
		_, _ = vm.fileCall("close", descriptor, 0, 0) // as when a process ends, nobody hears of an error
	}
}

// systemCall returns the call's result, or else a negated error number.
func (vm *machine) systemCall(number, a, b, c int64) int64 {
	result, err := vm.emulate(systemCalls[min(uint64(number), math.MaxUint8)], a, b, c)
	if err == nil {
		return result
	}
	for number, known := range slices.Backward(linuxErrors[:]) { // ENOTEMPTY is an ErrExist too
		if errors.Is(err, known) {
			return -int64(number)
		}
	}
	return -errInputOutput
}

func (vm *machine) emulate(call string, a, b, c int64) (int64, error) {
	switch call {
	case "read", "write", "close", "lseek", "ioctl":
		return vm.fileCall(call, int64(int32(a)), b, c)
	case "open":
		return vm.open(vm.cString(a), b, c)
	case "unlink", "rmdir":
		return 0, remove(vm.cString(a), call == "rmdir")
	case "mmap":
		return vm.mapPages(b)
	case "munmap":
		return 0, vm.unmapPages(a, b)
	case "clock_gettime":
		vm.readClock(a, b)
		return 0, nil
	case "getpid":
		return processID, nil
	case "kill":
		if a == processID && Signal(b) == Aborted {
			vm.fail(Aborted, "aborted")
		}
		return 0, syscall.EINVAL
	case "exit", "exit_group":
		panic(exit{int(uint8(a))})
	}
	return 0, syscall.ENOSYS // the library does without mremap and signal handlers
}

func (vm *machine) fileCall(call string, descriptor, b, c int64) (int64, error) {
	switch f, isOpen := vm.files[descriptor]; {
	case !isOpen:
	case call == "read" && f.reader != nil && c >= 0:
		count, err := f.reader.Read(vm.bytes(writing, b, c))
		if count > 0 || err == io.EOF {
			err = nil
		}
		return int64(count), err
	case call == "write" && f.writer != nil && c >= 0:
		count, err := f.writer.Write(vm.bytes(reading, b, c))
		return int64(count), err
	case call == "lseek" && f.host != nil:
		return f.host.Seek(b, int(c))
	case call == "lseek":
		return 0, syscall.ESPIPE
	case call == "ioctl": // the library only asks whether the file is a terminal
		if f.host != nil && term.IsTerminal(int(f.host.Fd())) {
			return 0, nil
		}
		return 0, syscall.ENOTTY
	case call == "close":
		if delete(vm.files, descriptor); f.opened {
			return 0, f.host.Close()
		}
		return 0, nil
	}
	return 0, syscall.EBADF
}

func (vm *machine) open(path string, linuxFlags, mode int64) (descriptor int64, err error) {
	flags := [...]int{os.O_RDONLY, os.O_WRONLY, os.O_RDWR, os.O_RDWR}[linuxFlags&3]
	for linux, host := range map[int64]int{0o100: os.O_CREATE, 0o200: os.O_EXCL, 0o1000: os.O_TRUNC, 0o2000: os.O_APPEND} {
		if linuxFlags&linux != 0 {
			flags |= host
		}
	}
	host, err := os.OpenFile(path, flags, fs.FileMode(mode).Perm())
	if err != nil {
		return 0, err
	}
	for vm.files[descriptor] != (file{}) {
		descriptor++
	}
	vm.files[descriptor] = file{host, host, host, true}
	return descriptor, nil
}

func remove(path string, wantsFolder bool) error {
	switch info, err := os.Lstat(path); {
	case err != nil:
		return err
	case info.IsDir() && !wantsFolder:
		return syscall.EISDIR
	case !info.IsDir() && wantsFolder:
		return syscall.ENOTDIR
	}
	return os.Remove(path)
}

func (m *memory) mapPages(size int64) (int64, error) {
	if size == 0 {
		return 0, syscall.EINVAL
	}
	if size < 0 || size > maxObjectSize-pageSize || m.mappedBytes+size > maxMapped {
		return 0, syscall.ENOMEM
	}
	size = ir.AlignUp(size, pageSize)
	m.mappedBytes += size
	return m.add(object{name: "a piece of the heap", mapped: true}, size), nil
}

// unmapPages frees only whole mappings. Part of one stays readable.
func (m *memory) unmapPages(address, size int64) error {
	o := m.find(address)
	if !o.mapped {
		return syscall.EINVAL
	}
	if offsetOf(address) == 0 && size > int64(len(o.bytes))-pageSize {
		m.mappedBytes -= int64(len(o.bytes))
		*o = object{name: "freed memory"}
	}
	return nil
}

// readClock gives the time of day for clock 0, and the time since the start for any other.
func (vm *machine) readClock(clock, address int64) {
	now := time.Since(vm.started).Nanoseconds()
	if clock == 0 {
		now = time.Now().UnixNano()
	}
	vm.store(ir.I64, address, now/1e9)
	vm.store(ir.I64, address+8, now%1e9)
}
