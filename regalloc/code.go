package regalloc

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// code is the function being allocated, and what every stage knows about it.
type code struct {
	f       *ir.Func
	target  Target
	options Options

	palettes [ir.NumClasses]palette
	vars     []variable
	homes    []ir.Value // by variable: its register as an operand, or None

	weights     []float64 // by block
	edgeWeights []float64 // zero until asked for
	edgeStarts  []int32   // by block: where the edges to its successors are in edgeWeights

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
	memory ir.Value

	unspillable      bool // it is a temporary that spilling made
	early            bool // it keeps out of callee-saved registers, for the paths that make no call
	reassigned       bool // it holds one value after another, though the function was in SSA form
	isWeb            bool // it is reassigned in many blocks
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
	c.weigh()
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

// analyze finds the variables that occur, their spill costs and definitions, and liveness.
func (c *code) analyze() {
	if c.analyzed {
		return
	}
	c.analyzed = true
	c.live.Reset(len(c.vars))
	c.costs = ir.Zeroed(c.costs, len(c.vars))
	first := ir.FirstVirtual // a real machine's registers are never live between blocks
	if c.f.Machine.IsAbstract() {
		first = ir.Reg(0).Value()
	}
	for _, b := range c.f.Blocks {
		c.analyzeBlock(b, first)
	}
	c.live.Solve(c.f.Graph())
	for class := range c.variables {
		c.variables[class] = c.variables[class][:0]
	}
	for i, cost := range c.costs[ir.FirstVirtual:] {
		if cost > 0 {
			v := ir.FirstVirtual + ir.Value(i)
			class := c.f.Type(v).Class()
			c.variables[class] = cfg.Push(c.variables[class], v)
		}
	}
}

func (c *code) analyzeBlock(b *ir.Block, first ir.Value) {
	weight := c.weights[b.ID]
	for _, phi := range b.Phis {
		if phi.Dst != ir.None {
			c.define(b, phi, weight)
		}
	}
	for i := 0; i < len(b.Preds) && len(b.Phis) > 0; i++ {
		pred, weight := b.Pred(i).ID, c.edgeWeight(b.Preds[i])
		for _, phi := range b.Phis {
			if arg := phi.Args[i]; arg >= first {
				c.live.UseAtEnd(pred, int32(arg))
				c.costs[arg] += weight
			}
		}
	}
	for _, in := range b.Instrs {
		for _, arg := range in.Args {
			if arg >= first {
				c.live.Use(b.ID, int32(arg))
				c.costs[arg] += weight
			}
		}
		if first < ir.FirstVirtual {
			for r := range c.f.Clobbers(in).All() {
				c.live.Def(b.ID, int32(r.Value()))
			}
		}
		if in.Dst >= first {
			c.define(b, in, weight)
		}
	}
}

func (c *code) define(b *ir.Block, in *ir.Instr, weight float64) {
	c.live.Def(b.ID, int32(in.Dst))
	c.costs[in.Dst] += weight
	c.vars[in.Dst].def = in
}

// virtualVariables returns the variables of every class that occur.
func (c *code) virtualVariables() []ir.Value {
	c.analyze()
	return slices.Concat(c.variables[:]...)
}

// track makes room in the tables for v, the function's newest variable.
func (c *code) track(v ir.Value, about variable) ir.Value {
	c.vars, c.homes = cfg.Push(c.vars, about), cfg.Push(c.homes, ir.None)
	return v
}

// newVarIn makes a variable that has its register already.
func (c *code) newVarIn(home ir.Value, t ir.Type) ir.Value {
	v := c.track(c.f.NewVar(t, ""), variable{})
	c.homes[v] = home
	return v
}

// emit adds in to the block being rebuilt, which replaceInstrs then makes the whole of a block.
func (c *code) emit(in *ir.Instr) { c.instrs = cfg.Push(c.instrs, in) }

func (c *code) replaceInstrs(b *ir.Block) {
	c.f.SetInstrs(b, c.instrs)
	c.instrs, c.analyzed = c.instrs[:0], false
}
