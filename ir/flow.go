package ir

import "example.com/minic/cfg"

// flow caches the control-flow analyses of the function that a workspace last analysed.
// Every edit of an edge goes through edgesChanged, the one place that invalidates them.
type flow struct {
	owner *Func
	valid analysis

	graph          cfg.Graph
	dominators     cfg.DomTree
	postDominators cfg.DomTree
	loops          cfg.LoopTree
	frequencies    cfg.Frequencies

	totalWeights []float64
	reached      []bool
	queue        []*Block
}

type analysis uint8

const (
	graphAnalysis analysis = 1 << iota
	dominatorAnalysis
	postDominatorAnalysis
	loopAnalysis
	frequencyAnalysis
)

// edgesChanged marks f's analyses as stale. Func's own methods call it. A result that the
// caller holds keeps describing the old graph until some analysis is asked for again.
func (f *Func) edgesChanged() { f.workspace().flow.valid = 0 }

// WeightsChanged marks f's frequencies as stale.
func (f *Func) WeightsChanged() { f.workspace().flow.valid &^= frequencyAnalysis }

// needs reports whether the analysis must be computed, and counts it as done.
func (f *Func) needs(a analysis) (*flow, bool) {
	cache := &f.workspace().flow
	if cache.owner != f {
		cache.owner, cache.valid = f, 0
	}
	stale := cache.valid&a == 0
	cache.valid |= a
	return cache, stale
}

// Graph returns f's flow graph, whose nodes are block IDs.
func (f *Func) Graph() *cfg.Graph {
	cache, stale := f.needs(graphAnalysis)
	if stale {
		f.fillGraph(&cache.graph)
	}
	return &cache.graph
}

func (f *Func) fillGraph(g *cfg.Graph) {
	g.Reset(len(f.Blocks), 0)
	for _, b := range f.Blocks {
		for _, e := range b.Succs {
			g.AddEdge(b.ID, e.Block.ID)
		}
	}
}

// Dominators returns f's dominator tree.
func (f *Func) Dominators() *cfg.DomTree {
	cache, stale := f.needs(dominatorAnalysis)
	if stale {
		cache.dominators.Compute(f.Graph())
	}
	return &cache.dominators
}

// PostDominators returns f's post-dominator tree.
func (f *Func) PostDominators() *cfg.DomTree {
	cache, stale := f.needs(postDominatorAnalysis)
	if stale {
		cache.postDominators.ComputePost(f.Graph())
	}
	return &cache.postDominators
}

// Loops returns f's loop tree.
func (f *Func) Loops() *cfg.LoopTree {
	cache, stale := f.needs(loopAnalysis)
	if stale {
		cache.loops.Compute(f.Graph())
	}
	return &cache.loops
}

// Frequencies returns how often each block runs in one call of f.
func (f *Func) Frequencies() *cfg.Frequencies {
	cache, stale := f.needs(frequencyAnalysis)
	if stale {
		loops := f.Loops()
		cache.totalWeights = Zeroed(cache.totalWeights, len(f.Blocks))
		for _, b := range f.Blocks {
			for i := range b.Succs {
				cache.totalWeights[b.ID] += weight(b, i, loops)
			}
		}
		cache.frequencies.Compute(f.Graph(), loops, func(from cfg.Node, i int) float64 {
			return weight(f.Blocks[from], i, loops) / cache.totalWeights[from]
		})
	}
	return &cache.frequencies
}

// Probability returns the chance that b goes on to its successor number i.
func (f *Func) Probability(b *Block, i int) float64 {
	f.Frequencies()
	return weight(b, i, f.Loops()) / f.workspace().flow.totalWeights[b.ID]
}

// weight returns an edge's weight, never quite zero. The small part added decides alone
// where nothing is known, and makes a loop run ten times.
func weight(b *Block, i int, loops *cfg.LoopTree) float64 {
	const leaving, staying = 1e-7, 9e-7
	e := b.Succs[i]
	if loops.Contains(loops.Of(b.ID), e.Block.ID) {
		return float64(e.Weight) + staying
	}
	return float64(e.Weight) + leaving
}
