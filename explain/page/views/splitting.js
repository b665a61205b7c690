// View 9: the replay of live-range splitting, with the pressure, each value's next use, and the code that results.

import { empty, html, mark, pane, replace, reveal } from "page/dom.js";
import { findRow, listingSince, mentionsOf, variable } from "page/listing.js";
import { Player } from "page/player.js";
import { Quiz } from "page/quiz.js";
import { RangesPane } from "page/views/rangespane.js";
import { borrowedNote, count } from "page/words.js";

const phases = ["pressure", "evict", "store", "reload"];

/** @type {Record<string, string>} */
const lessons = {
  pressure:
    "The limit is K, less the registers that the code names or a call overwrites. Where the pressure passes it, some value must wait in memory.",
  evict:
    "Of the values in registers, the one whose next use is furthest away gives way. This is Belady's rule for caches.",
  store: "A value that gives way is stored, where that runs least often.",
  reload: "A value comes back just before it is needed, as a new and shorter live range.",
};

/**
 * The rules for the splits that Belady's does not make.
 * @type {Record<string, string>}
 */
const lessonsByKind = {
  "leave in memory":
    "A loop starts with registers for the values that it uses most, and any other join for those that mostly arrive in one.",
  "yield at call":
    "A call overwrites most registers. The few that it preserves are shared out once for the whole loop.",
  separate: "A copy is made where the code that makes calls begins, so that a path with no call saves no register.",
};

/** @param {Edit} edit */
function phaseOf({ kind }) {
  if (["reload", "rematerialise", "fold"].includes(kind)) return "reload";
  return kind === "store" ? kind : "evict";
}

/**
 * @param {SplitStory} story
 * @param {boolean} [isBorrowed]
 * @returns {import("page/player.js").Moment[]}
 */
function splittingMoments({ table: { rows = [] }, steps = [] }, isBorrowed) {
  const over = rows.filter(({ load }) => load && load.pressure > load.limit).length;
  const why =
    over > 0
      ? `The pressure passes its limit at ${count(over, "instruction")}.`
      : "The pressure never passes its limit.";
  const origin = isBorrowed ? ` ${borrowedNote}` : "";
  const start = { phase: "pressure", chapter: "pressure", why, lesson: lessons.pressure + origin };
  if (steps.length === 0) return [{ ...start, why: `${why} Nothing is split.` }];
  const evictions = steps.filter((edit) => phaseOf(edit) === "evict").length;
  return [
    start,
    ...steps.map((edit) => {
      const { why, block, question } = edit;
      const lesson = lessonsByKind[edit.kind] ?? lessons[phaseOf(edit)];
      return { phase: phaseOf(edit), chapter: block, why, lesson, ask: question && (() => question) };
    }),
    {
      phase: "",
      chapter: "done",
      why: `done: ${count(evictions, "split")}`,
      lesson: `The colouring starts from this code.${origin}`,
    },
  ];
}

/**
 * @param {Candidate[]} candidates
 * @param {Row[]} rows
 */
function candidateTable(candidates, rows) {
  const useOf = (/** @type {Candidate} */ candidate) => {
    const row = findRow(rows, candidate);
    return row < 0 ? "" : `row ${row}`;
  };
  const lines = candidates.map((candidate, i) =>
    html(
      `tr.${i === 0 ? "current" : ""}`,
      {},
      html("th", {}, variable(candidate.value)),
      html("td", {}, useOf(candidate)),
      html("td", {}, candidate.way),
    ),
  );
  const headings = ["value", "next use", "distance"].map((title) => html("th", {}, title));
  const isStretched = candidates.some(({ stretch }) => stretch > 1);
  return html(
    "div.set.candidates",
    {},
    html("table.figures.code", {}, html("tr.headings", {}, headings), lines),
    isStretched &&
      html(
        "span.aside",
        {},
        "×2: it is in memory already, or can be stored in colder code. ×4: it can be computed again.",
      ),
    html("span.aside", {}, "A rarely taken edge on the way adds to a distance."),
  );
}

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function splittingView({ address, entry, summary, run: { splitting: story, borrowed } }) {
  if (!story) return empty(`The live ranges of ${entry.name} are not split in this setting.`);
  const { table, steps = [], after = table.rows ?? [] } = story;
  const { rows = [] } = table;
  const player = new Player(address, splittingMoments(story, borrowed), phases);
  const quiz = new Quiz(player, "There is nothing to ask: no value has to give way to another.");
  const ranges = new RangesPane(address, table, {
    k: Number(summary.k) || 0,
    prefersSets: false,
    title: "Before splitting",
  });
  const result = listingSince(after, rows);
  const decision = html("div");
  const side = pane([html("span.title", {}, "Next uses"), quiz.button], quiz.element, decision);
  ranges.element.addEventListener("click", (event) => quiz.takeClick(event));
  return {
    element: html(
      "div.view",
      {},
      player.element,
      html(
        "div.columns.splitting",
        {},
        ranges.element,
        html("div.stacked", {}, side, pane("After splitting", result.element)),
      ),
    ),
    keys: { ...player.keys, ...quiz.keys },
    update() {
      quiz.update();
      player.update();
      const edit = steps[player.index - 1];
      const firstOver = rows.findIndex(({ load }) => load && load.pressure > load.limit);
      const nextUse = edit?.candidates ? [findRow(rows, edit.candidates[0])] : [];
      ranges.update(rows, edit ? findRow(rows, edit) : player.index === 0 ? firstOver : -1, nextUse);
      const bar = ranges.barOf(edit?.value);
      mark(ranges.element, "picked", [bar]);
      mark(ranges.element, "in-hand", mentionsOf(ranges.element, edit?.value));
      ranges.follow(bar);
      const line = edit && result.lines[findRow(after, edit)];
      mark(result.element, "current", [line]);
      mark(result.element, "in-hand", mentionsOf(result.element, edit?.new ?? edit?.value));
      reveal(line);
      const hint = html("p.aside", {}, "Where a value gives way, its rivals are listed here.");
      replace(decision, edit?.candidates ? candidateTable(edit.candidates, rows) : hint);
    },
  };
}
