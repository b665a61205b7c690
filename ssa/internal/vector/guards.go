package vector

// This file gathers the guards: the tests before the vector code that send the program to the
// scalar code instead.

import (
	"slices"

	"example.com/minic/ir"
)

// maxGuards bounds the tests at run time, which a short loop pays for on every entry.
const maxGuards = 24

// A guard is a mask that must be set.
type guard struct {
	mask *node
	test test
}

// A test is a comparison of two scalars.
type test struct {
	cond ir.Cond
	x, y ir.Value
}

// require adds a guard. If it can be seen to fail, the code is left alone for the given reason.
func (p *plan) require(mask *node, otherwise string) {
	switch {
	case mask.is(0):
		refuse(p.pos, otherwise)
	case mask.is(-1) || slices.ContainsFunc(p.guards, func(g guard) bool { return g.mask == mask }):
	case mask.op == ir.And:
		p.require(mask.args[0], otherwise)
		p.require(mask.args[1], otherwise)
	case len(p.guards) == maxGuards:
		refuse(p.pos, "too many pairs of arrays would have to be checked for overlap; declare the pointers restrict")
	default:
		p.guards = append(p.guards, guard{mask: mask})
	}
}

// requireVectors tests for the processor's optional vectors, if it has such.
func (p *plan) requireVectors() {
	if p.Target.VectorsAreOptional {
		p.require(p.mask(ir.Ne, p.add(node{op: ir.HasVectors, typ: ir.I32}), p.constant(ir.I32, 0)), "")
	}
}

// writeGuards writes each guard's code. An invariant is computed by the first that needs it, and so not before those that make it safe.
func (p *plan) writeGuards() {
	w := p.newWriter(1)
	for i := range p.guards {
		p.checks = append(p.checks, code{})
		g := &p.guards[i]
		mask, isNegated := g.mask, g.mask.op == ir.Not
		if isNegated {
			mask = mask.args[0]
		}
		if mask.op == ir.Mask {
			g.test = test{mask.cond, w.scalar(mask.args[0], 0), w.scalar(mask.args[1], 0)}
		} else {
			g.test = test{ir.Ne, w.scalar(mask, 0), p.f.Int(mask.typ, 0)}
		}
		if isNegated {
			g.test.cond = g.test.cond.Negated(p.f.Type(g.test.x))
		}
	}
	p.checks = append(p.checks, code{})
}

// afterGuards returns the code that computes invariants: that of the guard being written, and then what follows them all.
func (p *plan) afterGuards() *code { return &p.checks[len(p.checks)-1] }
