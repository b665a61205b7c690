// Draws the interference graph of a round, or a part of it, as it stands at any moment.

import * as address from "page/address.js";
import { Canvas, colorClass, legend, textWidth } from "page/canvas.js";
import { cycle, html, mark, menu, replace, reveal, svg, whenChanged } from "page/dom.js";
import { curve, place } from "page/placement.js";
import { isValue, showsLines, sourceName } from "page/selection.js";
import { clipped, count, upTo } from "page/words.js";

/** @typedef {import("page/replay.js").State} State */

const mostNodes = 300,
  mostEdges = 4000,
  mostNeighbours = 60,
  nodeHeight = 38,
  longestName = 14;

/** @param {string} name */
const nodeWidth = (name) => Math.max(58, textWidth(clipped(name, longestName), 14) + 16);

export class InterferenceGraph {
  /** @param {Round[]} rounds */
  constructor(rounds) {
    this.rounds = rounds;
    this.round = rounds[0];
    this.focus = menu("Show", (focus) => address.set({ focus }));
    this.canvas = new Canvas("Interference graph", [this.focus.element]);
    this.lines = svg("g");
    /** @type {Map<string, Map<number, Point>>} */
    this.placements = new Map();
    /** @type {Map<number, Point>} */
    this.points = new Map();
    /** @type {Map<number, SVGElement>} */
    this.shapes = new Map();
    /** @type {Map<string, SVGElement>} */
    this.lineShapes = new Map();
    this.drawPart = whenChanged((/** @type {number[]} */ ids) => this.drawNodes(ids));
    this.keys = { e: () => this.cycleEdge(1), E: () => this.cycleEdge(-1) };
  }

  /**
   * @param {State} state
   * @param {number[]} current the nodes that the moment is about
   */
  update(state, current) {
    const round = (this.round = state.round),
      chosen = nodesNamed(round, address.get("value"));
    const fits = round.names.length <= mostNodes && (round.edges?.length ?? 0) <= 2 * mostEdges;
    const options = [
      ...(fits ? [["", "whole graph"]] : []),
      ["step", "around the step"],
      ["value", "around the chosen value"],
      ...(round.loops ?? []).map((loop) => [`loop-${loop.name}`, `loop at ${loop.name}`]),
    ];
    const [part] = options.find(([key]) => key === address.get("focus")) ?? options[0];
    this.focus.show(options, part);
    const centre = part === "value" && chosen.length > 0 ? chosen : part === "value" || part === "step" ? current : [];
    const ids = nodesOfPart(state, part, centre);
    this.drawPart(`${this.rounds.indexOf(round)} ${ids}`, ids);
    for (const [n, shape] of this.shapes) this.styleNode(shape, n, state, current.includes(n));
    this.drawLines(
      state,
      current,
      chosen.map((n) => state.alias(n)),
    );
    reveal(this.shapes.get(current[0]));
  }

  /** @param {number[]} ids */
  drawNodes(ids) {
    const { round } = this,
      widthOf = (/** @type {number} */ n) => nodeWidth(round.names[n]);
    this.points = this.placeNodes(round, ids);
    const linesOf = round.names.map(() => /** @type {Row[]} */ ([]));
    for (const row of round.rows ?? [])
      for (const n of [...(row.defs ?? []), ...(row.uses ?? [])]) linesOf[n].push(row);
    this.shapes = new Map(
      [...this.points].map(([n, { x, y }]) => [
        n,
        svg(
          "g",
          {
            transform: `translate(${x},${y})`,
            ...isValue(round.names[n]),
            ...showsLines(n < round.k ? [] : linesOf[n]),
          },
          svg("title", {}, round.names[n]),
          svg("rect.halo", {
            x: -widthOf(n) / 2 - 6,
            y: -nodeHeight / 2 - 6,
            width: widthOf(n) + 12,
            height: nodeHeight + 12,
            rx: n < round.k ? 8 : 25,
          }),
          svg("rect", {
            x: -widthOf(n) / 2,
            y: -nodeHeight / 2,
            width: widthOf(n),
            height: nodeHeight,
            rx: n < round.k ? 3 : 19,
          }),
          svg("text.name", { y: n < round.k ? 5 : -1 }, clipped(round.names[n], longestName)),
          svg("text.status", { y: 12 }),
          svg("text.members", { y: n < round.k ? -nodeHeight / 2 - 11 : nodeHeight / 2 + 19 }),
        ),
      ]),
    );
    const xs = [...this.points].flatMap(([n, { x }]) => [x - widthOf(n) / 2, x + widthOf(n) / 2]),
      ys = [...this.points.values()].map(({ y }) => y);
    const x = Math.min(0, ...xs) - 16,
      y = Math.min(0, ...ys) - 44;
    this.lineShapes.clear();
    this.lines.replaceChildren();
    this.canvas.show({ x, y, width: Math.max(0, ...xs) + 16 - x, height: Math.max(0, ...ys) + 44 - y }, [
      this.lines,
      ...this.shapes.values(),
    ]);
  }

  /**
   * @param {Round} round
   * @param {number[]} ids
   * @returns {Map<number, Point>}
   */
  placeNodes(round, ids) {
    const index = this.rounds.indexOf(round),
      key = `${index} ${ids}`,
      known = this.placements.get(key);
    if (known) return known;
    const earlier = this.rounds[index - 1],
      pinned = new Map();
    // Keeping places helps the eye only while the old nodes leave room for the new.
    const isWhole = ids.length === round.names.length;
    if (isWhole && earlier && earlier.class === round.class && ids.length <= Math.min(2 * earlier.names.length, 40)) {
      for (const [n, point] of this.placeNodes(earlier, upTo(earlier.names.length)))
        pinned.set(earlier.names[n], point);
    }
    const points = place(round, ids, (n) => nodeWidth(round.names[n]), pinned);
    this.placements.set(key, points);
    return points;
  }

  /**
   * @param {SVGElement} shape
   * @param {number} n
   * @param {State} state
   * @param {boolean} isCurrent
   */
  styleNode(shape, n, state, isCurrent) {
    const { names, k } = this.round,
      color = state.colorOf(n),
      alias = state.alias(n),
      where = state.place[n];
    const members = alias === n ? (state.members.get(n) ?? []).map((member) => names[member]) : [];
    let status = n < k ? "" : `deg ${state.degree[n]}`;
    if (n >= k && color >= 0) status = names[color];
    else if (state.place[alias] === "spilled") status = "spilled";
    else if (alias !== n) status = "merged";
    else if (where === "stack") status = "stack";
    const classes = `node ${where} ${color >= 0 ? `filled ${colorClass(color)}` : ""} ${isCurrent ? "current" : ""}`;
    const [statusText, membersText] = shape.querySelectorAll(".status, .members");
    if (shape.dataset.look === `${classes}${status}${members}`) return;
    shape.dataset.look = `${classes}${status}${members}`;
    shape.setAttribute("class", classes);
    statusText.textContent = status;
    membersText.textContent =
      members.length > 2 ? `+${members[0]} +${members.length - 1} more` : members.map((name) => `+${name}`).join(" ");
  }

  /**
   * Lines run between representatives, so a merged node takes over those of its members.
   * @param {State} state
   * @param {number[]} current
   * @param {number[]} chosen
   */
  drawLines(state, current, chosen) {
    const { edges = [], moves = [], k } = this.round,
      chosenEdge = this.chosenEdge();
    // The more lines there are, the fainter they are drawn, and those to registers first.
    const lineCount = edges.filter((end, i) => this.points.has(end) && this.points.has(edges[i ^ 1])).length / 2;
    const isBusy = lineCount > 40,
      isDense = lineCount > 160,
      inHand = current.filter((n) => n >= k);
    /** @type {Map<string, {a: number, b: number, classes: string, edge?: number}>} */
    const wanted = new Map();
    const emphasis = (/** @type {number} */ a, /** @type {number} */ b) => {
      if ((inHand.includes(a) && !state.isRemoved(b)) || (inHand.includes(b) && !state.isRemoved(a))) return "current";
      if (chosen.includes(a) || chosen.includes(b)) return "near";
      if (state.isRemoved(a) || state.isRemoved(b)) return "removed";
      return isDense || (isBusy && a < k) ? "faint" : isBusy ? "busy" : "";
    };
    for (let edge = 0; edge < edges.length / 2; edge++) {
      const [a, b] = [state.alias(edges[2 * edge]), state.alias(edges[2 * edge + 1])].sort((x, y) => x - y);
      const classes = edge === chosenEdge ? "picked" : emphasis(a, b);
      const isNoise = b < k || (isDense && (classes === "removed" || (a < k && classes === "faint")));
      if ((!isNoise && !wanted.has(`${a} ${b}`)) || edge === chosenEdge)
        wanted.set(`${a} ${b}`, { a, b, classes: `edge ${classes}`, edge });
    }
    moves.forEach((move, i) => {
      const [a, b] = [state.alias(move.a), state.alias(move.b)].sort((x, y) => x - y);
      const classes =
        current.includes(a) && current.includes(b)
          ? "current"
          : state.isRemoved(a) || state.isRemoved(b)
            ? "removed"
            : isDense
              ? "faint"
              : "";
      const isPending = state.moveState[i] === "worklist" || state.moveState[i] === "active";
      if (a !== b) wanted.set(`move ${a} ${b}`, { a, b, classes: `move ${isPending ? "" : "given-up"} ${classes}` });
    });
    state.parent.forEach((a, b) => {
      const isNew = current.includes(a) && current.includes(b);
      if (a !== b && (isNew || !isBusy))
        wanted.set(`merge ${a} ${b}`, { a, b, classes: `merge ${isNew ? "current" : ""}` });
    });
    this.showLines(wanted);
    const adjacent = [...wanted.values()]
      .filter(({ classes }) => isBusy && classes === "edge current")
      .flatMap(({ a, b }) => [a, b]);
    mark(
      this.canvas.drawing,
      "adjacent",
      adjacent.filter((n) => !current.includes(n)).map((n) => this.shapes.get(n)),
    );
    this.explain(isDense);
  }

  /** @param {Map<string, {a: number, b: number, classes: string, edge?: number}>} wanted */
  showLines(wanted) {
    for (const [key, shape] of this.lineShapes) {
      if (!wanted.has(key)) {
        shape.remove();
        this.lineShapes.delete(key);
      }
    }
    for (const [key, { a, b, classes, edge }] of wanted) {
      const from = this.points.get(a),
        to = this.points.get(b);
      if (!from || !to) continue;
      const shape = this.lineShapes.get(key) ?? this.lines.appendChild(this.newLine(from, to, edge === undefined));
      this.lineShapes.set(key, shape);
      if (shape.getAttribute("class") !== classes) shape.setAttribute("class", classes);
      if (edge !== undefined) shape.dataset.edge = String(edge);
    }
  }

  /**
   * A move is bowed, so that it does not hide an edge between the same nodes.
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} isMove
   */
  newLine(from, to, isMove) {
    const others = [...this.points].filter(([, point]) => point !== from && point !== to);
    const obstacles =
      this.points.size > 40
        ? []
        : others.map(([n, point]) => ({ ...point, width: nodeWidth(this.round.names[n]), height: nodeHeight }));
    const d = curve(
      from,
      to,
      isMove ? [0.13, -0.13, 0.26, -0.26, 0.4, -0.4] : [0, 0.08, -0.08, 0.19, -0.19, 0.33, -0.33],
      obstacles,
    );
    if (isMove) return svg("g", {}, svg("path", { d }));
    const line = svg(
      "g",
      { onclick: () => this.chooseEdge(Number(line.dataset.edge)) },
      svg("path.target", { d }),
      svg("path", { d }),
    );
    return line;
  }

  /** @param {boolean} isDense */
  explain(isDense) {
    const hidden =
      this.round.names.length - this.round.k - [...this.points.keys()].filter((n) => n >= this.round.k).length;
    replace(
      this.canvas.caption,
      legend([
        ["line", "edge", "interfere"],
        ["line", "move", "move"],
        ["line", "move.given-up", "given up"],
        ["line", "merge", "merged"],
        ["box", "node.spill", "degree ≥ K"],
        ["box", "node.stack", "stacked"],
      ]),
      html(
        "div",
        {},
        isDense && "Edges to registers show only for the node in hand. ",
        hidden > 0 && `${count(hidden, "node")} not shown.`,
      ),
    );
  }

  /** The address names an edge by its ends, as in a~b. */
  edgeKeys() {
    const { edges = [], names } = this.round;
    return upTo(edges.length / 2).map((edge) => `${names[edges[2 * edge]]}~${names[edges[2 * edge + 1]]}`);
  }

  chosenEdge() {
    return address.get("edge") ? this.edgeKeys().indexOf(address.get("edge")) : -1;
  }

  /** @param {number} edge */
  chooseEdge(edge) {
    address.set({ edge: edge === this.chosenEdge() ? "" : this.edgeKeys()[edge] });
  }

  /**
   * Goes through the edges, or those of the chosen value, in the order of their causes.
   * @param {number} by
   */
  cycleEdge(by) {
    const { edges = [], causes = [] } = this.round,
      chosen = nodesNamed(this.round, address.get("value"));
    const offered = upTo(edges.length / 2).filter(
      (edge) => chosen.length === 0 || chosen.includes(edges[2 * edge]) || chosen.includes(edges[2 * edge + 1]),
    );
    if (offered.length > 0)
      this.chooseEdge(
        cycle(
          offered.sort((a, b) => causes[a] - causes[b]),
          this.chosenEdge(),
          by,
        ),
      );
  }

  /** Returns the row that accounts for the chosen edge, and a sentence about it. */
  cause() {
    const { edges = [], causes, rows, names, k } = this.round,
      edge = this.chosenEdge();
    if (edge < 0) return null;
    const ends = edges.slice(2 * edge, 2 * edge + 2),
      start = `${names[ends[0]]} and ${names[ends[1]]} interfere`;
    if (!rows || !causes) return { row: -1, ends, why: `${start}: the graph's file says so` };
    const row = causes[edge],
      { defs = [], out = [], text } = rows[row];
    const defined = ends.findLast((n) => defs.includes(n)),
      other = ends[0] === defined ? ends[1] : ends[0];
    if (defined === undefined) {
      const why = ends.every((n) => rows[0].in?.includes(n))
        ? "both are live on entry"
        : `${names[ends[1]]} is kept out of callee-saved registers`;
      return { row, ends, why: `${start}: ${why}` };
    }
    const clash = out.includes(other)
      ? `while ${names[other]} is live`
      : defs.includes(other)
        ? `and ${names[other]} at once`
        : `before it has read ${names[other]}`;
    const why = `${start}: “${clipped(text, 48)}” ${defined < k ? "overwrites" : "defines"} ${names[defined]} ${clash}`;
    return {
      row,
      ends,
      why,
      lesson: "If they shared a register, this instruction would destroy a value that is still needed.",
    };
  }
}

/**
 * Returns the node of that name or, failing that, the pieces of that source variable.
 * @param {Round} round
 * @param {string} name
 */
export function nodesNamed({ names }, name) {
  if (!name) return [];
  return names.includes(name)
    ? [names.indexOf(name)]
    : upTo(names.length).filter((n) => sourceName(names[n]) === sourceName(name));
}

/**
 * @param {State} state
 * @param {string} part
 * @param {number[]} centre
 */
function nodesOfPart(state, part, centre) {
  const { names, k, edges = [], moves = [], loops = [], rows = [] } = state.round;
  const ends = [...moves.flatMap(({ a, b }) => [a, b]), ...edges];
  const mentioned = new Set(ends),
    colors = upTo(k).filter((n) => k <= 8 || mentioned.has(n));
  const loop = loops.find(({ name }) => `loop-${name}` === part);
  let nodes = upTo(names.length).slice(k);
  if (loop) {
    nodes = [...new Set(loop.rows.flatMap((i) => [...(rows[i].defs ?? []), ...(rows[i].in ?? [])]))].slice(
      0,
      mostNodes,
    );
  } else if (part !== "") {
    const inner = centre.some((n) => n >= k) ? centre.filter((n) => n >= k) : [Math.min(k, names.length - 1)];
    const merged = inner.map((n) => state.alias(n)).filter((n) => n >= k),
      aliases = ends.map((n) => state.alias(n));
    nodes = [...new Set([...inner, ...merged, ...aliases.filter((_, i) => merged.includes(aliases[i ^ 1]))])].slice(
      0,
      mostNeighbours,
    );
  }
  return [...new Set([...colors, ...nodes])].sort((a, b) => a - b);
}
