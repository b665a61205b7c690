// Draws code as a table with, level with its rows, the register pressure and a bar for each live range.
// The upper half of a row stands for what is live into it, and the lower half for what is live out.

import { colorClass } from "page/canvas.js";
import { html, replace, svg, whenChanged } from "page/dom.js";
import { splitNames, variable } from "page/listing.js";
import { isLine, isValue } from "page/selection.js";
import { clipped, upTo } from "page/words.js";

/** @typedef {{in?: number[], out?: number[]}} Sets */

// In the drawings' units, of which 16 make one of the style sheet's --unit.
const rowHeight = 24,
  headHeight = 40,
  pressureWidth = 110;

export class Ranges {
  /**
   * @param {CodeTable | Round} table
   * @param {number[]} shown the rows to show
   * @param {{k: number, withSets: boolean, floats?: number[]}} options
   */
  constructor(table, shown, { k, withSets, floats = [] }) {
    const rows = table.rows ?? [];
    this.table = table;
    this.shown = shown;
    this.rows = shown.map((i) => rows[i]);
    this.k = k;
    this.floats = new Set(floats);
    this.lanes = packLanes(this.rows);
    this.laneWidth = this.lanes.length <= 8 ? 54 : 40;
    this.mostPressure = this.rows.reduce(
      (most, row) => Math.max(most, this.pressure(row.in), this.pressure(row.out)),
      k + 1,
    );

    const variables = new Set(table.names);
    /** @type {((sets: Sets) => void)[]} */
    this.setters = [];
    /** @type {Map<number, HTMLElement>} */
    this.lines = new Map(
      shown.map((i) => [
        i,
        html(
          `div.row.${rows[i].label ? "first" : ""}`,
          isLine(rows[i]),
          html("span.offset", {}, i),
          html("span.label", {}, rows[i].label && `${rows[i].label}:`),
          html("span", { title: rows[i].text }, splitNames(clipped(rows[i].text, 40), variables, variable)),
          withSets && this.setCells(rows[i]),
        ),
      ]),
    );
    const headings = ["#", "", "instruction", ...(withSets ? ["defs", "uses", "succ", "live in", "live out"] : [])];
    this.drawing = this.newDrawing(shown.length * rowHeight);
    this.element = html(
      "div.ranges",
      {},
      html(
        "div.listing.grid",
        { style: `--columns: ${headings.length}` },
        html(
          "div.row.head",
          {},
          headings.map((heading) => html("span", {}, heading)),
        ),
        [...this.lines.values()],
      ),
      html("div", {}, html("div.head", {}, this.drawHeads()), this.drawing),
    );
  }

  /** @param {number} height */
  newDrawing(height) {
    const roomForNames = this.lanes.some((lane) => lane.length > 1) ? 1 : 0; // a shared lane has them on its right
    const width = pressureWidth + (this.lanes.length + roomForNames) * this.laneWidth;
    const length = (/** @type {number} */ units) => `calc(${units / 16} * var(--unit))`;
    return svg("svg", {
      viewBox: `0 0 ${width} ${height}`,
      style: `width: ${length(width)}; height: ${length(height)}`,
    });
  }

  /** @param {Row} row */
  setCells(row) {
    const most = 7;
    const names = (/** @type {number[]} */ set = []) => [
      ...set.slice(0, most).flatMap((n) => [variable(this.table.names[n]), " "]),
      set.length > most && `+${set.length - most}`,
    ];
    const liveIn = html("span.live"),
      liveOut = html("span.live");
    const fill = whenChanged((/** @type {Sets} */ sets) => {
      replace(liveIn, names(sets.in));
      replace(liveOut, names(sets.out));
    });
    this.setters.push((sets) => fill(sets, sets));
    return [
      html("span", {}, names(row.defs)),
      html("span", {}, names(row.uses)),
      html("span", {}, row.succ?.join(" ")),
      liveIn,
      liveOut,
    ];
  }

  /**
   * Integers and floats have registers of their own, so the pressure is that of the fuller class.
   * @param {number[]} live
   */
  pressure(live = []) {
    const floats = live.filter((n) => this.floats.has(n)).length;
    return Math.max(floats, live.length - floats);
  }

  /** @param {number} pressure */
  pressureX(pressure) {
    return 8 + (pressure / this.mostPressure) * (pressureWidth - 28);
  }

  /** @param {number} lane */
  laneX(lane) {
    return pressureWidth + (lane + 0.4) * this.laneWidth;
  }

  /**
   * Says where a variable ends up, if the table is that of a round.
   * @param {number} n
   */
  fate(n) {
    if (!("colors" in this.table)) return { classes: "", text: "" };
    const color = this.table.colors[n];
    return color < 0
      ? { classes: "spilled", text: "spill" }
      : { classes: colorClass(color), text: n < this.k ? "" : this.table.names[color] };
  }

  drawHeads() {
    const drawing = this.newDrawing(headHeight),
      most = Math.floor(this.laneWidth / 7.6);
    replace(
      drawing,
      svg("text.heading", { x: 8, y: 15 }, "pressure"),
      svg("text.limit", { x: this.pressureX(this.k), y: 34 }, `K=${this.k}`),
      this.lanes.map(
        ([n, ...others], lane) =>
          others.length === 0 &&
          svg(
            "g.lane",
            { ...isValue(this.table.names[n]), transform: `translate(${this.laneX(lane)})` },
            svg("title", {}, this.table.names[n]),
            svg("text.name", { y: this.fate(n).text ? 17 : 33 }, clipped(this.table.names[n], most)),
            svg("text.status", { y: 33 }, this.fate(n).text),
          ),
      ),
    );
    return drawing;
  }

  /** @param {Sets[]} sets for each row of the table */
  update(sets) {
    this.shown.forEach((row, i) => this.setters[i]?.(sets[row]));
    const halves = this.shown.flatMap((row) => [sets[row].in ?? [], sets[row].out ?? []]);
    const [bars, defs, uses] = upTo(3).map(() => this.table.names.map(() => ""));
    const starts = new Map();
    [...halves, []].forEach((live, half) => {
      for (const n of live) if (!starts.has(n)) starts.set(n, half);
      for (const [n, start] of starts) {
        if (live.includes(n)) continue;
        bars[n] += `M0,${(start * rowHeight) / 2}V${(half * rowHeight) / 2}`;
        starts.delete(n);
      }
    });
    const firstMention = new Map();
    this.rows.forEach((row, i) => {
      const y = (i + 0.5) * rowHeight;
      for (const n of row.defs ?? []) defs[n] += `M0,${y}h0`;
      for (const n of row.uses ?? []) uses[n] += `M-8,${y - 3}h16`;
      for (const n of mentioned(row)) if (!firstMention.has(n)) firstMention.set(n, y);
    });
    replace(
      this.drawing,
      this.drawPressure(halves.map((live) => this.pressure(live))),
      this.lanes.flatMap((lane, i) =>
        lane.map((n) =>
          svg(
            `g.range.${this.fate(n).classes}`,
            { ...isValue(this.table.names[n]), transform: `translate(${this.laneX(i)})` },
            svg("title", {}, `${this.table.names[n]} ${this.fate(n).text}`),
            svg("path.halo", { d: bars[n] }),
            svg("path.bar", { d: bars[n] }),
            svg("path.uses", { d: uses[n] }),
            svg("path.defs", { d: defs[n] }),
            lane.length > 1 && svg("text", { x: 7, y: firstMention.get(n) + 11 }, clipped(this.table.names[n], 5)),
          ),
        ),
      ),
    );
  }

  /** @param {number[]} pressures for each half of a row */
  drawPressure(pressures) {
    const height = this.rows.length * rowHeight;
    const area = (/** @type {number} */ floor) =>
      `M${this.pressureX(floor)},0${pressures
        .map((pressure, half) => `H${this.pressureX(Math.max(pressure, floor))}V${((half + 1) * rowHeight) / 2}`)
        .join("")}H${this.pressureX(floor)}Z`;
    const atRow = this.rows.map((_, i) => pressures[2 * i + 1]);
    return [
      svg("path.pressure", { d: area(0) }),
      svg("path.excess", { d: area(this.k) }),
      svg("path.limit", { d: `M${this.pressureX(this.k)},0V${height}` }),
      ...atRow.map(
        (pressure, i) =>
          pressure !== atRow[i - 1] &&
          svg("text.figure", { x: this.pressureX(pressure) + 3, y: (i + 1) * rowHeight - 2 }, pressure),
      ),
    ];
  }
}

/** @param {Row} row */
const mentioned = (row) => [...(row.in ?? []), ...(row.defs ?? []), ...(row.out ?? [])];

/**
 * Gives each variable a lane. If there are many, short ranges that do not meet share one.
 * @param {Row[]} rows
 */
function packLanes(rows) {
  /** @type {Map<number, {first: number, last: number}>} */
  const extents = new Map();
  rows.forEach((row, i) =>
    mentioned(row).forEach((n) => extents.set(n, { first: extents.get(n)?.first ?? i, last: i })),
  );
  /** @type {number[][]} */
  const own = [];
  /** @type {{last: number, variables: number[]}[]} */
  const shared = [];
  for (const [n, { first, last }] of extents) {
    const lane = shared.find((each) => each.last < first);
    if (extents.size <= 10 || last - first > Math.min(rows.length / 3, 40)) own.push([n]);
    else if (lane) Object.assign(lane, { last }).variables.push(n);
    else shared.push({ last, variables: [n] });
  }
  return [...own, ...shared.map((lane) => lane.variables)];
}
