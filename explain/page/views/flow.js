// View 3: the flow graph, with one analysis at a time laid over it.

import * as address from "page/address.js";
import { Canvas, colorClass } from "page/canvas.js";
import { cycle, html, mark, menu, pane, replace, reveal, tabs, whenChanged } from "page/dom.js";
import { drawFlowchart, parts, setHeat } from "page/flowchart.js";
import { byBlock, variablesIn } from "page/listing.js";
import { say } from "page/player.js";
import { count, listed, short } from "page/words.js";

/** @typedef {import("page/flowchart.js").Group} Group */
/** @typedef {{text: string, nodes: number[], children?: Item[]}} Item an entry of the outline, which lights up its blocks */
/**
 * @typedef {object} Overlay
 * @property {string} why
 * @property {string} lesson
 * @property {Item[]} outline
 * @property {Group[]} [groups]
 * @property {import("page/flowchart.js").ChartEdge[]} [extraEdges]
 * @property {(id: number) => string} [note] what to add to a block's title
 * @property {(chart: ReturnType<typeof drawFlowchart>) => void} [decorate]
 */

/** The analyses of a function, with blocks by number. */
class Analyses {
  /** @param {Front} front */
  constructor({ blocks, flow }) {
    const ids = new Map(blocks.map((block, id) => [block.name, id]));
    this.blocks = blocks;
    this.flow = flow.functions[0];
    this.id = (/** @type {string} */ name) => ids.get(name) ?? 0;
    this.loops = (this.flow.loops ?? []).map((loop) => ({ ...loop, nodes: loop.blocks.map(this.id) }));
    this.edges = blocks.flatMap(({ succs = [], frequency }, from) =>
      succs.map(({ block, probability }) => ({ from, to: block, probability, frequency: frequency * probability })),
    );
  }

  /** @param {number[]} ids */
  names(ids) {
    return listed(ids.map((id) => this.blocks[id].name));
  }
}

/** @param {Analyses} analyses @returns {Overlay} */
function loops({ loops, flow, id }) {
  /** @type {(depth: number, within?: number[]) => (Group & Item)[]} */
  const nested = (depth, within) =>
    loops
      .filter((loop) => loop.depth === depth && (within?.includes(id(loop.header)) ?? true))
      .map((loop) => {
        const inner = nested(depth + 1, loop.nodes);
        return {
          title: `loop, depth ${depth}`,
          classes: colorClass(depth - 1),
          groups: inner,
          nodes: loop.nodes,
          text: `${loop.header}: ${count(loop.nodes.length, "block")}${loop.natural ? "" : ", several entries"}`,
          children: inner,
        };
      });
  const tree = nested(1),
    backEdges = (flow.back_edges ?? []).map(([from, to]) => `${id(from)} ${id(to)}`);
  return {
    why:
      loops.length > 0
        ? `${count(loops.length, "loop")}, and ${count(backEdges.length, "back edge")} in colour`
        : "There are no loops: no path comes back to a block.",
    lesson:
      "A back edge goes to a block that dominates its source. Its loop is that header, and all that reaches the source without passing it.",
    outline: tree,
    groups: tree,
    decorate: ({ edgeShapes }) =>
      edgeShapes.forEach((shape, { from, to }) =>
        shape.classList.toggle("strong", backEdges.includes(`${from} ${to}`)),
      ),
  };
}

/** @param {Analyses} analyses @returns {Overlay} */
function dominators({ flow, id, blocks, edges }) {
  const pairs = Object.entries(flow.idom)
    .map(([child, parent]) => ({ child: id(child), parent: id(parent) }))
    .sort((a, b) => a.child - b.child);
  /** @type {(node: number) => Item} */
  const subtree = (node) => ({
    text: blocks[node].name,
    nodes: [node],
    children: pairs.filter(({ parent }) => parent === node).map(({ child }) => subtree(child)),
  });
  const extraEdges = pairs
    .filter(({ child, parent }) => !edges.some(({ from, to }) => from === parent && to === child))
    .map(({ child, parent }) => ({ from: parent, to: child }));
  return {
    why: "A coloured arrow runs to each block from its immediate dominator; it is dashed if it is no edge.",
    lesson:
      "One block dominates another if every path from the entry to the other passes through it. Choose a block of the tree to see all that it dominates.",
    outline: [subtree(id(flow.entry))],
    extraEdges,
    decorate({ edgeShapes }) {
      for (const [edge, shape] of edgeShapes) {
        shape.classList.add(flow.idom[blocks[edge.to].name] === blocks[edge.from].name ? "strong" : "faint");
        shape.classList.toggle("dashed", extraEdges.includes(edge));
      }
    },
  };
}

/** @param {Analyses} analyses @returns {Overlay} */
function components(analyses) {
  const { flow, id } = analyses,
    all = flow.sccs.map((names) => names.map(id));
  const cyclic = all.flatMap((nodes, i) =>
    flow.scc_has_loop[i] ? [{ title: `component ${i + 1}`, nodes, groups: [], classes: colorClass(i) }] : [],
  );
  return {
    why: `${count(all.length, "strongly connected component")}, ${cyclic.length} with a cycle`,
    lesson:
      "Within a component every block can reach every other. Tarjan's algorithm finds them in the order numbered: the last to run comes first.",
    outline: all.map((nodes, i) => ({ text: `${i + 1}: ${analyses.names(nodes)}`, nodes })),
    groups: cyclic,
    note: (node) => `#${all.findIndex((nodes) => nodes.includes(node)) + 1}`,
  };
}

/** @param {Analyses} analyses @returns {Overlay} */
function irreducible(analyses) {
  const found = analyses.loops
    .filter((loop) => !loop.natural)
    .map(({ nodes }) => {
      const edges = analyses.edges.filter(({ from, to }) => !nodes.includes(from) && nodes.includes(to));
      return { nodes, edges, entries: [...new Set(edges.map(({ to }) => to))] };
    });
  return {
    why:
      found.length > 0
        ? `The graph is irreducible: ${count(found.length, "loop")} can be entered at more than one block.`
        : "The graph is reducible: every loop has one entry.",
    lesson:
      "A cycle with several entries has no header that dominates it, so removing the back edges does not break it. In C it takes a goto or a switch.",
    outline: found.map(({ nodes, entries }) => ({ text: `entered at ${analyses.names(entries)}`, nodes })),
    note: (node) => (found.some(({ entries }) => entries.includes(node)) ? "(an entry)" : ""),
    decorate: ({ edgeShapes }) =>
      edgeShapes.forEach((shape, { from, to }) =>
        shape.classList.toggle(
          "alarm",
          found.some(({ edges }) => edges.some((edge) => edge.from === from && edge.to === to)),
        ),
      ),
  };
}

/** @param {Analyses} analyses @returns {Overlay} */
function frequencies({ blocks, edges }) {
  const ranked = blocks.map((block, id) => ({ ...block, id })).sort((a, b) => b.frequency - a.frequency),
    [hottest] = ranked;
  return {
    why: `The hottest block is ${hottest.name}, at ${short(hottest.frequency)} for each call.`,
    lesson:
      "The entry runs once. Each block hands its frequency on by the chances of its branch, and a loop multiplies by its trip count.",
    outline: ranked.map(({ name, frequency, id }) => ({ text: `${name} ×${short(frequency)}`, nodes: [id] })),
    note: (node) => `×${short(blocks[node].frequency)}`,
    decorate: ({ edgeShapes }) =>
      edgeShapes.forEach((shape, { from, to }) =>
        setHeat(shape, edges.find((edge) => edge.from === from && edge.to === to)?.frequency ?? 0, hottest.frequency),
      ),
  };
}

/** @param {Analyses} analyses @returns {Overlay} */
function controlTree({ flow, id }) {
  const kinds = [
    "block",
    "if-then",
    "while",
    "if-then-else",
    "natural-loop",
    "self-loop",
    "switch",
    "proper",
    "improper",
  ];
  /** @type {(region: Region) => Item} */
  const item = ({ kind, node, children }) => ({
    text: node ?? kind,
    nodes: node ? [id(node)] : [],
    children: children?.map(item),
  });
  /** @type {(region: Region) => Group} */
  const group = ({ kind, children = [] }) => ({
    title: kind,
    classes: colorClass(kinds.indexOf(kind)),
    nodes: children.flatMap(({ node }) => (node ? [id(node)] : [])),
    groups: children.filter(({ node }) => !node).map(group),
  });
  return {
    why: "Each frame is a region that structural analysis collapsed into one node.",
    lesson:
      "It matches a shape such as if-then or while, collapses it, and goes on until one node is left. The nesting is the control tree.",
    outline: [item(flow.control_tree)],
    groups: [group(flow.control_tree)],
  };
}

const overlays = [
  { name: "loops", title: "Loops", make: loops },
  { name: "dominators", title: "Dominator tree", make: dominators },
  { name: "sccs", title: "SCCs", make: components },
  { name: "irreducible", title: "Irreducible entries", make: irreducible },
  { name: "frequencies", title: "Frequencies", make: frequencies },
  { name: "control", title: "Control tree", make: controlTree },
];

/**
 * @param {Item[]} items
 * @param {(nodes: number[]) => void} show
 * @returns {HTMLElement}
 */
function outline(items, show) {
  /** @type {(item: Item) => number[]} */
  const within = ({ nodes, children = [] }) => [...nodes, ...children.flatMap(within)];
  return html(
    "ul.outline",
    {},
    items.map((item) =>
      html(
        "li",
        {},
        html(
          "button.item",
          { type: "button", onfocus: () => show(within(item)), onclick: () => show(within(item)) },
          item.text,
        ),
        item.children && outline(item.children, show),
      ),
    ),
  );
}

/**
 * Leaves out the middle of a long block.
 * @param {Row[]} rows
 */
const abridged = (rows) =>
  rows.length <= 9 ? rows : [...rows.slice(0, 5), { text: `… ${rows.length - 7} more` }, ...rows.slice(-2)];

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function flowView({ front, variables }) {
  if (!front) throw new Error("a bare graph has no flow");
  const analyses = new Analyses(front),
    { blocks } = analyses,
    code = byBlock(front.table.rows ?? []),
    offered = parts(blocks, analyses.flow.loops);
  const chooser = tabs(
    overlays.map(({ name, title }) => [name, title]),
    (overlay) => address.set({ overlay }),
  );
  const focus = menu("Show", (key) => address.set({ focus: key })),
    detail = menu("with", (stage) => address.set({ stage }));
  const canvas = new Canvas("Flow graph", [focus.element, detail.element]),
    sentence = html("div.sentence"),
    side = html("div");

  const draw = whenChanged(
    (
      /** @type {typeof overlays[0]} */ { name, title, make },
      /** @type {number[]} */ ids,
      /** @type {boolean} */ withCode,
    ) => {
      const overlay = make(analyses),
        mostFramed = 80;
      const nodes = ids.map((id) => ({
        id,
        title: `${blocks[id].name} ${overlay.note?.(id) ?? ""}`.trim(),
        lines: blocks[id].lines,
        rows: withCode ? abridged(code.get(blocks[id].name) ?? []) : [],
        values: variablesIn(code.get(blocks[id].name) ?? [], variables),
      }));
      const edges = analyses.edges.map(({ from, to, probability }) => ({
        from,
        to,
        label: name === "frequencies" && probability < 1 ? `${short(100 * probability)}%` : "",
      }));
      const chart = drawFlowchart(canvas, nodes, [...edges, ...(overlay.extraEdges ?? [])], {
        variables,
        groups: ids.length <= mostFramed ? overlay.groups : [],
      });
      overlay.decorate?.(chart);
      reveal(chart.nodeShapes.get(ids[0]));
      say(sentence, overlay);
      replace(
        side,
        html("h3", {}, title),
        overlay.outline.length === 0
          ? html("p.aside", {}, "None.")
          : outline(overlay.outline, (chosen) => {
              mark(
                canvas.drawing,
                "current",
                chosen.map((id) => chart.nodeShapes.get(id)),
              );
              reveal(chart.nodeShapes.get(chosen[0]));
            }),
      );
    },
  );
  const current = () => overlays.find(({ name }) => name === address.get("overlay")) ?? overlays[0];
  const turn = (/** @type {number} */ by) => () => address.set({ overlay: cycle(overlays, current(), by).name });
  return {
    element: html(
      "div.view",
      {},
      html("div.bar", {}, chooser.element),
      sentence,
      html("div.columns.flow", {}, canvas.element, pane("Outline", side)),
    ),
    keys: { ArrowLeft: turn(-1), ArrowRight: turn(1) },
    update() {
      const part = offered.find(({ key }) => key === address.get("focus")) ?? offered[0];
      const stage = ["code", "names"].includes(address.get("stage"))
        ? address.get("stage")
        : part.ids.length <= 12
          ? "code"
          : "names";
      chooser.show(current().name);
      focus.show(
        offered.map(({ key, text }) => [key, text]),
        part.key,
      );
      detail.show([["code"], ["names", "names only"]], stage);
      draw(`${current().name} ${part.key} ${stage}`, current(), part.ids, stage === "code");
    },
  };
}
