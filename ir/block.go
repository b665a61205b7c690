package ir

import "slices"

// Block is a basic block.
type Block struct {
	ID     int32  // its index in Func.Blocks, and its node in Func.Graph
	Name   string // a hint for its label, or ""
	Phis   []*Instr
	Instrs []*Instr // the last one, and no other, is a terminator
	// A phi's Args[i] arrives by Preds[i]. Several edges may join the same two blocks.
	Preds, Succs []Edge
}

// Edge is one end of a control-flow edge. If b.Succs[i] is {Block: c, Index: j} then
// c.Preds[j] is {Block: b, Index: i}, so no edit has to search a list.
type Edge struct {
	Block *Block
	Index int32
	// Weight, in Succs, is how often the edge is taken beside the block's other successors.
	// When all of them are zero, nothing is known.
	Weight float32
}

// Terminator returns b's last instruction.
func (b *Block) Terminator() *Instr { return b.Instrs[len(b.Instrs)-1] }

// Succ returns b's successor number i.
func (b *Block) Succ(i int) *Block { return b.Succs[i].Block }

// Pred returns b's predecessor number i.
func (b *Block) Pred(i int) *Block { return b.Preds[i].Block }

// All yields b's phis and then its instructions.
func (b *Block) All(yield func(*Instr) bool) {
	for _, list := range [...][]*Instr{b.Phis, b.Instrs} {
		for _, in := range list {
			if !yield(in) {
				return
			}
		}
	}
}

// Compact removes b's deleted instructions and phis.
func (b *Block) Compact() {
	isNop := func(in *Instr) bool { return in.Op == Nop }
	b.Phis, b.Instrs = slices.DeleteFunc(b.Phis, isNop), slices.DeleteFunc(b.Instrs, isNop)
}

// NewBlock adds an empty block to the end of f.
func (f *Func) NewBlock(name string) *Block {
	b := f.unplacedBlock(name)
	f.place(b)
	return b
}

const unplaced = -1

func (f *Func) unplacedBlock(name string) *Block {
	b := &f.workspace().blocks.take(1)[0]
	b.ID, b.Name = unplaced, name
	return b
}

// holds reports whether b has a place in f.
func (f *Func) holds(b *Block) bool {
	return b != nil && uint(b.ID) < uint(len(f.Blocks)) && f.Blocks[b.ID] == b
}

func (f *Func) place(b *Block) {
	b.ID = int32(len(f.Blocks))
	f.Blocks = f.workspace().blockLists.append(f.Blocks, b)
	f.edgesChanged()
}

// Append adds in to the end of b.
func (f *Func) Append(b *Block, in *Instr) { b.Instrs = f.workspace().instrLists.append(b.Instrs, in) }

// InsertAtEnd adds in to b just before its terminator.
func (f *Func) InsertAtEnd(b *Block, in *Instr) {
	f.Append(b, b.Terminator())
	b.Instrs[len(b.Instrs)-2] = in
}

// SetInstrs gives b a copy of list as its instructions, so that the caller can reuse list.
func (f *Func) SetInstrs(b *Block, list []*Instr) {
	b.Instrs = f.workspace().instrLists.assign(b.Instrs, list)
}

// NewPhi adds a phi to b that defines dst. Its arguments, one for each predecessor, are None.
func (f *Func) NewPhi(b *Block, dst Value) *Instr {
	w := f.workspace()
	phi := f.NewInstr(Phi, f.Type(dst), Pos{}, dst)
	phi.Args = w.values.take(len(b.Preds))
	b.Phis = w.instrLists.append(b.Phis, phi)
	return phi
}

// AddEdge makes to the last successor of from. The caller adds an argument to each phi of to.
func (f *Func) AddEdge(from, to *Block, weight float32) {
	from.Succs = f.workspace().edges.append(from.Succs, Edge{Weight: weight})
	f.attach(from, len(from.Succs)-1, to)
}

// RedirectEdge makes from's successor number i be to. The old target's phis lose their
// argument; the caller adds one to each phi of to.
func (f *Func) RedirectEdge(from *Block, i int, to *Block) {
	f.detach(from, i)
	f.attach(from, i, to)
}

// RemoveEdge removes from's successor number i, and its arguments from the target's phis.
// The last successor takes its number.
func (f *Func) RemoveEdge(from *Block, i int) {
	last := len(from.Succs) - 1
	f.SwapSuccs(from, i, last)
	f.detach(from, last)
	from.Succs = from.Succs[:last]
}

// SwapSuccs exchanges two of b's successors.
func (f *Func) SwapSuccs(b *Block, i, j int) {
	b.Succs[i], b.Succs[j] = b.Succs[j], b.Succs[i]
	b.Succ(i).Preds[b.Succs[i].Index].Index = int32(i)
	b.Succ(j).Preds[b.Succs[j].Index].Index = int32(j)
	f.edgesChanged()
}

// MoveSuccs hands all of from's successors to to, which has none. Phis are not disturbed.
func (f *Func) MoveSuccs(from, to *Block) {
	to.Succs, from.Succs = from.Succs, nil
	for _, e := range to.Succs {
		e.Block.Preds[e.Index].Block = to
	}
	f.edgesChanged()
}

func (f *Func) attach(from *Block, i int, to *Block) {
	from.Succs[i].Block, from.Succs[i].Index = to, int32(len(to.Preds))
	to.Preds = f.workspace().edges.append(to.Preds, Edge{Block: from, Index: int32(i)})
	f.edgesChanged()
}

// detach removes an edge from its target's side, where the last predecessor takes its place.
func (f *Func) detach(from *Block, i int) {
	to, gap := from.Succ(i), from.Succs[i].Index
	last := len(to.Preds) - 1
	moved := to.Preds[last]
	moved.Block.Succs[moved.Index].Index = gap
	to.Preds[gap] = moved
	to.Preds = to.Preds[:last]
	for _, phi := range to.Phis {
		if phi.Op == Phi {
			phi.Args[gap] = phi.Args[last]
			phi.Args = phi.Args[:last]
		}
	}
	f.edgesChanged()
}

// SplitEdge puts a new block, which only jumps, on the edge to from's successor number i.
// The edge keeps its number at both ends.
func (f *Func) SplitEdge(from *Block, i int) *Block {
	edge, edges := from.Succs[i], &f.workspace().edges
	middle := f.NewBlock("")
	f.Append(middle, f.NewInstr(Jump, Void, from.Terminator().Pos, None))
	middle.Preds = edges.clone([]Edge{{Block: from, Index: int32(i)}})
	middle.Succs = edges.clone([]Edge{{Block: edge.Block, Index: edge.Index}})
	from.Succs[i] = Edge{Block: middle, Weight: edge.Weight}
	edge.Block.Preds[edge.Index] = Edge{Block: middle}
	return middle
}

// SetBlocks makes order the blocks of f and renumbers them. No edge may lead to one left out.
func (f *Func) SetBlocks(order []*Block) {
	f.Blocks = f.workspace().blockLists.assign(f.Blocks, order)
	for i, b := range f.Blocks {
		b.ID = int32(i)
	}
	f.edgesChanged()
}

// RemoveUnreachable drops the blocks that no path from the entry reaches. The rest keep their order.
func (f *Func) RemoveUnreachable() {
	if f.pruned {
		return
	}
	reached := &f.flow().reached
	reached.Reset(len(f.Blocks))
	reached.Add(0)
	for i := 0; i < reached.Len(); i++ {
		for _, e := range f.Blocks[reached.Members()[i]].Succs {
			reached.Add(max(e.Block.ID, 0)) // a block that was never started is for Verify to report
		}
	}
	if reached.Len() == len(f.Blocks) {
		f.pruned = true
		return
	}
	isUnreachable := func(b *Block) bool { return !reached.Has(b.ID) }
	for _, b := range f.Blocks {
		for isUnreachable(b) && len(b.Succs) > 0 {
			f.RemoveEdge(b, len(b.Succs)-1)
		}
	}
	f.SetBlocks(slices.DeleteFunc(f.Blocks, isUnreachable))
	f.pruned = true
}
