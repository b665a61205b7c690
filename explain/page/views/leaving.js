// The end of the SSA view: how the phis become parallel copies, and those become moves.

import { html, mark, pane, reveal } from "page/dom.js";
import { findRow, listing, listingSince, variable } from "page/listing.js";
import { borrowedNote, count } from "page/words.js";

/** @typedef {import("page/player.js").Moment & {edge?: ParallelCopy, done: number}} LeavingMoment done counts the edge's steps */

const lessons = {
  start:
    "SSA form is left once every variable has its register. On each edge into a block, its phis are one parallel copy.",
  edge: "All sources are read before any destination is written. A phi whose argument has its register already needs no move.",
  step: "A copy can go once nothing still needs what it overwrites. If every one must wait, they form a cycle.",
};

/** @param {ParallelCopy} edge */
function describeEdge({ from, to, block, transfers }) {
  const moving = transfers.filter((transfer) => transfer.to !== transfer.from).length;
  const start = `${from} → ${to}: ${count(transfers.length, "phi")}`;
  if (moving === 0) return `${start}, with nothing to move`;
  const where = block === from ? `at the end of ${from}` : `in a new block, ${block}, since ${from} ends in a branch`;
  return `${start}, with ${moving} to move ${where}`;
}

/**
 * @param {Run} run
 * @returns {LeavingMoment[]}
 */
export function leavingMoments({ leaving, borrowed }) {
  const origin = borrowed ? ` ${borrowedNote}` : "";
  const common = { phase: "leave", chapter: "leave", done: 0 };
  if (!leaving)
    return [
      { ...common, why: "No phi is left by the time the registers are allocated.", lesson: lessons.start + origin },
    ];
  const { edges } = leaving;
  const steps = edges.flatMap((edge) => edge.steps ?? []).length;
  return [
    { ...common, why: `leave SSA form: ${count(edges.length, "edge")} lead to phis`, lesson: lessons.start + origin },
    ...edges.flatMap((edge) => [
      { ...common, edge, why: describeEdge(edge), lesson: lessons.edge },
      ...(edge.steps ?? []).map(({ why, question }, i) => ({
        ...common,
        edge,
        done: i + 1,
        why,
        lesson: lessons.step,
        ask: question && (() => question),
      })),
    ]),
    { ...common, why: `done: the phis have become ${count(steps, "move")}`, lesson: origin },
  ];
}

export class LeavingPanes {
  /** @param {LeaveStory} story */
  constructor(story) {
    this.story = story;
    this.before = listing(story.before);
    this.after = listingSince(story.after, story.before);
    this.panes = [pane("Allocated code, with phis", this.before.element), pane("Without phis", this.after.element)];
  }

  /**
   * Returns what goes in the pane at the side.
   * @param {LeavingMoment} moment
   */
  update({ edge, done }) {
    const { before, after } = this.story;
    const steps = edge?.steps?.slice(0, done) ?? [];
    const first = findRow(before, { block: edge?.to });
    const phis = edge ? this.before.lines.slice(first, first + edge.transfers.length) : [];
    const moves = (steps.at(-1)?.instrs ?? []).map((instr) => this.after.lines[findRow(after, { instr })]);
    mark(this.before.element, "current", phis);
    mark(this.after.element, "current", moves);
    reveal(phis[0]);
    reveal(moves[0] ?? this.after.lines[findRow(after, { block: edge?.block ?? edge?.from })]);
    if (!edge) return html("p.aside", {}, "Each edge's parallel copy is listed here.");

    const fate = (/** @type {PlaceCopy} */ { to, from }) => {
      if (to === from) return "in place";
      return steps.some((step) => step.to === to) ? "done" : "";
    };
    const transfers = edge.transfers.map((transfer) =>
      html(
        "tr",
        {},
        html("th", {}, variable(transfer.phi), " ← ", variable(transfer.argument)),
        html("td", {}, `${transfer.to} ← ${transfer.from}`),
        html("td.aside", {}, fate(transfer)),
      ),
    );
    const sequence = steps.map(({ to, from }, i) =>
      html(`div.row.${i === done - 1 ? "current" : ""}`, {}, `${to} ← ${from}`),
    );
    return [
      html(
        "div.set",
        {},
        html("h3", {}, `${edge.from} → ${edge.to}`),
        html("table.figures.code.transfers", {}, transfers),
      ),
      edge.steps && html("div.set", {}, html("h3", {}, "In sequence"), html("div.listing.sequence", {}, sequence)),
    ];
  }
}
