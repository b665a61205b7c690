package check

// Declarations of ordinary names, and their linkage.

import (
	"cmp"
	"strings"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Specifiers is the part of a declaration that its declarators share, but for the type and attributes.
type Specifiers struct {
	Storage  token.Kind // Typedef, Extern, Static, Auto, Register or zero
	Inline   bool
	NoReturn bool
}

// IsEmpty reports whether there is no storage class and no function specifier.
func (s Specifiers) IsEmpty() bool { return s == Specifiers{} }

// Declarator is one declared name with its whole type.
type Declarator struct {
	Specifiers
	Attributes
	Name     token.Name // zero if abstract
	Pos      token.Pos
	Type     *types.Type
	LinkName string    // from an asm label
	Bounds   *ast.Expr // computes the variable lengths in the type; nil if there are none

	// Prototype is not nil if a list of parameters follows the name, so that a body may.
	Prototype *Prototype
	// Visibility is what a pragma asks for, or "".
	Visibility string
}

// Declare enters a declaration into the current scope. An initializer or body follows if defining.
func (c *Checker) Declare(d *Declarator, defining bool) *ast.Symbol {
	name := c.table.String(d.Name)
	if (d.Inline || d.NoReturn) && (!d.Type.IsFunction() || d.Storage == token.Typedef) {
		c.report.Errorf(d.Pos, "only a function can be 'inline' or '_Noreturn'")
	}
	c.checkAlignas(d, true)
	if c.yields(d.Name, d.Pos) {
		return c.newGlobal(ast.Global, "", d.Pos, d.Type)
	}
	var s *ast.Symbol
	switch {
	case d.Storage == token.Typedef:
		s = c.declareType(d)
	case c.depth() == 0 || d.Storage == token.Extern || d.Type.IsFunction():
		s = c.declareLinked(d, defining)
	case d.Storage == token.Static:
		s = c.newGlobal(ast.Global, name, d.Pos, d.Type)
		s.Defined = true
		c.function.Named = append(c.function.Named, s)
	default:
		s = c.newLocal(name, d.Pos, d.Type)
		s.Register = d.Storage == token.Register
		c.function.Named = append(c.function.Named, s)
	}
	c.attribute(s, d)
	c.bind(d.Name, s, d.Pos)
	if s.Type.VariablyModified {
		c.checkVariablyModified(s)
	}
	switch {
	case defining || s.Kind == ast.Typedef || s.Type.IsFunction() || d.Storage == token.Extern:
	case s.Linkage == ast.NoLinkage:
		c.requireStorage(s)
	case s.Linkage == ast.Internal && !s.Type.IsComplete(): // Finish will see whether it is completed
		c.report.Extension(s.Pos, "a static variable of incomplete type")
	}
	return s
}

// posixFolder holds the built-in declarations of the names that ISO C leaves to the program.
const posixFolder = ir.LibraryFolder + "posix/"

// yields settles a clash between a program's own name and such a declaration, in the program's
// favour unless it has used the library's. It reports whether the declaration at pos is to be dropped.
func (c *Checker) yields(name token.Name, pos token.Pos) bool {
	m := c.meaning(name)
	if m.symbol == nil && m.linked == nil {
		return false
	}
	if c.isPOSIX(pos) {
		return !c.isPOSIX(cmp.Or(m.linked, m.symbol).Pos)
	}
	isSpare := func(s *ast.Symbol) bool { return s != nil && s.FirstUse == 0 && c.isPOSIX(s.Pos) }
	if isSpare(m.linked) {
		m.linked = nil
	}
	if c.depth() == 0 && isSpare(m.symbol) {
		m.symbol = nil
	}
	return false
}

func (c *Checker) isPOSIX(pos token.Pos) bool {
	if pos == 0 {
		return false
	}
	file, _ := c.report.Map.Origin(pos)
	return strings.HasPrefix(file, posixFolder)
}

func (c *Checker) declareType(d *Declarator) *ast.Symbol {
	name, t := c.table.String(d.Name), c.NamedType(d)
	if tag := t.Tag; tag != nil && t.Qualifiers == 0 {
		tag.Alias = cmp.Or(tag.Alias, name)
	}
	old := c.inThisScope(d.Name)
	switch {
	case old == nil || old.Kind != ast.Typedef || old.Type.IsInvalid() || t.VariablyModified:
	case old.Pos == 0 || types.Compatible(old.Type, t) && old.Type.Len == t.Len: // a predeclared one may be replaced
		if old.Pos == 0 || t.Align() >= old.Type.Align() {
			old.Type = t
		}
		return old
	}
	return c.newSymbol(ast.Typedef, name, d.Pos, t)
}

// checkVariablyModified checks a declaration whose type has a variable length somewhere.
func (c *Checker) checkVariablyModified(s *ast.Symbol) {
	if s.Linkage != ast.NoLinkage || s.Kind == ast.Global && s.Type.Bound != nil {
		s.Type = c.fail(s.Pos, "'%s' is static or external, so the length of its array must be a constant", s.Name).Type
		return
	}
	c.fence = &fence{c.fence, s.Pos, "the scope of '" + s.Name + "', whose type has a variable length"}
}

func (c *Checker) newGlobal(kind ast.SymbolKind, name string, pos token.Pos, t *types.Type) *ast.Symbol {
	s := c.newSymbol(kind, name, pos, t)
	s.Index = len(c.globals)
	c.globals = append(c.globals, s)
	return s
}

func (c *Checker) newLocal(name string, pos token.Pos, t *types.Type) *ast.Symbol {
	s := c.newSymbol(ast.Local, name, pos, t)
	s.Index = len(c.function.Locals)
	c.function.Locals = append(c.function.Locals, s)
	return s
}

// requireStorage checks that room can be set aside for the object s.
func (c *Checker) requireStorage(s *ast.Symbol) {
	if !s.Type.IsComplete() {
		c.fail(s.Pos, "variable '%s' has incomplete type '%s'", s.Name, s.Type)
		s.Type = types.Invalid
	}
	c.report.Limit(s.Pos, int(s.Type.Size()), source.MaxObjectBytes, "bytes in one object")
}

// declareLinked declares a function, or an object that has linkage.
func (c *Checker) declareLinked(d *Declarator, defining bool) *ast.Symbol {
	name, isFunction := c.table.String(d.Name), d.Type.IsFunction()
	switch {
	case d.Storage == token.Register && d.LinkName != "":
		c.report.Refuse(d.Pos, namedRegister)
	case d.Storage == token.Auto || d.Storage == token.Register:
		c.report.Errorf(d.Pos, "only a local variable can be '%s'", d.Storage)
	case c.depth() > 0 && d.Storage == token.Static:
		c.report.Errorf(d.Pos, "a function declared inside another cannot be 'static'")
	case c.depth() > 0 && defining && !isFunction:
		c.report.Errorf(d.Pos, "an 'extern' declaration inside a function cannot have an initializer")
	}
	if isFunction {
		c.completeFunction(name, d, defining)
	}

	m, linkage := c.meaning(d.Name), ast.External
	if d.Storage == token.Static ||
		(d.Storage == token.Extern || isFunction) && m.symbol != nil && m.symbol.Linkage == ast.Internal {
		linkage = ast.Internal
	}
	s := m.linked
	if s == nil || !c.agrees(s, d, linkage, defining) {
		s = c.newGlobal(ast.Global, name, d.Pos, d.Type)
		s.Linkage, s.InlineOnly = linkage, isFunction
		if m.linked != nil && m.symbol == m.linked {
			m.symbol = s // the conflict has been reported, and need not be again by bind
		}
		m.linked = s
	}
	declaredAlign := max(d.Type.Align(), s.Type.Align())
	s.Type = types.Composite(d.Type, s.Type)
	if declaredAlign > s.Type.Align() { // an attribute of one of the two types asked for it
		s.Align = max(s.Align, declaredAlign)
	}
	if isFunction && c.depth() == 0 {
		noteInline(s, d, defining)
	}
	if d.Visibility != "" && !(s.Traits | d.Traits).Has(ast.Hidden|ast.Visible|ast.Protected) {
		s.Traits |= c.visibility(d.Pos, d.Visibility)
	}
	if defining || !s.Defined && !isFunction && d.Storage != token.Extern {
		s.Defined, s.Pos = true, d.Pos
	}
	return s
}

// completeFunction adds to the declaration of a function what its name and the dialect imply.
func (c *Checker) completeFunction(name string, d *Declarator, defining bool) {
	if d.NoReturn {
		d.Traits |= ast.NoReturn
	}
	if d.Inline && c.config.Dialect.Year == 1989 {
		d.Traits |= ast.GNUInline
	}
	if d.Storage == token.Static {
		return
	}
	switch name {
	case "setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "savectx", "vfork", "getcontext":
		d.Traits |= ast.ReturnsTwice
	case "printf", "fprintf", "sprintf", "snprintf", "scanf", "fscanf", "sscanf":
		if fixed := int16(len(d.Type.Params)); !defining {
			d.Format = ast.Format{Parameter: fixed, First: fixed + 1, Scanning: strings.HasSuffix(name, "scanf")}
		}
	case "main":
		if d.Type.Elem.IsVoid() { // it gets a status all the same, which is 0
			c.report.Pedanticf(d.Pos, "main", "'main' should return 'int', not 'void'")
			d.Type = types.FunctionOf(types.Int, d.Type.Variadic, d.Type.Params...)
			c.voidMain = true
		}
	}
}

// noteInline works out whether the definition of s serves other files too. In C99 it does unless
// every declaration says inline and none extern. In GNU C it does unless it says both.
func noteInline(s *ast.Symbol, d *Declarator, defining bool) {
	s.Inline = s.Inline || d.Inline
	switch extern := d.Storage == token.Extern; {
	case !(s.Traits | d.Traits).Has(ast.GNUInline):
		s.InlineOnly = s.InlineOnly && d.Inline && !extern
	case defining:
		s.InlineOnly = d.Inline && extern
	}
}

// agrees reports whether d may declare old again, and says why if not.
func (c *Checker) agrees(old *ast.Symbol, d *Declarator, linkage ast.Linkage, defining bool) bool {
	// A definition with () has no parameters, though its type does not say so.
	countsDiffer := old.Type.IsFunction() && len(old.Type.Params) != len(d.Type.Params) &&
		(defining && d.Type.NoPrototype || old.Defined && old.Type.NoPrototype)
	replaceable := old.InlineOnly && old.Traits.Has(ast.GNUInline)
	switch {
	case old.Type.IsInvalid() || d.Type.IsInvalid():
	case !types.Compatible(old.Type, d.Type) || countsDiffer:
		c.report.Conflictf(d.Pos, old.Pos, "conflicting types for '%s': '%s' here and '%s' before", old.Name, d.Type, old.Type)
	case defining && (old.Body != nil && !replaceable || old.Data != nil):
		c.report.Conflictf(d.Pos, old.Pos, "redefinition of '%s'", old.Name)
	case linkage == ast.Internal && old.Linkage != linkage:
		c.report.Conflictf(d.Pos, old.Pos, "static declaration of '%s' follows a non-static one", old.Name)
	case old.Linkage != linkage:
		c.report.Conflictf(d.Pos, old.Pos, "non-static declaration of '%s' follows a static one", old.Name)
	default:
		return true
	}
	return false
}

// StaticAssert checks a _Static_assert.
func (c *Checker) StaticAssert(condition *ast.Expr, message string) {
	if value, ok := c.IntegerConstant(condition, "the condition of _Static_assert"); ok && value == 0 {
		c.report.Errorf(start(condition), "%s", strings.TrimSuffix("static assertion failed: "+message, ": "))
	}
}
