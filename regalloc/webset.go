package regalloc

import (
	"slices"

	"example.com/minic/cfg"
	"example.com/minic/ir"
)

// webSet is a partition of variables or slots into webs. While its owner walks blocks backwards, it
// tells which members of one web are live together. That takes far less than a graph of them all.
type webSet struct {
	sets    cfg.UnionFind
	members cfg.BitSet // those that are in a web, and have not been put out of it
	live    cfg.SparseSet
	liveIn  [][]int32 // by web
}

// maxLiveInWeb bounds the work at one definition. A member that would pass it is put out.
const maxLiveInWeb = 64

func (w *webSet) reset(count int) {
	w.sets.Reset(count)
	w.members.Reset(count)
	w.live.Reset(count)
	w.liveIn = ir.Zeroed(w.liveIn, count)
}

func (w *webSet) join(a, b int32) {
	w.sets.Merge(a, b)
	w.members.Add(a)
	w.members.Add(b)
}

func (w *webSet) has(i int32) bool { return i >= 0 && w.members.Has(i) }

func (w *webSet) makeLive(i int32) {
	if !w.has(i) || w.live.Has(i) {
		return
	}
	if live := &w.liveIn[w.sets.Find(i)]; len(*live) < maxLiveInWeb {
		w.live.Add(i)
		*live = append(*live, i)
	} else {
		w.members.Remove(i)
	}
}

// define returns the other members of i's web that are live at its definition.
func (w *webSet) define(i int32) []int32 {
	live := &w.liveIn[w.sets.Find(i)]
	if w.live.Remove(i) {
		*live = slices.DeleteFunc(*live, func(other int32) bool { return other == i })
	}
	return *live
}

// startBlock takes what is live at the end of a block.
func (w *webSet) startBlock(liveOut []int32) {
	for w.live.Len() > 0 {
		web := w.sets.Find(w.live.Pop())
		w.liveIn[web] = w.liveIn[web][:0]
	}
	for _, i := range liveOut {
		w.makeLive(i)
	}
}
