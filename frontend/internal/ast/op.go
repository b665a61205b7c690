package ast

import "example.com/minic/frontend/internal/token"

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
	Neg
	Complement

	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	Distance // X, a number of bytes between elements, divided by their size Value

	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	Not
	AndAlso
	OrElse

	Choice     // X ? Y.X : Y.Y
	Pair       // the arms of a Choice, or an argument X and those after it Y
	Comma      // X, Y
	Assign     // X = Y
	Update     // X = X Step Y, computed in the type of Y, or for a shift in X's, promoted
	PostUpdate // likewise, with the old value as its own
	Call       // of the function that X points to, with the arguments Y

	VaStart // the built-in functions, with the arguments Y
	VaArg
	VaCopy
	VaEnd
	Syscall
	Sqrt
	Abs
	Trap
)

var binaryOps = [...]Op{
	token.Plus: Add, token.Minus: Sub, token.Star: Mul, token.Slash: Div, token.Percent: Rem,
	token.Amp: And, token.Pipe: Or, token.Caret: Xor, token.Shl: Shl, token.Shr: Shr,
	token.Eq: Eq, token.Ne: Ne, token.Lt: Lt, token.Le: Le, token.Gt: Gt, token.Ge: Ge,
	token.AndAnd: AndAlso, token.OrOr: OrElse,
}

// BinaryOp returns the operation that a binary operator stands for.
func BinaryOp(operator token.Kind) Op { return binaryOps[operator] }

// IsShift reports whether op is << or >>.
func (op Op) IsShift() bool { return op == Shl || op == Shr }

// IsComparison reports whether op compares its operands.
func (op Op) IsComparison() bool { return Eq <= op && op <= Ge }

// IsTest reports whether op yields the int 0 or 1.
func (op Op) IsTest() bool { return Eq <= op && op <= OrElse }

// Truth returns 1 for true and 0 for false.
func Truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// FoldInteger computes a binary operation in 64 bits. It fails only on division by zero.
func (op Op) FoldInteger(x, y int64, unsigned bool) (int64, bool) {
	switch {
	case (op == Div || op == Rem) && y == 0:
		return 0, false
	case unsigned:
		return foldInteger(op, uint64(x), uint64(y)), true
	}
	return foldInteger(op, x, y), true
}

func foldInteger[T int64 | uint64](op Op, x, y T) int64 {
	switch op {
	case Rem:
		return int64(x % y)
	case And:
		return int64(x & y)
	case Or:
		return int64(x | y)
	case Xor:
		return int64(x ^ y)
	case Shl:
		return int64(x << uint64(y))
	case Shr:
		return int64(x >> uint64(y))
	}
	return int64(Fold(op, x, y))
}

// Fold computes one of the binary operations that integer and floating types share.
func Fold[T int64 | uint64 | float64](op Op, x, y T) T {
	var holds bool
	switch op {
	case Add:
		return x + y
	case Sub:
		return x - y
	case Mul:
		return x * y
	case Div:
		return x / y
	case Eq:
		holds = x == y
	case Ne:
		holds = x != y
	case Lt:
		holds = x < y
	case Le:
		holds = x <= y
	case Gt:
		holds = x > y
	case Ge:
		holds = x >= y
	case AndAlso:
		holds = x != 0 && y != 0
	case OrElse:
		holds = x != 0 || y != 0
	}
	return T(Truth(holds))
}
