package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/minic/cfg"
	"example.com/minic/internal/graphtest"
	"example.com/minic/layout"
)

func withFrequencies(g *cfg.Graph, probability func(cfg.Node, int) float64) layout.Function {
	var loops cfg.LoopTree
	var frequencies cfg.Frequencies
	loops.Compute(g)
	frequencies.Compute(g, &loops, probability)
	blocks := make([]layout.Block, g.Len())
	for n := range blocks {
		blocks[n].Frequency = frequencies.Of(cfg.Node(n))
	}
	return layout.Function{Graph: g, Blocks: blocks, Probability: probability}
}

// parse reads edges such as "ab9 ac1", in which blocks are letters and the optional
// digit is a probability in tenths. Block a is the entry.
func parse(edges string) layout.Function {
	g, tenths := cfg.NewGraph(26, 0), make([][]float64, 26)
	for edge := range strings.FieldsSeq(edges) {
		from, weight := cfg.Node(edge[0]-'a'), 10.0
		if len(edge) > 2 {
			weight = float64(edge[2] - '0')
		}
		g.AddEdge(from, cfg.Node(edge[1]-'a'))
		tenths[from] = append(tenths[from], weight)
	}
	return withFrequencies(g, func(from cfg.Node, i int) float64 { return tenths[from][i] / 10 })
}

func letter(n cfg.Node) string { return string('a' + n) }

// format writes each block with | before it if aligned, and after it ?x for a
// branch, !x for an inverted branch and >x for a jump.
func format(l *layout.Layout) string {
	var words []string
	for _, n := range l.Order() {
		word, jumps := letter(n), l.Jumps(n)
		if l.Aligned(n) {
			word = "|" + word
		}
		if jumps.Branch != cfg.None {
			word += map[bool]string{false: "?", true: "!"}[jumps.Invert] + letter(jumps.Branch)
		}
		if jumps.Jump != cfg.None {
			word += ">" + letter(jumps.Jump)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestShapes(t *testing.T) {
	for _, test := range []struct {
		name, edges, empty, want string
		action                   layout.Action
	}{
		{"chain", "ac cb", "", "a c b", layout.Absorb},
		{"while is rotated", "ab bc9 bd1 cb", "", "a>b |c b?c d", layout.Rotate},
		{"do-while is left alone", "ab bc cb9 cd1", "", "a |b c?b d", layout.CloseLoop},
		{"the entry is never rotated away", "ab9 ac1 ba", "", "a!c b>a c", layout.CloseLoop},
		{"even diamond", "ab6 ac4 bd cd", "", "a?b c>d b d", layout.SpliceAfterFork},
		{"if-then", "ab3 ac7 bc", "", "a!c b c", layout.SpliceAfterFork},
		{"cold side stays out of line", "ab1 ac9 bd cd", "", "a?b c d b>d", layout.Infrequent},
		{"a side entered in its middle goes before its join", "ab9 ae1 bc7 bd3 ed cf df", "", "a!e b!d c>f e d f", layout.SpliceBeforeJoin},
		{"early return is no diamond", "ab4 ac6 cd", "", "a?b c d b", layout.NoDiamond},
		{"empty blocks go", "ab5 ac5 bd ce ed", "be", "a?d c d", layout.DropEmpty},
		{"a branch to one place is a jump", "ab5 ac5 bd cd", "bc", "a d", layout.FallThrough},
		{"an empty endless loop stays", "ab bc cb", "abc", "a |b>b", layout.AddJump},
		{"jump table cases by frequency", "ab1 ac6 ad3", "", "a c d b", layout.Place},
		{"nested whiles", "ab bc9 bg1 cd de9 df1 ed fb", "", "a>b |e d?e f b!g c>d g", layout.Rotate},
	} {
		f := parse(test.edges)
		for _, block := range test.empty {
			f.Blocks[block-'a'].Empty = true
		}
		var actions []layout.Action
		l := layout.Layout{Observer: func(d layout.Decision) { actions = append(actions, d.Action) }}
		l.Compute(f)
		if got := format(&l); got != test.want || !slices.Contains(actions, test.action) {
			t.Errorf("%s: got %q by %v, want %q by %v", test.name, got, actions, test.want, test.action)
		}
	}
}

func TestSourceOrder(t *testing.T) {
	var l layout.Layout
	l.ComputeSourceOrder(parse("ab bc9 bd1 cb"))
	if got, want := format(&l), "a |b!d c>b d"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func randomFunction(g *cfg.Graph, random *rand.Rand) layout.Function {
	f := withFrequencies(g, graphtest.Branches(g, random))
	for n := range f.Blocks {
		succs := len(g.Succs(cfg.Node(n)))
		f.Blocks[n].Empty = succs == 1 && random.IntN(4) == 0
		f.Blocks[n].JumpTable = succs > 2 || succs > 0 && !f.Blocks[n].Empty && random.IntN(20) == 0
	}
	return f
}

// checkControl runs the end of each block both ways and expects to arrive where the graph goes.
func checkControl(t *testing.T, f layout.Function, l *layout.Layout) {
	t.Helper()
	g, order := f.Graph, l.Order()
	if order[0] != g.Entry() || len(slices.Compact(slices.Sorted(slices.Values(order)))) != len(order) {
		t.Fatalf("order %v", order)
	}
	for _, n := range g.Preorder() {
		kept := slices.Contains(order, n)
		if !slices.Contains(order, l.Target(n)) || kept != (l.Target(n) == n) ||
			!kept && (!f.Blocks[n].Empty || l.Target(n) != l.Target(g.Succs(n)[0])) {
			t.Errorf("block %d has target %d in order %v", n, l.Target(n), order)
		}
	}
	for i, n := range order {
		jumps, next := l.Jumps(n), append(slices.Clone(order), cfg.None)[i+1]
		if !g.Reachable(n) || next != cfg.None && (jumps.Jump == next || jumps.Branch == next) {
			t.Errorf("block %d or its jumps %+v are not needed", n, jumps)
		}
		if f.Blocks[n].JumpTable || len(g.Succs(n)) == 0 {
			if jumps.Jump != cfg.None || jumps.Branch != cfg.None {
				t.Errorf("block %d cannot have jumps %+v", n, jumps)
			}
			continue
		}
		for index, succ := range g.Succs(n) {
			got := next
			if holds := index == 0; jumps.Branch != cfg.None && holds != jumps.Invert {
				got = jumps.Branch
			} else if jumps.Jump != cfg.None {
				got = jumps.Jump
			}
			if got != l.Target(succ) {
				t.Errorf("edge %d of block %d arrives at %d, want %d", index, n, got, l.Target(succ))
			}
		}
	}
}

// jumpsTaken returns how often control does not fall through.
func jumpsTaken(l *layout.Layout) (taken float64) {
	for _, e := range l.Edges() {
		if jumps := l.Jumps(e.From); jumps.Branch == e.To || jumps.Jump == e.To {
			taken += e.Frequency
		}
	}
	return taken
}

func TestLayoutKeepsControlFlow(t *testing.T) {
	var source, silent, observed layout.Layout
	seen, gain := map[layout.Action]bool{}, 0
	observed.Observer = func(d layout.Decision) {
		seen[d.Action] = true
		if strings.Contains(d.Describe(letter), "{to}") || d.Step != layout.FixUp &&
			!slices.ContainsFunc(observed.Traces(), func(trace []cfg.Node) bool { return slices.Equal(trace, d.Trace) }) {
			t.Errorf("decision %+v", d)
		}
	}
	graphtest.ForRandom(t, 5000, 30, func(g *cfg.Graph, random *rand.Rand) {
		f := randomFunction(g, random)
		source.ComputeSourceOrder(f)
		checkControl(t, f, &source)
		silent.Compute(f)
		checkControl(t, f, &silent)
		if observed.Compute(f); format(&observed) != format(&silent) {
			t.Error("an observer changes the layout")
		}
		if jumpsTaken(&silent) > jumpsTaken(&source) {
			gain--
		} else if jumpsTaken(&silent) < jumpsTaken(&source) {
			gain++
		}
	})
	for action := layout.Absorb; action <= layout.Align; action++ {
		if !seen[action] {
			t.Errorf("no graph led to %q", action)
		}
	}
	if gain < 2500 {
		t.Errorf("traces beat source order on only %d graphs more than they lost", gain)
	}
}

func TestLayoutAgainAllocatesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	f := randomFunction(graphtest.Program(200, 3, random), random)
	var l layout.Layout
	if allocations := testing.AllocsPerRun(5, func() { l.Compute(f) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkLayout(b *testing.B) {
	for _, size := range []int{20, 10_000, 200_000} {
		random := rand.New(rand.NewPCG(1, 1))
		for _, shape := range []struct {
			name  string
			graph *cfg.Graph
		}{{"program", graphtest.Program(size, 0, random)}, {"mesh", graphtest.Mesh(size)}} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, size), func(b *testing.B) {
				f := randomFunction(shape.graph, random)
				var l layout.Layout
				for b.Loop() {
					l.Compute(f)
				}
			})
		}
	}
}
