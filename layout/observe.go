// What an observer is told. None of this costs anything when there is no observer.

package layout

import (
	"slices"
	"strings"

	"example.com/minic/cfg"
)

// Step is one of the six steps of trace layout.
type Step uint8

// The steps, in order.
const (
	FindEdges Step = iota + 1
	Grow
	MergeDiamonds
	AppendTraces
	OrderTraces
	FixUp
)

func (s Step) String() string {
	return [...]string{"", "find edges", "grow", "merge diamonds", "append", "order", "fix up"}[s]
}

// Action is a kind of decision.
type Action uint8

// The actions. Decision.Describe says what each means.
const (
	Absorb Action = iota
	Join
	PassOver
	CloseLoop
	Rotate
	Inside
	Infrequent
	NoDiamond
	SpliceAfterFork
	SpliceBeforeJoin
	Append
	Place
	DropEmpty
	Invert
	FallThrough
	AddJump
	Align
)

var actionWords = [...]struct{ name, sentence string }{
	Absorb:           {"absorb", "{from} → {to} is the only way out of one and into the other, so they start as one trace."},
	Join:             {"join", "{from} → {to} runs from a tail to a head, so the two traces join."},
	PassOver:         {"pass over", "{from} → {to} cannot fall through: the place next to {block} is taken."},
	CloseLoop:        {"close loop", "{from} → {to} goes back into its own trace, so {block} is marked as a loop's top."},
	Rotate:           {"rotate", "{from} → {to} closes a loop with a plain jump. Rotated to start at {block}, the loop ends in a branch."},
	Inside:           {"interior", "Both ends of {from} → {to} are in one trace by now."},
	Infrequent:       {"infrequent", "{from} → {to} is too infrequent to break a fall-through for."},
	NoDiamond:        {"no diamond", "{from} → {to} neither starts nor ends the side of a diamond."},
	SpliceAfterFork:  {"splice after fork", "The side trace that starts at {to} goes in after its fork, {from}."},
	SpliceBeforeJoin: {"splice before join", "The side trace that ends at {from} goes in before its join, {to}."},
	Append:           {"append", "{from} → {to} links two traces, so the second goes after the first."},
	Place:            {"place", "The trace that starts at {block} comes next."},
	DropEmpty:        {"drop", "{block} is empty, so it is dropped and jumps to it go where it went."},
	Invert:           {"invert", "The condition of {from} is inverted, to branch to {to}."},
	FallThrough:      {"fall through", "{from} falls through to {to} with no jump."},
	AddJump:          {"jump", "{from} needs a jump to {to}."},
	Align:            {"align", "{block} is the top of a hot loop, so it is aligned."},
}

func (a Action) String() string { return actionWords[a].name }

// Decision is one thing that layout did, or chose not to do.
type Decision struct {
	Step   Step
	Action Action
	Edge   Edge       // in its new state; From and To are cfg.None if no edge is concerned
	Block  cfg.Node   // the block concerned
	Trace  []cfg.Node // that block's trace after the decision, which the observer may keep; nil in FixUp
}

// Describe explains the decision in a sentence.
func (d Decision) Describe(name func(cfg.Node) string) string {
	names := []string{"{block}", name(d.Block)}
	if d.Edge.From != cfg.None {
		names = append(names, "{from}", name(d.Edge.From), "{to}", name(d.Edge.To))
	}
	return strings.NewReplacer(names...).Replace(actionWords[d.Action].sentence)
}

// Traces returns a copy of the traces as they stand, the entry's first. An observer may call it.
func (l *Layout) Traces() [][]cfg.Node {
	var traces [][]cfg.Node
	for _, head := range l.appendHeads(nil) {
		traces = append(traces, l.appendTrace(nil, head))
	}
	return traces
}

// Edges returns a copy of the edges that could fall through, hottest first. An observer may call it.
func (l *Layout) Edges() []Edge { return slices.Clone(l.edges) }

// Parent returns n's parent in the union-find forest, or n if it represents its trace. An observer may call it.
func (l *Layout) Parent(n cfg.Node) cfg.Node { return l.blocks[n].parent }

func (l *Layout) report(action Action, e *Edge, block cfg.Node) {
	if l.Observer != nil {
		l.notify(action, e, block)
	}
}

func (l *Layout) notify(action Action, e *Edge, block cfg.Node) {
	decision := Decision{Step: l.step, Action: action, Edge: Edge{From: cfg.None, To: cfg.None}, Block: block}
	if e != nil {
		decision.Edge = *e
	}
	if l.step != FixUp {
		decision.Trace = l.appendTrace(nil, block)
	}
	l.Observer(decision)
}
