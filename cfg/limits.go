package cfg

import (
	"errors"
	"fmt"
)

// ErrTooLarge is wrapped by the error of an analysis that refuses a graph because
// its cost is quadratic, or worse, by nature.
var ErrTooLarge = errors.New("too large")

// MaxSetNodes is the most nodes that DominatorSets and NaturalLoops accept.
const MaxSetNodes = 5000

// CheckSize returns an error that wraps ErrTooLarge if g has more than limit nodes.
func CheckSize(g *Graph, limit int, analysis string) error {
	if g.Len() > limit {
		return fmt.Errorf("the graph is %w for %s: %d nodes, and the limit is %d", ErrTooLarge, analysis, g.Len(), limit)
	}
	return nil
}
