package ir

import (
	"fmt"
	"strings"
	"sync"
)

// Pos is a place in a source file. Lines and columns count from 1; the zero Pos is nowhere.
type Pos struct {
	Line   int32
	Column uint16
	File   FileID
	// Inlined is zero in a function's own code. Otherwise the code is a copy that was made for
	// the call Func.Inlined[Inlined-1].
	Inlined int32
}

// InSource returns p without the call that it was inlined at.
func (p Pos) InSource() Pos { return Pos{Line: p.Line, Column: p.Column, File: p.File} }

// IsKnown reports whether p is a place.
func (p Pos) IsKnown() bool { return p.Line != 0 }

// FileID names a file in a Sources. When files are added concurrently their numbers vary
// from run to run, so output must not depend on them.
type FileID uint16

// File is a source file's name and contents.
type File struct {
	Name, Text string
}

// Sources holds the files that positions refer to. Modules that will be linked share one.
// The zero value is empty, and it is safe for concurrent use.
type Sources struct {
	mutex sync.Mutex
	files []File
	ids   map[string]FileID
}

// Add records a file and returns its number. A name that is known keeps its number and text.
func (s *Sources) Add(name, text string) FileID {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	id, known := s.ids[name]
	if !known {
		if s.ids == nil {
			s.ids = map[string]FileID{}
		}
		s.files = append(s.files, File{name, text})
		id = FileID(len(s.files))
		s.ids[name] = id
	}
	return id
}

// File returns the file with that number, or the zero File if there is none, as in a nil Sources.
func (s *Sources) File(id FileID) File {
	if s == nil {
		return File{}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if id == 0 || int(id) > len(s.files) {
		return File{}
	}
	return s.files[id-1]
}

// LibraryFolder starts the names of the files that are built into the compiler, and so are on no disk.
const LibraryFolder = "<minic>/"

// InLibrary reports whether p is in such a file.
func (s *Sources) InLibrary(p Pos) bool {
	return strings.HasPrefix(s.File(p.File).Name, LibraryFolder)
}

// Describe writes p as file:line:column.
func (s *Sources) Describe(p Pos) string {
	return fmt.Sprintf("%s:%d:%d", s.File(p.File).Name, p.Line, p.Column)
}

// Error is a fault in IR, found by the parser or by Verify.
type Error struct {
	File    string // "" if the code did not come from a file
	Pos     Pos
	Message string
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Pos.Line, e.Pos.Column, e.Message)
}
