// View 4: liveness. On the IR it replays the solver; on the code of each of the allocator's
// rounds it sets the live ranges beside the graph that they give.

import * as address from "page/address.js";
import { html, mark, menu, pane, replace, reveal, tabs, whenChanged } from "page/dom.js";
import { InterferenceGraph } from "page/interference.js";
import { Player, say } from "page/player.js";
import { roundName, State } from "page/replay.js";
import { Ranges } from "page/views/ranges.js";
import { clipped, count, upTo } from "page/words.js";

/**
 * @param {Front} front
 * @returns {(import("page/player.js").Moment & {taken: number, row?: number})[]}
 */
function solverMoments({ table: { names, rows = [] }, solver = [], solverRounds }) {
  const set = (/** @type {number[]} */ members = []) => `{${clipped(members.map((n) => names[n]).join(" "), 40)}}`;
  return [
    {
      phase: "",
      chapter: "start",
      taken: 0,
      why: "Every set starts empty.",
      lesson:
        "A variable is live if some path leads to a use of it with no definition on the way. That flows backwards, so each round works from the end.",
    },
    ...solver.map((update, i) => {
      const { defs, uses, succ = [] } = rows[update.row];
      const out =
        succ.length > 0
          ? `${succ.map((next) => `in[${next}]`).join(" ∪ ")} = ${set(update.out)}`
          : "{}, as nothing follows";
      return {
        phase: "",
        chapter: `round ${update.round}`,
        taken: i + 1,
        row: update.row,
        why: `out[${update.row}] = ${out};  in[${update.row}] = ${set(uses)} ∪ (${set(update.out)} − ${set(defs)}) = ${set(update.in)}`,
        lesson: `out is the union of the successors' in, and in = uses ∪ (out − defs). ${update.round > 1 ? "This is news that came round a loop." : ""}`,
      };
    }),
    {
      phase: "",
      chapter: `round ${solverRounds}`,
      taken: solver.length,
      why: `Round ${solverRounds} changes nothing, so this is the fixed point.`,
      lesson:
        "Play shows how the sets grew. A bar is a live range, a dot a definition and a stroke a use. Pressure is how many are live at once.",
    },
  ];
}

/**
 * The pane with the table, which can be narrowed to a loop.
 * @param {CodeTable} table
 * @param {{k: number, floats?: number[], prefersSets: boolean}} options
 */
function tablePane(table, { k, floats, prefersSets }) {
  const holder = html("div"),
    all = upTo(table.rows?.length ?? 0);
  const offered = [
    { key: "", text: "whole function", rows: all },
    ...(table.loops ?? []).map(({ name, rows }) => ({ key: `loop-${name}`, text: `loop at ${name}`, rows })),
  ];
  const focus = menu("Show", (key) => address.set({ focus: key })),
    detail = menu("with", (sets) => address.set({ sets }));
  let ranges = new Ranges(table, [], { k, withSets: false });
  const rebuild = whenChanged((/** @type {number[]} */ rows, /** @type {boolean} */ withSets) => {
    ranges = new Ranges(table, rows, { k, withSets, floats });
    replace(holder, ranges.element);
  });
  return {
    element: pane([html("span.title", {}, "Live ranges"), focus.element, detail.element], holder),
    /** @param {import("page/views/ranges.js").Sets[]} sets @param {number} [row] @param {number[]} [read] */
    update(sets, row = -1, read = []) {
      const part = offered.find(({ key }) => key === address.get("focus")) ?? offered[0];
      const withSets = address.get("sets") ? address.get("sets") === "yes" : prefersSets;
      focus.show(
        offered.map(({ key, text }) => [key, text]),
        part.key,
      );
      detail.show(
        [
          ["yes", "the table"],
          ["no", "bars only"],
        ],
        withSets ? "yes" : "no",
      );
      rebuild(`${part.key} ${withSets}`, part.rows, withSets);
      ranges.update(sets);
      mark(holder, "current", [ranges.lines.get(row)]);
      mark(
        holder,
        "read",
        read.map((i) => ranges.lines.get(i)),
      );
      reveal(ranges.lines.get(row));
    },
  };
}

/**
 * @param {Front} front
 * @param {number} k
 * @returns {View}
 */
function solverStage(front, k) {
  const moments = solverMoments(front),
    player = new Player(moments, [], moments.length - 1),
    { rows = [] } = front.table;
  const table = tablePane(front.table, { k, floats: front.floats, prefersSets: rows.length <= 500 }),
    empty = {};
  return {
    element: html("div.view", {}, player.element, html("div.columns", {}, table.element)),
    keys: player.keys,
    update() {
      const { taken, row } = moments[player.index],
        sets = rows.map(() => empty);
      for (const update of front.solver?.slice(0, taken) ?? []) sets[update.row] = update;
      player.update();
      table.update(sets, row, row === undefined ? [] : rows[row].succ);
    },
  };
}

/**
 * @param {Round} round
 * @param {InterferenceGraph} graph
 * @returns {View}
 */
function roundStage(round, graph) {
  const { rows = [], k, names } = round,
    sentence = html("div.sentence", { "aria-live": "polite" }),
    state = new State(round, 0, false);
  const table = tablePane(round, { k, prefersSets: false }),
    most = rows.reduce((peak, row) => Math.max(peak, row.out?.length ?? 0), 0);
  const summary = {
    why: `At most ${count(most, "value")} are live at once, against K = ${k}${most > k ? ": some must share a register through a move, or be spilled" : ""}.`,
    lesson:
      "This is the code that the allocator sees, with the machine's own registers. Choose an edge of the graph, or press e, to see what caused it.",
  };
  const element = html("div.view", {}, sentence, html("div.columns.liveness", {}, table.element, graph.canvas.element));
  return {
    element,
    keys: graph.keys,
    update() {
      graph.update(state, []);
      const cause = graph.cause(),
        ends = cause?.ends.map((n) => names[n]) ?? [];
      say(sentence, cause ?? summary);
      table.update(rows, cause?.row);
      for (const range of element.querySelectorAll(".range"))
        range.classList.toggle("picked", ends.includes(range.getAttribute("data-value") ?? ""));
    },
  };
}

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function livenessView({ front, run: { rounds = [] }, summary }) {
  if (!front) throw new Error("a bare graph has no code");
  const stages = [
    ["", "The fixed point, on the IR"],
    ...rounds.map((round, i) => [String(i + 1), `Interference, ${roundName(round)}`]),
  ];
  const chooser = tabs(stages, (stage) => address.set({ stage, step: "", edge: "", focus: "" }));
  const graph = new InterferenceGraph(rounds),
    holder = html("div.view");
  /** @type {View} */
  let stage;
  const show = whenChanged((/** @type {Round | undefined} */ round) => {
    stage = round ? roundStage(round, graph) : solverStage(front, rounds[0]?.k ?? (Number(summary.k) || 0));
    replace(holder, stage.element);
  });
  return {
    element: html("div.view", {}, html("div.bar", {}, chooser.element), holder),
    get keys() {
      return stage.keys;
    },
    update() {
      const round = rounds[Number(address.get("stage")) - 1];
      chooser.show(round ? address.get("stage") : "");
      show(round, round);
      stage.update();
    },
  };
}
