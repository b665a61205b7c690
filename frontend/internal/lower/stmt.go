package lower

// Statements, and conditions, which become branches without ever being values.

import (
	"cmp"

	"example.com/minic/frontend/internal/ast"
	"example.com/minic/ir"
)

// target is where break or continue leads. Its block is made only if something goes there.
type target struct {
	name  string
	block *ir.Block
}

func (l *lowerer) blockOf(t *target) *ir.Block {
	if t.block == nil {
		t.block = l.b.NewBlock(t.name)
	}
	return t.block
}

// arrive continues the code at t.
func (l *lowerer) arrive(t *target) {
	if t.block != nil {
		l.b.Start(t.block)
	}
}

// jump goes to t, unless the code here cannot be reached.
func (l *lowerer) jump(t *target) {
	if l.b.Block() != nil {
		l.b.Jump(l.blockOf(t))
	}
}

func (l *lowerer) label(number int) *ir.Block {
	if l.labels[number] == nil {
		l.labels[number] = l.b.NewBlock(cmp.Or(l.definition.Labels[number], "case"))
	}
	return l.labels[number]
}

// destination returns where s goes if it is a goto, break or continue, and otherwise nil.
func (l *lowerer) destination(s *ast.Stmt) *ir.Block {
	switch s.Kind {
	case ast.Goto:
		return l.label(s.Label)
	case ast.Break:
		return l.blockOf(l.breaks)
	case ast.Continue:
		return l.blockOf(l.continues)
	}
	return nil
}

func (l *lowerer) statements(s *ast.Stmt) {
	for ; s != nil; s = s.Next {
		switch s.Kind {
		case ast.Eval:
			l.effect(s.X)
		case ast.If:
			l.ifChain(s)
		case ast.For:
			l.forLoop(s)
		case ast.Do:
			l.doLoop(s)
		case ast.Switch:
			l.switchStatement(s)
		case ast.Label:
			l.b.Start(l.label(s.Label))
		case ast.Return:
			var results []ir.Value
			if s.X != nil {
				results = []ir.Value{l.value(s.X)}
			}
			l.at(s.Pos)
			l.b.Return(results...)
		default:
			l.at(s.Pos)
			l.b.Jump(l.destination(s))
		}
	}
}

// ifChain lowers an if and every "else if" after it, which all meet in one block.
func (l *lowerer) ifChain(s *ast.Stmt) {
	end := target{name: "endif"}
	for {
		otherwise := &end
		if s.Else != nil {
			otherwise = &target{name: "else"}
		}
		if s.Body != nil && s.Body.Next == nil && l.destination(s.Body) != nil {
			l.branch(s.X, l.destination(s.Body), l.blockOf(otherwise)) // "if (x) goto y;" is one instruction
		} else {
			then := l.b.NewBlock("then")
			l.branch(s.X, then, l.blockOf(otherwise))
			l.b.Start(then)
			l.statements(s.Body)
		}
		if s = s.Else; s == nil {
			break
		}
		l.jump(&end)
		l.arrive(otherwise)
		if s.Kind != ast.If || s.Next != nil {
			l.statements(s)
			break
		}
	}
	l.arrive(&end)
}

func (l *lowerer) loopBody(body *ast.Stmt, done, next *target) {
	breaks, continues := l.breaks, l.continues
	l.breaks, l.continues = done, next
	l.statements(body)
	l.breaks, l.continues = breaks, continues
}

func (l *lowerer) forLoop(s *ast.Stmt) {
	top, next, done := target{name: "loop"}, target{name: "next"}, target{name: "done"}
	l.at(s.Pos)
	l.b.Start(l.blockOf(&top))
	if s.X != nil && (s.X.Op != ast.Const || !s.X.IsTrue()) {
		body := l.b.NewBlock("body")
		l.branch(s.X, body, l.blockOf(&done))
		l.b.Start(body)
	}
	if s.Step == nil {
		l.loopBody(s.Body, &done, &top)
	} else {
		l.loopBody(s.Body, &done, &next)
		l.arrive(&next)
		l.effect(s.Step)
	}
	l.at(s.Pos)
	l.jump(&top)
	l.arrive(&done)
}

func (l *lowerer) doLoop(s *ast.Stmt) {
	top, next, done := target{name: "loop"}, target{name: "next"}, target{name: "done"}
	repeats := s.X.Op != ast.Const || s.X.IsTrue() // macros use "do ... while (0)" for mere grouping
	if repeats {
		l.at(s.Pos)
		l.b.Start(l.blockOf(&top))
	}
	l.loopBody(s.Body, &done, &next)
	l.arrive(&next)
	if repeats {
		l.branch(s.X, top.block, l.blockOf(&done))
	}
	l.arrive(&done)
}

func (l *lowerer) switchStatement(s *ast.Stmt) {
	done := target{name: "endswitch"}
	values, blocks := make([]int64, len(*s.Cases)), make([]*ir.Block, len(*s.Cases))
	for i, c := range *s.Cases {
		values[i], blocks[i] = c.Value, l.label(c.Label)
	}
	otherwise := &done
	if s.Label != 0 {
		otherwise = &target{block: l.label(s.Label)}
	}
	x := l.value(s.X)
	l.at(s.Pos)
	l.b.Switch(x, values, blocks, l.blockOf(otherwise))
	l.loopBody(s.Body, &done, l.continues)
	l.arrive(&done)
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
