package fuzz_test

// This file lists every scalar operation and the values at which arithmetic changes its
// behaviour, and checks constant folding against the processor on all of them.

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/minic/ir"
)

type operation struct {
	op          ir.Op
	cond        ir.Cond
	typ, result ir.Type
	c           string // in C, on the signed a and b or the unsigned ua and ub
}

func (o operation) String() string {
	return fmt.Sprintf("%s on %s to %s (%s)", o.op.Info().Name, o.typ, o.result, o.c)
}

func (o operation) isBinary() bool { return o.op <= ir.Rotl || o.op == ir.Compare }

func (o operation) operandType() ir.Type { return o.typ.Widened() }

// fold computes the operation as the optimiser does, and reports false if it traps.
func (o operation) fold(a, b int64) (int64, bool) {
	if o.op != ir.Compare {
		return ir.Evaluate(o.op, o.typ, o.result, a, b)
	}
	if o.cond.Holds(o.typ, a, b) {
		return 1, true
	}
	return 0, true
}

// agrees reports whether got is a right result, given the folded one. Which NaN comes out is
// left open, and so is an unsigned conversion that does not fit.
func (o operation) agrees(a, folded, got int64) bool {
	isNaN := func(bits int64) bool { return o.result.IsFloat() && math.IsNaN(ir.DecodeFloat(o.result, bits)) }
	if x := ir.DecodeFloat(o.typ, a); o.op == ir.FloatToUInt && !(x > -1 && x < 1<<64) {
		return true
	}
	keepsNaNs := o.op == ir.Neg || o.op == ir.Abs || o.op == ir.Bitcast
	return o.result.Unsigned(folded) == o.result.Unsigned(got) || !keepsNaNs && isNaN(folded) && isNaN(got)
}

func operations() []operation {
	var all []operation
	add := func(op ir.Op, t, result ir.Type, c string) {
		all = append(all, operation{op: op, typ: t, result: result, c: c})
	}
	compare := func(t ir.Type, unsigned ...string) {
		for cond, c := range append([]string{"a == b", "a != b", "a < b", "a <= b", "a > b", "a >= b"}, unsigned...) {
			all = append(all, operation{ir.Compare, ir.Cond(cond), t, ir.I32, c})
		}
	}
	for _, t := range []ir.Type{ir.I32, ir.I64} {
		for op, c := range []string{
			ir.Add: "a + b", ir.Sub: "a - b", ir.Mul: "a * b", ir.Div: "a / b", ir.UDiv: "ua / ub", ir.Rem: "a % b", ir.URem: "ua % ub",
			ir.And: "a & b", ir.Or: "a | b", ir.Xor: "a ^ b", ir.Shl: "a << b", ir.Shr: "a >> b", ir.UShr: "ua >> b",
			ir.Rotl: "ua << b | ua >> -b", ir.Neg: "-a", ir.Not: "~a", ir.ByteSwap: fmt.Sprintf("__builtin_bswap%d(a)", t.Bits()),
		} {
			if c != "" {
				add(ir.Op(op), t, t, c)
			}
		}
		compare(t, "ua < ub", "ua <= ub", "ua > ub", "ua >= ub")
		for _, narrow := range []ir.Type{ir.I8, ir.U8, ir.I16, ir.U16} {
			add(ir.Extend, narrow, t, "("+narrow.String()+")a")
		}
	}
	add(ir.MulHigh, ir.I64, ir.I64, "(__int128)a * b >> 64")
	add(ir.UMulHigh, ir.I64, ir.I64, "(unsigned __int128)ua * ub >> 64")
	add(ir.Extend, ir.I32, ir.I64, "a")
	add(ir.Extend, ir.U32, ir.I64, "ua")
	add(ir.Truncate, ir.I64, ir.I32, "a")
	for i, t := range []ir.Type{ir.F32, ir.F64} {
		for op, c := range []string{"a + b", "a - b", "a * b", "a / b"} {
			add(ir.Add+ir.Op(op), t, t, c)
		}
		suffix, sameSize, other := [...]string{"f", ""}[i], [...]ir.Type{ir.I32, ir.I64}[i], [...]ir.Type{ir.F64, ir.F32}[i]
		add(ir.Neg, t, t, "-a")
		add(ir.Abs, t, t, "__builtin_fabs"+suffix+"(a)")
		add(ir.Sqrt, t, t, "__builtin_sqrt"+suffix+"(a)")
		compare(t, "!(a >= b)", "!(a > b)", "!(a <= b)", "!(a < b)")
		for _, integer := range []ir.Type{ir.I32, ir.I64} {
			add(ir.IntToFloat, integer, t, "a")
			add(ir.FloatToInt, t, integer, "a")
		}
		add(ir.UIntToFloat, ir.I64, t, "ua")
		add(ir.FloatToUInt, t, ir.I64, "(u64)a")
		add(ir.FloatResize, t, other, "a")
		add(ir.Bitcast, t, sameSize, "ua")
		add(ir.Bitcast, sameSize, t, "*("+t.String()+" *)&a")
	}
	return all
}

// boundaryValues returns values of type t, encoded as in ir.Const.Bits.
func boundaryValues(t ir.Type) []int64 {
	var values []int64
	if t.IsFloat() {
		for _, x := range []float64{0, 0.1, 0.5, 1, 3, 1 << 24, 1<<31 - 0.5, 1 << 31, 1<<31 + 1, 1 << 53, 1 << 63, 1<<63 + 1<<40, 1 << 64,
			math.MaxFloat32, math.MaxFloat64, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64, math.Inf(1), math.NaN()} {
			values = append(values, ir.EncodeFloat(t, x), ir.EncodeFloat(t, -x))
		}
	} else {
		// The last two round differently if they go through a double on the way to a float.
		for _, n := range []int64{0, 3, 7, 10, 0x1234567890abcdef, 1<<60 + 1<<36 + 1, math.MinInt64 + 1<<39 + 1} {
			values = append(values, t.Wrap(n), t.Wrap(-n))
		}
		for _, power := range []int{1, 5, 6, 7, 8, 15, 16, 31, 32, 63} {
			values = append(values, t.Wrap(1<<power-1), t.Wrap(1<<power), t.Wrap(-1<<power), t.Wrap(-1<<power+1))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// eachCase calls visit with every operand, or pair of them, of the operation.
func (o operation) eachCase(visit func(a, b int64)) {
	for _, a := range boundaryValues(o.operandType()) {
		for _, b := range o.secondOperands() {
			visit(a, b)
		}
	}
}

func (o operation) secondOperands() []int64 {
	if o.isBinary() {
		return boundaryValues(o.operandType())
	}
	return []int64{0}
}

// hardwareProgram prints each result in hexadecimal, or "trap". gcc -O0 compiles each operator
// to the plain instruction, which defines what C leaves undefined.
const hardwareProgram = `#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
typedef signed char i8; typedef unsigned char u8; typedef short i16; typedef unsigned short u16;
typedef int i32; typedef unsigned u32; typedef long i64; typedef unsigned long u64; typedef float f32; typedef double f64;
#define RUN(T, U, R, expression, as, bs) for (int i = 0; i < sizeof as / 8; i++) for (int j = 0; j < sizeof bs / 8; j++) { \
	T a = *(T *)&as[i], b = *(T *)&bs[j]; U ua = as[i], ub = bs[j]; u64 bits = 0; \
	if (sigsetjmp(trapped, 0)) puts("trap"); else *(R *)&bits = expression, printf("%%lx\n", bits); }
static sigjmp_buf trapped;
static void on_trap(int signal) { siglongjmp(trapped, 1); }
int main(void) {
	sigaction(SIGFPE, &(struct sigaction){.sa_handler = on_trap, .sa_flags = SA_NODEFER}, 0);
	u64 none[1] = {0};
	%s
}`

func TestFoldingMatchesTheHardware(t *testing.T) {
	needNative(t)
	needGCC(t)
	var body strings.Builder
	for _, typ := range []ir.Type{ir.I32, ir.I64, ir.F32, ir.F64} {
		fmt.Fprintf(&body, "u64 all_%s[] = {", typ)
		for _, value := range boundaryValues(typ) {
			fmt.Fprintf(&body, "%#x, ", uint64(value))
		}
		body.WriteString("};\n")
	}
	for _, o := range operations() {
		typ, second := o.operandType(), "none"
		if o.isBinary() {
			second = "all_" + typ.String()
		}
		fmt.Fprintf(&body, "RUN(%s, u%d, %s, %s, all_%[1]s, %[5]s)\n", typ, typ.Bits(), o.result, o.c, second)
	}
	results := strings.Fields(runC(t, fmt.Sprintf(hardwareProgram, &body)))
	t.Logf("%d results", len(results))
	for _, o := range operations() {
		o.eachCase(func(a, b int64) {
			got, err := strconv.ParseUint(results[0], 16, 64)
			trapped := err != nil
			if folded, ok := o.fold(a, b); ok == trapped || ok && !o.agrees(a, folded, int64(got)) {
				t.Errorf("%s of %#x and %#x: folds to %#x, %t; the hardware gives %s", o, a, b, folded, ok, results[0])
			}
			results = results[1:]
		})
	}
}

// runC compiles a program with gcc, links it with the objects and returns what it prints.
func runC(t *testing.T, program string, objects ...string) string {
	binary := filepath.Join(t.TempDir(), "program")
	gcc := exec.Command("gcc", append(objects, "-O0", "-fwrapv", "-o", binary, "-xc", "-", "-lm")...)
	gcc.Stdin = strings.NewReader(program)
	if messages, err := gcc.CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, messages)
	}
	output, err := exec.Command(binary).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

func needGCC(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil {
		t.Skip("needs gcc")
	}
}

func needNative(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("needs x86-64 Linux")
	}
}
