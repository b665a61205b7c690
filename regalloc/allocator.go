package regalloc

import (
	"fmt"
	"slices"

	"example.com/minic/ir"
	"example.com/minic/regalloc/color"
)

// Allocator allocates functions, one after another, in memory that it keeps. The zero value is ready.
type Allocator struct {
	code     code
	pressure pressure
	splitter splitter
	webs     webNamer
	chainer  chainer
	builder  builder
	colorer  color.Colorer
	linear   linearScan
	saver    callerSaver
	rewriter rewriter
	slots    slotSharer
	resolver resolver
	finisher finisher
	result   Allocation
}

// Allocate gives a register to each variable of f, whose Machine must be set. The target may be
// nil, and then nothing is folded and only constants are rematerialised. After an error f is
// of no use.
func (a *Allocator) Allocate(f *ir.Func, target Target, options Options) (*Allocation, error) {
	if err := options.check(f); err != nil {
		return nil, err
	}
	c := &a.code
	c.reset(f, target, options)
	a.result = Allocation{Stats: Stats{MovesBefore: c.countMovesAskedFor()}}

	if !f.InSSA {
		c.makeTiesExplicit()
	}
	if options.Algorithm == Stack && options.Outside == nil {
		a.rewriter.spill(c, c.virtualVariables())
	} else if c.maySplit() {
		a.split()
		if !options.NoCoalesce {
			a.webs.nameWebs(c)
			a.chainer.joinChains(c)
		}
	}
	for class := range ir.NumClasses {
		if err := a.allocateClass(class); err != nil {
			return nil, err
		}
	}
	a.slots.share(c)
	a.finisher.foldUpdates(c, &a.result.Stats)
	a.resolver.leaveSSA(c)
	c.satisfyTies()
	a.finisher.finish(c, &a.result)
	return &a.result, nil
}

// split lowers the pressure of each class that does not fit.
func (a *Allocator) split() {
	p := &a.pressure
	p.measure(&a.code, a.code.planCalls())
	for class := range ir.NumClasses {
		if p.exceeded[class] {
			a.splitter.split(&a.code, p, class)
		}
	}
}

// allocateClass is the loop of build, colour and rewrite. It ends because the temporaries that
// rewriting makes are never spilled.
func (a *Allocator) allocateClass(class ir.Class) error {
	c := &a.code
	for round := 1; ; {
		c.analyze()
		if len(c.variables[class]) == 0 {
			return nil
		}
		if crowd := a.builder.build(c, class); len(crowd) > 0 {
			a.rewriter.spill(c, crowd)
			continue
		}
		colors, err := a.color(round)
		if err != nil {
			return err
		}
		a.result.Stats.Rounds = max(a.result.Stats.Rounds, round)
		spilled := a.assign(colors)
		if len(spilled) == 0 {
			return nil
		}
		a.rewriter.spill(c, a.saver.save(&a.builder, spilled))
		round++
	}
}

// color colours the graph that has just been built, in such a way that progress can be made.
func (a *Allocator) color(number int) ([]int, error) {
	options := &a.code.options
	engine := color.Options{Method: options.Algorithm.Method(), NoCoalesce: options.NoCoalesce}
	for {
		round := a.announce(number, &engine)
		colors, err := a.tryColoring(round, engine)
		if err != nil {
			return nil, err
		}
		if options.Observer != nil {
			options.Observer.Colored(slices.Clone(colors))
		}
		if a.canRewrite(colors) {
			return colors, nil
		}
		if engine.NoCoalesce {
			return nil, fmt.Errorf("an instruction needs more than the %d registers there are", a.builder.k)
		}
		engine.NoCoalesce = true // merging may have tied up every register that a temporary could have
	}
}

func (a *Allocator) tryColoring(round *Round, engine color.Options) ([]int, error) {
	switch options := &a.code.options; {
	case options.Outside != nil:
		colors, err := options.Outside(round)
		if err != nil {
			return nil, err
		}
		return colors, round.check(colors)
	case options.Algorithm == Linear:
		return a.linear.color(&a.builder, !engine.NoCoalesce), nil
	}
	return a.colorer.Color(&a.builder.graph, engine), nil
}

// announce makes the Round, if anyone is to see it, and connects the engine to the observer.
func (a *Allocator) announce(number int, engine *color.Options) *Round {
	options := &a.code.options
	if !options.wantsRounds() {
		return nil
	}
	round := a.builder.newRound(number)
	if options.Order != nil {
		engine.Order = options.Order(round)
	}
	if options.Observer != nil {
		options.Observer.Round(round)
		engine.Observe = options.Observer.Step
	}
	return round
}

// canRewrite reports whether every node has a colour, or some node without one can be spilled.
func (a *Allocator) canRewrite(colors []int) bool {
	complete := true
	for n, assigned := range colors {
		if assigned == color.Spilled {
			if !a.code.vars[a.builder.values[n]].unspillable {
				return true
			}
			complete = false
		}
	}
	return complete
}

// assign records the colours as registers, and returns the variables that must be spilled.
func (a *Allocator) assign(colors []int) []ir.Value {
	c, b := &a.code, &a.builder
	spilled := b.spilled[:0]
	// In SSA form the slots are merged later, along the phis.
	shareSlots := !c.f.InSSA && c.options.Outside == nil && c.options.Algorithm != Linear
	for n := b.graph.K(); n < len(colors); n++ {
		v := b.values[n]
		if colors[n] != color.Spilled {
			c.homes[v] = b.values[colors[n]]
		} else if !c.vars[v].unspillable {
			spilled = append(spilled, v)
			if shareSlots {
				c.shareSlot(v, b.values[a.colorer.Alias(color.Node(n))])
			}
		}
	}
	b.spilled = spilled
	return spilled
}
