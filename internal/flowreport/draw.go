// The report as a Graphviz drawing: a box for each loop, back edges in red, and the
// dominator tree dashed. Package dotgraph reads it back as the same graph.

package flowreport

import (
	"fmt"
	"io"
	"strings"

	"example.com/minic/cfg"
	"example.com/minic/internal/dotgraph"
)

type drawing struct {
	*analyser
	out    io.Writer
	prefix string // keeps the nodes and loops of different functions apart
}

func draw(out io.Writer, analysers []*analyser) {
	fmt.Fprintln(out, "digraph cfg {\n  node [shape=box, fontname=monospace];")
	for i, a := range analysers {
		d := drawing{analyser: a, out: out}
		if len(analysers) > 1 {
			d.prefix = fmt.Sprint(i+1, ".")
		}
		fmt.Fprintf(out, "  subgraph %s {\n    label=%s;\n", quoted("cluster_"+d.prefix+a.Name), quoted(a.Name))
		d.drawNodes()
		d.drawEdges()
		fmt.Fprintln(out, "  }")
	}
	fmt.Fprintln(out, "}")
}

// escaped keeps text from ending a DOT string, or being read as an escape or an entity.
func escaped(text string) string {
	text = strings.ReplaceAll(text, `\`, `\\`)
	text = strings.ReplaceAll(text, `"`, `\"`)
	return strings.ReplaceAll(text, "&", "&amp;")
}

func quoted(text string) string { return `"` + escaped(text) + `"` }

func (d drawing) id(n cfg.Node) string { return quoted(d.prefix + d.name(n)) }

// drawNodes relies on the loop tree's order, in which each loop's members stand together.
func (d drawing) drawNodes() {
	root := d.loopTree.Root()
	open, showLoops := root, d.options.shows("loops")
	for _, n := range d.loopTree.Nodes(root) {
		for ; !d.loopTree.Contains(open, n); open = open.Parent {
			fmt.Fprintln(d.out, "    }")
		}
		if l := d.loopTree.Of(n); l != open && showLoops {
			open = l
			title := fmt.Sprintf("%s, depth %d", loopKind(l.Natural), l.Depth)
			fmt.Fprintf(d.out, "    subgraph %s { label=%s; style=\"rounded,filled\"; fillcolor=\"#ffa50020\";\n",
				quoted(fmt.Sprint("cluster loop ", d.prefix, l.Index)), quoted(title))
		}
		fmt.Fprintf(d.out, "    %s [label=\"%s\"];\n", d.id(n), d.label(d.nodes[n]))
	}
	fmt.Fprint(d.out, strings.Repeat("    }\n", int(open.Depth)))
}

func (d drawing) label(n node) string {
	if d.code == nil {
		if n.label == "" || strings.HasPrefix(n.name, n.label) {
			return escaped(n.name)
		}
		return escaped(n.label)
	}
	lines := mapped(n.rows, func(row int) string { return "  " + escaped(d.code.Rows[row].Text) + `\l` })
	return escaped(n.name) + `:\l` + strings.Join(lines, "")
}

func (d drawing) drawEdges() {
	showLoops := d.options.shows("loops")
	for _, e := range d.graph.Edges() {
		style := ""
		switch {
		case showLoops && d.dom.Dominates(e.To, e.From):
			style = ` [color=red, fontcolor=red, label="back"]`
		case showLoops && d.graph.EdgeKind(e) == cfg.RetreatingEdge:
			style = ` [color=darkorange, fontcolor=darkorange, label="retreating"]`
		}
		fmt.Fprintf(d.out, "    %s -> %s%s;\n", d.id(e.From), d.id(e.To), style)
	}
	if !d.options.shows("dominators") {
		return
	}
	for _, n := range d.dom.Preorder()[1:] {
		fmt.Fprintf(d.out, "    %s -> %s [class=%s, style=dashed, color=steelblue, arrowhead=empty, constraint=false];\n",
			d.id(d.dom.Idom(n)), d.id(n), dotgraph.IgnoredClass)
	}
}
