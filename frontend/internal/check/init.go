package check

// An initializer is flattened, as it is parsed, into items that each set one scalar, struct or
// string at an offset. A stack of levels is C's "current object": the path from the whole object to
// the part that comes next. Braces push levels, and so do designators and left-out braces.

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/internal/buffer"
)

// level is an object and which of its parts is next. A scalar in braces has itself as its one part.
type level struct {
	t      *types.Type
	offset int64
	index  int64
	braced bool
}

// Initializer is the initializer of one object while it is being read.
type Initializer struct {
	c          *Checker
	symbol     *ast.Symbol
	outer      State
	extent     int64 // the end of the furthest item
	length     int64 // the elements reached, if the object is an array or ends in a flexible one
	designated bool  // a designator has chosen the next part
	failed     bool
	choices    []choice     // in the order that they were made
	ranges     []repetition // of the designators whose values are being read
}

// BeginInitializer begins the initializer of s, in its declaration at pos.
func (c *Checker) BeginInitializer(s *ast.Symbol, pos token.Pos) Initializer {
	in := Initializer{c: c, symbol: s, outer: c.Save()}
	switch t := s.Type; {
	case s.Kind == ast.Typedef || t.IsFunction():
		in.fail(pos, "'%s' is not a variable, so it cannot have an initializer", s.Name)
	case t.Bound != nil || t.IsArray() && t.Elem.Bound != nil:
		in.fail(pos, "an array of variable length cannot have an initializer; in C even a 'const' variable is not a constant")
	case !t.IsArray() || t.Len != types.Unknown:
		c.requireStorage(s)
	}
	in.failed = in.failed || s.Type.IsInvalid()
	c.static = s.Kind != ast.Local
	return in
}

// BeginLiteral begins a compound literal, which is static outside functions and in a static initializer.
func (c *Checker) BeginLiteral(t *types.Type, pos token.Pos) Initializer {
	if !t.IsComplete() && !t.IsArray() {
		t = c.fail(pos, "a compound literal cannot have the function or incomplete type '%s'", t).Type
	}
	if c.function.symbol != nil && !c.static {
		return c.BeginInitializer(c.newLocal("", pos, t), pos)
	}
	s := c.newGlobal(ast.Global, "", pos, t)
	s.Defined = true
	c.use(s, pos)
	return c.BeginInitializer(s, pos)
}

// fail reports the first error in an initializer. After it, which part is meant is anybody's guess.
func (in *Initializer) fail(pos token.Pos, format string, args ...any) {
	if !in.failed {
		in.c.fail(pos, format, args...)
	}
	in.failed = true
}

// top returns the innermost level, or nil outside all braces.
func (in *Initializer) top() *level {
	if len(in.c.levels) == in.outer.levels {
		return nil
	}
	return &in.c.levels[len(in.c.levels)-1]
}

func (in *Initializer) push(t *types.Type, offset int64, braced bool) {
	in.c.levels = append(in.c.levels, level{t: t, offset: offset, braced: braced})
}

// pop ends the innermost level, which is a part of the one around it.
func (in *Initializer) pop() {
	in.c.levels = in.c.levels[:len(in.c.levels)-1]
	in.step()
}

func (in *Initializer) step() {
	if l := in.top(); l != nil && l.t.Kind == types.KindUnion {
		l.index = l.parts()
	} else if l != nil {
		l.index++
	}
}

func (l *level) parts() int64 {
	switch {
	case l.t.IsRecord():
		return int64(len(l.t.Tag.Fields))
	case !l.t.IsArray():
		return 1
	case l.t.Len == types.Unknown:
		return source.MaxObjectBytes / max(l.t.Elem.Size(), 1)
	}
	return l.t.Len
}

// skipPadding passes over bit-fields that have no name.
func (l *level) skipPadding() {
	for l.t.IsRecord() && l.index < l.parts() && l.t.Tag.Fields[l.index].IsPadding() {
		l.index++
	}
}

// part returns the type and offset of what the next value initializes.
func (in *Initializer) part(pos token.Pos) (*types.Type, int64) {
	l := in.top()
	if l == nil {
		return in.symbol.Type, 0
	}
	for l.skipPadding(); !l.braced && l.index >= l.parts(); l.skipPadding() {
		in.pop()
		l = in.top()
	}
	switch {
	case l.index >= l.parts():
		in.failed = in.failed || l.t.IsRecord() && l.t.Tag.Broken
		in.fail(pos, "too many values in the initializer of '%s'", l.t)
		return types.Invalid, 0
	case l.t.IsArray():
		if l.t.Len == types.Unknown {
			in.length = max(in.length, l.index+1)
		}
		return l.t.Elem, l.offset + l.index*l.t.Elem.Size()
	case !l.t.IsRecord():
		return l.t, l.offset
	case l.t.Kind == types.KindUnion:
		in.choices = append(in.choices, choice{l.t.Unqualified(), l.offset, l.index, len(in.c.items)})
	}
	field := &l.t.Tag.Fields[l.index]
	if !field.Type.IsComplete() {
		in.c.report.Extension(pos, "initializing a flexible array member")
		if in.symbol.Kind == ast.Local || l.t != in.symbol.Type {
			in.fail(pos, "GNU extensions (initializing the flexible array member of a local or of a nested struct) are not part of MiniC")
		}
	}
	in.failed = in.failed || field.Type.IsInvalid()
	return field.Type, l.offset + field.Offset
}

// A choice says that the items from here on set a certain member of a union.
type choice struct {
	union        *types.Type
	offset       int64
	member       int64
	earlierItems int // in the checker's list
}

// wipeChangedUnions returns the items, with one that wipes a union wherever another of its members was set before.
func (in *Initializer) wipeChangedUnions() []ast.Item {
	var items []ast.Item
	members, copied := map[level]int64{}, in.outer.items
	for _, c := range in.choices {
		key := level{t: c.union, offset: c.offset}
		if before, set := members[key]; set && before != c.member && c.offset < in.extent {
			items = append(items, in.c.items[copied:c.earlierItems]...)
			items = append(items, ast.Item{Offset: c.offset, Size: c.union.Size()})
			copied = c.earlierItems
		}
		members[key] = c.member
	}
	if items == nil {
		return in.c.items[copied:]
	}
	return append(items, in.c.items[copied:]...)
}

// wipe undoes whatever earlier items may have put in a part that is initialized afresh.
func (in *Initializer) wipe(t *types.Type, offset int64) {
	if offset < in.extent && !t.IsScalar() {
		in.c.items = append(in.c.items, ast.Item{Offset: offset, Size: t.Size()})
	}
}

func (in *Initializer) add(offset, size int64, e *ast.Expr) {
	in.c.items = buffer.Push(in.c.items, ast.Item{Offset: offset, Size: size, X: e})
	in.extent = max(in.extent, offset+size)
	in.failed = in.failed || e != nil && e.Type.IsInvalid()
}

// Open takes a left brace.
func (in *Initializer) Open(pos token.Pos) {
	in.designated = false
	if !in.failed {
		t, offset := in.part(pos)
		in.wipe(t, offset)
		in.push(t, offset, true)
	}
}

// Close takes a right brace.
func (in *Initializer) Close() {
	if !in.failed {
		in.popToBrace()
		if l := in.top(); l.index == 0 && l.t.IsScalar() { // {}
			in.Value(in.c.constant(in.symbol.Pos, types.Int, 0))
		}
		in.pop()
	}
}

func (in *Initializer) popToBrace() {
	for !in.top().braced {
		in.pop()
	}
}

// Value takes an expression. It goes to the next part or, without braces, to the first part of
// that which can take it.
func (in *Initializer) Value(e *ast.Expr) {
	designated, text := in.designated, stringLiteral(e)
	in.designated, in.failed = false, in.failed || e.Type.IsInvalid()
	if l := in.top(); !in.failed && text != nil && !designated && l != nil && l.index == 0 && holdsText(l.t, text) {
		in.addString(l.t, l.offset, e) // char s[] = {"text"}
		l.index = l.parts()
		return
	}
	for !in.failed {
		switch t, offset := in.part(e.Pos); {
		case in.failed:
			return
		case text != nil && holdsText(t, text):
			in.addString(t, offset, e)
		case t.IsArray() && in.top() == nil:
			in.fail(start(e), "the initializer of an array of type '%s' must be a list in braces", t)
		case t.IsArray() || t.IsRecord() && t.Tag != e.Type.Tag && in.top() != nil:
			if t.IsComplete() && t.Size() == 0 {
				in.fail(start(e), "too many values in the initializer of '%s'", t)
			}
			in.push(t, offset, false)
			continue
		case t.IsExtended() && e.Op == ast.Const && e.Value == 0: // as in {0}, which needs no computing
			in.add(offset, t.Size(), nil)
		case t.Bits.Width != 0:
			in.add(offset, int64(t.Bits.Bytes), in.c.assigned(e, t.Declared(), "initializing with"))
			in.c.items[len(in.c.items)-1].BitField = t
		default:
			in.add(offset, t.Size(), in.c.assigned(e, t.Unqualified(), "initializing with"))
		}
		in.step()
		return
	}
}

// holdsText reports whether t is an array that the string may initialize.
func holdsText(t *types.Type, text *ast.Symbol) bool {
	unit := text.Type.Elem
	return t.IsArray() && (t.Elem.Kind == unit.Kind || t.Elem.IsCharacter() && unit.IsCharacter())
}

func (in *Initializer) addString(t *types.Type, offset int64, e *ast.Expr) {
	length := t.Len
	if length == types.Unknown {
		length, in.length = e.Type.Len, e.Type.Len
	}
	if e.Type.Len-1 > length {
		in.fail(e.Pos, "a string of %d characters is too long for '%s'", e.Type.Len-1, t)
	}
	if in.symbol.Kind == ast.Local {
		in.c.use(e.Symbol, e.Pos)
	}
	in.add(offset, length*t.Elem.Size(), e)
}

// flexibleEnd returns where the last element of the object's flexible array member ends, however
// little of that element has a value; or 0.
func (in *Initializer) flexibleEnd() int64 {
	t := in.symbol.Type
	if !t.IsRecord() || in.length == 0 {
		return 0
	}
	last := t.Tag.Fields[len(t.Tag.Fields)-1]
	if !last.Type.IsArray() { // an error has been reported
		return 0
	}
	return last.Offset + in.length*last.Type.Elem.Size()
}

// End finishes the initializer and returns the object, as an expression that also initializes a local one.
func (in *Initializer) End() *ast.Expr {
	c, s := in.c, in.symbol
	items := in.wipeChangedUnions()
	c.Restore(in.outer)
	if s.Type.IsArray() && s.Type.Len == types.Unknown {
		s.Type = types.ArrayOf(s.Type.Elem, in.length)
		if in.failed {
			s.Type = types.Invalid
		}
	}
	if in.failed {
		return c.Bad(s.Pos)
	}
	e := c.ref(s, s.Pos)
	if s.Kind == ast.Local {
		e.Op, items = ast.Init, c.asTemplate(s, items, in.extent)
	} else {
		s.Data = c.staticData(s, items, max(in.extent, in.flexibleEnd()))
	}
	if s.Kind == ast.Local || s.Type.IsScalar() {
		s.Items = append(c.itemSlab.take(len(items))[:0], items...)
	}
	return e
}
