package class

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/minic/lab/internal/exercise"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func homework(asks ...string) Homework {
	h := Homework{Difficulty: exercise.Easy, Seed: 1}
	for _, ask := range asks {
		h.Kinds = append(h.Kinds, must(exercise.KindNamed(ask)))
	}
	return h
}

// set returns the files of a class, once the homework is added to it.
func set(t *testing.T, c *Class, roster []Student, h Homework) fstest.MapFS {
	folder := fstest.MapFS{}
	err := c.Set(roster, h)
	if err == nil {
		err = c.Files(exercise.FileOptions{Sheet: "markdown"}, func(file exercise.File) error {
			folder[file.Name] = &fstest.MapFile{Data: file.Data}
			return nil
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func numbered(count int) (roster []Student) {
	for i := range count {
		roster = append(roster, Student{ID: fmt.Sprint(i + 1)})
	}
	return roster
}

func TestEachStudentHasADifferentProblem(t *testing.T) {
	c := New()
	folder := set(t, c, numbered(100), homework("dominators"))
	ids, keys := map[string]bool{}, map[string]bool{}
	for _, p := range c.problems {
		ids[p.ID], keys[p.Key().Lines()] = true, true
	}
	if len(ids) != 100 || len(keys) != 100 {
		t.Errorf("100 students have %d problems and %d keys", len(ids), len(keys))
	}
	for name := range folder {
		if strings.HasPrefix(name, handoutFolder) && (strings.Contains(name, "key") || strings.Contains(name, "solution")) {
			t.Errorf("%s is handed out", name)
		}
	}
}

func TestSettingAgainKeepsWhatIsSet(t *testing.T) {
	const first = "keys/2/ssa.problem.json"
	before := set(t, New(), numbered(2), homework("ssa"))
	roster := numbered(3)
	slices.Reverse(roster)
	after := set(t, must(Open(before)), roster, homework("loops"))
	if string(before[first].Data) != string(after[first].Data) || after["keys/3/ssa.key.json"] == nil || after["keys/1/loops.key.json"] == nil {
		t.Errorf("the files are now %v", must(fs.Glob(after, "keys/*/*.json")))
	}
	other := homework("ssa")
	other.Seed = 2
	if err := must(Open(after)).Set(roster, other); err == nil {
		t.Error("another seed replaced the problems")
	}
	other.Replace = true
	if replaced := set(t, must(Open(after)), roster, other); string(replaced[first].Data) == string(before[first].Data) {
		t.Error("Replace kept the problems")
	}
}

func TestMarking(t *testing.T) {
	roster := []Student{
		{ID: "1001"}, {ID: "1002", Name: "Ruiz, José"}, {ID: "1003", Email: "c.kim@x.edu"}, {ID: "1004"}, {ID: "1005"},
		{ID: "1006"}, {ID: "1007"}, {ID: "1008", Name: `=HYPERLINK("x")`}, {ID: "1009"},
	}
	folder := set(t, New(), roster, homework("ssa", "linear-scan"))
	c := must(Open(folder))
	key := func(id, ask string) *fstest.MapFile { return folder["keys/"+id+"/"+ask+".key.json"] }
	lines := func(student int, ask string) []byte {
		return []byte(c.problems[assignment{student, ask}].Key().Lines())
	}
	marks := must(c.Mark(fstest.MapFS{
		"1001/ssa.answer.json":  folder["handout/1001/ssa.answer.json"],
		"1001/ssa.problem.json": folder["handout/1001/ssa.problem.json"],
		"1001/mine.json":        key("1001", "ssa"),
		"1001/Linear Scan.txt":  {Data: lines(0, "linear-scan")},

		"José Ruiz_77_assignsubmission_file_/ssa.txt": {Data: lines(1, "ssa")},
		"week-3/c.kim-linear_scan.txt":                {Data: []byte("a: r1")},
		"anonymous.json":                              key("1004", "ssa"),
		"1005_ssa.json":                               key("1004", "ssa"),
		"1006/ssa.pdf":                                {Data: []byte("%PDF-1.4")},
		"1006/linear-scan.txt":                        {Mode: fs.ModeSymlink, Data: []byte("../1001/mine.json")},
		"1007/ssa.answer.json":                        folder["handout/1007/ssa.answer.json"],
		"1009/ssa-b.txt":                              {Data: lines(8, "ssa"), ModTime: time.Unix(1, 0)},
		"1009/ssa-a.txt":                              {Data: []byte("A: a"), ModTime: time.Unix(2, 0)},
		"nobody.txt":                                  {Data: []byte("A: a")},
		"__MACOSX/1001/._mine.json":                   {},
	}, exercise.GradeOptions{}))

	var got []string
	for _, r := range marks.Results {
		got = append(got, fmt.Sprintf("%s %s", r.Reports[0].Status, r.Reports[1].Status))
	}
	want := []string{
		"correct correct", "correct missing", "missing wrong", "correct missing", "other-problem missing",
		"unreadable unreadable", "blank missing", "missing missing", "wrong missing",
	}
	if !slices.Equal(got, want) || len(marks.Strays) != 1 {
		t.Errorf("got %q and %q\nwant %q", got, marks.Strays, want)
	}
	for _, line := range []string{
		"\ufeffid,name,email,score,ssa score,ssa status,linear-scan score,linear-scan status,notes\n",
		"\n1002,\"Ruiz, José\",,50,100,correct,0,missing,\n",
		`1008,"'=HYPERLINK(""x"")",`,
		"of 2 files, 1009/ssa-a.txt is marked",
	} {
		if !strings.Contains(string(marks.Gradebook()), line) {
			t.Errorf("the gradebook lacks %s:\n%s", line, marks.Gradebook())
		}
	}

	one := must(c.MarkOne("C.Kim@x.edu", fstest.MapFS{"ssa.txt": {Data: lines(2, "ssa")}}, exercise.GradeOptions{}))
	if len(one.Results) != 1 || one.Results[0].Score() != 0.5 {
		t.Errorf("one student gets %v", one.Results)
	}
}

func TestAnAnswerReachesItsStudentWhateverTheirID(t *testing.T) {
	roster := []Student{{ID: "ann"}, {ID: "ann.lee"}, {ID: "j.sheets"}, {ID: "bo"}}
	c := New()
	folder := set(t, c, roster, homework("ssa"))
	key := func(id string) *fstest.MapFile { return folder["keys/"+id+"/ssa.key.json"] }
	marks := must(c.Mark(fstest.MapFS{
		"ann.ssa.answer.txt":       key("ann"),
		"ann.lee-ssa.answer.txt":   key("ann.lee"),
		"j.sheets/ssa.answer.json": key("j.sheets"),
		"bo.solution.json":         key("bo"),
		"ssa.sheet.html":           {Data: []byte("<html>")},
		"ssa.solution-1.svg":       {Data: []byte("<svg>")},
	}, exercise.GradeOptions{}))
	if marks.Summary() != "4 correct" || marks.Strays != nil {
		t.Errorf("the gradebook is\n%sand the strays are %q", marks.Gradebook(), marks.Strays)
	}
}

func TestALateStudentGetsTheSameBudget(t *testing.T) {
	lenient := homework("colouring")
	lenient.SpillBudget = exercise.Unlimited()
	before := set(t, New(), numbered(1), lenient)
	after := set(t, must(Open(before)), numbered(2), homework("ssa"))
	if problem := string(after["keys/2/colouring.problem.json"].Data); !strings.Contains(problem, `"spill_budget": "none"`) {
		t.Errorf("the second student's problem is %s", problem)
	}
	set(t, must(Open(after)), numbered(3), lenient)
	if err := must(Open(after)).Set(numbered(2), homework("colouring")); !strings.Contains(fmt.Sprint(err), "--spill-budget none") {
		t.Errorf("another budget gets %v", err)
	}
}

func zipped(files fstest.MapFS) *fstest.MapFile {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	if err := errors.Join(archive.AddFS(files), archive.Close()); err != nil {
		panic(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func TestAStudentMayHandInAZipFile(t *testing.T) {
	c := New()
	folder := set(t, c, numbered(6), homework("ssa"))
	key := func(id string) fstest.MapFS {
		return fstest.MapFS{"work/answer.json": folder["keys/"+id+"/ssa.key.json"]}
	}
	marks := must(c.Mark(fstest.MapFS{
		"1.zip":                 zipped(key("1")),
		"1.week/2/Homework.ZIP": zipped(key("2")),
		"3.zip":                 zipped(fstest.MapFS{"1/ssa.json": folder["keys/1/ssa.key.json"]}),
		"keys.zip":              zipped(fstest.MapFS{manifestName: {}, "4/ssa.key.json": folder["keys/4/ssa.key.json"]}),
		"4.zip":                 {Data: []byte("cut short")},
		"5.zip":                 zipped(fstest.MapFS{"ssa.txt": {Data: make([]byte, maxFileSize)}, "more.txt": {Data: []byte("A: a")}}),
		"6.zip":                 zipped(fstest.MapFS{"again.zip": zipped(key("6"))}),
	}, exercise.GradeOptions{}))
	for i, want := range []string{"100%", "100%", "an answer to problem", "not a valid zip file", "more than the limit", "is not opened"} {
		if got := marks.Results[i].String(); !strings.Contains(got, want) {
			t.Errorf("got\n%swant %s", got, want)
		}
	}
}

// BenchmarkWeek sets and prints a problem of every kind for 200 students.
func BenchmarkWeek(b *testing.B) {
	h := Homework{Kinds: exercise.Kinds(), Difficulty: exercise.Medium, Seed: 1}
	for b.Loop() {
		c := New()
		err := c.Set(numbered(200), h)
		if err == nil {
			err = c.Files(exercise.FileOptions{Sheet: "html"}, func(exercise.File) error { return nil })
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
