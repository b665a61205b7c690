// Shows IR, assembly and source text, with the variables in them ready to be chosen.

import { html } from "page/dom.js";
import { contents, snapshots } from "page/record.js";
import { isLine, isValue, showsValues, sourceName } from "page/selection.js";
import { count } from "page/words.js";

// Each pattern captures a name, and skips what only looks like one.
const irName = /"(?:\\.|[^"\\])*"|(?:[@$:]|goto |\d)[\p{L}\p{N}_.]*|(%?[\p{L}_][\p{L}\p{N}_.]*)/gu;
const sourceIdentifier =
  /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*|\/\*.*?\*\/|(?:\.|->|\d)\w*|([\p{L}_][\p{L}\p{N}_]*)/gu;

/**
 * Cuts a line into plain strings and the names of variables.
 * @template T
 * @param {string} text
 * @param {Set<string>} variables
 * @param {(text: string, name: string) => T} wrap
 * @param {RegExp} [pattern]
 */
export function splitNames(text, variables, wrap, pattern = irName) {
  const parts = [];
  let done = 0;
  for (const { 1: found, index } of text.matchAll(pattern)) {
    const name = found && [found, found.replace("%", "")].find((each) => variables.has(each));
    if (name) {
      parts.push(text.slice(done, index), wrap(found, name));
      done = index + found.length;
    }
  }
  return [...parts, text.slice(done)];
}

/** @param {string} text @param {string} [name] */
export const variable = (text, name = text) => html("span.variable", isValue(name), text);

/**
 * @param {Row} row
 * @param {Set<string>} variables
 */
export function instruction(row, variables) {
  if (row.bytes === undefined) return html("div.row", isLine(row), splitNames(row.text, variables, variable));
  const homes = row.homes ?? [];
  return html(
    "div.row.assembly",
    { ...isLine(row), ...showsValues(homes.map((home) => home.name)) },
    html("span.offset", {}, (row.offset ?? 0).toString(16)),
    html("span.bytes", { title: row.bytes }, row.bytes),
    html("span.text", {}, row.text),
    homes.map((home) => html("span.home", {}, variable(home.name), `=${home.register}`)),
  );
}

/** @param {string} name */
export const label = (name) => html("div.label", {}, `${name}:`);

/**
 * @param {Row[]} rows
 * @param {Set<string>} variables
 */
export function listing(rows, variables) {
  const lines = rows.map((row) => instruction(row, variables));
  return {
    lines,
    element: html(
      "div.listing",
      {},
      rows.flatMap((row, i) => [row.label && label(row.label), lines[i]]),
    ),
  };
}

/**
 * Returns the source lines that the function's code came from, its own file's first.
 * @param {Subject} subject
 * @returns {{file: string, line: number}[]}
 */
export function sourceLines(subject) {
  /** @type {Map<string, Set<number>>} */
  const files = new Map([["", new Set()]]);
  for (const { file = "", line } of [
    ...snapshots(subject).flatMap((each) => each.rows ?? []),
    ...(subject.run.final ?? []),
  ]) {
    if (line) files.set(file, (files.get(file) ?? new Set()).add(line));
  }
  return [...files].flatMap(([file, lines]) => [...lines].sort((a, b) => a - b).map((line) => ({ file, line })));
}

/**
 * Lists those lines with the few that lie between them.
 * @param {Subject} subject
 */
export function source(subject) {
  const names = new Set([...subject.variables].map(sourceName)),
    places = sourceLines(subject);
  const parts = [...new Set(places.map((place) => place.file))].flatMap((file) => {
    const text = (contents.files?.[file || (subject.entry.file ?? "")] ?? "").split(/\r?\n/);
    const used = places.filter((place) => place.file === file).map((place) => place.line);
    const show = (/** @type {number} */ line) =>
      html(
        `div.row.source.${used.includes(line) ? "" : "idle"}`,
        isLine({ file, line }),
        html("span.offset", {}, line),
        splitNames(text[line - 1] ?? "", names, variable, sourceIdentifier),
      );
    return [
      file && html("div.label", {}, file),
      ...used.flatMap((line, i) => {
        const longestGap = 10,
          gap = (used[i + 1] ?? Infinity) - line - 1;
        const lines = [show(line)];
        for (
          let next = line + 1;
          gap <= longestGap ? next <= line + gap : /^\s*}\s*$/.test(text[next - 1] ?? "");
          next++
        ) {
          lines.push(show(next));
        }
        if (gap > longestGap && gap < Infinity) lines.push(html("div.fold", {}, count(gap + 1 - lines.length, "line")));
        return lines;
      }),
    ];
  });
  return parts.length > 0
    ? html("div.listing", {}, parts)
    : html("p.aside", {}, "This function's code has no source positions.");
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
    if (row.label) blocks.set((name = row.label), []);
    blocks.get(name)?.push(row);
  }
  return blocks;
}

/**
 * @param {Row[]} rows
 * @param {Set<string>} variables
 */
export function variablesIn(rows, variables) {
  /** @type {Set<string>} */
  const found = new Set();
  for (const { text } of rows) splitNames(text, variables, (_, name) => found.add(name));
  return [...found];
}
