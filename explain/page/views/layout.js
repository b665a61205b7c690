// View 6: the replay of block layout, with its edges, traces and union-find forest.

import * as address from "page/address.js";
import { Canvas, colorClass, legend, textWidth } from "page/canvas.js";
import { html, menu, pane, replace, reveal, svg, whenChanged } from "page/dom.js";
import { drawEdge, drawFlowchart, parts, setHeat } from "page/flowchart.js";
import { byBlock, variablesIn } from "page/listing.js";
import { Player } from "page/player.js";
import { codeAfter } from "page/record.js";
import { showsLines } from "page/selection.js";
import { count, short, upTo } from "page/words.js";

/** @type {Record<string, string>} */
const lessons = {
  "find edges":
    "A trace is a run of blocks that will be emitted together, so that each falls into the next without a jump. Each block starts as one.",
  grow: "Hottest edge first, a trace's tail is joined to another's head. Union-find tells which trace a block is in.",
  "merge diamonds": "The other arm of a branch is spliced in beside the first, if it is taken often enough.",
  append: "Traces that an edge still links are put near each other, although nothing falls through.",
  order: "The entry's trace goes first, and then the rest by falling frequency.",
  "fix up": "Now that the order is known, each block gets just the jumps that it needs.",
};

/** The traces after some number of steps. */
class Traces {
  /**
   * @param {LayoutStory} story
   * @param {number} taken
   */
  constructor({ blocks, order, steps = [] }, taken) {
    this.parents = upTo(blocks.length);
    /** @type {Map<number, number[]>} by root */
    this.traces = new Map(order.toSorted((a, b) => a - b).map((block) => [block, [block]]));
    /** @type {Map<string, string>} */
    this.edgeStates = new Map();
    /** @type {Map<number, string[]>} what fix up has said of each block */
    this.endings = new Map();
    /** @type {Map<number, number>} by root */
    this.colors = new Map();
    for (const { parents = [], trace, from, to, block, state, action, phase } of steps.slice(0, taken)) {
      for (let i = 0; i < parents.length; i += 2) this.parents[parents[i]] = parents[i + 1];
      if (trace) this.traces.set(this.root(block), trace);
      if (trace && trace.length > 1 && !this.colors.has(this.root(block)))
        this.colors.set(this.root(block), this.colors.size);
      if (phase !== "fix up") this.edgeStates.set(`${from} ${to}`, state);
      const ending = {
        invert: "branch inverted",
        jump: `jumps to ${blocks[to]?.name}`,
        drop: "dropped",
        align: "aligned",
      }[action];
      const subject = from >= 0 ? from : block;
      if (ending) this.endings.set(subject, [...(this.endings.get(subject) ?? []), ending]);
    }
    for (const root of this.traces.keys()) if (this.root(root) !== root) this.traces.delete(root);
  }

  /** @param {number} block */
  root(block) {
    while (this.parents[block] !== block) block = this.parents[block];
    return block;
  }

  /**
   * A trace of several blocks has a colour.
   * @param {number} block
   */
  classes(block) {
    const color = this.colors.get(this.root(block));
    return color === undefined ? [] : ["tinted", colorClass(color)];
  }
}

/**
 * Draws each tree with its root at the left and a row for each leaf.
 * @param {Canvas} canvas
 * @param {Traces} traces
 * @param {Block[]} blocks
 * @param {number[]} current
 */
function drawForest(canvas, traces, blocks, current) {
  const width = Math.max(...blocks.map(({ name }) => textWidth(name, 13))) + 14,
    pitch = { x: width + 30, y: 29 };
  /** @type {SVGElement[]} */
  const shapes = [];
  // Of a large forest, only the ways from the blocks in hand to their roots are drawn.
  const shown = new Set(blocks.length <= 100 ? upTo(blocks.length) : current.filter((block) => block >= 0));
  for (const block of shown) shown.add(traces.parents[block]);
  let rows = 0,
    deepest = 0;
  /** @type {(block: number, depth: number) => Point} */
  const drawTree = (block, depth) => {
    const children = [...shown]
      .filter((n) => n !== block && traces.parents[n] === block)
      .map((child) => drawTree(child, depth + 1));
    const at = { x: depth * pitch.x, y: children[0]?.y ?? rows++ * pitch.y };
    deepest = Math.max(deepest, depth);
    for (const { x, y } of children) {
      const below = [
        { x, y },
        { x: at.x + width / 2, y },
        { x: at.x + width / 2, y: at.y + 12 },
      ];
      shapes.push(
        drawEdge({
          points:
            y === at.y
              ? [
                  { x, y },
                  { x: at.x + width, y },
                ]
              : below,
        }),
      );
    }
    shapes.push(
      svg(
        ["g.block", ...traces.classes(block), current.includes(block) ? "current" : ""].join("."),
        { transform: `translate(${at.x},${at.y - 12})` },
        svg("rect", { width, height: 24, rx: 5 }),
        svg("text.name", { x: 7, y: 17 }, blocks[block].name),
      ),
    );
    return at;
  };
  for (const root of traces.traces.keys()) if (shown.has(root)) drawTree(root, 0);
  canvas.show(
    { x: -8, y: -18, width: Math.max(deepest * pitch.x + width + 16, 300), height: rows * pitch.y + 8 },
    shapes,
  );
  reveal(canvas.drawing.querySelector(".current"));
}

/**
 * @param {LayoutStory} story
 * @param {Traces} traces
 * @param {number[]} current
 * @param {boolean} isOrdered
 * @param {(block: number) => boolean} isShown
 */
function listOrders({ blocks, order }, traces, current, isOrdered, isShown) {
  const chip = (/** @type {number} */ block) =>
    html(
      ["span.chip", ...traces.classes(block), current.includes(block) ? "current" : ""].join("."),
      showsLines(blocks[block].lines ?? []),
      blocks[block].name,
    );
  const column = (/** @type {string} */ title, /** @type {number[]} */ list, /** @type {boolean} */ withEndings) =>
    html(
      "div",
      {},
      html("h3", {}, title),
      list
        .filter(isShown)
        .map((block) =>
          html(
            "div.placed",
            {},
            chip(block),
            withEndings && html("span.aside", {}, traces.endings.get(block)?.join(", ")),
          ),
        ),
    );
  return [
    !isOrdered &&
      html(
        "div.set",
        {},
        html("h3", {}, "Traces"),
        [...traces.traces.values()]
          .map((trace) => trace.filter(isShown))
          .filter((trace) => trace.length > 0)
          .map((trace) => html("div.chips.trace", {}, trace.map(chip))),
      ),
    html("div.set.orders", {}, column("Before", upTo(blocks.length), false), column("After", order, true)),
  ];
}

/**
 * @param {LayoutStory} story
 * @returns {import("page/player.js").Moment[]}
 */
function layoutMoments({ blocks, edges = [], steps = [], order }) {
  const why = `${count(blocks.length, "block")}, and ${count(edges.length, "edge")} that could fall through`;
  const jumps = steps.filter(({ action }) => action === "jump").length;
  return [
    { phase: "find edges", chapter: "find edges", why, lesson: lessons["find edges"] },
    ...steps.map((step) => {
      const edge =
        step.phase === "fix up" ? undefined : edges.find(({ from, to }) => from === step.from && to === step.to);
      return {
        phase: step.phase,
        chapter: step.phase,
        why: `${edge ? `×${short(edge.frequency)}: ` : ""}${step.why}`,
        lesson: lessons[step.phase],
      };
    }),
    {
      phase: "",
      chapter: "done",
      why: `done: ${count(order.length, "block")} in order, with ${count(jumps, "plain jump")}`,
    },
  ];
}

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function layoutView(subject) {
  const {
      run: { layout: story },
      front,
      variables,
    } = subject,
    code = byBlock(codeAfter(subject, "regalloc"));
  if (!story) throw new Error("this code was not laid out");
  const { blocks, edges = [], steps = [], order } = story,
    player = new Player(layoutMoments(story), Object.keys(lessons));
  const focus = menu("Show", (key) => address.set({ focus: key })),
    offered = parts(blocks, front?.flow.functions[0].loops).filter(({ ids }) => ids.some((id) => order.includes(id)));
  const canvas = new Canvas("Flow graph", [focus.element]),
    forest = new Canvas("Union-find forest"),
    orders = html("div");
  replace(
    canvas.caption,
    legend([
      ["line", "arrow", "open"],
      ["line", "arrow.strong", "connected"],
      ["line", "arrow.dashed", "interior"],
    ]),
    "A colour is a trace.",
  );
  const rows = edges.map(({ from, to, frequency }) =>
    html(
      "tr",
      {},
      html("th", {}, `${blocks[from].name} → ${blocks[to].name}`),
      html("td", {}, short(frequency)),
      html("td.state"),
    ),
  );
  const hottest = edges[0]?.frequency ?? 1;
  // A jump table's edges cannot fall through, so layout does not list them, but they hold the picture together.
  const tableEdges = blocks.flatMap(({ succs = [] }, from) =>
    succs.length > 2 ? [...new Set(succs.map(({ block }) => block))].map((to) => ({ from, to })) : [],
  );
  const chartEdges = edges.map(({ from, to, frequency }) => ({
    from,
    to,
    label: short(frequency),
    weight: 1 + Math.round((3 * frequency) / hottest),
  }));
  /** @type {ReturnType<typeof drawFlowchart>} */
  let chart;
  const draw = whenChanged((/** @type {number[]} */ ids) => {
    const nodes = ids
      .filter((id) => order.includes(id))
      .map((id) => ({
        id,
        title: blocks[id].name,
        lines: blocks[id].lines,
        values: variablesIn(code.get(blocks[id].name) ?? [], variables),
      }));
    chart = drawFlowchart(canvas, nodes, [...chartEdges, ...tableEdges]);
    for (const edge of tableEdges) chart.edgeShapes.get(edge)?.classList.add("faint");
    reveal(chart.nodeShapes.get(ids[0]));
  });
  return {
    element: html(
      "div.view",
      {},
      player.element,
      html(
        "div.columns.layout",
        {},
        canvas.element,
        html("div.stacked", {}, pane("Edges, hottest first", html("table.figures", {}, rows)), forest.element),
        pane("Order", orders),
      ),
    ),
    keys: player.keys,
    update() {
      const step = steps.at(player.index === 0 ? Infinity : player.index - 1),
        traces = new Traces(story, player.index);
      const part = offered.find(({ key }) => key === address.get("focus")) ?? offered[0];
      const current = step ? [step.block, step.from, step.to] : [];
      player.update();
      focus.show(
        offered.map(({ key, text }) => [key, text]),
        part.key,
      );
      draw(part, part.ids);
      for (const [id, shape] of chart.nodeShapes)
        shape.setAttribute("class", ["block", ...traces.classes(id), current.includes(id) ? "current" : ""].join(" "));
      edges.forEach(({ from, to, frequency }, i) => {
        const state = traces.edgeStates.get(`${from} ${to}`) ?? "open",
          isCurrent = step?.from === from && step.to === to;
        const shape = chart.edgeShapes.get(chartEdges[i]);
        shape?.setAttribute(
          "class",
          `arrow ${{ connected: "strong", interior: "dashed" }[state] ?? ""} ${isCurrent ? "current" : ""}`,
        );
        if (shape) setHeat(shape, frequency, hottest);
        rows[i].classList.toggle("current", isCurrent);
        if (rows[i].lastElementChild?.textContent !== state) rows[i].lastElementChild?.replaceChildren(state);
        if (isCurrent) reveal(rows[i]);
      });
      reveal(chart.nodeShapes.get(current[0]));
      drawForest(forest, traces, blocks, current);
      replace(
        orders,
        listOrders(story, traces, current, step ? step.phase === "fix up" : player.index > 0, (block) =>
          part.ids.includes(block),
        ),
      );
    },
  };
}
