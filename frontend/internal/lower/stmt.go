package lower

// Statements, and conditions, which become branches without ever being values.

import (
	"cmp"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/ir"
)

// newLabel returns the number of a label that the source does not have.
func (l *lowerer) newLabel(name string) int32 {
	l.labels, l.definition.Labels = append(l.labels, nil), append(l.definition.Labels, name)
	return int32(len(l.labels) - 1)
}

// block returns the block of a label, which is made when it is first needed.
func (l *lowerer) block(label int32) *ir.Block {
	if l.labels[label] == nil {
		l.labels[label] = l.b.NewBlock(l.definition.Labels[label])
	}
	return l.labels[label]
}

// arrive continues the code at a label that only the code before it can go to.
func (l *lowerer) arrive(label int32) {
	if l.labels[label] != nil {
		l.b.Start(l.labels[label])
	}
}

// jump goes to a label, unless the code here cannot be reached.
func (l *lowerer) jump(label int32) {
	if l.b.Block() != nil {
		l.b.Jump(l.block(label))
	}
}

func (l *lowerer) statements(s *ast.Stmt) {
	for ; s != nil; s = s.Next {
		switch s.Kind {
		case ast.Eval:
			l.effect(s.X)
		case ast.If:
			end := l.newLabel("endif")
			l.ifChain(s, end)
			l.arrive(end)
		case ast.For:
			l.forLoop(s)
		case ast.Do:
			l.doLoop(s)
		case ast.Switch:
			l.switchStatement(s)
		case ast.Label:
			l.b.Start(l.block(s.Label))
		case ast.Return:
			var results []ir.Value
			if s.X != nil {
				results = []ir.Value{l.value(s.X)}
			}
			l.at(s.Pos)
			l.b.Return(results...)
		case ast.Goto:
			l.at(s.Pos)
			l.b.Jump(l.block(s.Label))
		}
	}
}

// ifChain lowers an if and every "else if" after it, which all meet at end.
func (l *lowerer) ifChain(s *ast.Stmt, end int32) {
	otherwise := end
	if s.Else != nil {
		otherwise = l.newLabel("else")
	}
	if s.Body != nil && s.Body.Next == nil && s.Body.Kind == ast.Goto {
		l.branch(s.X, l.block(s.Body.Label), l.block(otherwise)) // "if (x) goto y;" is one instruction
	} else {
		then := l.b.NewBlock("then")
		l.branch(s.X, then, l.block(otherwise))
		l.b.Start(then)
		l.statements(s.Body)
	}
	if s.Else == nil {
		return
	}
	l.jump(end)
	l.arrive(otherwise)
	if s.Else.Kind == ast.If && s.Else.Next == nil {
		l.ifChain(s.Else, end)
	} else {
		l.statements(s.Else)
	}
}

func (l *lowerer) forLoop(s *ast.Stmt) {
	top := l.newLabel("loop")
	l.at(s.Pos)
	l.b.Start(l.block(top))
	if s.X != nil && (s.X.Op != ast.Const || !s.X.IsTrue()) {
		body := l.b.NewBlock("body")
		l.branch(s.X, body, l.block(s.Break))
		l.b.Start(body)
	}
	if s.Step == nil {
		l.labels[s.Continue] = l.labels[top]
	}
	l.statements(s.Body)
	if s.Step != nil {
		l.arrive(s.Continue)
		l.effect(s.Step)
	}
	l.at(s.Pos)
	l.jump(top)
	l.arrive(s.Break)
}

func (l *lowerer) doLoop(s *ast.Stmt) {
	top := l.newLabel("loop")
	repeats := s.X.Op != ast.Const || s.X.IsTrue() // macros use "do ... while (0)" for mere grouping
	if repeats {
		l.at(s.Pos)
		l.b.Start(l.block(top))
	}
	l.statements(s.Body)
	l.arrive(s.Continue)
	if repeats {
		l.branch(s.X, l.block(top), l.block(s.Break))
	}
	l.arrive(s.Break)
}

func (l *lowerer) switchStatement(s *ast.Stmt) {
	values, blocks := make([]int64, len(*s.Cases)), make([]*ir.Block, len(*s.Cases))
	for i, c := range *s.Cases {
		values[i], blocks[i] = c.Value, l.block(c.Label)
	}
	x := l.value(s.X)
	l.at(s.Pos)
	l.b.Switch(x, values, blocks, l.block(cmp.Or(s.Label, s.Break)))
	l.statements(s.Body)
	l.arrive(s.Break)
}

// branch goes to then if e is not zero, and else to otherwise.
func (l *lowerer) branch(e *ast.Expr, then, otherwise *ir.Block) {
	switch e.Op {
	case ast.Const:
		if !e.IsTrue() {
			then = otherwise
		}
		l.at(e.Pos)
		l.b.Jump(then)
	case ast.Not:
		l.branch(e.X, otherwise, then)
	case ast.AndAlso, ast.OrElse:
		second := l.b.NewBlock("test")
		if e.Op == ast.AndAlso {
			l.branch(e.X, second, otherwise)
		} else {
			l.branch(e.X, then, second)
		}
		l.b.Start(second)
		l.branch(e.Y, then, otherwise)
	case ast.Comma:
		l.effect(e.X)
		l.branch(e.Y, then, otherwise)
	default:
		cond, x, y := l.test(e)
		l.b.Branch(cond, x, y, then, otherwise)
	}
}

// test evaluates the operands of the comparison that holds when e is not zero.
func (l *lowerer) test(e *ast.Expr) (cond ir.Cond, x, y ir.Value) {
	switch e.Op {
	case ast.Compare:
		cond, x, y = e.Cond, l.value(e.X), l.value(e.Y)
	case ast.Not:
		cond, x, y = ir.Eq, l.value(e.X), l.zero(e.X.Type)
	default:
		cond, x, y = ir.Ne, l.value(e), l.zero(e.Type)
	}
	l.at(e.Pos)
	return cond, x, y
}
