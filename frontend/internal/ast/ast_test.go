package ast_test

import (
	"fmt"
	"testing"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/frontend/internal/token"
)

func ExampleBinaryOp() {
	op := ast.BinaryOp(token.Le)
	fmt.Println(op == ast.Le, op.IsComparison(), op.IsShift())
	// Output: true true false
}

func TestEachBinaryOperatorHasItsOwnOp(t *testing.T) {
	seen := map[ast.Op]bool{ast.Bad: true}
	for kind := token.EOF; kind < token.Assign; kind++ {
		if kind.Precedence() == 0 {
			continue
		}
		if seen[ast.BinaryOp(kind)] {
			t.Errorf("%s has no operation of its own", kind)
		}
		seen[ast.BinaryOp(kind)] = true
	}
}
