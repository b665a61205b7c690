package frontend_test

// What the IR must say, though no run of one thread could tell.

import (
	"strings"
	"testing"

	"example.com/minic/frontend"
	"example.com/minic/ir"
)

func TestVolatileStructsAreReadAsVolatile(t *testing.T) {
	for _, declarations := range []string{
		"typedef struct { int a, b; } S; volatile S *p;", "typedef struct { int a; volatile int b[1]; } S; S *p;",
	} {
		for _, use := range []string{"S s = *p;", "s = *p;", "take(*p);", "return *p;", "*p;", "s = x ? *p : s;", "S a[] = {*p};", "x = (0, *p).a;"} {
			text := declarations + "void take(S); S s; S f(int x) { {" + use + "} return (S){0}; }"
			f := compile(t, "a.c", text, frontend.Options{}).Module.Lookup("f").Func
			for _, in := range f.All {
				if in.Op == ir.MemCopy && !in.Has(ir.Volatile) {
					t.Errorf("%s: the first copy is not volatile:\n%s", use, f)
				}
				if in.Op == ir.MemCopy {
					f = nil
					break
				}
			}
			if f != nil {
				t.Errorf("%s: nothing is read:\n%s", use, f)
			}
		}
	}
}

func TestBitFieldsLeaveTheirNeighboursAlone(t *testing.T) {
	for members, want := range map[string][2]int64{
		"char before; int f : 20; char after;":    {1, 4},
		"int f : 8; char after;":                  {0, 1},
		"long f : 35; char after;":                {0, 5},
		"int a : 4, : 0, f : 4, : 0, b : 4;":      {4, 8},
		"short before; long a : 3, f : 3; int n;": {2, 4},
	} {
		f := compile(t, "a.c", "struct s {"+members+"}; void f(struct s *p) { p->f = 1; }", frontend.Options{}).Module.Lookup("f").Func
		for _, in := range f.All {
			if in.Op == ir.Store && (in.Imm < want[0] || in.Imm+int64(in.Type.Size()) > want[1]) {
				t.Errorf("%s: a store is outside bytes %d to %d:\n%s", members, want[0], want[1], f)
			}
		}
	}
}

func TestAttributesReachTheIR(t *testing.T) {
	const text = `#define WITH(...) __attribute__((__VA_ARGS__))
		WITH(weak, noinline) void a(void) {}
		static WITH(used, cold) void b(void) {}
		WITH(visibility("default"), always_inline) void c(void) {}
		WITH(noreturn) void d(void);
		int setjmp(long *);
		#pragma GCC visibility push(hidden)
		extern int e;
		#pragma GCC visibility pop
		void f(void) { setjmp(0); e++; d(); }`
	m := compile(t, "a.c", text, frontend.Options{HiddenByDefault: true}).Module
	a, b, c, d := m.Lookup("a"), m.Lookup("b"), m.Lookup("c"), m.Lookup("d")
	if !a.Weak || !a.NoInline || !a.Hidden || b == nil || !b.Used || !b.Cold || c.Hidden || !c.AlwaysInline ||
		!d.NoReturn || d.Hidden || !m.Lookup("e").Hidden || !m.Lookup("setjmp").ReturnsTwice {
		t.Errorf("an attribute is wrong in\n%s", m)
	}
}

func TestNamingADeallocatorPromisesNoFreshMemory(t *testing.T) {
	const text = `void put(void *); __attribute__((malloc(put))) void *get(void); void *f(void) { return get(); }`
	if compile(t, "a.c", text, frontend.Options{}).Module.Lookup("get").Allocates {
		t.Error("malloc(put) is taken for malloc")
	}
}

func TestWrapOverflowPromisesNothing(t *testing.T) {
	for _, wrap := range []bool{false, true} {
		got := compile(t, "a.c", inFunction("x++; return -x * 2;"), frontend.Options{WrapOverflow: wrap}).Module.String()
		if strings.Contains(got, "nowrap") == wrap {
			t.Errorf("with WrapOverflow %v:\n%s", wrap, got)
		}
	}
}

func TestManyUnsetVariablesAreNotLiveOnEntry(t *testing.T) {
	const variables = 1000
	text := inFunction(numbered("int u<i>; if (x > <i>) x += u<i>;", variables) + "return x;")
	got := compile(t, "a.c", text, frontend.Options{}).Module.String()
	if !strings.Contains(got, "u999:i32 = 0") {
		t.Errorf("the last variable is not set where it is declared:\n%s", got[len(got)-200:])
	}
}

func TestBitFieldsArePassedAsGCCPassesThem(t *testing.T) {
	for record, want := range map[string]string{
		"struct { float x; int : 0; int : 9; }":           "f32, u8, u8",
		"struct { char c; int : 8, whole : 16; }":         "i8, u8, u16",
		"union { double x; int : 0; unsigned part : 9; }": "f64, u8, u16",
	} {
		var got []string
		for _, field := range compile(t, "a.c", "void f("+record+" s) {}", frontend.Options{}).Module.Lookup("f").Func.Signature.Params[0].Aggregate.Fields {
			got = append(got, field.Type.String())
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s is passed as %v, want %s", record, got, want)
		}
	}
}
