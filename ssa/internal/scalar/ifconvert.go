package scalar

// If-conversion replaces a branch around a little work by doing both sides and selecting the
// results, which cannot be mispredicted. One load or one store on each side becomes a single
// access to a selected address, so memory is touched only where the source touched it.
//
//	if a < b goto join               y = a + 1
//	y = a + 1                  =>    x = select a < b, a, y
//	join: x = phi a, y

import (
	"slices"

	"example.com/minic/ir"
	"example.com/minic/ssa/internal/flow"
	"example.com/minic/ssa/internal/fold"
	"example.com/minic/ssa/internal/pass"
)

const (
	// Costs count simple instructions, of which a processor runs about this many in a cycle.
	instrsPerCycle = 3
	branchCost     = 1.5 // of a branch that is predicted, with the jump at the end of one arm
	selectCost     = 1
	comparisonCost = 1
	// maxConversionCost, with the selects, is what a branch loses if it is mispredicted one time in five.
	maxConversionCost = 9
	maxArmLength      = 3 * maxConversionCost // as some instructions are free
	predictableShare  = 0.03                  // a branch that goes one way more rarely than this is cheaper left alone
)

// An arm is one way from a branch to its join.
type arm struct {
	block  *ir.Block // nil if the branch goes straight there
	edge   ir.Edge   // into the join
	access *ir.Instr // the one load or store that cannot be speculated, if any
}

// ConvertBranches turns small diamonds and triangles into selects, inner ones first.
func (o *Optimizer) ConvertBranches(f *ir.Func) {
	for _, b := range slices.Backward(o.blocksInOrder(f)) {
		if b.Terminator().Op != ir.Branch {
			continue
		}
		arms := [2]arm{armOf(b, flow.Then), armOf(b, flow.Else)}
		if o.shouldConvert(f, b, &arms) {
			o.convert(f, b, &arms)
			if len(b.Succ(0).Instrs) <= maxConversionCost {
				absorbSuccessor(f, b)
			}
			o.Changed()
		}
	}
	f.RemoveUnreachable()
}

func armOf(b *ir.Block, i int) arm {
	if side := b.Succ(i); len(side.Preds) == 1 && len(side.Phis) == 0 && side.Terminator().Op == ir.Jump {
		return arm{block: side, edge: side.Succs[0]}
	}
	return arm{edge: b.Succs[i]}
}

func (a *arm) body() []*ir.Instr {
	if a.block == nil {
		return nil
	}
	return a.block.Instrs[:len(a.block.Instrs)-1]
}

func (o *Optimizer) shouldConvert(f *ir.Func, b *ir.Block, arms *[2]arm) bool {
	join, test := arms[0].edge.Block, b.Terminator()
	if join != arms[1].edge.Block {
		return false
	}
	cost := arms[0].cost(f, o.Target, nil) + arms[1].cost(f, o.Target, arms[0].body())
	if first, second := arms[0].access, arms[1].access; first != nil || second != nil {
		if first == nil || second == nil || !canShare(f, first, second) {
			return false
		}
		cost += selectCost
	}
	for _, phi := range join.Phis {
		x, y := phi.Args[arms[0].edge.Index], phi.Args[arms[1].edge.Index]
		switch {
		case x == y || arms[0].loads(x) && arms[1].loads(y):
		case phi.Type == ir.I64 && looksForOneValue(f, test):
			return false // an address should not wait for a test that seldom holds
		case phi.Type.IsInt():
			cost += selectCost
		case phi.Type.IsFloat() && isMinOrMax(test, x, y):
		default:
			return false
		}
	}
	if delaysNextTrip(b, arms) {
		return false
	}
	rarer := min(share(b, flow.Then), share(b, flow.Else))
	if f.Profiled && test.Type.IsInt() { // the more even the counts, the more often the branch is likely to be mispredicted
		return float32(cost) <= float32(instrsPerCycle*o.Target.BranchMissCost)*rarer+branchCost
	}
	return cost <= maxConversionCost && rarer >= predictableShare
}

// slowChain is the length of a chain of instructions that, with a select after it, takes a loop
// twice as long as the predicted branch would.
const slowChain = 3

// delaysNextTrip reports whether b, its arms and their join are all of a loop that computes in registers,
// and a select would make each trip wait for a slow chain that a predicted branch lets the processor
// skip: the condition, or the arm that is not taken. For a single variable the select is kept, as one
// misprediction in five trips would lose what that gains.
func delaysNextTrip(b *ir.Block, arms *[2]arm) bool {
	join := arms[0].edge.Block
	back := slices.IndexFunc(join.Succs, func(e ir.Edge) bool { return e.Block == b })
	if back < 0 || len(join.Phis) < 2 || len(b.Instrs) > maxArmLength {
		return false
	}
	chains := chainLengths{}
	for _, phi := range b.Phis {
		next := phi.Args[join.Succs[back].Index]
		if slices.ContainsFunc(join.Phis, func(selected *ir.Instr) bool { return selected.Dst == next }) {
			chains[phi.Dst] = 0
		}
	}
	for _, in := range slices.Concat(b.Instrs, arms[0].body(), arms[1].body()) {
		if in.Op == ir.Load {
			return false // data from memory is taken to be unpredictable
		}
		chains.extend(in)
	}
	isSlow := func(v ir.Value) bool { return chains[v] >= slowChain }
	return slices.ContainsFunc(b.Terminator().Args, isSlow) || slices.ContainsFunc(join.Phis, func(phi *ir.Instr) bool {
		return isSlow(phi.Args[arms[0].edge.Index]) != isSlow(phi.Args[arms[1].edge.Index])
	})
}

// chainLengths says of each value that depends on the last trip's selects how many instructions after them it is ready.
type chainLengths map[ir.Value]int

func (chains chainLengths) extend(in *ir.Instr) {
	for _, arg := range in.Args {
		length, depends := chains[arg]
		if !depends {
			continue
		}
		if in.Op != ir.Extend && in.Op != ir.Truncate {
			length++
		}
		chains[in.Dst] = max(chains[in.Dst], length)
	}
}

// canShare reports whether one access, with selected operands, can stand for two.
func canShare(f *ir.Func, x, y *ir.Instr) bool {
	return x.Op == y.Op && x.Type == y.Type && f.Type(x.Dst) == f.Type(y.Dst) &&
		(x.Op == ir.Load || !x.Type.IsFloat() && f.Type(x.Args[1]) == f.Type(y.Args[1]))
}

func (a *arm) loads(v ir.Value) bool { return a.access != nil && a.access.Dst == v }

// looksForOneValue reports whether test compares for equality with a particular number.
func looksForOneValue(f *ir.Func, test *ir.Instr) bool {
	n, isInt := f.IntValue(test.Args[1])
	return isInt && n > 1 && test.Cond <= ir.Ne && !f.Profiled
}

// isMinOrMax reports whether the machine can select between two floats in one instruction.
func isMinOrMax(test *ir.Instr, x, y ir.Value) bool {
	a, b := test.Args[0], test.Args[1]
	isStrict := test.Cond == ir.Lt || test.Cond == ir.Gt || test.Cond == ir.UGe || test.Cond == ir.ULe
	return isStrict && (a == x && b == y || a == y && b == x)
}

// cost estimates the work of running the arm when it is not needed, and finds its access.
// What the other arm computes too is free.
func (a *arm) cost(f *ir.Func, target *ir.Target, other []*ir.Instr) (cost int) {
	const impossible = 1 << 20 // more than shared work can ever make up for
	if len(a.body()) > maxArmLength {
		return impossible
	}
	for _, in := range a.body() {
		switch {
		case in.Has(ir.Volatile) || in.Type.IsVector():
			return impossible
		case a.access != nil && (in.Op == ir.Load || slices.Contains(in.Args, a.access.Dst)):
			return impossible
		case in.Op == ir.Load && pass.CanAlwaysRead(f, in):
			cost++
		case (in.Op == ir.Load || in.Op == ir.Store) && a.access == nil:
			a.access = in
		case !in.Op.Info().IsPure() || in.Op == ir.Sqrt:
			return impossible
		case in.Op == ir.Copy || in.Op == ir.Truncate || in.Op == ir.Extend:
		case slices.ContainsFunc(other, func(x *ir.Instr) bool { return x.Op == in.Op && slices.Equal(x.Args, in.Args) }):
			cost-- // nor does its result need a select
		case in.Type == ir.I64 && (in.Op == ir.Mul || in.Op == ir.Add && f.Const(in.Args[1]).IsAddress()) && in.Args[1].IsConst():
			// Most likely part of an address.
		case in.Op == ir.Select:
			cost += selectCost + comparisonCost
		default:
			cost += target.Cost(in.Op, in.Type)
		}
	}
	return cost
}

// convert moves both arms into b, which then jumps to the join.
func (o *Optimizer) convert(f *ir.Func, b *ir.Block, arms *[2]arm) {
	test, join := b.Terminator(), arms[0].edge.Block
	e := o.Write(f, b, test.Pos)
	for _, a := range arms {
		for _, in := range a.body() {
			if in != a.access {
				e.Append(in)
			}
		}
	}
	if arms[0].access != nil {
		shareAccess(e, test, arms[0].access, arms[1].access)
	}
	// A select of the very values tested comes last, when it is free to overwrite one of them.
	for _, last := range [...]bool{false, true} {
		for _, phi := range join.Phis {
			x, y := phi.Args[arms[0].edge.Index], phi.Args[arms[1].edge.Index]
			if last != (slices.Contains(test.Args, x) && slices.Contains(test.Args, y)) {
				continue
			}
			if arms[1].loads(y) {
				y = arms[0].access.Dst
			}
			chosen := e.Select(test.Cond, test.Args[0], test.Args[1], x, y)
			f.InheritName(chosen, phi.Dst)
			f.AddArg(phi, chosen)
		}
	}
	e.InsertAtEnd()
	f.AddEdge(b, join, 0)
	flow.KeepOnlySucc(f, b, len(b.Succs)-1)
	for _, a := range arms {
		if a.block != nil {
			a.block.Instrs = a.block.Instrs[len(a.body()):]
			flow.KeepOnlySucc(f, a.block, flow.NoSucc)
		}
	}
}

// shareAccess emits the access then, with operands that make it do the work of otherwise if test fails.
func shareAccess(e *fold.Emitter, test, then, otherwise *ir.Instr) {
	otherwise.Args[0] = e.BinaryInt(ir.Add, otherwise.Args[0], otherwise.Imm-then.Imm)
	for i, arg := range then.Args {
		then.Args[i] = e.Select(test.Cond, test.Args[0], test.Args[1], arg, otherwise.Args[i])
	}
	e.Append(then)
}
