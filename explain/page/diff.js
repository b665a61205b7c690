// Sets two listings side by side, with equal lines level and the others marked.

import { html } from "page/dom.js";
import { instruction, label } from "page/listing.js";

/** @typedef {{key: string, row?: Row}} Line an instruction, or a label */

/**
 * Pairs the lines of a longest common subsequence. The lines between them pair up as they come.
 * @param {Row[]} before
 * @param {Row[]} after
 */
export function align(before, after) {
  /** @type {(rows: Row[]) => Line[]} */
  const linesOf = (rows) => rows.flatMap((row) => [...(row.label ? [{ key: row.label }] : []), { key: row.text, row }]);
  const left = linesOf(before),
    right = linesOf(after),
    common = commonLengths(left, right);
  /** @type {{left?: Line, right?: Line, same: boolean}[]} */
  const pairs = [];
  for (let i = 0, j = 0; i < left.length || j < right.length; i++, j++) {
    const [firstLeft, firstRight] = [i, j];
    while ((i < left.length || j < right.length) && left[i]?.key !== right[j]?.key) {
      if (j === right.length || (i < left.length && common[i + 1][j] >= common[i][j + 1])) i++;
      else j++;
    }
    const removed = left.slice(firstLeft, i),
      added = right.slice(firstRight, j);
    for (let n = 0; n < Math.max(removed.length, added.length); n++)
      pairs.push({ left: removed[n], right: added[n], same: false });
    if (i < left.length) pairs.push({ left: left[i], right: right[j], same: true });
  }
  return pairs;
}

/**
 * Returns the length of the longest common subsequence of each two suffixes.
 * @param {Line[]} left
 * @param {Line[]} right
 */
function commonLengths(left, right) {
  const numbers = new Map(right.map(({ key }, j) => [key, j])),
    rightNumbers = right.map(({ key }) => numbers.get(key));
  const lengths = Array.from({ length: left.length + 1 }, () => new Uint16Array(right.length + 1));
  for (let i = left.length - 1; i >= 0; i--) {
    const number = numbers.get(left[i].key),
      here = lengths[i],
      below = lengths[i + 1];
    for (let j = right.length - 1; j >= 0; j--) {
      here[j] = number === rightNumbers[j] ? below[j + 1] + 1 : Math.max(below[j], here[j + 1]);
    }
  }
  return lengths;
}

/**
 * @param {Row[]} before
 * @param {Row[]} after
 * @param {Set<string>} variables
 */
export function sideBySide(before, after, variables) {
  const cell = (/** @type {Line | undefined} */ line, /** @type {string} */ change) =>
    html(`div.side.${line ? change : ""}`, {}, line && (line.row ? instruction(line.row, variables) : label(line.key)));
  return html(
    "div.listing.diff",
    {},
    align(before, after).flatMap(({ left, right, same }) => [
      cell(left, same ? "" : "removed"),
      cell(right, same ? "" : "added"),
    ]),
  );
}
