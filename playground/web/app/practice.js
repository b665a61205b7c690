// Random problems, marked on the spot. A problem's number is the seed that minic exercise takes.

import { Compiler } from "app/compiler.js";
import { byId, errorsOf, find, onClick, showSheet } from "app/elements.js";
import { lasting } from "app/storage.js";

export class Practice {
  #kind = find("kind", HTMLSelectElement);
  #difficulty = find("difficulty", HTMLSelectElement);
  #seed = find("seed", HTMLInputElement);
  #form = find("answer", HTMLFormElement);
  #verdict = byId("verdict");
  #compiler = new Compiler();
  /** @type {{kind: string, difficulty: string, seed: number} | null} */
  #problem = null;

  constructor() {
    for (const control of [this.#kind, this.#difficulty]) control.addEventListener("change", () => this.#poseAnother());
    this.#seed.addEventListener("change", () => this.#seed.reportValidity() && this.#pose());
    onClick("new-problem", () => this.#poseAnother());
    this.#form.addEventListener("input", () => this.#save());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#mark();
    });
  }

  /**
   * Goes on with the last problem, unless another kind is asked for.
   * @param {string} [kind]
   */
  open(kind) {
    const last = lasting.get("practice");
    if (kind && kind !== last?.problem?.kind) {
      this.#kind.value = kind;
      this.#poseAnother();
    } else if (!last?.problem && !this.#problem) {
      this.#poseAnother();
    } else if (!this.#problem) {
      this.#kind.value = last.problem.kind;
      this.#difficulty.value = last.problem.difficulty;
      this.#seed.value = last.problem.seed;
      this.#pose(last.answers);
    }
  }

  #poseAnother() {
    this.#seed.valueAsNumber = 1 + Math.floor(Math.random() * Number(this.#seed.max));
    this.#pose();
  }

  /** @param {Record<string, string>} [answers] */
  async #pose(answers = {}) {
    const problem = { kind: this.#kind.value, difficulty: this.#difficulty.value, seed: this.#seed.valueAsNumber };
    this.#problem = problem;
    this.#form.inert = true; // its blanks are still the last problem's
    const reply = await this.#call("pose", problem);
    if (!reply) return;
    this.#form.inert = false;
    this.#form.hidden = byId("solution").hidden = !reply.value;
    find("solution", HTMLDetailsElement).open = false;
    this.#showVerdict(errorsOf(reply));
    if (!reply.value) return;
    showSheet("question", reply.value.question);
    showSheet("solution-sheet", reply.value.solution);
    for (const blank of this.#blanks()) blank.value = answers[blank.name] ?? "";
    this.#save();
  }

  async #mark() {
    const lines = this.#blanks().map(({ name, value }) => `${name}: ${value}\n`);
    const reply = await this.#call("mark", { ...this.#problem, answer: lines.join("") });
    if (!reply) return;
    this.#showVerdict(reply.value?.report ?? errorsOf(reply), reply.value?.correct);
    this.#verdict.scrollIntoView({ block: "nearest" });
  }

  /**
   * Does a job in place of any that is running. Returns null if a later one has taken its place.
   * @template {"pose" | "mark"} Job
   * @param {Job} job
   * @param {unknown} request
   */
  async #call(job, request) {
    const compiler = new Compiler();
    this.#compiler.stop();
    this.#compiler = compiler;
    byId("problem").ariaBusy = "true";
    const reply = await compiler.callOnce(job, request);
    if (compiler !== this.#compiler) return null;
    byId("problem").ariaBusy = "false";
    return reply;
  }

  /** @param {string} text */
  #showVerdict(text, isCorrect = false) {
    this.#verdict.textContent = text;
    this.#verdict.className = isCorrect ? "right" : "wrong";
  }

  #blanks() {
    return [...byId("question").querySelectorAll("input")];
  }

  #save() {
    const answers = Object.fromEntries(this.#blanks().map(({ name, value }) => [name, value]));
    lasting.set("practice", { problem: this.#problem, answers });
  }
}
