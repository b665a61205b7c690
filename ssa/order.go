package ssa

// This file orders instructions within a block so that a loop's counter and its next value are
// not live at once, which lets them share a register without a copy.
//
//	j = i + 1              x = load p + i
//	x = load p + i   =>    j = i + 1

import (
	"slices"

	"example.com/minic/ir"
)

const maxDelayed = 8

// DelayIncrements moves each step of a phi down to its first use, or to the end of its block.
func (o *Optimizer) DelayIncrements(f *ir.Func) {
	if len(f.Blocks) == 1 {
		return
	}
	o.Index(f)
	for _, b := range f.Blocks {
		if f.Loops().Of(b.ID).Depth == 0 {
			continue
		}
		out, delayed := b.Instrs[:0], o.instrs[:0]
		for _, in := range b.Instrs {
			delayed = slices.DeleteFunc(delayed, func(step *ir.Instr) bool {
				due := slices.Contains(in.Args, step.Dst) || in.Op.Info().Has(ir.Terminator|ir.IsCall)
				if due {
					out = append(out, step)
				}
				return due
			})
			if in.Op == ir.Add && in.Args[1].IsConst() && o.Defs.Match(in.Args[0], ir.Phi) != nil && len(delayed) < maxDelayed {
				delayed = append(delayed, in)
			} else {
				out = append(out, in)
			}
		}
		o.instrs = delayed
	}
}
