// The meaning of a digraph's statements, and its division into functions.

package dotgraph

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"example.com/minic/cfg"
)

// digraph gathers the nodes and edges of one digraph.
type digraph struct {
	nodes  []Node
	number map[string]cfg.Node
	edges  []Edge
	unique map[cfg.Edge]bool // the edges so far, if the digraph is strict

	// parts names the whole digraph, then each top-level cluster. A node belongs to
	// the first cluster that mentions it.
	parts     []string
	partNamed map[string]int
	partOf    []int

	mentions []cfg.Node // every mention so far, so that those of a subgraph are a suffix
	fault    *fault
}

// scope is what a statement inherits from those before it and around it.
type scope struct {
	part int
	edge edgeAttributes
}

type edgeAttributes struct {
	style, class string
	probability  float64
}

func newDigraph(parsed *ast.Graph) *digraph {
	d := &digraph{
		number: map[string]cfg.Node{}, partNamed: map[string]int{},
		parts: []string{cmp.Or(unquote(parsed.ID), "graph")},
	}
	if parsed.Strict {
		d.unique = map[cfg.Edge]bool{}
	}
	d.addStatements(parsed.Stmts, scope{edge: edgeAttributes{probability: Unknown}})
	return d
}

func (d *digraph) addStatements(statements []ast.Stmt, s scope) {
	for _, statement := range statements {
		if d.fault != nil {
			return
		}
		switch statement := statement.(type) {
		case *ast.NodeStmt:
			n := d.mention(statement.Node, s)
			for _, attr := range statement.Attrs {
				// \N stands for the node's name.
				if unquote(attr.Key) == "label" && attr.Val != `"\N"` {
					d.nodes[n].Label = firstLine(unquote(attr.Val))
				}
			}
		case *ast.EdgeStmt:
			d.addEdges(statement, s)
		case *ast.AttrStmt:
			if statement.Kind == ast.EdgeKind {
				s.edge = d.withAttributes(s.edge, statement.Attrs)
			}
		case *ast.Subgraph:
			d.addSubgraph(statement, s)
		}
	}
}

func (d *digraph) addSubgraph(subgraph *ast.Subgraph, s scope) {
	id := unquote(subgraph.ID)
	if name, isCluster := strings.CutPrefix(id, "cluster"); isCluster && s.part == 0 {
		if d.partNamed[id] == 0 {
			d.partNamed[id] = len(d.parts)
			d.parts = append(d.parts, cmp.Or(strings.TrimPrefix(name, "_"), id))
		}
		s.part = d.partNamed[id]
	}
	d.addStatements(subgraph.Stmts, s)
}

func (d *digraph) mention(node *ast.Node, s scope) cfg.Node {
	name := unquote(node.ID)
	n, known := d.number[name]
	if !known {
		n = cfg.Node(len(d.nodes))
		d.number[name] = n
		d.nodes, d.partOf = append(d.nodes, Node{name, name}), append(d.partOf, 0)
	}
	d.partOf[n] = cmp.Or(d.partOf[n], s.part)
	d.mentions = append(d.mentions, n)
	return n
}

// endpoints returns the nodes that one end of an edge stands for.
func (d *digraph) endpoints(vertex ast.Vertex, s scope) []cfg.Node {
	if node, ok := vertex.(*ast.Node); ok {
		return []cfg.Node{d.mention(node, s)}
	}
	start := len(d.mentions)
	d.addSubgraph(vertex.(*ast.Subgraph), s)
	return slices.Compact(slices.Sorted(slices.Values(d.mentions[start:])))
}

func (d *digraph) addEdges(statement *ast.EdgeStmt, s scope) {
	attributes := d.withAttributes(s.edge, statement.Attrs)
	ignored := strings.Contains(attributes.style, "invis") || attributes.class == IgnoredClass
	sources := d.endpoints(statement.From, s)
	for link := statement.To; link != nil; link = link.To {
		targets := d.endpoints(link.Vertex, s)
		switch {
		case !link.Directed:
			d.fault = &fault{`--`, "an edge of a digraph is written ->, not --"}
		case ignored:
		case len(d.edges)+len(sources)*len(targets) > MaxEdges:
			d.fault = &fault{`(?i)\bdigraph\b`, fmt.Sprintf("the graph has more than %d edges", MaxEdges)}
		default:
			d.connect(sources, targets, attributes.probability)
		}
		sources = targets
	}
}

func (d *digraph) connect(sources, targets []cfg.Node, probability float64) {
	for _, from := range sources {
		for _, to := range targets {
			e := cfg.Edge{From: from, To: to}
			if !d.unique[e] {
				d.edges = append(d.edges, Edge{e, probability})
			}
			if d.unique != nil {
				d.unique[e] = true
			}
		}
	}
}

func (d *digraph) withAttributes(edge edgeAttributes, attrs []*ast.Attr) edgeAttributes {
	for _, attr := range attrs {
		switch value := unquote(attr.Val); unquote(attr.Key) {
		case "style":
			edge.style = value
		case "class":
			edge.class = value
		case "probability":
			p, err := strconv.ParseFloat(value, 64)
			if edge.probability = p; err != nil || !(0 <= p && p <= 1) {
				pattern := `"?probability"?\s*=\s*` + regexp.QuoteMeta(attr.Val) + `[\s,;\]]`
				d.fault = &fault{pattern, fmt.Sprintf("a probability is a number from 0 to 1, not %q", value)}
			}
		}
	}
	return edge
}

// functions makes a graph of each cluster that stands alone, and one of what is left.
func (d *digraph) functions() []Graph {
	connected := make([]bool, len(d.parts))
	for _, e := range d.edges {
		if from, to := d.partOf[e.From], d.partOf[e.To]; from != to {
			connected[from], connected[to] = true, true
		}
	}
	graphs, renumbered := make([]Graph, len(d.parts)), make([]cfg.Node, len(d.nodes))
	for n, node := range d.nodes {
		if connected[d.partOf[n]] {
			d.partOf[n] = 0
		}
		g := &graphs[d.partOf[n]]
		renumbered[n], g.Nodes = cfg.Node(len(g.Nodes)), append(g.Nodes, node)
	}
	for _, e := range d.edges {
		g := &graphs[d.partOf[e.From]]
		e.From, e.To = renumbered[e.From], renumbered[e.To]
		g.Edges = append(g.Edges, e)
	}
	for i := range graphs {
		entry := slices.IndexFunc(graphs[i].Nodes, func(n Node) bool { return n.Label == "ENTRY" })
		graphs[i].Name, graphs[i].Entry = d.parts[i], cfg.Node(max(entry, 0))
	}
	// Beside clusters, loose nodes with no edges are a title or a legend.
	if len(graphs[0].Edges) == 0 && len(graphs[0].Nodes) < len(d.nodes) {
		graphs = graphs[1:]
	}
	return slices.DeleteFunc(graphs, func(g Graph) bool { return len(g.Nodes) == 0 })
}

// unquote returns the text of an identifier, so that a and "a" are one name.
func unquote(id string) string {
	if len(id) >= 2 && (id[0] == '"' || id[0] == '<') {
		return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
	}
	return id
}

// firstLine returns the start of a label, plain or record-shaped, without its escapes.
func firstLine(label string) string {
	var line []byte
	label, isRecord := strings.CutPrefix(label, "{")
	for i := 0; i < len(label); i++ {
		c := label[i]
		if c == '\\' && i+1 < len(label) {
			i++
			if c = label[i]; c == 'l' || c == 'n' || c == 'r' {
				break
			}
		} else if c == '\n' || isRecord && (c == '|' || c == '}') {
			break
		}
		line = append(line, c)
	}
	return strings.TrimSuffix(string(line), ":")
}
