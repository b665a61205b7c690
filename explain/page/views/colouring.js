// View 5: the replay of register allocation, with the code, the graph and the engine's sets.

import * as address from "page/address.js";
import { colorClass } from "page/canvas.js";
import { button, html, mark, pane, replace, reveal, whenChanged } from "page/dom.js";
import { InterferenceGraph, nodesNamed } from "page/interference.js";
import { listing } from "page/listing.js";
import { Player } from "page/player.js";
import { codeAfter } from "page/record.js";
import { momentsOf, phases, roundName, State } from "page/replay.js";
import { Quiz } from "page/views/quiz.js";
import { registers, stack, worklists } from "page/views/worklists.js";

/** @typedef {import("page/replay.js").ColouringMoment} Moment */

/** The code of the round in hand or, while it is being edited, what it becomes. */
class CodePane {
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
    this.draw = whenChanged((/** @type {Row[]} */ rows, /** @type {Row[]} */ before) => this.list(rows, before));
  }

  /**
   * @param {Row[]} rows
   * @param {Row[]} before
   */
  list(rows, before) {
    const { element, lines } = listing(rows, this.subject.variables),
      old = new Set(before.map((row) => row.id));
    lines.forEach((line, i) => line.classList.toggle("added", !old.has(rows[i].id)));
    this.lines = lines;
    this.mentions.clear();
    for (const token of element.querySelectorAll(".variable")) {
      const name = token.getAttribute("data-value") ?? "",
        entry = this.mentions.get(name) ?? { tokens: [], look: "" };
      entry.tokens.push(token);
      this.mentions.set(name, entry);
    }
    replace(this.holder, element);
  }

  /**
   * @param {Moment} moment
   * @param {State} state
   * @param {number[]} current
   * @param {number} [cause] the row to point at
   */
  update({ kind, round: index, edit }, state, current, cause) {
    const { rounds = [] } = this.subject.run,
      { rows: own = [], names, k } = state.round;
    const isEditing = edit !== undefined && cause === undefined;
    const rows =
      isEditing && kind === "rewrite" ? (rounds[index + 1]?.rows ?? codeAfter(this.subject, "regalloc")) : own;
    this.draw(
      `${index} ${isEditing && kind}`,
      rows,
      isEditing && kind === "split" ? codeAfter(this.subject, "select") : own,
    );
    this.title.textContent = isEditing
      ? `Code after ${kind === "split" ? "splitting" : "rewriting"}`
      : `Code, ${roundName(state.round)}`;

    const nodes = new Map(names.map((name, n) => [name, n]));
    for (const [name, mention] of this.mentions) {
      const n = nodes.get(name) ?? -1,
        color = n >= k && !isEditing ? state.colorOf(n) : -1;
      const isCurrent = isEditing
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
    const pointed = this.lines[cause ?? (edit ? rowOfEdit(rows, edit) : -1)];
    mark(this.holder, "current", [pointed]);
    reveal(pointed ?? this.holder.querySelector(".in-hand"));
  }
}

/**
 * @param {Row[]} rows
 * @param {Edit} edit
 */
function rowOfEdit(rows, { instr, block }) {
  const row = rows.findIndex(({ id }) => id === instr);
  return row >= 0 ? row : rows.findIndex(({ label }) => label === block);
}

/**
 * While live ranges are being split there is no graph yet, so these take its place.
 * @param {Subject} subject
 * @param {Player} player
 */
function splittingPanes(subject, player) {
  const { splits = [] } = subject.run,
    rows = codeAfter(subject, "select"),
    { element, lines } = listing(rows, subject.variables);
  const items = splits.map(({ kind, value, block }, i) =>
    html(
      "button.item",
      { type: "button", onclick: () => player.go(i) },
      `${kind} ${value}`,
      html("span.aside", {}, block),
    ),
  );
  const decisions = pane("Decisions", items);
  return {
    before: pane("Code before splitting", element),
    decisions,
    update() {
      const edit = splits[player.index],
        line = lines[rowOfEdit(rows, edit)];
      mark(element, "in-hand", element.querySelectorAll(`[data-value="${CSS.escape(edit.value)}"]`));
      mark(element, "current", [line]);
      mark(decisions, "current", [items[player.index]]);
      reveal(line);
      reveal(items[player.index]);
    },
  };
}

/**
 * @param {Moment} moment
 * @param {Round} round
 */
function nodesInHand({ step, edit }, round) {
  if (edit) return nodesNamed(round, edit.value);
  if (!step) return [];
  return ["coalesce", "postpone", "constrain"].includes(step.kind) ? [step.node, step.other] : [step.node];
}

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function colouringView(subject) {
  const { rounds = [] } = subject.run;
  if (rounds.length === 0) {
    const why =
      `${subject.entry.name} has no graph to colour: it has no variables left. ` +
      "Each of its values is a constant, lives in memory, or goes straight to a register that the calling convention fixes.";
    return { element: html("p.empty", {}, why), update() {} };
  }
  const moments = momentsOf(subject.run),
    player = new Player(moments, phases),
    quiz = new Quiz(moments, player);
  const graph = new InterferenceGraph(rounds),
    code = rounds[0].rows ? new CodePane(subject) : null;
  const toggleQuiz = () => address.set({ quiz: address.get("quiz") ? "" : "on" });
  const quizButton = button("Quiz", "Guess each step (q)", toggleQuiz),
    sets = html("div");
  const side = pane([html("span.title", {}, "Worklists"), quizButton], quiz.element, sets);
  graph.canvas.drawing.addEventListener("click", (event) => quiz.takeClick(event));
  const splitting = subject.run.splits && splittingPanes(subject, player),
    columns = html("div");
  const arrange = whenChanged((/** @type {boolean} */ isSplitting) => {
    columns.className = `columns ${isSplitting ? "" : code ? "colouring" : "flow"}`;
    replace(
      columns,
      isSplitting
        ? [splitting?.before, code?.element, splitting?.decisions]
        : [code?.element, graph.canvas.element, side],
    );
  });
  return {
    element: html("div.view", {}, player.element, columns),
    keys: { ...player.keys, ...graph.keys, q: toggleQuiz },
    update() {
      const moment = moments[player.index],
        round = rounds[moment.round],
        isQuiz = address.get("quiz") !== "";
      const isOver = moment.kind === "outcome" || moment.kind === "rewrite";
      const state = new State(round, moment.taken, isOver),
        current = nodesInHand(moment, round);
      arrange(moment.kind === "split", moment.kind === "split");
      if (moment.kind === "split") splitting?.update();
      else graph.update(state, current);
      const cause = graph.cause();
      player.update(cause);
      code?.update(moment, state, cause?.ends.flatMap((n) => [n, state.alias(n)]) ?? current, cause?.row);
      quizButton.ariaPressed = String(isQuiz);
      quiz.element.hidden = !isQuiz;
      if (isQuiz) quiz.update(state);
      // The worklists would give a quiz's answer away, and are all empty once select begins.
      const hasWork = !isQuiz && round.steps && moment.phase !== "select" && !isOver;
      replace(
        sets,
        hasWork && worklists(state, current),
        round.steps && !isOver && stack(state, current),
        registers(state, current),
      );
    },
  };
}
