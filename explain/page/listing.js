// Shows IR and assembly, with the variables in them ready to be chosen.

import { html } from "page/dom.js";
import { isLine, isValue, showsValues } from "page/selection.js";
import { clipped } from "page/words.js";

/**
 * Cuts an instruction into plain strings and the names that the compiler marked in it.
 * @template T
 * @param {Row} row
 * @param {(name: string) => T} wrap
 * @param {number} [most] characters to keep
 */
export function splitNames({ text, marks = [] }, wrap, most = Infinity) {
  const kept = clipped(text, most);
  const parts = [];
  let done = 0;
  for (let i = 0; i < marks.length && (kept === text || marks[i + 1] < most); i += 2) {
    parts.push(text.slice(done, marks[i]), wrap(text.slice(marks[i], marks[i + 1])));
    done = marks[i + 1];
  }
  return [...parts, kept.slice(done)];
}

/** @param {Row[]} rows */
export function namesIn(rows) {
  /** @type {Set<string>} */
  const found = new Set();
  for (const { text, marks = [] } of rows) {
    for (let i = 0; i < marks.length; i += 2) found.add(text.slice(marks[i], marks[i + 1]));
  }
  return [...found];
}

/** @param {string} name */
export const variable = (name) => html("span.variable", isValue(name), name);

/**
 * Returns the elements that name exactly this variable.
 * @param {Element} root
 * @param {string} [name]
 */
export const mentionsOf = (root, name = "") => root.querySelectorAll(`.variable[data-value="${CSS.escape(name)}"]`);

/** @param {Row} row */
export function instruction(row) {
  if (row.bytes === undefined) return html("div.row", isLine(row), splitNames(row, variable));
  const homes = row.homes ?? [];
  return html(
    `div.row.assembly.${row.padding ? "padding" : ""}`,
    { ...isLine(row), ...showsValues(homes.map((home) => home.name)) },
    html("span.offset", {}, (row.offset ?? 0).toString(16)),
    html("span.bytes", { title: row.bytes }, row.bytes),
    html(
      "span.annotated",
      {},
      html("span.text", {}, row.text),
      homes.map(({ name, register }) => html("span.home", {}, variable(name), register && `=${register}`)),
    ),
  );
}

/** @param {string} name */
export const label = (name) => html("div.label", {}, `${name}:`);

/**
 * Returns what stands above an instruction: the names of the blocks that start there.
 * @param {Row} row
 */
export const labelsOf = (row) => (row.label ? row.label.split(" ") : []);

/** @param {Row[]} rows */
export function listing(rows) {
  const lines = rows.map(instruction);
  const element = html(
    "div.listing",
    {},
    rows.flatMap((row, i) => [
      ...labelsOf(row).map(label),
      row.copy && html("div.label.copy", {}, `(a copy of ${row.copy})`),
      lines[i],
    ]),
  );
  return { lines, element };
}

/**
 * Is like listing, but marks the rows that an earlier state of the code lacks.
 * @param {Row[]} rows
 * @param {Row[]} before
 */
export function listingSince(rows, before) {
  const old = new Set(before.map((row) => row.id));
  const listed = listing(rows);
  listed.lines.forEach((line, i) => line.classList.toggle("added", !old.has(rows[i].id)));
  return listed;
}

/**
 * Returns the index of the row with that ID or, failing that, of the first in that block.
 * @param {Row[]} rows
 * @param {{instr?: number, block?: string}} where
 */
export function findRow(rows, { instr, block }) {
  const row = instr ? rows.findIndex(({ id }) => id === instr) : -1;
  return row >= 0 || !block ? row : rows.findIndex(({ label }) => label === block);
}

/**
 * Groups rows under the names of their blocks.
 * @param {Row[]} rows
 */
export function byBlock(rows) {
  /** @type {Map<string, Row[]>} */
  const blocks = new Map();
  let name = "";
  for (const row of rows) {
    if (row.label) {
      name = row.label;
      blocks.set(name, []);
    }
    blocks.get(name)?.push(row);
  }
  return blocks;
}
