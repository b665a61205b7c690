package check

// Labels and the jumps to them: goto, GNU C's computed goto, and switch.

import (
	"cmp"
	"math"
	"slices"

	"example.com/minic/frontend/diag"
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// label is one that has a name.
type label struct {
	name          token.Name
	number        int32
	address       int64 // its place in Function.Targets from 1, or 0
	used, defined token.Pos
	fence         *fence // that it is inside
}

// fence surrounds code that no jump may enter, since that would skip something that it relies on.
type fence struct {
	outer  *fence
	pos    token.Pos
	inside string // describes the code
}

// jump is a goto, to be checked when its label is known.
type jump struct {
	label int // in function.labels
	pos   token.Pos
	fence *fence
}

// checkEntry checks a jump at pos from inside one fence to inside another.
func (c *Checker) checkEntry(pos token.Pos, from, to *fence) {
	for from != nil && from != to && to != nil {
		from = from.outer
	}
	if to != nil && from == nil {
		c.report.Errorf(pos, "a jump cannot enter %s", to.inside)
		c.report.Notef(to.pos, "that begins here")
	}
}

func (c *Checker) newLabel(name string) int32 {
	c.function.Labels = append(c.function.Labels, name)
	return int32(len(c.function.Labels) - 1)
}

// labelNamed returns the index in function.labels of a label, which may be new.
func (c *Checker) labelNamed(name token.Token) int {
	f, m := &c.function, c.meaning(name.Name())
	if m.label == 0 {
		f.labels = append(f.labels, label{name: name.Name(), number: c.newLabel(""), used: name.Pos})
		m.label = int32(len(f.labels))
	}
	return int(m.label - 1)
}

func (c *Checker) labelled(kind ast.StmtKind, pos token.Pos, number int32) *ast.Stmt {
	s := c.Statement(kind, pos, nil)
	s.Label = number
	return s
}

// Label returns the label "name:".
func (c *Checker) Label(name token.Token) *ast.Stmt {
	f, i := &c.function, c.labelNamed(name)
	l := &f.labels[i]
	if l.defined != 0 {
		c.report.Conflictf(name.Pos, l.defined, "redefinition of label '%s'", f.Labels[l.number])
	}
	l.defined, l.fence, f.Labels[l.number] = name.Pos, c.fence, c.table.Spelling(name)
	return c.labelled(ast.Label, name.Pos, l.number)
}

// Goto returns "goto name".
func (c *Checker) Goto(name token.Token) *ast.Stmt {
	f, i := &c.function, c.labelNamed(name)
	f.jumps = append(f.jumps, jump{i, name.Pos, c.fence})
	return c.labelled(ast.Goto, name.Pos, f.labels[i].number)
}

// LabelAddress returns &&name. It is a small number, on which a computed goto switches.
func (c *Checker) LabelAddress(name token.Token) *ast.Expr {
	f := &c.function
	if f.symbol == nil {
		return c.fail(name.Pos, "the address of a label can only be taken inside its function")
	}
	i := c.labelNamed(name)
	l := &f.labels[i]
	if l.address == 0 {
		f.Targets = append(f.Targets, l.number)
		l.address = int64(len(f.Targets))
	}
	return c.constant(name.Pos, types.PointerTo(types.Void), l.address)
}

// GotoAddress returns "goto *address".
func (c *Checker) GotoAddress(pos token.Pos, address *ast.Expr) *ast.Stmt {
	address = c.value(address)
	if !address.Type.IsPointer() {
		address = c.fail(start(address), "a computed goto needs a pointer, not '%s'", address.Type)
	}
	return c.Statement(ast.GotoAddress, pos, address)
}

// checkLabels checks, at the end of a function, that its jumps have somewhere to go.
func (c *Checker) checkLabels() {
	f := &c.function
	for _, l := range f.labels {
		if name := c.table.String(l.name); l.defined == 0 && !c.isExcused(l.name) {
			var known []string
			for _, other := range f.labels {
				known = append(known, f.Labels[other.number])
			}
			c.report.Errorf(l.used, "use of undeclared label '%s'%s", name, diag.DidYouMean(name, slices.Values(known)))
		}
		c.meaning(l.name).label = 0
	}
	for _, j := range f.jumps {
		c.checkEntry(j.pos, j.fence, f.labels[j.label].fence)
	}
}

// BeginLoop enters the body of the loop s. Restore leaves it.
func (c *Checker) BeginLoop(s *ast.Stmt) {
	s.Break, s.Continue = c.newLabel("done"), c.newLabel("next")
	c.breakLabel, c.continueLabel = s.Break, s.Continue
}

// Jump returns a break or continue statement.
func (c *Checker) Jump(keyword token.Token) *ast.Stmt {
	target, place := c.breakLabel, "a loop or switch"
	if keyword.Kind == token.Continue {
		target, place = c.continueLabel, "a loop"
	}
	if target == 0 {
		c.report.Errorf(keyword.Pos, "'%s' is not inside %s", keyword.Kind, place)
	}
	return c.labelled(ast.Goto, keyword.Pos, target)
}

type switchState struct {
	statement  *ast.Stmt
	promoted   *types.Type // what the cases are converted to
	fence      *fence
	defaultPos token.Pos
}

// BeginSwitch enters the body of a switch on value, and returns the statement. Restore leaves it.
func (c *Checker) BeginSwitch(pos token.Pos, value *ast.Expr) *ast.Stmt {
	value = c.value(value)
	if !value.Type.IsInteger() {
		value = c.fail(start(value), "a switch needs an integer, not '%s'", value.Type)
	}
	promoted := types.Promoted(value.Type)
	s := c.Statement(ast.Switch, pos, c.convert(value, promoted.Declared()))
	s.Cases, s.Break = new([]ast.Case), c.newLabel("endswitch")
	c.inSwitch, c.breakLabel = &switchState{statement: s, promoted: promoted, fence: c.fence}, s.Break
	return s
}

// Case returns the label "case first ... last:", whose ends may be the same, or "default:" if they are nil.
// If another label stands just before it, as previous, that one serves for both and nil is returned.
func (c *Checker) Case(keyword token.Token, first, last *ast.Expr, previous *ast.Stmt) (added *ast.Stmt) {
	s := previous
	if s == nil || s.Kind != ast.Label {
		s = c.labelled(ast.Label, keyword.Pos, c.newLabel("case"))
		added = s
	}
	state := c.inSwitch
	if state == nil {
		c.report.Errorf(keyword.Pos, "'%s' is not inside a switch", keyword.Kind)
		return added
	}
	c.checkEntry(keyword.Pos, state.fence, c.fence)
	switch {
	case first != nil:
		c.addCase(state, first, last, s.Label)
	case state.defaultPos != 0:
		c.report.Errorf(keyword.Pos, "a switch can have only one 'default'")
		c.report.Notef(state.defaultPos, "the other is here")
	default:
		state.statement.Label, state.defaultPos = s.Label, keyword.Pos
	}
	return added
}

func (c *Checker) addCase(state *switchState, first, last *ast.Expr, label int32) {
	low, lowIsSound := c.IntegerConstant(first, "a case label")
	high, highIsSound := c.IntegerConstant(last, "a case label")
	s, t := state.statement, state.promoted
	if !lowIsSound || !highIsSound || s.X.Type.IsInvalid() {
		return
	}
	add := func(low, high int64) {
		*s.Cases = append(*s.Cases, ast.Case{Value: low, Last: high, Label: label, Pos: first.Pos})
	}
	low, high = t.Wrap(low), t.Wrap(high)
	switch {
	case t.Unsigned && uint64(low) > uint64(high) || !t.Unsigned && low > high:
		c.report.Warnf(first.Pos, "empty-range", "this range of cases is empty")
	case low > high: // unsigned, and cases are kept as signed numbers
		add(low, math.MaxInt64)
		add(math.MinInt64, high)
	default:
		add(low, high)
	}
}

// EndSwitch sorts the cases of s by value and checks that they differ.
func (c *Checker) EndSwitch(s *ast.Stmt) {
	cases := *s.Cases
	slices.SortFunc(cases, func(a, b ast.Case) int { return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Pos, b.Pos)) })
	for i := 1; i < len(cases); i++ {
		if cases[i].Value <= cases[i-1].Last {
			c.report.Errorf(cases[i].Pos, "duplicate case value %d", cases[i].Value)
			c.report.Notef(cases[i-1].Pos, "the other is here")
		}
	}
}
