// View 8: the replay of SSA form, from its dominators, frontiers, phis and renaming to its parallel copies.

import { legend } from "page/canvas.js";
import { empty, html, mark, pane, replace, reveal, whenChanged } from "page/dom.js";
import { Flowchart } from "page/flowchart.js";
import { byBlock, findRow, listingSince, mentionsOf, namesIn, variable } from "page/listing.js";
import { Player } from "page/player.js";
import { Quiz } from "page/quiz.js";
import { leavingMoments, LeavingPanes } from "page/views/leaving.js";
import { count } from "page/words.js";

const phases = ["dominators", "frontiers", "phis", "rename", "leave"];

/** @type {Record<string, string>} */
const lessons = {
  dominators: "One block dominates another if every path from the entry to the other passes through it.",
  frontiers: "A block's frontier is where its dominance ends: there a definition in it may meet another.",
  phis: "A variable needs a phi in the frontier of each block that defines it, if it is live there. A phi is a definition too.",
  rename:
    "The walk goes down the dominator tree, with a stack of versions for each variable. A definition pushes one, and a use reads the top.",
};

/** @param {SSAStep} step */
function phaseOf({ kind }) {
  if (kind === "dominator" || kind === "frontier") return `${kind}s`;
  return ["variable", "phi", "no phi"].includes(kind) ? "phis" : "rename";
}

/**
 * @param {SSAStory} story
 * @param {boolean} [isTextbook]
 * @returns {import("page/player.js").Moment[]}
 */
function constructionMoments({ graph, steps = [] }, isTextbook) {
  const phis = steps.filter(({ kind }) => kind === "phi").length;
  return [
    {
      phase: "dominators",
      chapter: "dominators",
      why: `${count(graph.blocks.length, "block")} to put into SSA form`,
      lesson: "In SSA form each variable has one definition. Where several would meet, a phi chooses by the way in.",
    },
    ...steps.map((step) => {
      const phase = phaseOf(step);
      const { why, question } = step;
      return { phase, chapter: phase, why, lesson: lessons[phase], ask: question && (() => question) };
    }),
    {
      phase: "rename",
      chapter: "rename",
      why: `done: the code is in SSA form, with ${count(phis, "new phi")}`,
      lesson: isTextbook
        ? "At --textbook this is only to be looked at: the compilation goes on from the code as it was."
        : "",
    },
  ];
}

/** What is known after some number of steps. */
class Construction {
  /**
   * @param {SSAStory} story
   * @param {number} taken
   */
  constructor({ graph, before, steps = [] }, taken) {
    /** @type {Map<number, number>} */
    this.idoms = new Map();
    /** @type {Map<number, number[]>} */
    this.frontiers = new Map();
    /** @type {Map<string, VersionStack>} */
    this.stacks = new Map();
    const latest = new Map(before.map((row) => [row.id, row]));
    const phis = graph.blocks.map(() => /** @type {Row[]} */ ([]));
    /** How many steps have changed the code. */
    this.edits = 0;
    for (const { kind, block, others = [], rows = [], stacks = [] } of steps.slice(0, taken)) {
      if (kind === "dominator") this.idoms.set(block, others[0]);
      if (kind === "frontier") this.frontiers.set(block, others);
      if (kind === "phi" && !latest.has(rows[0].id)) phis[block].push(rows[0]);
      for (const row of rows) latest.set(row.id, row);
      for (const stack of stacks) this.stacks.set(stack.variable, stack);
      this.edits += rows.length;
    }
    this.rows = [...byBlock(before)].flatMap(([label, rows], block) =>
      [...phis[block], ...rows]
        .map((row) => latest.get(row.id) ?? row)
        .filter((row) => row.text)
        .map((row, i) => ({ ...row, label: i === 0 ? label : "" })),
    );
  }
}

/**
 * @param {FlowGraph} graph
 * @param {Construction} known
 * @param {number} current
 */
function dominanceTable({ blocks }, { idoms, frontiers }, current) {
  const names = (/** @type {number[]} */ ids) => ids.map((id) => blocks[id].name).join(" ");
  const rows = blocks.map(({ name }, id) => {
    const idom = idoms.get(id);
    const frontier = frontiers.get(id);
    return html(
      `tr.${id === current ? "current" : ""}`,
      {},
      html("th", {}, name),
      html("td", {}, idom !== undefined && names([idom])),
      html("td", {}, frontier && (names(frontier) || "∅")),
    );
  });
  const headings = ["block", "idom", "frontier"].map((title) => html("th", {}, title));
  return html("table.figures.code.dominance", {}, html("tr.headings", {}, headings), rows);
}

/**
 * @param {Construction} known
 * @param {string} [current]
 */
function stackTable({ stacks }, current) {
  const rows = [...stacks.values()].map(({ variable: name, top = [], depth = 0 }) =>
    html(
      `tr.${name === current ? "current" : ""}`,
      {},
      html("th", {}, name),
      html(
        "td",
        {},
        top.toReversed().flatMap((version) => [variable(version), " "]),
        depth > top.length && html("small", {}, `and ${depth - top.length} more`),
      ),
    ),
  );
  const headings = ["variable", "its stack, top first"].map((title) => html("th", {}, title));
  return html("table.figures.code.stacks", {}, html("tr.headings", {}, headings), rows);
}

/** The code, the graph and the tables of the construction. */
class ConstructionPanes {
  /**
   * @param {Address} address
   * @param {SSAStory} story
   */
  constructor(address, story) {
    const { graph, before, steps = [] } = story;
    const code = byBlock(before);
    const flow = graph.blocks.flatMap(({ succs = [] }, from) => succs.map(({ block }) => ({ from, to: block })));
    this.story = story;
    /** The edges of the dominator tree that the graph lacks. */
    this.shortcuts = steps
      .filter(
        ({ kind, block, others = [] }) =>
          kind === "dominator" && !graph.blocks[others[0]].succs?.some((succ) => succ.block === block),
      )
      .map(({ block, others = [] }) => ({ from: others[0], to: block }));
    const node = (/** @type {number} */ id) => {
      const { name, lines } = graph.blocks[id];
      return { title: name, lines, values: namesIn(code.get(name) ?? []) };
    };
    this.picture = { node, edges: [...flow, ...this.shortcuts] };
    const marks = legend([
      ["line", "arrow.strong", "dominator tree"],
      ["box", "block.current", "the step's block"],
      ["box", "block.adjacent", "in its reason"],
    ]);
    this.chart = new Flowchart(address, graph, [], marks);
    this.chart.canvas.variant = "dominators";
    this.holder = html("div");
    this.panes = [pane("Code", this.holder), this.chart.canvas.element];
    /** @type {HTMLElement[]} */
    this.lines = [];
    this.list = whenChanged((/** @type {number} */ _, /** @type {Row[]} */ rows) => {
      const { element, lines } = listingSince(rows, before);
      this.lines = lines;
      replace(this.holder, element);
    });
  }

  /**
   * Returns what goes in the pane at the side.
   * @param {number} index of the moment
   * @param {boolean} isQuiz
   */
  update(index, isQuiz) {
    const { graph, steps = [], after } = this.story;
    const known = new Construction(this.story, index);
    const isDone = index > steps.length;
    const step = steps[index - 1];
    const rows = isDone ? after : known.rows;
    this.list(isDone ? -1 : known.edits, rows);
    const line = step && this.lines[findRow(rows, { instr: step.instr, block: graph.blocks[step.block]?.name })];
    mark(this.holder, "current", [line]);
    mark(this.holder, "in-hand", mentionsOf(this.holder, step?.value));
    reveal(line ?? this.holder.querySelector(".in-hand"));
    this.drawGraph(known, step);

    const isRenaming = step && phaseOf(step) === "rename";
    // The stacks would give a quiz's answer away.
    if (isRenaming && !isQuiz) return stackTable(known, step.stacks?.at(-1)?.variable);
    return dominanceTable(graph, known, step?.block ?? -1);
  }

  /**
   * @param {Construction} known
   * @param {SSAStep} [step]
   */
  drawGraph({ idoms }, step) {
    const { chart } = this;
    const current = step && step.block >= 0 ? [step.block] : [];
    const others = step?.others ?? [];
    const mostOpened = 4;
    chart.update(this.picture, [...current, ...others].slice(0, mostOpened));
    const shapesOf = (/** @type {number[]} */ ids) => ids.map((id) => chart.nodeShapes.get(id));
    const arrows = (/** @type {(edge: {from: number, to: number}) => boolean} */ isWanted) =>
      [...chart.edgeShapes].filter(([edge]) => isWanted(edge)).map(([, shape]) => shape);
    const isOfTree = (/** @type {{from: number, to: number}} */ { from, to }) => idoms.get(to) === from;
    const real = new Set(arrows((edge) => !this.shortcuts.includes(edge)));
    const { drawing } = chart.canvas;
    mark(drawing, "current", shapesOf(current));
    mark(drawing, "adjacent", shapesOf(others));
    mark(drawing, "strong", arrows(isOfTree));
    mark(
      drawing,
      "shortcut",
      [...chart.edgeShapes.values()].filter((shape) => !real.has(shape)),
    );
    reveal(shapesOf([...current, ...others])[0]);
  }
}

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function ssaView({ address, contents, entry, front, run }) {
  const story = front?.ssa;
  if (!story) return empty(`${entry.name} was not put into SSA form.`);
  const entering = constructionMoments(story, contents.isTextbook);
  const leaving = leavingMoments(run);
  const player = new Player(address, [...entering, ...leaving], phases);
  const quiz = new Quiz(player, "There is nothing to ask: no two paths meet in this function.");
  const construction = new ConstructionPanes(address, story);
  const copies = run.leaving && new LeavingPanes(run.leaving);
  const title = html("span.title");
  const tables = html("div");
  const side = pane([title, quiz.button], quiz.element, tables);
  const columns = html("div.columns.ssa");
  const arrange = whenChanged((/** @type {HTMLElement[]} */ panes) => replace(columns, panes, side));
  return {
    element: html("div.view", {}, player.element, columns),
    keys: { ...player.keys, ...quiz.keys },
    update() {
      quiz.update();
      player.update();
      const moment = leaving[player.index - entering.length];
      const isLeaving = moment && copies;
      arrange(isLeaving ? copies.panes : construction.panes);
      title.textContent = isLeaving ? "Parallel copy" : "Tables";
      replace(tables, isLeaving ? copies.update(moment) : construction.update(player.index, quiz.isOn));
      if (!quiz.isOn) reveal(tables.querySelector(".current"));
    },
  };
}
