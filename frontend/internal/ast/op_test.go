package ast_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
)

func ExampleOp_FoldInteger() {
	fmt.Println(ast.BinaryOp(token.Slash).FoldInteger(-7, 2, false))
	// Output: -3 true
}

func TestFoldIntegerAtTheEdges(t *testing.T) {
	for _, test := range []struct {
		op         ast.Op
		x, y       int64
		unsigned   bool
		want       int64
		wantFolded bool
	}{
		{ast.Div, math.MinInt64, -1, false, math.MinInt64, true},
		{ast.Rem, 1, 0, true, 0, false},
		{ast.Shr, -1, 63, true, 1, true},
		{ast.Shl, 1, -1, false, 0, true},
		{ast.Lt, -1, 0, true, 0, true},
	} {
		if got, folded := test.op.FoldInteger(test.x, test.y, test.unsigned); got != test.want || folded != test.wantFolded {
			t.Errorf("%+v: got %d, %v", test, got, folded)
		}
	}
}
