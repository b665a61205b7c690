package check

// Derived types: arrays, with the computing of variable lengths, and functions, with the scope of
// their parameters.
//
// A variable length is computed where its declarator is reached, and kept in two locals that the type names:
//
//	int a[n];    length = n; size = length * 4; a = size bytes of stack

import (
	"slices"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Length is what stands between the brackets of a declarator.
type Length struct {
	X           *ast.Expr // or nil
	Unspecified bool      // [*]
}

// ArrayOf makes the type of d an array of what it was.
func (c *Checker) ArrayOf(d *Declarator, written Length, pos token.Pos) {
	elem, length := d.Type, int64(types.Unknown)
	d.Type = types.Invalid
	if written.X != nil {
		written.X = c.value(written.X)
		if !c.isLength(written.X) {
			return
		}
		length = int64(min(uint64(written.X.Value), types.MaxSize+1))
	}
	if written.Unspecified || written.X != nil && written.X.Op != ast.Const {
		length = types.Variable
	}
	switch {
	case elem.IsInvalid():
	case !elem.IsComplete():
		c.fail(pos, "the elements of an array cannot have the function or incomplete type '%s'", elem)
	case length > types.MaxSize/max(elem.Size(), 1):
		c.fail(pos, "array is too large: the limit for an object is %d bytes", source.MaxObjectBytes)
	case length == types.Variable || elem.Bound != nil && length != types.Unknown:
		c.boundArrayOf(d, elem, length, written, pos)
	default:
		if elem.IsRecord() && elem.Tag.Flexible {
			c.report.Extension(pos, "arrays of structs that have a flexible array member")
		}
		d.Type = types.ArrayOf(elem, length)
	}
}

// ArrayParameter is ArrayOf for the first brackets of a parameter, which make it a pointer with the qualifiers q.
func (c *Checker) ArrayParameter(d *Declarator, written Length, q types.Qualifiers, pos token.Pos) {
	if x := written.X; x != nil && x.Op != ast.Const && x.Type.IsInteger() && !x.HasEffects() {
		written.X = nil // nothing will ask for the length
	}
	c.ArrayOf(d, written, pos)
	d.Type = d.Type.Decayed().Qualified(q)
}

// isLength checks the length of an array.
func (c *Checker) isLength(e *ast.Expr) bool {
	switch {
	case !e.Type.IsInteger():
		c.fail(start(e), "the length of an array must be an integer, not '%s'", e.Type)
	case e.Op != ast.Const && c.depth() == 0:
		c.report.Errorf(start(e), "outside a function, the length of an array must be a constant")
		c.noteConstVariable(e)
	case e.Op == ast.Const && e.Value < 0 && !e.Type.Unsigned:
		c.report.Errorf(e.Pos, "the length of an array is negative")
	case e.Op == ast.Const && e.Value == 0:
		c.report.Extension(e.Pos, "arrays of length zero")
		return true
	default:
		return true
	}
	return false
}

func (c *Checker) noteConstVariable(e *ast.Expr) {
	if e.Op == ast.Ref && e.Type.Qualifiers&types.Const != 0 {
		c.report.Notef(e.Symbol.Pos, "in C a 'const' variable is not a constant; use an enum or #define")
	}
}

const misplacedStar = "'[*]' can only stand in the parameters of a function that is not being defined"

func (c *Checker) boundArrayOf(d *Declarator, elem *types.Type, length int64, written Length, pos token.Pos) {
	if written.Unspecified {
		if c.prototype == nil {
			c.report.Errorf(pos, misplacedStar)
			return
		}
		c.prototype.unspecified, written.X = pos, c.constant(pos, types.Int, 1)
	}
	count, setCount := c.temporary(c.convert(written.X, types.ULong))
	size, setSize := c.temporary(c.binary(ir.Mul, pos, c.ref(count, pos), c.sizeOf(elem, types.ULong, pos)))
	d.Type = types.BoundArrayOf(elem, length, types.Bound{Length: count.Index, Size: size.Index})
	d.Bounds = c.After(d.Bounds, c.After(setCount, setSize))
}

// sizeOf returns the size of a complete type as a value of the type as.
func (c *Checker) sizeOf(t, as *types.Type, pos token.Pos) *ast.Expr {
	switch {
	case t.IsVoid() || t.IsFunction(): // as in GNU C
		return c.constant(pos, as, 1)
	case t.Bound == nil:
		return c.constant(pos, as, t.Size())
	}
	return c.node(ast.Cast, pos, as, c.ref(c.function.Locals[t.Bound.Size], pos), nil)
}

// Allocation returns what sets aside the room for s if that is an array of variable size, and otherwise nil.
func (c *Checker) Allocation(s *ast.Symbol) *ast.Expr {
	if s.Kind != ast.Local || s.Type.Bound == nil {
		return nil
	}
	e := c.node(ast.Allocate, s.Pos, types.Void, c.sizeOf(s.Type, types.ULong, s.Pos), nil)
	e.Symbol = s
	if c.latestArray != nil {
		e.Y = c.ref(c.latestArray, s.Pos)
	}
	c.latestArray = s
	return e
}

// Prototype is a list of parameters, with all that it declares: a definition's body is in the same scope.
type Prototype struct {
	Params   []*ast.Symbol
	Variadic bool
	Empty    bool // it is (), not (void)

	outer       *Prototype
	firstLocal  int
	locals      []*ast.Symbol // the parameters, and what their types compute
	bindings    []shadow      // what names meant at its end
	bounds      *ast.Expr
	unspecified token.Pos // of a [*]
}

// BeginPrototype enters a list of parameters.
func (c *Checker) BeginPrototype() *Prototype {
	if c.depth() == 0 {
		c.function.Locals = c.function.Locals[:0] // so that they have the same indices in a definition
	}
	c.OpenScope()
	c.prototype = &Prototype{outer: c.prototype, firstLocal: len(c.function.Locals)}
	return c.prototype
}

// Parameter declares the next parameter, and adjusts its type.
func (c *Checker) Parameter(d *Declarator) {
	if d.Storage != 0 && d.Storage != token.Register || d.Inline || d.NoReturn {
		c.report.Errorf(d.Pos, "a parameter can have no storage class or function specifier but 'register'")
	}
	c.checkAlignas(d, false)
	t := d.Type.Decayed()
	if t.IsVoid() {
		t = c.fail(d.Pos, "a parameter cannot have type 'void'").Type
	}
	s := c.newLocal(c.table.String(d.Name), d.Pos, t)
	s.Parameter, s.Register = true, d.Storage == token.Register
	if d.Name != 0 {
		c.bind(d.Name, s, d.Pos)
	}
	c.prototype.Params = append(c.prototype.Params, s)
	c.prototype.bounds = c.After(c.prototype.bounds, d.Bounds)
}

// EndPrototype leaves the list.
func (c *Checker) EndPrototype() {
	p := c.prototype
	if c.depth() == 1 { // a body may follow
		p.locals, p.bindings = slices.Clone(c.function.Locals[p.firstLocal:]), c.scopeBindings()
	}
	c.function.Locals, c.prototype = c.function.Locals[:p.firstLocal], p.outer
	c.CloseScope(0)
}

// FunctionOf returns a function type.
func (c *Checker) FunctionOf(result *types.Type, p *Prototype, pos token.Pos) *types.Type {
	if result.IsArray() || result.IsFunction() {
		result = c.fail(pos, "a function cannot return an array or function, such as '%s'", result).Type
	}
	if p.Empty {
		return types.WithoutPrototype(result.Unqualified())
	}
	params := make([]*types.Type, len(p.Params))
	for i, param := range p.Params {
		params[i] = param.Type.Unqualified()
	}
	return types.FunctionOf(result.Unqualified(), p.Variadic, params...)
}

// Qualify returns t with further qualifiers.
func (c *Checker) Qualify(t *types.Type, q types.Qualifiers, pos token.Pos) *types.Type {
	switch {
	case q != 0 && t.IsFunction():
		c.report.Extension(pos, "qualifiers on a function type")
	case q&types.Restrict != 0 && !t.IsArray() && (!t.IsPointer() || t.Elem.IsFunction()):
		c.fail(pos, "only a pointer to an object can be 'restrict', not '%s'", t)
	default:
		return t.Qualified(q)
	}
	return t
}
