package class

// This file finds out whose answer, and to which problem, each file is.

import (
	"errors"
	"path"
	"slices"
	"strings"

	"example.com/minic/lab/internal/exercise"
)

// A sorter knows the students by all that a file's path may call them, and the problems by their IDs.
type sorter struct {
	*Class
	byFolder map[string]int
	byID     map[string][]int // by the tokens of an ID or an address, with a space between them
	byName   map[string][]int // by a name with nothing between its tokens, in either order
	owners   map[string]assignment
}

func (c *Class) newSorter() *sorter {
	s := &sorter{Class: c, byFolder: map[string]int{}, byID: map[string][]int{}, byName: map[string][]int{}, owners: map[string]assignment{}}
	for i, student := range c.Students {
		s.byFolder[strings.ToLower(student.Folder)] = i
		mailbox, _, _ := strings.Cut(student.Email, "@")
		for _, id := range append([]string{student.ID, student.Email, mailbox}, student.Aliases...) {
			key := strings.Join(tokens(id), " ")
			s.byID[key] = append(s.byID[key], i)
		}
		words := tokens(student.Name)
		for turn := range words {
			key := strings.Join(slices.Concat(words[turn:], words[:turn]), "")
			s.byName[key] = append(s.byName[key], i)
		}
	}
	for a, p := range c.problems {
		s.owners[p.ID] = a
	}
	return s
}

// mostWords is the most tokens in a name or an address.
const mostWords = 8

// named returns the students that a path names. A folder or a file that is called after one is
// surer than a part of a name, and then the longest part wins.
func (s *sorter) named(file string) (surest, all []int) {
	for _, part := range append(strings.Split(path.Dir(file), "/"), strings.TrimSuffix(path.Base(file), path.Ext(file)), s.stem(path.Base(file))) {
		if i, known := s.byFolder[strings.TrimSuffix(strings.ToLower(part), archiveExtension)]; known {
			return []int{i}, []int{i}
		}
	}
	words, longest := tokens(file), 0
	for start := range words {
		for end := start + 1; end <= min(start+mostWords, len(words)); end++ {
			squashed := strings.Join(words[start:end], "")
			found := slices.Concat(s.byID[strings.Join(words[start:end], " ")], s.byName[squashed])
			all = append(all, found...)
			if len(found) > 0 && len(squashed) > longest {
				surest, longest = slices.Compact(slices.Sorted(slices.Values(found))), len(squashed)
			}
		}
	}
	return surest, all
}

// stem returns a file's name up to its first dot. If that dot is within an ID, as in ann.lee-ssa.txt, what
// stands before it may be another student's, so the name is returned whole.
func (s *sorter) stem(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	words := tokens(name)
	for end := len(tokens(stem)) + 1; end <= min(mostWords, len(words)); end++ {
		if s.byID[strings.Join(words[:end], " ")] != nil {
			return name
		}
	}
	return stem
}

// assignmentOf goes by the path before the problem's ID, so that a copy of a friend's file is
// marked as the copier's.
func (s *sorter) assignmentOf(file submission) (assignment, error) {
	id, ask := exercise.Header(file.text)
	owner, isOwned := s.owners[id]
	surest, all := s.named(file.path)
	a := assignment{ask: ask}
	switch {
	case s.isOnePerson:
	case isOwned && (len(all) == 0 || slices.Contains(all, owner.student)):
		a.student = owner.student
	case len(surest) == 1:
		a.student = surest[0]
	case len(surest) > 1:
		return a, errors.New("its name fits several students")
	default:
		return a, errors.New("it names no student of the roster")
	}
	if isOwned {
		a.ask = owner.ask
	}
	if s.problems[a] == nil {
		a.ask = s.kindInPath(file.path)
	}
	if a.ask == "" {
		return a, errUnknownKind
	}
	return a, nil
}

var errUnknownKind = errors.New("neither its name nor its first lines say which problem it answers")

// kindInPath returns the kind that a path names last, or else the only one that is set, or else "".
func (s *sorter) kindInPath(file string) (ask string) {
	file = strings.ReplaceAll(" "+strings.Join(tokens(file), " ")+" ", "coloring", "colouring")
	last := -1
	for _, setting := range s.Settings {
		for _, spelling := range []string{strings.Join(tokens(setting.Ask), " "), squash(setting.Ask)} {
			at := strings.LastIndex(file, " "+spelling+" ")
			if at > last {
				ask, last = setting.Ask, at
			}
		}
	}
	if len(s.Settings) == 1 {
		return s.Settings[0].Ask
	}
	return ask
}
