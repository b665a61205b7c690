package ir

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

// All yields each phi and instruction of f, with its block.
func (f *Func) All(yield func(*Block, *Instr) bool) {
	for _, b := range f.Blocks {
		for in := range b.All {
			if !yield(b, in) {
				return
			}
		}
	}
}

// Builder returns a builder that appends to block, which is in f and has no terminator.
func (f *Func) Builder(block *Block, pos Pos) *Builder {
	return &Builder{Func: f, Pos: pos, block: block}
}
