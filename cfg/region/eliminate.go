// Dataflow by elimination. Going up a control tree, summarise each region by one
// transfer function for each way out of it. Going down, apply those functions to
// get the facts at each child from the facts at its parent. Only improper regions
// need iteration: for gen/kill functions, one more trip round a loop adds nothing.

package region

import (
	"slices"

	"example.com/minic/cfg"
)

// Solve returns the same sets as p.Solve(g, nil), given a control tree of g.
// It keeps a few sets for each way out of each region, which is quadratic at worst.
func Solve(g *cfg.Graph, root *Region, p *cfg.Problem) cfg.Solution {
	e := eliminator{graph: g, problem: p, solution: p.NewSolution(), top: cfg.NewBitSet(p.Facts)}
	if root == nil {
		return e.solution
	}
	p.Start(e.top)
	e.identity = transfer{cfg.NewBitSet(p.Facts), cfg.NewBitSet(p.Facts)}
	e.identity.ifPresent.Fill(p.Facts)

	whole := e.summarise(root)
	if p.Direction == cfg.Forward {
		e.descendForward(whole, p.Boundary)
		return e.solution
	}
	for _, n := range g.Preorder() {
		p.Start(e.solution.In[n])
		p.Start(e.solution.Out[n])
	}
	e.updateEntry(whole)
	e.descendBackward(whole)
	return e.solution
}

type eliminator struct {
	graph    *cfg.Graph
	problem  *cfg.Problem
	solution cfg.Solution
	top      cfg.BitSet // the meet of no paths
	identity transfer
}

// transfer is the effect of a set of paths. Facts are independent, so it is enough to
// know what comes out for each when it goes in absent, and when it goes in present.
// A transfer is never modified. The zero value stands for no path.
type transfer struct {
	ifAbsent, ifPresent cfg.BitSet
}

func (t transfer) apply(facts cfg.BitSet) cfg.BitSet {
	result := slices.Clone(facts)
	result.Intersect(t.ifPresent)
	result.Union(t.ifAbsent)
	return result
}

func (t transfer) isNoPath() bool { return t.ifAbsent == nil }

// extend returns the effect of following the paths of first and then those of second.
func (e *eliminator) extend(first, second transfer) transfer {
	if e.problem.Direction == cfg.Backward {
		first, second = second, first
	}
	return transfer{second.apply(first.ifAbsent), second.apply(first.ifPresent)}
}

// include adds more paths to t, and reports whether that changed its effect.
func (e *eliminator) include(t *transfer, more transfer) bool {
	old := *t
	if old.isNoPath() {
		*t = more
		return true
	}
	*t = transfer{slices.Clone(old.ifAbsent), slices.Clone(old.ifPresent)}
	e.problem.Join(t.ifAbsent, more.ifAbsent)
	e.problem.Join(t.ifPresent, more.ifPresent)
	return !t.ifAbsent.Equal(old.ifAbsent) || !t.ifPresent.Equal(old.ifPresent)
}

// summary is what the upward pass learns about a region. All its paths start at the header.
type summary struct {
	*Region
	children []*summary
	toChild  []transfer // up to each child
	// exits holds the paths up to each node outside. For a backward problem, cfg.None
	// has those that end inside: facts also flow back from a return or an endless loop.
	exits map[cfg.Node]transfer
}

func (e *eliminator) summarise(r *Region) *summary {
	s := &summary{Region: r, exits: map[cfg.Node]transfer{}}
	if r.Kind == Leaf {
		e.summariseLeaf(s)
		return s
	}
	childAt := map[cfg.Node]int{}
	for i, child := range r.Children {
		s.children = append(s.children, e.summarise(child))
		if i > 0 || r.Kind.IsCyclic() {
			childAt[child.Header] = i
		}
	}
	s.toChild = make([]transfer, len(r.Children))
	s.toChild[0] = e.identity
	changed := e.followEdges(s, childAt)
	if r.Kind.IsCyclic() {
		// The header now has the effect of any number of trips, which the rest must learn.
		changed = e.followEdges(s, childAt)
	}
	for changed && r.Kind == Improper {
		changed = e.followEdges(s, childAt)
	}
	return s
}

func (e *eliminator) summariseLeaf(s *summary) {
	effect, succs := e.nodeEffect(s.Header), e.graph.Succs(s.Header)
	for _, succ := range succs {
		s.exits[succ] = effect
	}
	if e.problem.Direction == cfg.Backward {
		facts := effect.apply(e.top)
		if len(succs) == 0 {
			facts = effect.apply(e.problem.Boundary)
		}
		s.exits[cfg.None] = transfer{facts, facts}
	}
}

func (e *eliminator) nodeEffect(n cfg.Node) transfer {
	ifPresent := slices.Clone(e.identity.ifPresent)
	ifPresent.Subtract(e.problem.Kill[n])
	ifPresent.Union(e.problem.Gen[n])
	return transfer{e.problem.Gen[n], ifPresent}
}

// followEdges extends the paths to each child in turn by that child's exits, and
// reports whether the paths to any child changed.
func (e *eliminator) followEdges(s *summary, childAt map[cfg.Node]int) (changed bool) {
	for i, child := range s.children {
		for target, effect := range child.exits {
			paths := e.extend(s.toChild[i], effect)
			if sibling, inside := childAt[target]; inside {
				changed = e.include(&s.toChild[sibling], paths) || changed
			} else {
				exit := s.exits[target]
				e.include(&exit, paths)
				s.exits[target] = exit
			}
		}
	}
	return changed
}

func (e *eliminator) descendForward(s *summary, entering cfg.BitSet) {
	if s.Kind == Leaf {
		copy(e.solution.In[s.Header], entering)
		copy(e.solution.Out[s.Header], e.nodeEffect(s.Header).apply(entering))
	}
	for i, child := range s.children {
		e.descendForward(child, s.toChild[i].apply(entering))
	}
}

// descendBackward needs the facts at the header of s and at every node that s exits to.
func (e *eliminator) descendBackward(s *summary) {
	if s.Kind == Leaf {
		succs := e.graph.Succs(s.Header)
		for _, succ := range succs {
			e.problem.Join(e.solution.Out[s.Header], e.solution.In[succ])
		}
		if len(succs) == 0 {
			copy(e.solution.Out[s.Header], e.problem.Boundary)
		}
		return
	}
	for again := true; again; {
		again = false
		for _, child := range slices.Backward(s.children[1:]) {
			again = e.updateEntry(child) && s.Kind == Improper || again
		}
	}
	for _, child := range s.children {
		e.descendBackward(child)
	}
}

// updateEntry pulls facts back from the exits of s to its header, and reports whether they changed.
func (e *eliminator) updateEntry(s *summary) bool {
	facts := e.solution.In[s.Header]
	old := slices.Clone(facts)
	for target, effect := range s.exits {
		if target == cfg.None {
			e.problem.Join(facts, effect.ifAbsent)
		} else {
			e.problem.Join(facts, effect.apply(e.solution.In[target]))
		}
	}
	return !facts.Equal(old)
}
