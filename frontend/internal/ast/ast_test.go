package ast_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/types"
)

func ExampleExpr() {
	half := ast.Expr{Op: ast.Const, Type: types.Double, Value: int64(math.Float64bits(0.5))}
	fmt.Println(half.Float(), half.IsTrue())
	// Output: 0.5 true
}

func TestNegativeZeroIsFalse(t *testing.T) {
	if zero := (ast.Expr{Op: ast.Const, Type: types.Double, Value: math.MinInt64}); zero.IsTrue() {
		t.Error("-0.0 is true")
	}
}
