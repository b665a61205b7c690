package check

// The designators of an initializer: .member, [index], and GNU C's [first ... last].

import (
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/internal/buffer"
)

// designate returns the level in which a designator chooses: that of the nearest brace, or for a
// further designator the part chosen so far. It returns nil after an error.
func (in *Initializer) designate(pos token.Pos) *level {
	switch {
	case in.failed:
	case in.designated:
		t, offset := in.part(pos)
		in.push(t, offset, false)
	default:
		in.popToBrace()
	}
	in.designated = true
	if in.failed {
		return nil
	}
	return in.top()
}

// Field takes the designator .name.
func (in *Initializer) Field(name token.Token) {
	for l := in.designate(name.Pos); l != nil; l = in.designate(name.Pos) {
		if !l.t.IsRecord() {
			in.fail(name.Pos, "a member designator needs a struct or union, not '%s'", l.t)
			return
		}
		i, found := in.c.findField(l.t, name)
		l.index, in.failed = int64(i), !found
		if found && l.t.Tag.Fields[i].Name != 0 {
			return
		}
	}
}

// repetition is a range of elements. What follows its designator initializes the last, and is then
// repeated for the others.
type repetition struct {
	pos         token.Pos
	firstItem   int
	firstChoice int
	others      int64
	stride      int64
}

// Index takes the designator [first ... last]. For a plain index, they are the same.
func (in *Initializer) Index(first, last *ast.Expr) {
	low, lowIsSound := in.c.IntegerConstant(first, "an array designator")
	high, highIsSound := in.c.IntegerConstant(last, "an array designator")
	switch l := in.designate(first.Pos); {
	case l == nil || !lowIsSound || !highIsSound:
		in.failed = true
	case !l.t.IsArray():
		in.fail(first.Pos, "an array designator needs an array, not '%s'", l.t)
	case high < 0 || high >= l.parts():
		in.fail(last.Pos, "the designator [%d] is outside '%s'", high, l.t)
	case low < 0 || low > high:
		in.fail(first.Pos, "the range [%d ... %d] is empty or outside '%s'", low, high, l.t)
	default:
		l.index = high
		if stride := l.t.Elem.Size(); low < high {
			in.ranges = append(in.ranges, repetition{first.Pos, len(in.c.items), len(in.choices), high - low, stride})
			in.extent = max(in.extent, l.offset+(high+1)*stride) // so that wipe makes its items, which the others may need
		}
	}
}

// Ranges returns how many ranges are open, for Repeat.
func (in *Initializer) Ranges() int { return len(in.ranges) }

// Repeat follows the value of a designation, and closes all ranges but the outer ones.
func (in *Initializer) Repeat(outer int) {
	c := in.c
	for _, r := range slices.Backward(in.ranges[outer:]) {
		items, choices := c.items[r.firstItem:], in.choices[r.firstChoice:]
		if slices.ContainsFunc(items, func(item ast.Item) bool { return item.X.HasEffects() }) {
			in.fail(r.pos, "GNU extensions (a range of elements whose value has side effects) are not part of MiniC")
		}
		c.rangeItems += max(len(items), len(choices), 1) * int(r.others)
		c.report.Limit(r.pos, c.rangeItems, source.MaxRangeItems, "values repeated by ranges in initializers")
		for back := range r.others {
			distance := (back + 1) * r.stride
			for _, chosen := range choices {
				chosen.offset -= distance
				chosen.earlierItems += len(c.items) - r.firstItem
				in.choices = buffer.Push(in.choices, chosen)
			}
			for _, item := range items {
				item.Offset -= distance
				c.items = buffer.Push(c.items, item)
			}
		}
	}
	in.ranges = in.ranges[:outer]
}
