package ir_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/minic/ir"
	"example.com/minic/ir/parser"
)

// A front end assigns its variables as often as it likes. IntoSSA then renames them.
func Example() {
	m := ir.NewModule(new(ir.Sources))
	long := []ir.Param{{Type: ir.I64}}
	f := ir.NewFunc(m.Global("absolute"), &ir.Signature{Params: long, Results: long}, ir.Pos{})
	x := f.Params[0]
	f.SetName(x, "x")

	b := ir.NewBuilder(f)
	negative, done := b.NewBlock("negative"), b.NewBlock("done")
	b.Branch(ir.Ge, x, f.Int(ir.I64, 0), done, negative)
	b.Start(negative)
	b.Move(x, b.Unary(ir.Neg, x))
	b.Start(done)
	b.Return(x)
	b.Finish()

	f.IntoSSA()
	fmt.Println(m.Verify())
	fmt.Print(m)
	// Output:
	// <nil>
	// ssa func absolute(x) -> i64 {
	// entry:
	//     if x >= 0 goto done
	// negative:
	//     x.1 = -x
	// done:
	//     x.2 = phi entry: x, negative: x.1
	//     return x.2
	// }
}

func mustParse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := parser.Parse("test.ir", text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestNamesSurviveRenaming(t *testing.T) {
	f := mustParse(t, "func f(x, t2) { x = x + 1; x = x + t2; return x }").Funcs()[0]
	temporary := f.NewVar(ir.I64, "")
	f.IntoSSA()
	p := ir.NewPrinter(f)
	if got := p.Instr(f.Entry(), f.Entry().Instrs[1]); got != "x.2 = x.1 + t2" {
		t.Errorf("got %s", got)
	}
	if got := p.Value(temporary); got != "t2.1" {
		t.Errorf("the temporary is called %s", got)
	}
}

func TestVerifyCatchesCorruption(t *testing.T) {
	const text = "ssa func f(n) { loop: i = phi entry: 0, loop: j; j = i + 1; if j < n goto loop; return j }"
	for want, corrupt := range map[string]func(f *ir.Func, loop *ir.Block){
		"one argument for each": func(_ *ir.Func, loop *ir.Block) { loop.Phis[0].Args = loop.Phis[0].Args[:1] },
		"not among its pred":    func(_ *ir.Func, loop *ir.Block) { loop.Succs[0].Index = 0 },
		"must be a terminator":  func(_ *ir.Func, loop *ir.Block) { loop.Instrs = loop.Instrs[:1] },
		"a nop is among":        func(_ *ir.Func, loop *ir.Block) { loop.Instrs[0].Delete() },
		"has 2 successors":      func(_ *ir.Func, loop *ir.Block) { loop.Terminator().Op = ir.Jump },
		"is no value":           func(_ *ir.Func, loop *ir.Block) { loop.Instrs[0].Args[0] = ir.Reg(0).Value() },
		"does not dominate":     func(_ *ir.Func, loop *ir.Block) { loop.Instrs[0].Args[0] = loop.Instrs[0].Dst },
		"where an i64":          func(f *ir.Func, loop *ir.Block) { loop.Instrs[0].Args[1] = f.Int(ir.I32, 1) },
		"is never assigned":     func(f *ir.Func, loop *ir.Block) { loop.Instrs[0].Args[1] = f.NewVar(ir.I64, "") },
		"is unreachable":        func(f *ir.Func, loop *ir.Block) { f.RedirectEdge(f.Entry(), 0, loop.Succ(1)) },
	} {
		f := mustParse(t, text).Funcs()[0]
		corrupt(f, f.Blocks[1])
		if err := ir.Verify(f); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestVerifyReportsMisuseOfBuilder(t *testing.T) {
	const foreign = ir.FirstVirtual + 100
	for _, test := range []struct {
		want   string
		misuse func(b *ir.Builder, zero ir.Value)
	}{
		{`"k", which was never started`, func(b *ir.Builder, _ ir.Value) { b.Jump(b.NewBlock("k")) }},
		{"leads to no block", func(b *ir.Builder, _ ir.Value) { b.Jump(nil) }},
		{"started twice", func(b *ir.Builder, _ ir.Value) { b.Start(b.Block()) }},
		{"before any instruction", func(b *ir.Builder, _ ir.Value) { b.Mark(ir.NoWrap) }},
		{"argument 1 of add is no value", func(b *ir.Builder, _ ir.Value) { b.Binary(ir.Add, foreign, foreign) }},
		{"assigns to something", func(b *ir.Builder, zero ir.Value) { b.Copy(foreign, zero) }},
		{"as many targets", func(b *ir.Builder, zero ir.Value) { b.Switch(zero, nil, []*ir.Block{b.Block()}, b.Block()) }},
		{"as many targets", func(b *ir.Builder, zero ir.Value) { b.Switch(zero, []int64{1}, nil, b.Block()) }},
		{"argument 1 of call is no value", func(b *ir.Builder, _ ir.Value) { b.Call(b.Func.Address(nil, 0), nil) }},
		{"its signature needs 0", func(b *ir.Builder, zero ir.Value) { b.Call(zero, nil, zero) }},
		{"unknown condition or type", func(b *ir.Builder, zero ir.Value) { b.Store(99, zero, 0, zero) }},
		{"no variable", func(b *ir.Builder, zero ir.Value) { b.Load(99, zero, 0) }},
	} {
		m := ir.NewModule(nil)
		b := ir.NewBuilder(ir.NewFunc(m.Global("f"), nil, ir.Pos{}))
		test.misuse(b, b.Func.Int(ir.I64, 0))
		b.Finish()
		if err, ok := errors.AsType[*ir.Error](m.Verify()); !ok || !strings.Contains(err.Message, test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
