// Lights up the chosen value and source line, in whatever view is showing. An element takes part
// by its attributes: a click chooses data-value or else data-line, and it is lit if the choice is
// among its data-sources or data-lines.

import * as address from "page/address.js";
import { mark, reveal, whenChanged } from "page/dom.js";

/**
 * The pieces and versions of x are called x.1, x.2 and so on.
 * @param {string} name
 */
export const sourceName = (name) => name.replace(/\.\d+$/, "");

/** @param {string} name */
const word = (name) => encodeURIComponent(sourceName(name));

/** @param {SourcePlace} place */
export function lineKey({ line, file }) {
  if (!line) return "";
  return file ? `${encodeURIComponent(file)}:${line}` : String(line);
}

/** @param {string[]} names */
export const showsValues = (names) => ({ "data-sources": names.map(word).join(" ") });

/** @param {string} name */
export const isValue = (name) => ({ "data-value": name, ...showsValues([name]) });

/** @param {SourcePlace[]} places */
export const showsLines = (places) => ({ "data-lines": [...new Set(places.map(lineKey))].join(" ") });

/** @param {SourcePlace} place */
export const isLine = (place) => (place.line ? { "data-line": lineKey(place), ...showsLines([place]) } : {});

/** @param {MouseEvent} event */
export function chooseClicked(event) {
  const target = event.target instanceof Element ? event.target.closest("[data-value], [data-line]") : null;
  if (!target || getSelection()?.type === "Range") return;
  const key = target.hasAttribute("data-value") ? "value" : "line";
  const chosen = target.getAttribute(`data-${key}`) ?? "";
  address.set({ value: "", line: "", edge: "", [key]: address.get(key) === chosen ? "" : chosen });
}

/** @param {HTMLElement} root the element of a view */
export function lighter(root) {
  const revealAll = whenChanged(() => {
    for (const scroller of root.querySelectorAll(".scroll")) {
      const box = scroller.getBoundingClientRect(),
        lit = [...scroller.querySelectorAll(".lit, .lit-line")];
      const isInSight = (/** @type {Element} */ element) => {
        const { top, bottom } = element.getBoundingClientRect();
        return top >= box.top && bottom <= box.bottom;
      };
      if (!lit.some(isInSight)) reveal(lit[0]);
    }
  });
  return () => {
    const value = address.get("value"),
      line = address.get("line");
    mark(root, "lit", value ? root.querySelectorAll(`[data-sources~="${CSS.escape(word(value))}"]`) : []);
    mark(root, "lit-line", line ? root.querySelectorAll(`[data-lines~="${CSS.escape(line)}"]`) : []);
    revealAll(`${value} ${line}`);
  };
}
