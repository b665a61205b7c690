package regalloc

import (
	"testing"

	"example.com/minic/ir"
)

func TestSchedule(t *testing.T) {
	// Each case computes t = a - c, which needs a copy of a, then does something, and then uses a for the last time.
	tests := []struct {
		name    string
		between func(b *toyBuilder, t, a ir.Value)
		moves   int
	}{
		{"nothing between", func(*toyBuilder, ir.Value, ir.Value) {}, 0},
		{"a pure user moves too", func(b *toyBuilder, t, _ ir.Value) { b.Emit(opLea, ir.I64, b.Func.NewVar(ir.I64, ""), t) }, 0},
		{"a user with effects stays", func(b *toyBuilder, t, _ ir.Value) { b.use(t) }, 1},
		{"a call is not passed", func(b *toyBuilder, _, a ir.Value) { b.Emit(opCall, ir.Void, ir.None, a) }, 1},
		{"the last use is too far", func(b *toyBuilder, _, a ir.Value) {
			for range maxDelay {
				b.use(a)
			}
		}, 1},
	}
	for _, test := range tests {
		b := newToyBuilder()
		a, c, result := b.opaque(ir.I64, "a"), b.opaque(ir.I64, "c"), b.Func.NewVar(ir.I64, "t")
		b.Emit(opSub, ir.I64, result, a, c)
		test.between(b, result, a)
		b.use(a)
		b.use(result)
		f := b.finish(b.Func.Int(ir.I64, 0))
		f.RepairSSA()
		new(Scheduler).Schedule(f, toyTarget{})
		if got := allocate(t, new(Allocator), f, Options{NoSplit: true}).Stats.Moves.Plain; got != test.moves {
			t.Errorf("%s: %d moves, want %d\n%v", test.name, got, test.moves, f)
		}
	}
}

func TestScheduleLeavesAPhiToItsOwnStep(t *testing.T) {
	b := newToyBuilder()
	x, c, side := b.opaque(ir.I64, "x"), b.opaque(ir.I64, "c"), b.Func.NewVar(ir.I64, "side")
	loop, done := b.NewBlock("loop"), b.NewBlock("done")
	b.Jump(loop)
	b.Start(loop)
	first := b.Emit(opSub, ir.I64, side, x, c)
	b.Emit(opSub, ir.I64, x, x, c)
	b.branch(side, []*ir.Block{loop, done}, 0.9, 0.1)
	b.Start(done)
	f := b.finish(x)
	f.RepairSSA()
	new(Scheduler).Schedule(f, toyTarget{})
	if loop.Instrs[0] != first {
		t.Errorf("x and its next value are live at once:\n%v", f)
	}
}

func TestScheduleSetsAConstantAgain(t *testing.T) {
	b := newToyBuilder()
	zero, x, result := b.Func.NewVar(ir.I64, ""), b.opaque(ir.I64, "x"), b.Func.NewVar(ir.I64, "")
	b.Emit(opZero, ir.I64, zero)
	b.Emit(opSub, ir.I64, result, zero, x)
	b.use(result, zero)
	f := b.finish(b.Func.Int(ir.I64, 0))
	f.RepairSSA()
	new(Scheduler).Schedule(f, nil) // with no target to ask, it must leave the constant alone
	new(Scheduler).Schedule(f, toyTarget{})
	if moves := allocate(t, new(Allocator), f, Options{}).Stats.Moves.Plain; moves != 0 {
		t.Errorf("%d moves\n%v", moves, f)
	}
}

func TestScheduledRandomFunctionsStayInSSAForm(t *testing.T) {
	var s Scheduler
	for seed := range uint64(200) {
		f := randomSSA(seed)
		s.Schedule(f, toyTarget{})
		if err := ir.Verify(f); err != nil {
			t.Fatalf("seed %d: %v\n%v", seed, err, f)
		}
	}
}
