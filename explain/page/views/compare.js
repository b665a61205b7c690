// Compares the settings that were recorded: their figures, and the code of any two.

import * as address from "page/address.js";
import { sideBySide } from "page/diff.js";
import { html, menu, pane, replace } from "page/dom.js";
import { allocatorName, byAllocator, byK, contents, unpack } from "page/record.js";
import { short } from "page/words.js";

/** @type {{title: string, kinds?: string[], plain: (run: Summary) => number, weighted?: (run: Summary) => number}[]} */
const allFigures = [
  { title: "spills", plain: (run) => run.spills.plain, weighted: (run) => run.spills.weighted },
  {
    title: "reloads",
    kinds: ["program", "machine"],
    plain: (run) => run.reloads.plain,
    weighted: (run) => run.reloads.weighted,
  },
  { title: "moves", plain: (run) => run.moves.plain, weighted: (run) => run.moves.weighted },
  { title: "rounds", kinds: ["program", "machine"], plain: (run) => run.rounds },
  { title: "bytes", kinds: ["program"], plain: (run) => run.bytes },
];
const figures = allFigures.filter(({ kinds }) => kinds?.includes(contents.kind) ?? true);

const keyOf = (/** @type {Summary} */ run) => `${run.allocator}-${run.k}`;
const titleOf = (/** @type {Summary} */ run) => `${allocatorName(run.allocator)}, K = ${run.k}`;

/**
 * A bare graph has no code, so its colouring stands in.
 * @param {Run} run
 * @returns {Row[]}
 */
function finalRows({ final, rounds = [] }) {
  if (final) return final;
  const [{ names, colors, k }] = rounds;
  return names.map((name, n) => ({ text: `${name} = ${names[colors[n]] ?? "spilled"}` })).slice(k);
}

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function compareView({ entry, summary, run, variables }) {
  const runs = (entry.runs ?? []).toSorted((a, b) => byK(a.k, b.k) || byAllocator(a.allocator, b.allocator));
  const cost = (/** @type {Summary} */ each) => each.spills.weighted + each.reloads.weighted + each.moves.weighted;
  const contrast = (/** @type {Summary} */ each) =>
    (each.k === summary.k ? 1 : 0) + (cost(each) === cost(summary) ? 0 : 2);
  const usual = runs.filter((each) => each !== summary).toSorted((a, b) => contrast(b) - contrast(a))[0] ?? summary;
  const rows = runs.map((each, i) =>
    html(
      `tr.${each.k === runs[i - 1]?.k ? "" : "first"}`,
      { onclick: () => address.set({ versus: keyOf(each) }) },
      html("td", {}, each.k),
      html("th", { scope: "row" }, allocatorName(each.allocator)),
      figures.map(({ plain, weighted }) =>
        html("td", {}, plain(each), weighted && plain(each) > 0 && html("small", {}, ` (${short(weighted(each))})`)),
      ),
    ),
  );
  const table = html(
    "table.figures",
    {},
    html(
      "tr",
      {},
      ["K", "allocator", ...figures.map(({ title }) => title)].map((title) => html("th", {}, title)),
    ),
    rows,
  );
  const chooser = menu("against", (versus) => address.set({ versus })),
    holder = html("div");
  let drawn = "";
  return {
    element: html(
      "div.view",
      {},
      html(
        "p.lesson",
        {},
        "The left side is the K and allocator chosen at the top; choose a row for the right. In brackets each instruction counts as often as it is expected to run.",
      ),
      html(
        "div.columns.compare",
        {},
        pane("Settings", table),
        pane([html("span.half", {}, titleOf(summary)), html("span.half", {}, chooser.element)], holder),
      ),
    ),
    async update() {
      const other = runs.find((each) => keyOf(each) === address.get("versus")) ?? usual;
      chooser.show(
        runs.map((each) => [keyOf(each), titleOf(each)]),
        keyOf(other),
      );
      rows.forEach((row, i) => {
        row.classList.toggle("removed", runs[i] === summary);
        row.classList.toggle("added", runs[i] === other);
      });
      if (drawn === keyOf(other)) return;
      drawn = keyOf(other);
      const otherRun = await unpack(other.run);
      if (drawn === keyOf(other)) replace(holder, sideBySide(finalRows(run), finalRows(otherRun), variables));
    },
  };
}
