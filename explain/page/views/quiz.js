// Asks for the next step of the colouring, and accepts any that the engine said was legal.

import { colorClass } from "page/canvas.js";
import { button, html, replace, tabs } from "page/dom.js";
import { listed, short, upTo } from "page/words.js";

/** @typedef {import("page/replay.js").State} State */
/** @typedef {{action: string, target: number}} Answer the target is a node, a move, a colour or -1 for none */

const actions = ["simplify", "coalesce", "freeze", "spill"];

/**
 * Returns what is wrong with an answer, or "".
 * @param {Answer} answer
 * @param {Step} step the one that was really taken
 * @param {State} state
 */
function objection({ action, target }, { node, legal }, state) {
  const { names, k } = state.round,
    { kinds = [], moves = [], colors = [] } = legal ?? {};
  if (action === "select") {
    if (target < 0)
      return colors.length === 0 ? "" : `${names[node]} need not be spilled: its neighbours have left a colour free.`;
    const holders = state
      .neighbours(node)
      .filter((n) => state.colorOf(n) === target)
      .map((n) => names[n]);
    return colors.includes(target)
      ? ""
      : `${names[node]} interferes with ${listed(holders)}, so it cannot have ${names[target]}.`;
  }
  if (action === "coalesce") {
    const { a, b } = (state.round.moves ?? [])[target],
      [x, y] = [state.alias(a), state.alias(b)];
    if (moves.includes(target)) return "";
    if (Math.max(x, y) < k || state.neighbours(x).includes(y))
      return `${names[x]} and ${names[y]} interfere, so they cannot be one node.`;
    return `Merging ${names[x]} and ${names[y]} is not safe now: too many of their neighbours have degree ≥ ${k}.`;
  }
  const name = names[target],
    degree = state.degree[target];
  if (state.place[target] !== action) {
    if (degree >= k) return `${name} has degree ${degree}, which is not less than ${k}.`;
    if (action === "spill") return `${name} has degree ${degree} < ${k}, so it is sure of a colour.`;
    return action === "simplify" ? `${name} has a move that may yet be coalesced.` : `${name} has no move to give up.`;
  }
  return kinds.includes(action === "spill" ? "potential spill" : action)
    ? ""
    : `Not yet: there is still something to ${kinds.join(" or ")}.`;
}

/**
 * @param {Answer} answer
 * @param {Step} step
 * @param {State} state
 */
function isSameStep({ action, target }, step, state) {
  if (action === "select") return target === (step.kind === "select" ? (step.color ?? 0) : -1);
  if (action !== "coalesce") return target === step.node;
  const { a, b } = (state.round.moves ?? [])[target];
  return step.kind === "coalesce" && [a, b].every((end) => [step.node, step.other].includes(state.alias(end)));
}

export class Quiz {
  /**
   * @param {import("page/replay.js").ColouringMoment[]} moments
   * @param {import("page/player.js").Player} player
   */
  constructor(moments, player) {
    this.moments = moments;
    this.player = player;
    this.action = actions[0];
    this.right = 0;
    this.tries = 0;
    /** The moment that the verdict is about. */
    this.judged = -1;
    this.question = html("div");
    this.verdict = html("p.verdict", { "aria-live": "polite" });
    this.element = html("div.set.quiz", {}, html("h3", {}, "Quiz"), this.question, this.verdict);
  }

  /** @param {State} state */
  update(state) {
    const { index } = this.player,
      hadFocus = this.question.contains(document.activeElement);
    // Putting a move off changes nothing that the student can see.
    const next = this.moments.findIndex((moment, i) => i > index && moment.kind !== "postpone"),
      step = this.moments[next]?.step;
    if (this.judged !== index) this.verdict.replaceChildren();
    replace(this.question, step?.legal ? this.ask(step, next, state) : this.offerNext());
    if (hadFocus) this.question.querySelector("button")?.focus();
  }

  /**
   * A click on a node of the graph answers as the button of that name would.
   * @param {MouseEvent} event
   */
  takeClick(event) {
    const name = event.target instanceof Element && event.target.closest(".node")?.getAttribute("data-value");
    const choice = [...this.question.querySelectorAll("button")].find(
      (each) => each.matches(".chip") && each.firstChild?.textContent === name,
    );
    if (this.element.hidden || !choice) return;
    event.stopPropagation();
    choice.click();
  }

  offerNext() {
    const { index } = this.player,
      next = this.moments.findIndex((moment, i) => i > index && moment.step?.legal);
    if (next >= 0)
      return [
        html("p", {}, "What comes next leaves no choice."),
        button("Go to the next choice", "", () => this.player.go(next - 1)),
      ];
    if (this.moments.some((moment) => moment.step?.legal))
      return [html("p", {}, "No choices are left."), button("Start again", "", () => this.player.go(0))];
    return [html("p", {}, "There is nothing to ask: this allocator takes no steps, or the graph has over 200 nodes.")];
  }

  /**
   * @param {Step} step
   * @param {number} moment
   * @param {State} state
   */
  ask(step, moment, state) {
    const { names, k, moves = [] } = state.round;
    const choice = (/** @type {Answer} */ answer, /** @type {string} */ text, classes = "") =>
      html(
        `button.chip.${classes}`,
        { type: "button", onclick: () => this.judge(answer, step, moment, state) },
        text,
        answer.action === "spill" && html("small", {}, `cost ${short(state.cost[answer.target])}`),
      );
    if (state.place[step.node] === "stack") {
      return [
        html("p", {}, `${names[step.node]} comes off the stack. What may it have?`),
        html(
          "div.chips",
          {},
          upTo(k).map((target) => choice({ action: "select", target }, names[target], `filled.${colorClass(target)}`)),
          choice({ action: "select", target: -1 }, "no colour"),
        ),
      ];
    }
    const targets = html("div.chips"),
      chooser = tabs(
        actions.map((action) => [action]),
        (action) => offer(action),
      );
    const offer = (/** @type {string} */ action) => {
      this.action = action;
      chooser.show(action);
      const pending = upTo(moves.length).filter((m) => ["worklist", "active"].includes(state.moveState[m]));
      replace(
        targets,
        action === "coalesce"
          ? pending.map((target) =>
              choice(
                { action, target },
                `${names[state.alias(moves[target].a)]}↔${names[state.alias(moves[target].b)]}`,
              ),
            )
          : state.nodesIn("simplify", "freeze", "spill").map((target) => choice({ action, target }, names[target])),
      );
    };
    offer(this.action);
    return [
      html("p", {}, "What may come next? Choose a kind of step, then what it acts on."),
      chooser.element,
      targets,
    ];
  }

  /**
   * @param {Answer} answer
   * @param {Step} step
   * @param {number} moment
   * @param {State} state
   */
  judge(answer, step, moment, state) {
    const fault = objection(answer, step, state);
    this.tries++;
    this.right += fault ? 0 : 1;
    this.judged = fault ? this.player.index : moment;
    const praise = isSameStep(answer, step, state)
      ? "Right."
      : "Legal. The compiler made another choice, shown above, and goes on from that.";
    this.verdict.className = `verdict ${fault ? "wrong" : "right"}`;
    replace(
      this.verdict,
      fault ? `No. ${fault}` : praise,
      html("span.aside", {}, ` ${this.right} of ${this.tries} so far.`),
    );
    if (!fault) this.player.go(moment);
  }
}
