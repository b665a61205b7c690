package regalloc

// This file says how often each block and edge runs, in one call of the function.

import (
	"math"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// leastWeight is what code that never runs is taken to weigh, where zero would hide it.
const leastWeight = 1e-30

func (c *code) weigh() {
	c.weights, c.edgeStarts = ir.Zeroed(c.weights, len(c.f.Blocks)), ir.Zeroed(c.edgeStarts, len(c.f.Blocks))
	if c.options.Textbook {
		const deepest = 30 // keeps sums of weights finite
		loops := c.f.Loops()
		for id := range c.weights {
			c.weights[id] = math.Pow10(int(min(loops.Of(cfg.Node(id)).Depth, deepest)))
		}
	} else {
		frequencies := c.f.Frequencies()
		for id := range c.weights {
			c.weights[id] = max(frequencies.Of(cfg.Node(id)), leastWeight)
		}
	}
	edges := int32(0)
	for id, b := range c.f.Blocks {
		c.edgeStarts[id] = edges
		edges += int32(len(b.Succs))
	}
	c.edgeWeights = ir.Zeroed(c.edgeWeights, int(edges))
}

// edgeWeight takes an element of some block's Preds.
func (c *code) edgeWeight(pred ir.Edge) float64 {
	weight := &c.edgeWeights[c.edgeStarts[pred.Block.ID]+pred.Index]
	if *weight == 0 {
		*weight = c.weighEdge(pred.Block, int(pred.Index))
	}
	return *weight
}

func (c *code) weighEdge(from *ir.Block, i int) float64 {
	switch {
	case len(from.Succs) == 1:
		return c.weights[from.ID]
	case c.options.Textbook:
		return min(c.weights[from.ID], c.weights[from.Succ(i).ID])
	}
	return max(c.weights[from.ID]*c.f.Probability(from, i), leastWeight)
}
