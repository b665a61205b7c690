package ir

// This file cuts a draft's statements into blocks, and joins them with edges.

import (
	"cmp"
)

// makeBlocks starts a block at each label and after each terminator.
func (d *draft) makeBlocks() {
	b := NewBuilder(d.f)
	labelled := d.labelBlocks(b)
	phis := map[*statement]*Block{}
	var next *Block // where the last terminator falls to
	for i, s := range d.statements {
		if s.in == nil {
			if block := labelled[s.label.text]; block != d.f.Entry() {
				b.Pos = s.label.pos
				b.Start(block)
			}
			next = nil
			continue
		}
		if b.block == nil {
			b.Start(cmp.Or(next, b.NewBlock("")))
			next = nil
		}
		if s.in.Op == Phi {
			if len(b.block.Instrs) > 0 {
				fail(s.in.Pos, "a phi comes first in its block")
			}
			b.block.Phis, phis[s] = append(b.block.Phis, s.in), b.block
			continue
		}
		d.f.Append(b.block, s.in)
		if s.in.Op.Info().Has(Terminator) {
			next = d.addEdges(b, i, labelled)
		}
	}
	if next != nil {
		b.Start(next)
	}
	d.closeBlocks(b)
	for _, s := range d.statements {
		if block := phis[s]; block != nil {
			d.matchPhi(s, block, labelled)
		}
	}
}

// labelBlocks makes the block of each label. An opening label names the entry if nothing jumps to it.
func (d *draft) labelBlocks(b *Builder) map[string]*Block {
	labelled, jumpedTo := map[string]*Block{}, map[string]bool{}
	for _, s := range d.statements {
		for _, t := range s.targets {
			jumpedTo[t.label.text] = jumpedTo[t.label.text] || s.in.Op != Phi
		}
	}
	for i, s := range d.statements {
		switch name := s.label.text; {
		case s.in != nil:
		case labelled[name] != nil:
			fail(s.label.pos, "the label %s is defined twice", s.label)
		case i == 0 && !jumpedTo[name]:
			d.f.Entry().Name, labelled[name] = name, d.f.Entry()
		default:
			labelled[name] = b.NewBlock(name)
		}
	}
	labelled["entry"] = cmp.Or(labelled["entry"], d.f.Entry())
	return labelled
}

func blockAt(label token, labelled map[string]*Block) *Block {
	if labelled[label.text] == nil {
		fail(label.pos, "there is no label %s in this function", label)
	}
	return labelled[label.text]
}

// addEdges closes the block that statement number i ends. It returns the unlabelled block that
// must come next, if there is one.
func (d *draft) addEdges(b *Builder, i int, labelled map[string]*Block) (next *Block) {
	for _, t := range d.statements[i].targets {
		if t.label.text == "" && i+1 < len(d.statements) {
			t.label = d.statements[i+1].label
		}
		if t.label.text == "" {
			next = b.NewBlock("")
			d.f.AddEdge(b.block, next, 0)
		} else {
			d.f.AddEdge(b.block, blockAt(t.label, labelled), t.weight)
		}
	}
	b.End()
	return next
}

// closeBlocks returns from a function whose end can be reached.
func (d *draft) closeBlocks(b *Builder) {
	last := b.block
	if last == nil {
		return
	}
	b.Pos = d.end
	b.Return()
	if len(d.f.Signature.Results) > 0 && d.f.Graph().Reachable(last.ID) {
		fail(d.end, "%s can reach its end without returning a value", d.f.Symbol)
	}
}

// matchPhi puts a phi's arguments in the order of its block's predecessors.
func (d *draft) matchPhi(s *statement, block *Block, labelled map[string]*Block) {
	given := map[*Block][]Value{}
	for i, t := range s.targets {
		pred := blockAt(t.label, labelled)
		given[pred] = append(given[pred], s.in.Args[i])
	}
	if len(s.in.Args) != len(block.Preds) {
		fail(s.in.Pos, "this phi has %d arguments, and its block %d incoming edges", len(s.in.Args), len(block.Preds))
	}
	for i, e := range block.Preds {
		values := given[e.Block]
		if len(values) == 0 {
			fail(s.in.Pos, "this phi has no argument for the edge from line %d; that block needs a label", e.Block.Terminator().Pos.Line)
		}
		s.in.Args[i], given[e.Block] = values[0], values[1:]
	}
}
