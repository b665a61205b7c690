package ir

// This file builds and repairs SSA form (Cytron and others 1991). A variable needs work if it
// has several definitions or one that does not dominate its uses. It gets a phi wherever
// definitions meet and it is live; then one walk of the dominator tree renames everything.
//
//	x = 1                     x = 1
//	if c goto join            if c goto join
//	x = 2              =>     x.1 = 2
//	join: return x            join: x.2 = phi x, x.1; return x.2
//
// Phis may be present already, so a pass can copy blocks, names and all, and then repair.

import "example.com/minic/cfg"

// IntoSSA puts generic code into SSA form and propagates its copies away.
// A variable that is read before it is set is zero.
func (f *Func) IntoSSA() { f.workspace().renamer.run(f, true) }

// RepairSSA is IntoSSA without the copy propagation. It works on machine code too, and
// leaves machine registers alone.
func (f *Func) RepairSSA() { f.workspace().renamer.run(f, false) }

type renamer struct {
	f          *Func
	dominators *cfg.DomTree
	foldCopies bool

	vars       []varState
	mentions   []mention
	wanted     []wantedPhi
	lastWanted []int32 // by block: the head of its list in wanted
	undo       []binding
	scopes     []scope

	defined, live cfg.SparseSet
	frontier      cfg.IteratedFrontier
}

type varState struct {
	lastDef, lastUse int32 // the latest block, plus one, seen to define it or to need it on entry
	mentions         int32 // the head of its list in renamer.mentions
	current          Value // the version that reaches this point of the walk
	broken           bool  // not in SSA form
	renamed          bool
	numberTaken      bool // the first version keeps the variable's number
}

// A mention says that a block defines a variable, or reads it before any definition.
type mention struct {
	block, next int32
	isDef       bool
}

type wantedPhi struct {
	variable Value
	next     int32
}

type binding struct{ variable, previous Value }

type scope struct {
	block cfg.Node
	undo  int
}

func (r *renamer) run(f *Func, foldCopies bool) {
	r.f, r.dominators, r.foldCopies = f, f.Dominators(), foldCopies
	r.vars = Zeroed(r.vars, f.NumVars())
	r.mentions = append(r.mentions[:0], mention{})
	r.findMentions()
	anyRenamed := false
	r.wanted, r.lastWanted = append(r.wanted[:0], wantedPhi{}), Zeroed(r.lastWanted, len(f.Blocks))
	for v := len(r.vars) - 1; v >= 0; v-- { // so that each block's list is in rising order
		state := &r.vars[v]
		if state.broken {
			state.renamed = true
			r.placePhis(Value(v))
		}
		anyRenamed = anyRenamed || state.renamed
	}
	if anyRenamed {
		r.makePhis()
		r.rename()
	}
	f.InSSA = true
}

func (r *renamer) findMentions() {
	for _, param := range r.f.Params {
		r.noteDef(param, 0)
	}
	for _, id := range r.dominators.Preorder() {
		b := r.f.Blocks[id]
		for _, phi := range b.Phis {
			r.noteDef(phi.Dst, id)
		}
		for _, in := range b.Instrs {
			for _, arg := range in.Args {
				if arg.IsVirtual() && r.vars[arg].lastDef != id+1 {
					r.noteUse(arg, id)
				}
			}
			r.noteDef(in.Dst, id)
			if r.foldCopies && in.Op == Copy {
				r.vars[in.Dst].renamed = true
			}
		}
		for _, e := range b.Succs {
			for _, phi := range e.Block.Phis {
				if arg := phi.Args[e.Index]; arg.IsVirtual() && r.vars[arg].lastDef != id+1 {
					r.noteUse(arg, id)
				}
			}
		}
	}
}

func (r *renamer) noteDef(v Value, block int32) {
	if !v.IsVirtual() {
		return
	}
	state := &r.vars[v]
	state.broken = state.broken || state.lastDef != 0
	if state.lastDef != block+1 {
		state.lastDef = block + 1
		r.mention(state, block, true)
	}
}

func (r *renamer) noteUse(v Value, block int32) {
	state := &r.vars[v]
	if state.lastUse != block+1 {
		state.lastUse = block + 1
		state.broken = state.broken || state.lastDef == 0 || !r.dominators.Dominates(state.lastDef-1, block)
		r.mention(state, block, false)
	}
}

func (r *renamer) mention(state *varState, block int32, isDef bool) {
	r.mentions = cfg.Push(r.mentions, mention{block, state.mentions, isDef})
	state.mentions = int32(len(r.mentions) - 1)
}

// placePhis takes time in proportion to v's live range.
func (r *renamer) placePhis(v Value) {
	if r.vars[v].lastUse == 0 {
		return
	}
	graph := r.f.Graph()
	r.defined.Reset(graph.Len())
	r.live.Reset(graph.Len())
	for i := r.vars[v].mentions; i != 0; i = r.mentions[i].next {
		if m := r.mentions[i]; m.isDef {
			r.defined.Add(m.block)
		} else {
			r.live.Add(m.block)
		}
	}
	for i := 0; i < r.live.Len(); i++ {
		for _, pred := range graph.Preds(r.live.Members()[i]) {
			if !r.defined.Has(pred) {
				r.live.Add(pred)
			}
		}
	}
	for _, id := range r.frontier.Compute(graph, r.dominators, r.defined.Members(), &r.live) {
		r.wanted = cfg.Push(r.wanted, wantedPhi{v, r.lastWanted[id]})
		r.lastWanted[id] = int32(len(r.wanted) - 1)
	}
}

// makePhis goes block by block, so that the phis of one lie together in memory.
func (r *renamer) makePhis() {
	for _, b := range r.f.Blocks {
		for i := r.lastWanted[b.ID]; i != 0; i = r.wanted[i].next {
			phi := r.f.NewPhi(b, r.wanted[i].variable)
			for j := range phi.Args {
				phi.Args[j] = phi.Dst
			}
		}
	}
}

func (r *renamer) rename() {
	r.undo, r.scopes = r.undo[:0], r.scopes[:0]
	for _, param := range r.f.Params {
		r.newVersion(param)
	}
	for _, id := range r.dominators.Preorder() {
		r.enter(id)
		b := r.f.Blocks[id]
		for _, phi := range b.Phis {
			phi.Dst = r.newVersion(phi.Dst)
		}
		for _, in := range b.Instrs {
			r.renameInstr(in)
		}
		for _, e := range b.Succs {
			for _, phi := range e.Block.Phis {
				phi.Args[e.Index] = r.reaching(phi.Args[e.Index])
			}
		}
		if r.foldCopies {
			b.Compact()
		}
	}
}

// enter forgets the definitions made in blocks that do not dominate this one.
func (r *renamer) enter(block cfg.Node) {
	for parent := r.dominators.Idom(block); len(r.scopes) > 0; r.scopes = r.scopes[:len(r.scopes)-1] {
		top := r.scopes[len(r.scopes)-1]
		if top.block == parent {
			break
		}
		for i := len(r.undo) - 1; i >= top.undo; i-- {
			r.vars[r.undo[i].variable].current = r.undo[i].previous
		}
		r.undo = r.undo[:top.undo]
	}
	r.scopes = append(r.scopes, scope{block, len(r.undo)})
}

func (r *renamer) renameInstr(in *Instr) {
	for i, arg := range in.Args {
		in.Args[i] = r.reaching(arg)
	}
	if r.foldCopies && in.Op == Copy {
		r.f.InheritName(in.Args[0], in.Dst)
		r.bind(in.Dst, in.Args[0])
		in.Delete()
		return
	}
	in.Dst = r.newVersion(in.Dst)
}

func (r *renamer) reaching(v Value) Value {
	if !v.IsVirtual() || !r.vars[v].renamed {
		return v
	}
	if current := r.vars[v].current; current != None {
		return current
	}
	return r.f.Number(r.f.Type(v), 0)
}

func (r *renamer) newVersion(v Value) Value {
	state := &r.vars[v]
	if !state.renamed {
		return v
	}
	version := v
	if state.numberTaken {
		version = r.f.NewVarLike(v)
	}
	state.numberTaken = true
	r.bind(v, version)
	return version
}

func (r *renamer) bind(v, version Value) {
	r.undo = cfg.Push(r.undo, binding{v, r.vars[v].current})
	r.vars[v].current = version
}
