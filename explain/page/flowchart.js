// Draws a flow graph, which dagre lays out in layers.

import { Graph, layout } from "dagre";
import { textWidth } from "page/canvas.js";
import { svg } from "page/dom.js";
import { splitNames } from "page/listing.js";
import { isLine, isValue, showsLines, showsValues } from "page/selection.js";
import { clipped, upTo } from "page/words.js";

/** @typedef {{id: number, title: string, rows?: Row[], lines?: SourcePlace[], values?: string[]}} ChartNode */
/** @typedef {{from: number, to: number, label?: string, weight?: number}} ChartEdge */
/** @typedef {{title: string, nodes: number[], groups: Group[], classes?: string}} Group a frame around nodes and further frames */

/** @typedef {{points: Point[], x?: number, y?: number}} Route the way of an edge, and the place of its label */

const fontSize = 13,
  lineHeight = 17,
  padding = 8,
  widestRow = 44;

/** Laying out more than this would take seconds. */
const mostBlocks = 200;

/**
 * Offers the parts of a function that can be drawn: all of it or else stretches of it, and each loop.
 * @param {Block[]} blocks
 * @param {Flow["loops"]} loops
 * @returns {{key: string, text: string, ids: number[]}[]}
 */
export function parts(blocks, loops = []) {
  const ids = upTo(blocks.length);
  const stretches = upTo(Math.ceil(ids.length / mostBlocks)).map((n) => {
    const part = ids.slice(n * mostBlocks, (n + 1) * mostBlocks);
    const text = ids.length <= mostBlocks ? "whole function" : `blocks ${part[0] + 1} to ${part[0] + part.length}`;
    return { key: n === 0 ? "" : `part-${n}`, text, ids: part };
  });
  return [
    ...stretches,
    ...loops
      .filter((loop) => loop.blocks.length <= mostBlocks)
      .map((loop) => ({
        key: `loop-${loop.header}`,
        text: `loop at ${loop.header}`,
        ids: ids.filter((id) => loop.blocks.includes(blocks[id].name)),
      })),
  ];
}

/**
 * @param {import("page/canvas.js").Canvas} canvas
 * @param {ChartNode[]} nodes
 * @param {ChartEdge[]} edges those with an end that is not among nodes are left out
 * @param {{variables?: Set<string>, groups?: Group[]}} [options]
 */
export function drawFlowchart(canvas, nodes, edges, { variables = new Set(), groups = [] } = {}) {
  const graph = new Graph({ multigraph: true, compound: groups.length > 0 });
  graph.setGraph({ nodesep: 28, edgesep: 16, ranksep: groups.length > 0 ? 30 : 34, marginx: 24, marginy: 12 });
  for (const node of nodes) {
    const texts = [node.title, ...(node.rows ?? []).map((row) => clipped(row.text, widestRow))];
    const width = Math.max(...texts.map((text) => textWidth(text, fontSize))) + 2 * padding;
    graph.setNode(`n${node.id}`, { width, height: texts.length * lineHeight + padding });
  }
  const drawn = edges.filter(({ from, to }) => graph.hasNode(`n${from}`) && graph.hasNode(`n${to}`));
  // An edge from a block to itself is drawn by hand, beside it.
  drawn.forEach(
    ({ from, to, label, weight = 1 }, i) =>
      from !== to &&
      graph.setEdge(
        `n${from}`,
        `n${to}`,
        { weight, width: textWidth(label ?? "", 11), height: label ? 12 : 0, labelpos: "c" },
        String(i),
      ),
  );
  const frames = addGroups(graph, groups, "g");
  layout(graph);

  const boxOf = (/** @type {number} */ id) => graph.node(`n${id}`);
  const nodeShapes = new Map(nodes.map((node) => [node.id, drawNode(node, boxOf(node.id), variables)]));
  /** @type {Route[]} */
  const routes = drawn.map(({ from, to }, i) =>
    from === to ? selfLoop(boxOf(from)) : graph.edge(`n${from}`, `n${to}`, String(i)),
  );
  const edgeShapes = new Map(drawn.map((edge, i) => [edge, drawEdge(routes[i], edge.label)]));
  // The size that dagre gives leaves out the bends of edges, and the loops drawn by hand.
  const { width = 1, height = 1 } = graph.graph(),
    xs = routes.flatMap((route) => [route.x ?? 0, ...route.points.map(({ x }) => x)]);
  const x = Math.min(0, ...xs.map((each) => each - 8));
  canvas.show({ x, y: 0, width: Math.max(width, ...xs.map((each) => each + 20)) - x, height }, [
    ...frames.map(([id, group]) => drawFrame(group, graph.node(id))),
    ...edgeShapes.values(),
    ...nodeShapes.values(),
  ]);
  return { nodeShapes, edgeShapes };
}

/**
 * @param {Graph} graph
 * @param {Group[]} groups
 * @param {string} parent
 * @returns {[string, Group][]} the outer before the inner
 */
function addGroups(graph, groups, parent) {
  return groups.flatMap((group, i) => {
    const id = `${parent}/${i}`;
    graph.setNode(id, {});
    for (const node of group.nodes) if (graph.hasNode(`n${node}`)) graph.setParent(`n${node}`, id);
    const inner = addGroups(graph, group.groups, id); // which may claim some of those nodes
    if (graph.children(id).length === 0) {
      graph.removeNode(id);
      return [];
    }
    if (graph.hasNode(parent)) graph.setParent(id, parent);
    return [[id, group], ...inner];
  });
}

/** @typedef {Point & {width: number, height: number}} Centred */

/** @param {Centred} box */
const corner = ({ x, y, width, height }) => `translate(${x - width / 2},${y - height / 2})`;

/** @param {Group} group @param {Centred} box */
function drawFrame(group, box) {
  return svg(
    `g.frame.${group.classes ?? ""}`,
    { transform: corner(box) },
    svg("rect", { width: box.width, height: box.height, rx: 8 }),
    svg("text", { x: 6, y: 12 }, group.title),
  );
}

/** @param {ChartNode} node @param {Centred} box @param {Set<string>} variables */
function drawNode(node, box, variables) {
  const at = (/** @type {number} */ line) => ({ x: padding, y: (line + 1) * lineHeight });
  return svg(
    "g.block",
    { transform: corner(box), ...showsLines(node.lines ?? []), ...showsValues(node.values ?? []) },
    svg("rect", { width: box.width, height: box.height, rx: 5 }),
    svg("text.name", at(0), node.title),
    (node.rows ?? []).map((row, i) =>
      svg(
        "text",
        { ...at(i + 1), ...isLine(row) },
        splitNames(clipped(row.text, widestRow), variables, (text, name) => svg("tspan", isValue(name), text)),
      ),
    ),
  );
}

/** @param {Centred} box */
function selfLoop({ x, y, width }) {
  const side = x + width / 2;
  return {
    x: side + 38,
    y,
    points: [
      { x: side, y: y + 8 },
      { x: side + 20, y: y + 10 },
      { x: side + 20, y: y - 10 },
      { x: side, y: y - 8 },
    ],
  };
}

/**
 * Draws an arrow that rounds off the corners between its points.
 * @param {Route} route
 * @param {string} [label]
 */
export function drawEdge({ points, x, y }, label) {
  const [before, tip] = points.slice(-2),
    angle = Math.atan2(tip.y - before.y, tip.x - before.x),
    headLength = 7;
  const bends = points.slice(1, -1).map((point, i) => {
    const next = points[i + 2];
    return `Q${point.x},${point.y} ${(point.x + next.x) / 2},${(point.y + next.y) / 2}`;
  });
  const end = `L${tip.x - headLength * Math.cos(angle)},${tip.y - headLength * Math.sin(angle)}`;
  return svg(
    "g.arrow",
    {},
    svg("path", { d: `M${points[0].x},${points[0].y}${bends.join("")}${end}` }),
    svg("polygon", {
      points: "0,0 -10,-5 -10,5",
      transform: `translate(${tip.x},${tip.y}) rotate(${(angle * 180) / Math.PI})`,
    }),
    label && svg("text", { x, y }, label),
  );
}

/**
 * Makes an arrow as thick as its edge is hot.
 * @param {SVGElement} arrow
 * @param {number} frequency
 * @param {number} hottest
 */
export function setHeat(arrow, frequency, hottest) {
  arrow.style.setProperty("--thickness", `${1 + 3.5 * Math.sqrt(frequency / hottest || 0)}px`);
}
