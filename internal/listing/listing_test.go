package listing_test

import (
	"fmt"
	"testing"

	"example.com/minic/internal/listing"
	"example.com/minic/ir/parser"
)

func list(text string) *listing.Listing {
	module, err := parser.Parse("test.ir", text)
	if err != nil {
		panic(err)
	}
	return listing.New(module.Funcs()[0])
}

func Example() {
	l := list(`func f(c) {
		a = 0
	loop:
		b = a + 1
		c = c + b
		a = b * 2
		if a < 10 goto loop
		return c
	}`)
	in, out := l.Code.Liveness()
	for i := range l.Rows {
		fmt.Println(i, l.Named(l.Code.Defs[i]), l.Named(l.Code.Uses[i]), l.Code.Succ[i], l.Named(in[i]), l.Named(out[i]))
	}
	// Output:
	// 0 [a] [] [1] [c] [a c]
	// 1 [b] [a] [2] [a c] [b c]
	// 2 [c] [b c] [3] [b c] [b c]
	// 3 [a] [b] [4] [b c] [a c]
	// 4 [] [a] [1 5] [a c] [a c]
	// 5 [] [c] [] [c] []
}

func TestPhiOperandsAreLiveOnlyOnTheirEdge(t *testing.T) {
	l := list(`ssa func f(n) {
	entry:
		first = n * 2
	loop:
		i = phi entry: first, loop: next
		next = i + 1
		if next < n goto loop
		return i
	}`)
	in, _ := l.Code.Liveness()
	var got [][]string
	for _, live := range in {
		got = append(got, l.Named(live))
	}
	if want := "[[n] [first n] [n] [i n] [i n next] [i]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestACallDefinesTheCallerSavedRegisters(t *testing.T) {
	l := list("machine { caller_saved r1, r2; callee_saved r3 }\nfunc f() { r1 = call @g(r1); return r1, r3 }")
	if got := fmt.Sprint(l.Named(l.Code.Defs[0])); got != "[r1 r2]" {
		t.Errorf("got %s", got)
	}
}
