// The code of the allocator's round in hand or, while it is being rewritten, what it becomes.

import { colorClass } from "page/canvas.js";
import { html, mark, pane, replace, reveal, whenChanged } from "page/dom.js";
import { findRow, listingSince } from "page/listing.js";
import { codeAfter } from "page/record.js";
import { operandOf, roundName } from "page/replay.js";
import { exact } from "page/words.js";

/** @typedef {import("page/replay.js").State} State */

export class RoundCode {
  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    this.title = html("span.title");
    this.holder = html("div");
    this.element = pane(this.title, this.holder);
    /** @type {HTMLElement[]} */
    this.lines = [];
    /** @type {Map<string, {tokens: Element[], look: string}>} */
    this.mentions = new Map();
    this.draw = whenChanged((/** @type {string} */ _, /** @type {Row[]} */ rows, /** @type {Row[]} */ before) =>
      this.list(rows, before),
    );
  }

  /**
   * @param {Row[]} rows
   * @param {Row[]} before
   */
  list(rows, before) {
    const { element, lines } = listingSince(rows, before);
    rows.forEach(({ position }, i) => position !== undefined && lines[i].prepend(html("span.offset", {}, position)));
    this.lines = lines;
    this.mentions.clear();
    for (const token of element.querySelectorAll(".variable")) {
      const name = token.getAttribute("data-value") ?? "";
      const entry = this.mentions.get(name) ?? { tokens: [], look: "" };
      entry.tokens.push(token);
      this.mentions.set(name, entry);
    }
    replace(this.holder, element);
  }

  /**
   * @param {import("page/replay.js").ColouringMoment} moment
   * @param {State} state
   * @param {{current: number[], row?: number, costs?: Map<number, number[]>}} marks the nodes in hand, the
   *   row to point at, and what rows add to a cost
   */
  update({ kind, round: index, edit }, state, { current, row, costs }) {
    const { run } = this.subject;
    const { rows: own = [] } = state.round;
    const shownEdit = row === undefined ? edit : undefined;
    const isRewritten = shownEdit && kind === "rewrite";
    const rows = isRewritten ? (run.rounds?.[index + 1]?.rows ?? codeAfter(this.subject, run.allocated)) : own;
    this.draw(`${index} ${Boolean(isRewritten)}`, rows, own);
    this.title.textContent = isRewritten ? "Code after rewriting" : `Code, ${roundName(state.round)}`;
    this.tint(state, current, shownEdit);

    const counted = isRewritten ? [] : [...(costs ?? [])];
    mark(
      this.holder,
      "counted",
      counted.map(([i]) => this.lines[i]),
    );
    for (const [i, weights] of counted) this.lines[i].dataset.cost = weights.map((each) => `+${exact(each)}`).join(" ");
    const pointed = this.lines[row ?? (edit ? findRow(rows, edit) : -1)];
    mark(this.holder, "current", [pointed]);
    reveal(pointed ?? this.holder.querySelector(".in-hand") ?? this.holder.querySelector(".counted"));
  }

  /**
   * Gives each variable its colour so far.
   * @param {State} state
   * @param {number[]} current
   * @param {Edit} [edit]
   */
  tint(state, current, edit) {
    const { names, k } = state.round;
    const nodes = new Map(names.map((_, n) => [operandOf(state.round, n), n]));
    for (const [name, mention] of this.mentions) {
      const n = nodes.get(name) ?? -1;
      const color = n >= k && !edit ? state.colorOf(n) : -1;
      const isCurrent = edit
        ? name === (edit.new ?? edit.value)
        : n >= k && current.includes(state.alias(n) < k ? n : state.alias(n));
      const look = `variable ${color >= 0 ? `tinted ${colorClass(color)}` : ""} ${isCurrent ? "in-hand" : ""}`;
      if (look === mention.look) continue;
      mention.look = look;
      for (const token of mention.tokens) {
        token.className = look;
        token.setAttribute("data-register", names[color] ?? "");
      }
    }
  }
}
