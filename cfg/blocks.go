// Three ways to group the reachable nodes by where control joins and branches.
// Parallel edges count as one.

package cfg

import "slices"

// BasicBlocks partitions the nodes into maximal chains with no join but at the
// first node and no branch but at the last. The entry's comes first.
func BasicBlocks(g *Graph) [][]Node {
	return forest(g, g.ReversePostorder(), g.Succs, func(n Node) bool {
		pred := solePred(g, n)
		return pred == None || soleNeighbour(g, g.Succs(pred)) == None
	})
}

// ExtendedBlocks partitions the nodes into maximal trees with no join but at the
// root, which is listed first. The entry counts as a join.
func ExtendedBlocks(g *Graph) [][]Node {
	return forest(g, g.ReversePostorder(), g.Succs, func(n Node) bool { return solePred(g, n) == None })
}

// ReverseExtendedBlocks partitions the nodes into maximal trees with no branch but
// at the root, which is listed last. A cycle with no branch is cut at its last node.
func ReverseExtendedBlocks(g *Graph) [][]Node {
	postorder := slices.Clone(g.ReversePostorder())
	slices.Reverse(postorder)
	trees := forest(g, postorder, g.Preds, func(n Node) bool { return soleNeighbour(g, g.Succs(n)) == None })
	for _, tree := range trees {
		slices.Reverse(tree)
	}
	slices.Reverse(trees)
	return trees
}

func solePred(g *Graph, n Node) Node {
	if n == g.Entry() {
		return None
	}
	return soleNeighbour(g, g.Preds(n))
}

// soleNeighbour returns the one reachable node in a list, or None if there are more or fewer.
func soleNeighbour(g *Graph, neighbours []Node) Node {
	sole := None
	for _, n := range neighbours {
		if g.Reachable(n) && n != sole {
			if sole != None {
				return None
			}
			sole = n
		}
	}
	return sole
}

// forest grows a tree from each root in order, and then from any node still left out.
func forest(g *Graph, order []Node, children func(Node) []Node, isRoot func(Node) bool) (trees [][]Node) {
	var free, tree SparseSet // free holds the nodes that are no root and in no tree yet
	free.Reset(g.Len())
	tree.Reset(g.Len())
	for _, n := range order {
		if !isRoot(n) {
			free.Add(n)
		}
	}
	for _, root := range slices.DeleteFunc(slices.Clone(order), free.Has) {
		trees = append(trees, tree.Flood(root, children, free.Remove))
	}
	for _, n := range order {
		if free.Remove(n) {
			trees = append(trees, tree.Flood(n, children, free.Remove))
		}
	}
	return trees
}
