package regalloc

import (
	"math"
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
	"example.com/minic/regalloc/internal/buffer"
)

// code is the function being allocated, and what every stage knows about it.
type code struct {
	f       *ir.Func
	target  Target
	options Options

	palettes [ir.NumClasses]palette
	weights  []float64 // by block
	vars     []variable
	homes    []ir.Value // by variable: its register as an operand, or None

	firstSlot int32
	slots     []spillSlot

	// What analyze finds. A stage that changes the code clears analyzed.
	analyzed  bool
	live      cfg.Liveness
	costs     []float64 // by variable: the weight of its uses and definitions
	variables [ir.NumClasses][]ir.Value

	instrs []*ir.Instr // the block being rebuilt
}

type variable struct {
	def *ir.Instr // its only definition, in SSA form
	// origin is the variable whose place in memory it shares, or None for its own.
	origin ir.Value
	// memory is where it is kept when it has no register: a constant or a spill slot's address.
	memory      ir.Value
	isWeb       bool
	unspillable bool
	reassigned  bool // it holds one value after another, though the function was in SSA form
	// early keeps it out of callee-saved registers, for the sake of paths that make no call.
	early            bool
	savedAroundCalls bool
}

// palette is the registers of one class that may be handed out.
type palette struct {
	regs []ir.Reg // by colour
	set  ir.RegSet
}

func (c *code) reset(f *ir.Func, target Target, options Options) {
	options.Textbook = options.Textbook || f.Machine.IsAbstract()
	if options.Textbook {
		target = nil
	}
	c.f, c.target, c.options, c.analyzed = f, target, options, false
	c.firstSlot, c.slots = int32(len(f.Slots)), c.slots[:0]
	c.vars, c.homes = ir.Zeroed(c.vars, f.NumVars()), ir.Zeroed(c.homes, f.NumVars())
	for r := range ir.Reg(len(f.Machine.Regs)) {
		c.homes[r.Value()] = r.Value()
	}
	for class := range ir.NumClasses {
		c.palettes[class].reset(f.Machine, class, options.Regs)
	}
	c.weighBlocks()
}

// reset takes the first k registers. The lowest free colour is preferred, so on a real machine
// those that need no saving come first.
func (p *palette) reset(machine *ir.Machine, class ir.Class, k int) {
	regs := machine.Colors[class]
	if k > 0 && k < len(regs) {
		regs = regs[:k]
	}
	p.regs, p.set = p.regs[:0], ir.Regs(regs...)
	for _, last := range [...]bool{false, true} {
		for _, r := range regs {
			if last == (machine.CalleeSaved.Has(r) && !machine.IsAbstract()) {
				p.regs = append(p.regs, r)
			}
		}
	}
}

func (c *code) maySplit() bool {
	o := &c.options
	return c.f.InSSA && !o.NoSplit && !o.Textbook && o.Outside == nil && o.Algorithm != Stack
}

func (c *code) weighBlocks() {
	c.weights = ir.Zeroed(c.weights, len(c.f.Blocks))
	if c.options.Textbook {
		const deepest = 30 // keeps sums of weights finite
		loops := c.f.Loops()
		for id := range c.weights {
			c.weights[id] = math.Pow10(int(min(loops.Of(cfg.Node(id)).Depth, deepest)))
		}
		return
	}
	frequencies := c.f.Frequencies()
	for id := range c.weights {
		c.weights[id] = frequencies.Of(cfg.Node(id))
	}
}

// edgeWeight returns how often the edge is taken that is an element of some block's Preds.
func (c *code) edgeWeight(pred ir.Edge) float64 {
	from := pred.Block
	switch {
	case len(from.Succs) == 1:
		return c.weights[from.ID]
	case c.options.Textbook:
		return min(c.weights[from.ID], c.weights[from.Succ(int(pred.Index)).ID])
	}
	return c.weights[from.ID] * c.f.Probability(from, int(pred.Index))
}

// analyze finds the variables that occur, their spill costs and definitions, and liveness.
func (c *code) analyze() {
	if c.analyzed {
		return
	}
	c.analyzed = true
	c.live.Reset(len(c.vars))
	c.costs = ir.Zeroed(c.costs, len(c.vars))
	for _, b := range c.f.Blocks {
		c.analyzeBlock(b)
	}
	c.live.Solve(c.f.Graph())
	for class := range c.variables {
		c.variables[class] = c.variables[class][:0]
	}
	for v := ir.FirstVirtual; int(v) < len(c.vars); v++ {
		if c.costs[v] > 0 {
			class := c.f.Type(v).Class()
			c.variables[class] = buffer.Push(c.variables[class], v)
		}
	}
}

// leastWeight is what a mention costs in code that never runs, so that only a variable that
// does not occur costs nothing.
const leastWeight = 1e-30

func (c *code) analyzeBlock(b *ir.Block) {
	weight := max(c.weights[b.ID], leastWeight)
	for _, phi := range b.Phis {
		c.define(b, phi, weight)
	}
	if len(b.Phis) > 0 {
		for i, pred := range b.Preds {
			weight := max(c.edgeWeight(pred), leastWeight)
			for _, phi := range b.Phis {
				if arg := phi.Args[i]; arg.IsVar() {
					c.live.UseAtEnd(pred.Block.ID, int32(arg))
					c.costs[arg] += weight
				}
			}
		}
	}
	for _, in := range b.Instrs {
		for _, arg := range in.Args {
			if arg.IsVar() {
				c.live.Use(b.ID, int32(arg))
				c.costs[arg] += weight
			}
		}
		if clobbers := c.f.Clobbers(in); clobbers != 0 {
			for r := range clobbers.All() {
				c.live.Def(b.ID, int32(r.Value()))
			}
		}
		c.define(b, in, weight)
	}
}

func (c *code) define(b *ir.Block, in *ir.Instr, weight float64) {
	if in.Dst != ir.None {
		c.live.Def(b.ID, int32(in.Dst))
		c.costs[in.Dst] += weight
		c.vars[in.Dst].def = in
	}
}

// virtualVariables returns the variables of every class that occur.
func (c *code) virtualVariables() []ir.Value {
	c.analyze()
	return slices.Concat(c.variables[:]...)
}

// track makes room in the tables for v, the function's newest variable.
func (c *code) track(v ir.Value, about variable) ir.Value {
	c.vars, c.homes = buffer.Push(c.vars, about), buffer.Push(c.homes, ir.None)
	return v
}

// newVarIn makes a variable that has its register already.
func (c *code) newVarIn(home ir.Value, t ir.Type) ir.Value {
	v := c.track(c.f.NewVar(t, ""), variable{})
	c.homes[v] = home
	return v
}

// emit adds in to the block being rebuilt, which replaceInstrs then makes the whole of a block.
func (c *code) emit(in *ir.Instr) { c.instrs = buffer.Push(c.instrs, in) }

func (c *code) replaceInstrs(b *ir.Block) {
	c.f.SetInstrs(b, c.instrs)
	c.instrs, c.analyzed = c.instrs[:0], false
}
