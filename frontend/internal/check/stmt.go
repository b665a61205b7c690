package check

// Function definitions, return, and statements inside expressions.

import (
	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/source"
	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
)

// function is the definition being read.
type function struct {
	ast.Function
	symbol       *ast.Symbol // nil outside functions
	labels       []label
	beforeSetjmp int // how many locals are declared before its last call of something that returns twice
	jumps        []jump
}

// BeginFunction declares a function and enters its body's scope. It returns what computes the
// variable lengths in the types of its parameters, or nil.
func (c *Checker) BeginFunction(d *Declarator) *ast.Expr {
	if d.Storage == token.Typedef {
		c.report.Errorf(d.Pos, "a function definition cannot be a typedef")
		d.Storage = 0
	}
	s, prototype := c.Declare(d, true), d.Prototype
	switch result := d.Type.Elem; {
	case !result.IsComplete() && !result.IsVoid():
		c.fail(d.Pos, "'%s' returns the incomplete type '%s'", s.Name, result)
	case s.Name == "main" && result.Kind != types.KindInt:
		c.fail(d.Pos, "'main' must return 'int', not '%s'", result)
	case s.Name == "main" && (s.Linkage == ast.Internal || d.Inline):
		c.fail(d.Pos, "'main' cannot be 'static' or 'inline'")
	case prototype.unspecified != 0:
		c.report.Errorf(prototype.unspecified, misplacedStar)
	}
	c.function = function{Function: ast.Function{Labels: []string{""}, Params: prototype.Params, Locals: prototype.locals}, symbol: s}
	c.reopenScope(prototype.bindings)
	for _, param := range prototype.Params {
		if param.Name == "" {
			c.report.Extension(param.Pos, "a parameter with no name in a definition")
		}
		c.requireStorage(param)
	}
	return prototype.bounds
}

// EndFunction finishes the definition.
func (c *Checker) EndFunction(body *ast.Stmt, end token.Pos) {
	f := &c.function
	c.checkLabels()
	frame := 0
	for _, local := range f.Locals {
		frame += int(local.Type.Size())
		c.report.Limit(local.Pos, frame, source.MaxObjectBytes, "bytes in the locals of one function")
	}
	// C promises this only of volatile ones, but programs that were tried without optimization rely on it.
	for _, local := range f.Locals[:min(f.beforeSetjmp, len(f.Locals))] {
		local.Preserved = local.Assigned && local.Type.IsScalar()
	}
	f.Body, f.End = body, end
	f.symbol.Body = new(f.Function)
	c.function, c.context = function{}, context{}
	c.CloseScope(0)
}

// Statement returns a new statement, for the parser to fill in with checked parts.
func (c *Checker) Statement(kind ast.StmtKind, pos token.Pos, x *ast.Expr) *ast.Stmt {
	s := &c.stmts.take(1)[0]
	s.Kind, s.Pos, s.X, s.Locals = kind, pos, x, int32(len(c.function.Locals))
	return s
}

// Discarded checks an expression that is evaluated for its effects alone.
func (c *Checker) Discarded(e *ast.Expr) *ast.Expr { return c.value(e) }

// Return returns a return statement. Its value may be nil, or void to be evaluated and dropped.
func (c *Checker) Return(pos token.Pos, value *ast.Expr) *ast.Stmt {
	f := c.function.symbol
	switch result := f.Type.Elem; {
	case value == nil && (result.IsVoid() || result.IsInvalid() || c.voidMain && f.Name == "main"):
	case value == nil:
		c.report.Pedanticf(pos, "return-type", "'%s' should return a value of type '%s'", f.Name, result)
	case result.IsVoid() && (value.Type.IsVoid() || value.Type.IsInvalid()):
		c.report.Extension(pos, "'return' with an expression in a function that returns 'void'")
	case result.IsVoid():
		c.report.Pedanticf(start(value), "return-type", "'%s' returns 'void', so this value of type '%s' is dropped", f.Name, value.Type)
		value = c.Cast(pos, types.Void, value)
	default:
		value = c.assigned(value, result, "returning")
		if s := addressOf(value).Symbol; s != nil && s.Kind == ast.Local && value.Type.IsPointer() {
			c.report.Warnf(start(value), "return-local-addr", "this returns the address of a local, whose memory is gone once the function has returned")
		}
	}
	return c.Statement(ast.Return, pos, value)
}

// BeginBlock enters the braces of a statement expression, and reports whether one may stand here. Restore leaves them.
func (c *Checker) BeginBlock(pos token.Pos) bool {
	if c.function.symbol == nil || c.prototype != nil {
		c.report.Errorf(pos, "a statement expression can only stand in the body of a function")
		return false
	}
	c.report.Extension(pos, "statement expressions")
	c.unevaluated, c.static = false, false
	c.fence = &fence{c.fence, pos, "a statement expression"}
	c.OpenScope()
	return true
}

// Nothing returns an expression that does nothing.
func (c *Checker) Nothing(pos token.Pos) *ast.Expr { return c.constant(pos, types.Int, 0) }

// Block returns the statement expression ({ body value; }), where either may be nil.
func (c *Checker) Block(pos token.Pos, body *ast.Stmt, value *ast.Expr) *ast.Expr {
	e := c.node(ast.Block, pos, types.Void, value, nil)
	if value != nil {
		e.Type = value.Type.Unqualified()
	}
	e.Value, c.function.Blocks = int64(len(c.function.Blocks)), append(c.function.Blocks, body)
	return e
}

// Assembly returns a statement of inline assembly. Headers have it in functions that most programs
// never call, so there it is refused only if the code is needed.
func (c *Checker) Assembly(pos token.Pos) *ast.Stmt {
	if c.report.Map.File(pos).IncludedAt == 0 && !c.report.Map.InSystemHeader(pos) {
		c.report.Refuse(pos, "inline assembly is")
	}
	return c.Statement(ast.Eval, pos, c.node(ast.Assembly, pos, types.Void, nil, nil))
}
