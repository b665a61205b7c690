package class

// This file reads the files that were handed in.

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// maxFileSize is a thousand times the size of an answer to a problem that fits a page.
const maxFileSize = 4 << 20

// A submission is a file among the answers.
type submission struct {
	path     string
	text     string
	err      error // why it has no text
	modified time.Time
}

// isLitter reports whether a file or folder is one that systems leave about, or that minic wrote and
// that is no answer.
func isLitter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini", manifestName}, name) ||
		strings.HasSuffix(name, ".problem.json")
}

// isPage reports whether a file is a sheet or a worked solution, or was made from one. An answer may have
// those words in its name too, as ann.solution.txt does, so the ending decides.
func isPage(name string) bool {
	name = strings.ToLower(name)
	mayBeAnswer := slices.Contains([]string{".txt", ".json", archiveExtension}, path.Ext(name))
	return !mayBeAnswer && (strings.Contains(name, ".sheet") || strings.Contains(name, ".solution"))
}

// isTeachers reports whether a folder among the answers holds a class's keys, or its marks.
func isTeachers(answers fs.FS, folder string) bool {
	return slices.ContainsFunc([]string{manifestName, GradebookName}, func(name string) bool {
		_, err := fs.Stat(answers, path.Join(folder, name))
		return err == nil
	})
}

// collect reads every file that could be an answer. It follows no link, which could lead to a key.
func collect(answers fs.FS) (submissions []submission, err error) {
	files, err := readAll(answers)
	for _, file := range files {
		submissions = append(submissions, file.unpacked(answers)...)
	}
	return submissions, err
}

// unpacked returns the files of a zip file that a student has handed in, or else the file itself.
func (s submission) unpacked(answers fs.FS) []submission {
	if !errors.Is(s.err, errArchive) {
		return []submission{s}
	}
	files, err := readArchive(answers, s.path)
	if err != nil {
		s.err = fmt.Errorf("%s: %w", s.path, err)
		return []submission{s}
	}
	for i := range files {
		files[i].path = s.path + "/" + files[i].path
	}
	return files
}

func readArchive(answers fs.FS, name string) ([]submission, error) {
	data, err := fs.ReadFile(answers, name)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	if isTeachers(archive, ".") {
		return nil, nil
	}
	room := uint64(maxFileSize)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return nil, fmt.Errorf("it unpacks to more than the limit of %d MiB", maxFileSize>>20)
		}
		room -= file.UncompressedSize64
	}
	return readAll(archive)
}

const archiveExtension = ".zip"

// errArchive stands in for the text of a zip file. It is reported only of one that is left packed.
var errArchive = errors.New("a zip file inside a student's zip file is not opened")

func readAll(answers fs.FS) (submissions []submission, err error) {
	err = fs.WalkDir(answers, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case entry.IsDir() && (isLitter(entry.Name()) || isTeachers(answers, name)):
			return fs.SkipDir
		case entry.IsDir() && err == nil, !entry.IsDir() && (isLitter(entry.Name()) || isPage(entry.Name())):
			return nil
		}
		s := submission{path: name, err: err}
		if err == nil {
			s.err = s.read(answers, entry)
		}
		submissions = append(submissions, s)
		return nil
	})
	return submissions, err
}

func (s *submission) read(answers fs.FS, entry fs.DirEntry) error {
	info, err := entry.Info()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New(s.path + ": it is not a regular file")
	case info.Size() > maxFileSize:
		return fmt.Errorf("%s: it is larger than the limit of %d MiB", s.path, maxFileSize>>20)
	case strings.EqualFold(path.Ext(s.path), archiveExtension):
		return errArchive
	}
	s.modified = info.ModTime()
	s.text, err = readText(answers, s.path)
	return err
}
