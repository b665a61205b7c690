// Package lab is a course on a compiler's back end: it sets exercises, marks their answers, and
// scores students' own stages of the compiler. The lessons are in package examples.
//
// Every key comes from the real compiler. Nothing here needs a disk, and only [Command] starts a
// process, so it all works in a browser too.
//
//   - Exercises: take one of [Kinds], and make a [Problem] with [Random]. Its Files, SheetHTML and
//     SolutionHTML are what to hand out, and its Mark gives a [Report] on an answer.
//   - A class: [ParseRoster], and then the methods Set, Files and Mark of a [Class].
//   - A student's stage is a [Program]. [RunSuite] scores it, and [Allocate], [LayOut] and
//     [Transform] put it into a real compilation.
package lab

import (
	"path/filepath"
	"slices"
	"strings"

	"example.com/minic/internal/dotgraph"
	"example.com/minic/internal/fault"
	"example.com/minic/internal/graphfile"
	"example.com/minic/ir"
	"example.com/minic/lab/internal/exercise"
	"example.com/minic/lab/internal/sheet"
)

type (
	// Kind is a kind of problem. It has a Name, a Title and a Summary.
	Kind = exercise.Kind
	// Difficulty sets the size of a random problem, and the kinds of step that it needs.
	Difficulty = exercise.Difficulty
	// Problem is a question about one function or graph, with all that is needed to mark it.
	Problem = exercise.Problem
	// Budget is the most that an answer may cost for full marks.
	Budget = exercise.Budget
	// Poser is an observer of the register allocator that poses its first round.
	Poser = exercise.Poser

	// FileOptions says which files to make of a problem.
	FileOptions = exercise.FileOptions
	// File is one of those, with its Name, Data and Role.
	File = exercise.File
	// SheetFormat is "html", "latex" or "markdown".
	SheetFormat = sheet.Format

	// Answer is a key, a blank template, or what a student wrote.
	Answer = exercise.Answer
	// GradeOptions says how to mark. The zero value goes by the problem, and gives hints.
	GradeOptions = exercise.GradeOptions
	// Feedback says how much a report tells.
	Feedback = exercise.Feedback
	// Report is the verdict on an answer.
	Report = exercise.Report
	// Status is that verdict in a word.
	Status = exercise.Status
)

// The difficulties.
const (
	Easy   = exercise.Easy
	Medium = exercise.Medium
	Hard   = exercise.Hard
)

// The levels of feedback: where the errors are; nothing but the score; or what is right, and why.
const (
	Hints     = exercise.Hints
	ScoreOnly = exercise.ScoreOnly
	Full      = exercise.Full
)

// The statuses of an answer. All but the first two score nothing.
const (
	Correct      = exercise.Correct
	Wrong        = exercise.Wrong
	Blank        = exercise.Blank
	OtherProblem = exercise.OtherProblem
	Unreadable   = exercise.Unreadable
	Missing      = exercise.Missing
)

// TemplateRole is the role of the one file of an exercise that a student fills in.
const TemplateRole = exercise.TemplateRole

// Kinds returns the table of kinds.
func Kinds() []*Kind { return exercise.Kinds() }

// KindNamed returns the kind of that name, in any case and either spelling.
func KindNamed(name string) (*Kind, error) { return exercise.KindNamed(name) }

// ParseDifficulty reads "easy", "medium" or "hard".
func ParseDifficulty(name string) (Difficulty, error) { return exercise.ParseDifficulty(name) }

// ParseFeedback reads "score", "hints" or "full".
func ParseFeedback(name string) (Feedback, error) { return exercise.ParseFeedback(name) }

// ParseBudget reads a number, or "none" for a budget that any legal answer meets.
func ParseBudget(text string) (*Budget, error) { return exercise.ParseBudget(text) }

// ParseProblem reads a problem's file, and checks that it makes sense; name is for messages.
func ParseProblem(name, text string) (*Problem, error) { return exercise.Parse(name, text) }

// Random returns a problem that fits a page. A seed gives the same one on every host.
func Random(kind *Kind, difficulty Difficulty, seed uint64) (*Problem, error) {
	return exercise.Random(kind, difficulty, seed)
}

// PoseFunc poses the blocks of a function, for a kind whose subject is its flow. For the others,
// have a [Poser] watch the function's allocation.
func PoseFunc(kind *Kind, f *ir.Func) (*Problem, error) {
	if !kind.Subject.IsFlow() {
		return nil, fault.Usagef("a problem about %s is made from a round of the allocator", kind.Name)
	}
	return exercise.FromFlow(kind, exercise.FlowOfFunc(f))
}

// PoseGraph poses a bare graph. For a colouring, the text is an interference graph, and k is the
// number of colours, or 0 for as many as it declares. Otherwise it is DOT, and function names one
// of its graphs, or is empty if there is only one.
func PoseGraph(kind *Kind, name, text string, k int, function string) (*Problem, error) {
	switch kind.Subject {
	case exercise.RoundOrGraph:
		file, err := graphfile.Parse(name, text)
		if err != nil {
			return nil, err
		}
		g, err := file.GraphOrDeclared(k)
		if err != nil {
			return nil, fault.Usagef("%v", err)
		}
		return exercise.FromGraph(kind, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), g)
	case exercise.FlowOrGraph:
		graphs, err := dotgraph.Read(name, text)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(graphs, func(g dotgraph.Graph) bool { return g.Name == function || function == "" && len(graphs) == 1 })
		if i < 0 {
			return nil, fault.Usagef("choose one of the graphs of %s, as in --func %s", name, graphs[0].Name)
		}
		return exercise.FromFlow(kind, exercise.FlowOfDOT(graphs[i]))
	}
	return nil, fault.Usagef("to ask for %s, give code (.mc, .c or .ir) rather than a bare graph", kind.Name)
}
