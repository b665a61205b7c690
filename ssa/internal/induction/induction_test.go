package induction_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/minic/ir"
	"example.com/minic/ir/interp"
	"example.com/minic/ir/parser"
	"example.com/minic/ssa/internal/induction"
	"example.com/minic/ssa/internal/nest"
)

// analyze returns the analysis of the outermost loop of a function f.
func analyze(source string) (*ir.Module, *induction.Analysis) {
	m, err := parser.Parse("test.ir", source)
	if err != nil {
		panic(err)
	}
	f := m.Lookup("f").Func
	f.IntoSSA()
	var forest nest.Forest
	var defs ir.Defs
	loops := forest.Find(f, &defs)
	defs.Compute(f)
	return m, &induction.Analysis{Loop: &loops[len(loops)-1]}
}

func addresses(a *induction.Analysis) (forms []induction.Form) {
	for _, in := range a.Loop.All {
		if in.Op == ir.Load || in.Op == ir.Store {
			forms = append(forms, a.Address(in))
		}
	}
	return forms
}

// text writes a form with its terms in alphabetical order, and a trip number as its loop's label.
func text(f *ir.Func, form induction.Form) string {
	var terms []string
	for _, term := range form.Terms {
		factors := []string{fmt.Sprint(term.Coefficient)}
		for _, atom := range term.Atoms() {
			if atom.IsTrip() {
				factors = append(factors, f.Blocks[atom.Loop].Name)
			} else {
				factors = append(factors, f.Name(atom.Value))
			}
		}
		slices.Sort(factors[1:])
		terms = append(terms, strings.TrimPrefix(strings.Join(factors, "*"), "1*"))
	}
	slices.Sort(terms)
	return strings.Join(append(terms, fmt.Sprint(form.Constant)), " + ")
}

func Example() {
	_, a := analyze(`
		func f(a, n) {
			i = 0
		rows:
			j = 1
		columns:
			k = i * n; k = k + j; k = k * 8; p = a + k
			store.i64 p, 0
			j = j + 2
			if j < n goto columns
			i = i + 1
			if i < n goto rows
		}`)
	address := addresses(a)[0]
	_, stride := address.Split(induction.Trip(a.Loop))
	fmt.Println(text(a.Loop.Func, address))
	fmt.Println(text(a.Loop.Func, stride))
	// Output:
	// 16*columns + 8*n*rows + a + 8
	// 8*n + 0
}

func TestAddresses(t *testing.T) {
	const narrow = `func f(a, n:i32) { i:i32 = 0; top: k:i32 = i + n %[1]s; j = extend.%[2]s k; p = a + j; store.i8 p, 0
		i = i + 1 %[1]s; if i < n goto top }`
	for _, c := range []struct {
		name, source string
		speculate    bool
		want         string // "" if the address is not affine
		assumptions  int
	}{
		{"a pointer", `func f(p, end) { top: store.i32 p + 4, 0; p = p + 12; if p != end goto top }`, false, "12*top + p + 4", 0},
		{"a variable step", `func f(a, s) { i = 3; top: j = i << 2; p = a - j; store.i8 p, 0; i = i + s; goto top }`,
			false, "-4*s*top + a + -12", 0},
		{"a triangle", `func f(a) { i = 0; out: j = i; in: p = a + j; store.i8 p, 0; j = j + 1; if j < 9 goto in; i = i + 2; goto out }`,
			false, "2*out + a + in + 0", 0},
		{"a square", `func f(a) { i = 0; top: j = i * i; p = a + j; store.i8 p, 0; i = i + 1; goto top }`, true, "", 0},
		{"an int", fmt.Sprintf(narrow, "[nowrap]", "i32"), true, "a + n + top + 0", 0},
		{"an int that may wrap", fmt.Sprintf(narrow, "", "i32"), false, "", 0},
		{"an int that is extended as unsigned", fmt.Sprintf(narrow, "[nowrap]", "u32"), false, "", 0},
		{"an unsigned, on request", fmt.Sprintf(narrow, "", "u32"), true, "a + n + top + 0", 1},
	} {
		_, a := analyze(c.source)
		a.Speculate = c.speculate
		got := ""
		if address := addresses(a)[0]; a.IsAffine(address) {
			got = text(a.Loop.Func, address)
		}
		if got != c.want || len(a.Assumptions) != c.assumptions {
			t.Errorf("%s: %q with %d assumptions, want %q with %d", c.name, got, len(a.Assumptions), c.want, c.assumptions)
		}
	}
}

func TestDistance(t *testing.T) {
	_, a := analyze(`func f(a, b) { i = 0; q = a + 24
		top: j = i * 8; p = a + j; store.i64 p, 0; store.i64 p - 16, 0; store.i64 q, 0; store.i64 p + 4, 0; r = b + j; store.i64 r, 0
		i = i + 1; q = q + 8; goto top }`)
	forms := addresses(a)
	var got []string
	for _, form := range forms {
		got = append(got, fmt.Sprint(a.Distance(forms[0], form)))
	}
	if want := []string{"0 true", "2 true", "-3 true", "0 false", "0 false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// TestTripCounts compares both ways of counting with what the interpreter does.
func TestTripCounts(t *testing.T) {
	const loop = `func f() { trips = 0; i:%s = %d; top: trips = trips + 1; i = i + %d; if i %s %d goto top; return trips }`
	const limit = 100
	counted := 0
	for _, typ := range []string{"i32", "i64"} {
		for _, cond := range []string{"<", "<=", ">", ">=", "!=", "<u", "<=u", ">u", ">=u"} {
			for _, c := range [][3]int{{0, 1, 7}, {0, 3, 9}, {-5, 2, 6}, {9, -1, 0}, {20, -4, 3}, {4, 1, 4}} {
				source := fmt.Sprintf(loop, typ, c[0], c[1], cond, c[2])
				m, a := analyze(source)
				trips := int64(0) // for too many
				if results, err := interp.Call(m, interp.Options{MaxJumps: limit}, "f"); err == nil {
					trips = results[0]
				}
				if got := a.ConstantTrips(limit); int64(got) != trips {
					t.Errorf("%s: %d constant trips, want %d", source, got, trips)
				}
				count, ok := a.TripCount()
				if !ok || !count.Cond.Holds(ir.I64, count.Low.Constant, count.High.Constant) || trips == 0 {
					continue
				}
				counted++
				least := int64(uint64(count.Span.Constant)/uint64(count.Step)) + 1
				if least > trips || count.Exact && least != trips {
					t.Errorf("%s: %+v, but it makes %d trips", source, count, trips)
				}
			}
		}
	}
	if counted == 0 {
		t.Error("no loop was counted")
	}
}
