package check

// Attributes and _Alignas. An attribute is obeyed, or ignored because it only promises or forbids
// something, or else refused by name.

import (
	"cmp"
	"strings"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Attributes is what the attributes and _Alignas of one declaration or type ask for.
type Attributes struct {
	Traits  ast.Traits
	Format  ast.Format
	Align   int32
	Alignas bool  // Align comes from _Alignas, which has constraints
	Mode    uint8 // the size in bytes of the integer type that is meant, or 0
}

// Attribute is one as it was written. Word is its first argument, for those that take a bare word there.
type Attribute struct {
	Name string // without any underscores around it
	Pos  token.Pos
	Word string
	Args []*ast.Expr
}

// AttributeName returns "packed" for both that and "__packed__".
func AttributeName(spelling string) string {
	if inner, found := strings.CutPrefix(spelling, "__"); found {
		return strings.TrimSuffix(inner, "__")
	}
	return spelling
}

// IsHarmless reports whether a program means the same without the attribute.
func IsHarmless(name string) bool {
	switch name {
	case "access", "alloc_align", "alloc_size", "artificial", "assume_aligned", "cdecl", "deprecated",
		"designated_init", "error", "fallthrough", "fastcall", "fd_arg", "fd_arg_read", "fd_arg_write", "flatten", "format_arg",
		"gcc_struct", "hot", "leaf", "may_alias", "maybe_unused", "no_address_safety_analysis", "no_icf", "no_instrument_function",
		"no_profile_instrument_function", "no_reorder", "no_sanitize", "no_sanitize_address", "no_sanitize_thread",
		"no_sanitize_undefined", "no_split_stack", "nocf_check", "noclone", "nocommon", "nonnull", "nonstring", "noplt", "nothrow",
		"regparm", "returns_nonnull", "sentinel", "simd", "stdcall", "sysv_abi", "target", "unavailable", "unused",
		"warn_if_not_aligned", "warn_unused_result", "warning":
		return true
	}
	return false
}

// TakesWord reports whether the first argument of the attribute is a bare word.
func TakesWord(name string) bool { return name == "format" || name == "mode" }

// traitOf returns the trait that an attribute stands for, or 0.
func traitOf(name string) ast.Traits {
	switch name {
	case "noreturn":
		return ast.NoReturn
	case "returns_twice":
		return ast.ReturnsTwice
	case "malloc":
		return ast.Allocates
	case "pure":
		return ast.OnlyReads
	case "const":
		return ast.ReadsNothing
	case "weak":
		return ast.Weak
	case "used", "retain", "externally_visible":
		return ast.Used
	case "constructor":
		return ast.Constructor
	case "destructor":
		return ast.Destructor
	case "always_inline":
		return ast.AlwaysInline
	case "noinline", "noipa":
		return ast.NoInline
	case "cold":
		return ast.Cold
	case "gnu_inline":
		return ast.GNUInline
	case "packed":
		return ast.Packed
	case "transparent_union":
		return ast.TransparentUnion
	}
	return 0
}

// HasAttribute reports whether an attribute of that spelling is obeyed or harmless.
func HasAttribute(spelling string) bool {
	name := AttributeName(spelling)
	return IsHarmless(name) || traitOf(name) != 0 || TakesWord(name) || name == "aligned" || name == "visibility" || name == "optimize"
}

// AddAttribute adds one that is not harmless to those of a declaration or type.
func (c *Checker) AddAttribute(to *Attributes, a Attribute) {
	switch trait := traitOf(a.Name); {
	case trait.Has(ast.Constructor|ast.Destructor) && len(a.Args) > 0:
		c.report.Refuse(a.Pos, "a priority in the attribute '"+a.Name+"' is")
	case trait == ast.Allocates && len(a.Args) > 0: // it only names what releases the result, which may be shared
	case trait != 0:
		to.Traits |= trait
	case a.Name == "aligned" && len(a.Args) == 0:
		to.Align = max(to.Align, int32(types.LongDouble.Align()))
	case a.Name == "aligned":
		to.Align = max(to.Align, c.alignment(a.Args[0]))
	case a.Name == "visibility":
		to.Traits |= c.visibility(a.Pos, a.text())
	case a.Name == "format":
		to.Format = c.formatAttribute(a)
	case a.Name == "mode":
		to.Mode = map[string]uint8{"QI": 1, "byte": 1, "HI": 2, "SI": 4, "DI": 8, "word": 8, "pointer": 8}[a.Word]
		if to.Mode == 0 {
			c.report.Refuse(a.Pos, "the attribute 'mode("+a.Word+")' is")
		}
	case a.Name == "optimize":
		c.report.RefuseOptimization(a.Pos, a.text())
	case a.Name == "vector_size":
		c.report.Refuse(a.Pos, "vector types (the attribute 'vector_size') are")
	default:
		c.report.Refuse(a.Pos, "the attribute '"+a.Name+"' is")
	}
}

// text returns the arguments that are strings, joined.
func (a Attribute) text() (text string) {
	for _, arg := range a.Args {
		if s := stringLiteral(arg); s != nil {
			text += strings.TrimRight(string(s.Data.Bytes), "\x00")
		}
	}
	return text
}

func (c *Checker) visibility(pos token.Pos, name string) ast.Traits {
	switch name {
	case "hidden", "internal":
		return ast.Hidden
	case "default":
		return ast.Visible
	case "protected":
		return ast.Protected
	}
	c.report.Errorf(pos, `a visibility must be "default", "hidden", "internal" or "protected"`)
	return 0
}

// formatAttribute reads format(printf, 1, 2). Other kinds of format are not checked.
func (c *Checker) formatAttribute(a Attribute) ast.Format {
	if len(a.Args) != 2 {
		c.report.Errorf(a.Pos, "the attribute 'format' takes a kind of format and two numbers")
		return ast.Format{}
	}
	kind := strings.TrimPrefix(a.Word, "gnu_")
	parameter, _ := c.IntegerConstant(a.Args[0], "the number of a format's parameter")
	first, _ := c.IntegerConstant(a.Args[1], "the number of a format's first argument")
	if kind != "printf" && kind != "scanf" || parameter < 1 || first <= parameter || first > source.MaxTypeParts {
		return ast.Format{}
	}
	return ast.Format{Parameter: int16(parameter), First: int16(first), Scanning: kind == "scanf"}
}

// Alignas adds _Alignas(e) to the attributes of a declaration.
func (c *Checker) Alignas(to *Attributes, e *ast.Expr) {
	to.Align, to.Alignas = max(to.Align, c.alignment(e)), true
}

// alignment returns the one that e asks for, or 0.
func (c *Checker) alignment(e *ast.Expr) int32 {
	switch align, ok := c.IntegerConstant(e, "an alignment"); {
	case !ok:
	case align < 0 || align&(align-1) != 0:
		c.report.Errorf(start(e), "an alignment must be a power of two, not %d", align)
	case align > ir.MaxAlign:
		c.report.Errorf(start(e), "an alignment of %d is more than the limit of %d", align, ir.MaxAlign)
	default:
		return int32(align)
	}
	return 0
}

// checkAlignas checks the constraints on _Alignas in a declaration, where it may or may not be allowed.
func (c *Checker) checkAlignas(d *Declarator, allowed bool) {
	switch {
	case !d.Alignas:
	case !allowed || d.Storage == token.Typedef || d.Storage == token.Register || d.Type.IsFunction():
		c.report.Errorf(d.Pos, "_Alignas is only for variables and members, and not for a parameter, a bit-field or a 'register' variable")
	case d.Align != 0 && int64(d.Align) < d.Type.Align():
		c.report.Errorf(d.Pos, "_Alignas cannot lower the alignment of '%s' to %d", d.Type, d.Align)
	}
}

// ApplyMode gives a finished declarator the type that its attribute 'mode' asks for.
func (c *Checker) ApplyMode(d *Declarator) {
	switch t := d.Type; {
	case d.Mode == 0 || t.IsPointer() && int64(d.Mode) == t.Size():
	case t.IsInteger():
		d.Type = types.IntegerOfSize(int64(d.Mode), t.Unsigned).Qualified(t.Qualifiers)
	default:
		c.fail(d.Pos, "the attribute 'mode' needs an integer type, not '%s'", t)
	}
}

// NamedType returns the type of a typedef or a type name, whose attributes are the type's.
func (c *Checker) NamedType(d *Declarator) *types.Type {
	if d.Traits.Has(ast.TransparentUnion) {
		c.makeTransparent(d.Type, d.Pos)
	}
	if d.Align != 0 && !d.Type.IsInvalid() {
		return d.Type.Aligned(int64(d.Align))
	}
	return d.Type
}

// makeTransparent obeys transparent_union. Such a union is passed like its first member, which is
// so anyway if all its members are integers or pointers of one size.
func (c *Checker) makeTransparent(t *types.Type, pos token.Pos) {
	if t.Kind != types.KindUnion {
		c.fail(pos, "the attribute 'transparent_union' needs a union, not '%s'", t)
		return
	}
	for _, f := range t.Tag.Fields {
		if !f.Type.IsScalar() || f.Type.IsFloating() || f.BitField || f.Type.Size() != t.Size() {
			c.report.Refuse(pos, "the attribute 'transparent_union' on anything but integers and pointers of one size is")
			return
		}
	}
	t.Tag.Transparent = true
}

const namedRegister = "inline assembly (a register named for a variable) is"

// obeyPragmas gives s what the pragmas so far say of its name. They may come before its declaration or after.
func (c *Checker) obeyPragmas(s *ast.Symbol) {
	if s.Linkage != ast.External {
		return
	}
	if c.config.Weak[s.Name] {
		s.Traits |= ast.Weak
	}
	s.LinkName = cmp.Or(s.LinkName, c.config.Renamed[s.Name])
}

// attribute gives s what one of its declarations says of it.
func (c *Checker) attribute(s *ast.Symbol, d *Declarator) {
	s.Traits |= d.Traits
	s.Align, s.Format = max(s.Align, int64(d.Align)), cmp.Or(d.Format, s.Format)
	switch {
	case d.Traits.Has(ast.Weak) && s.Linkage != ast.External:
		c.report.Errorf(d.Pos, "only an external name can be weak")
	case d.LinkName == "":
	case s.Kind != ast.Global:
		c.report.Refuse(d.Pos, namedRegister)
	case s.LinkName != "" && s.LinkName != d.LinkName:
		c.report.Conflictf(d.Pos, s.Pos, "'%s' already has the assembler name '%s'", s.Name, s.LinkName)
	default:
		s.LinkName = d.LinkName
	}
}
