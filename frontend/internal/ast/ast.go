// Package ast is the checked program, as the checker builds it and lowering reads it: every name is
// resolved, every expression has a type, and conversions and the scaling of indices are explicit.
package ast

import (
	"math"

	"example.com/minic/frontend/internal/token"
	"example.com/minic/frontend/internal/types"
	"example.com/minic/ir"
)

// Expr is an expression. Its Op says which fields it uses.
// An lvalue that stands where a value is needed is read.
type Expr struct {
	Op        Op
	Operation ir.Op
	Cond      ir.Cond
	Lvalue    bool
	Pos       token.Pos
	Type      *types.Type
	X, Y      *Expr
	Symbol    *Symbol
	Value     int64
}

// Float returns the value of a floating Const.
func (e *Expr) Float() float64 { return math.Float64frombits(uint64(e.Value)) }

// IsTrue reports whether a Const differs from zero.
func (e *Expr) IsTrue() bool {
	if e.Type.IsFloating() {
		return e.Float() != 0
	}
	return e.Value != 0
}

// StmtKind is the sort of a statement.
type StmtKind uint8

// The kinds of statement. A block is just a list, and every loop but do is a For.
const (
	Eval   StmtKind = iota // X
	If                     // X, Body, Else
	For                    // while X (nil is true): Body, then Step
	Do                     // Body while X
	Switch                 // X, Cases, Body
	Label                  // Label: a named label, or a case
	Goto                   // Label: a goto, break or continue
	Return                 // X, or nil
)

// Stmt is a statement, and the head of the list of those after it.
type Stmt struct {
	Kind            StmtKind
	Pos             token.Pos
	Label           int32 // numbered from 1 in each function; of a Switch, its default, or 0
	Break, Continue int32 // the labels that those statements go to in a loop or switch
	X, Step         *Expr
	Body, Else      *Stmt
	Cases           *[]Case
	Next            *Stmt
}

// Case sends one value of a switch to a label.
type Case struct {
	Value int64
	Label int32
	Pos   token.Pos
}

// SymbolKind is the sort of thing that a Symbol is.
type SymbolKind uint8

// The kinds of symbol.
const (
	Local    SymbolKind = iota // a parameter or automatic object
	Global                     // a function, or an object of static duration
	String                     // a string literal
	Typedef                    //
	Constant                   // of an enum
)

// Linkage says which declarations of a name mean the same thing.
type Linkage uint8

// The linkages.
const (
	NoLinkage Linkage = iota
	Internal
	External
)

// Symbol is something declared, or an object without a name: a string or compound literal.
type Symbol struct {
	Name         string
	Type         *types.Type
	Kind         SymbolKind
	Linkage      Linkage
	Defined      bool // if only tentatively
	AddressTaken bool
	InMemory     bool // a debugger is to find it there
	Register     bool
	NoReturn     bool
	Inline       bool
	InlineOnly   bool      // every declaration says inline and none extern: no definition for other files
	Pos          token.Pos // of its definition, or else its first declaration
	FirstUse     token.Pos
	ScopeEnd     token.Pos // of the block or loop that declares it, unless that is a function's body
	Index        int       // in Function.Locals or among the globals of the file; of a Constant, its value

	Items []Item    // the initializer of a Local, in the order written
	Data  *Data     // the initializer of a Global object or a String
	Body  *Function // the definition of a function
}

// IsExported reports whether s is a definition that other files can see.
func (s *Symbol) IsExported() bool { return s.Defined && s.Linkage == External && !s.InlineOnly }

// Item sets a part of an object to X, or to zero if X is nil. X may be a constant array, such as
// a string, that is shorter than the part.
type Item struct {
	Offset, Size int64
	X            *Expr
}

// Data is the first bytes of a static object; the rest are zero.
type Data struct {
	Bytes     []byte
	Addresses []Address // in order of offset
}

// Address says that the 8 bytes at Offset hold the address of Symbol plus Addend.
type Address struct {
	Offset int64
	Symbol *Symbol
	Addend int64
}

// Function is the definition of a function.
type Function struct {
	Locals []*Symbol // the parameters first
	Named  []*Symbol // the variables that its body declares, static ones too
	Labels []string  // their names, by number
	Body   *Stmt
	End    token.Pos // of the closing brace
	Static string    // the first static thing that it uses, which an inline definition may not
}

// Op is the operation of an expression.
type Op uint8

// The operations. Both operands of a binary one have the same width, except in a shift.
const (
	Bad    Op = iota // stands for an expression with an error
	Const            // Value: an integer, extended from its type, or the bits of a float64
	Ref              // Symbol
	Init             // Symbol, a Local, after carrying out its Items: a declaration or a compound literal
	Deref            // *X
	Member           // the part of X at offset Value
	Addr             // &X, written or implied
	Cast             // X converted to Type
	Unary            // Operation X

	Not
	Compare // X Cond Y
	AndAlso
	OrElse

	Binary     // X Operation Y
	Choice     // X ? Y.X : Y.Y
	Pair       // the arms of a Choice, or an argument X and those after it Y
	Comma      // X, Y
	Assign     // X = Y
	Update     // X = X Operation Y, computed in the type of Y, or for a shift in X's, promoted
	PostUpdate // likewise, with the old value as its own
	Call       // of the function that X points to, with the arguments Y
	Builtin    // Operation, with the arguments Y
)

// IsTest reports whether op yields the int 0 or 1.
func (op Op) IsTest() bool { return Not <= op && op <= OrElse }
