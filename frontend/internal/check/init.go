package check

// An initializer is flattened, as it is parsed, into items that each set one scalar, struct or
// string at an offset. A stack of levels is C's "current object": the path from the whole object to
// the part that comes next. Braces push levels, and so do designators and left-out braces.

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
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
	length     int64 // the elements reached, if the object is an array
	designated bool  // a designator has chosen the next part
	failed     bool
	members    map[level]int64 // which member of each union has been set
}

// BeginInitializer begins the initializer of s.
func (c *Checker) BeginInitializer(s *ast.Symbol) Initializer {
	in := Initializer{c: c, symbol: s, outer: c.Save()}
	switch t := s.Type; {
	case s.Kind == ast.Typedef || t.IsFunction():
		in.fail(s.Pos, "'%s' is not a variable, so it cannot have an initializer", s.Name)
	case !t.IsArray() || t.Len != types.Unknown:
		c.requireStorage(s)
	}
	in.failed = in.failed || s.Type.IsInvalid()
	c.static = s.Kind != ast.Local
	return in
}

// BeginLiteral begins a compound literal, which is static outside functions.
func (c *Checker) BeginLiteral(t *types.Type, pos token.Pos) Initializer {
	if !t.IsComplete() && !t.IsArray() {
		t = c.fail(pos, "a compound literal cannot have the function or incomplete type '%s'", t).Type
	}
	if c.function.symbol != nil {
		return c.BeginInitializer(c.newLocal("", pos, t))
	}
	s := c.newGlobal(ast.Global, "", pos, t)
	s.Defined = true
	c.use(s, pos)
	return c.BeginInitializer(s)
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
		return source.MaxObjectBytes / l.t.Elem.Size()
	}
	return l.t.Len
}

// part returns the type and offset of what the next value initializes.
func (in *Initializer) part(pos token.Pos) (*types.Type, int64) {
	l := in.top()
	if l == nil {
		return in.symbol.Type, 0
	}
	for !l.braced && l.index >= l.parts() {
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
		in.chooseMember(l)
	}
	field := &l.t.Tag.Fields[l.index]
	if !field.Type.IsComplete() {
		in.fail(pos, "GNU extensions (initializing a flexible array member) are not part of MiniC")
	}
	in.failed = in.failed || field.Type.IsInvalid()
	return field.Type, l.offset + field.Offset
}

// chooseMember wipes a union if another of its members was set before.
func (in *Initializer) chooseMember(l *level) {
	if in.members == nil {
		in.members = map[level]int64{}
	}
	key := level{t: l.t.Unqualified(), offset: l.offset}
	if before, set := in.members[key]; set && before != l.index {
		in.wipe(l.t, l.offset)
	}
	in.members[key] = l.index
}

// wipe undoes whatever earlier items may have put in a part that is initialized afresh.
func (in *Initializer) wipe(t *types.Type, offset int64) {
	if offset < in.extent && !t.IsScalar() {
		in.c.items = append(in.c.items, ast.Item{Offset: offset, Size: t.Size()})
	}
}

func (in *Initializer) add(offset, size int64, e *ast.Expr) {
	in.c.items = append(token.Doubling(in.c.items), ast.Item{Offset: offset, Size: size, X: e})
	in.extent = max(in.extent, offset+size)
	in.failed = in.failed || e.Type.IsInvalid()
}

// Open takes a left brace.
func (in *Initializer) Open(pos token.Pos) {
	if in.designated = false; !in.failed {
		t, offset := in.part(pos)
		in.wipe(t, offset)
		in.push(t, offset, true)
	}
}

// Close takes a right brace.
func (in *Initializer) Close() {
	if !in.failed {
		in.popToBrace()
		in.pop()
	}
}

func (in *Initializer) popToBrace() {
	for !in.top().braced {
		in.pop()
	}
}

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
	if in.designated = true; in.failed {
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

// Index takes the designator [e].
func (in *Initializer) Index(e *ast.Expr) {
	index, ok := in.c.IntegerConstant(e, "an array designator")
	switch l := in.designate(e.Pos); {
	case l == nil || !ok:
		in.failed = true
	case !l.t.IsArray():
		in.fail(e.Pos, "an array designator needs an array, not '%s'", l.t)
	case index < 0 || index >= l.parts():
		in.fail(e.Pos, "the designator [%d] is outside '%s'", index, l.t)
	default:
		l.index = index
	}
}

// Value takes an expression. It goes to the next part or, without braces, to the first part of
// that which can take it.
func (in *Initializer) Value(e *ast.Expr) {
	designated, text := in.designated, stringLiteral(e)
	in.designated, in.failed = false, in.failed || e.Type.IsInvalid()
	if l := in.top(); !in.failed && text != nil && !designated && l != nil && l.index == 0 && holdsText(l.t) {
		in.addString(l.t, l.offset, e) // char s[] = {"text"}
		l.index = l.parts()
		return
	}
	for !in.failed {
		switch t, offset := in.part(e.Pos); {
		case in.failed:
			return
		case text != nil && holdsText(t):
			in.addString(t, offset, e)
		case t.IsArray() && in.top() == nil:
			in.fail(start(e), "the initializer of an array of type '%s' must be a list in braces", t)
		case t.IsArray() || t.IsRecord() && t.Tag != e.Type.Tag && in.top() != nil:
			in.push(t, offset, false)
			continue
		default:
			in.add(offset, t.Size(), in.c.assigned(e, t.Unqualified(), "initializing with"))
		}
		in.step()
		return
	}
}

func holdsText(t *types.Type) bool { return t.IsArray() && t.Elem.IsCharacter() }

func (in *Initializer) addString(t *types.Type, offset int64, e *ast.Expr) {
	size := t.Len
	if size == types.Unknown {
		size, in.length = e.Type.Len, e.Type.Len
	}
	if e.Type.Len-1 > size {
		in.fail(e.Pos, "a string of %d characters is too long for '%s'", e.Type.Len-1, t)
	}
	if in.symbol.Kind == ast.Local {
		in.c.use(e.Symbol, e.Pos)
	}
	in.add(offset, size, e)
}

// End finishes the initializer and returns the object, as an expression that also initializes a local one.
func (in *Initializer) End() *ast.Expr {
	c, s := in.c, in.symbol
	items := c.items[in.outer.items:]
	c.Restore(in.outer)
	if s.Type.IsArray() && s.Type.Len == types.Unknown {
		if s.Type = types.ArrayOf(s.Type.Elem, in.length); in.failed {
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
		s.Data = c.staticData(s, items, in.extent)
	}
	if s.Kind == ast.Local || s.Type.IsScalar() {
		s.Items = append(c.itemSlab.take(len(items))[:0], items...)
	}
	return e
}
