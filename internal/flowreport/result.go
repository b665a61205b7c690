// The results for one function, in the shape of the JSON. What was not asked for is nil, and left out.

package flowreport

type function struct {
	Name       string              `json:"name"`
	Entry      string              `json:"entry"`
	Nodes      []string            `json:"nodes"`
	Successors map[string][]string `json:"successors"`

	Instructions []instruction `json:"instructions,omitzero"`

	Preorder         []string `json:"preorder,omitzero"`
	Postorder        []string `json:"postorder,omitzero"`
	ReversePostorder []string `json:"reverse_postorder,omitzero"`
	Edges            []edge   `json:"edges,omitzero"`

	BasicBlocks           [][]string `json:"basic_blocks,omitzero"`
	ExtendedBlocks        [][]string `json:"extended_blocks,omitzero"`
	ReverseExtendedBlocks [][]string `json:"reverse_extended_blocks,omitzero"`

	SCCs       [][]string `json:"sccs,omitzero"`
	SCCHasLoop []bool     `json:"scc_has_loop,omitzero"`

	Idom              map[string]string   `json:"idom,omitzero"`
	DominatorSets     map[string][]string `json:"dominators,omitzero"`
	Ipdom             map[string]*string  `json:"ipdom,omitzero"`
	Frontier          map[string][]string `json:"frontier,omitzero"`
	ControlDependence map[string][]string `json:"control_dependence,omitzero"`

	BackEdges    [][2]string `json:"back_edges,omitzero"`
	Reducible    *bool       `json:"reducible,omitzero"`
	Loops        []loop      `json:"loops,omitzero"`
	NaturalLoops [][]string  `json:"natural_loops,omitzero"`

	Frequency map[string]float64 `json:"frequency,omitzero"`
	LoopFlow  []loopFlow         `json:"loop_flow,omitzero"`

	Intervals    [][]string     `json:"intervals,omitzero"`
	Derived      []derivedGraph `json:"derived_sequence,omitzero"`
	IntervalTree *controlTree   `json:"interval_tree,omitzero"`
	ControlTree  *controlTree   `json:"control_tree,omitzero"`
}

type instruction struct {
	Text  string   `json:"text"`
	Block string   `json:"block"`
	Defs  []string `json:"defs"`
	Uses  []string `json:"uses"`
	Succ  []int32  `json:"succ"`

	LiveIn       []string `json:"live_in,omitzero"`
	LiveOut      []string `json:"live_out,omitzero"`
	ReachingIn   []string `json:"reaching_in,omitzero"`
	ReachingOut  []string `json:"reaching_out,omitzero"`
	AvailableIn  []string `json:"available_in,omitzero"`
	AvailableOut []string `json:"available_out,omitzero"`
}

type edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	Kind string `json:"kind"`
}

type loop struct {
	Header  string   `json:"header"`
	Blocks  []string `json:"blocks"`
	Depth   int32    `json:"depth"`
	Natural bool     `json:"natural"`
}

type loopFlow struct {
	Header    string  `json:"header"`
	TripCount float64 `json:"trip_count"`
	Exits     []exit  `json:"exits"`
}

type exit struct {
	Block       string  `json:"block"`
	Probability float64 `json:"probability"`
}

// derivedGraph names each of its nodes after the header of what that stands for.
type derivedGraph struct {
	Edges     [][2]string `json:"edges"`
	Intervals [][]string  `json:"intervals"`
}

type controlTree struct {
	Kind     string         `json:"kind"`
	Node     *string        `json:"node,omitzero"`
	Children []*controlTree `json:"children,omitzero"`
}
