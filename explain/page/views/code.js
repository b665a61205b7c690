// View 1: source, IR and assembly side by side.

import * as address from "page/address.js";
import { html, menu, pane, replace, whenChanged } from "page/dom.js";
import { listing, source } from "page/listing.js";
import { codeAfter, snapshots } from "page/record.js";

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function codeView(subject) {
  const passes = snapshots(subject)
    .filter((snapshot) => snapshot.rows)
    .map(({ pass }) => pass);
  const lastGeneric = subject.front?.passes.findLast((snapshot) => snapshot.rows)?.pass ?? passes[0];
  const chooser = menu("after", (stage) => address.set({ stage })),
    ir = html("div");
  const draw = whenChanged((/** @type {string} */ pass) =>
    replace(ir, listing(codeAfter(subject, pass), subject.variables).element),
  );
  return {
    element: html(
      "div.view",
      {},
      html(
        "p.lesson",
        {},
        "Choose a line or a variable: it lights up here and in every other view. Addresses that the linker fills in are zero in the bytes.",
      ),
      html(
        "div.columns.code",
        {},
        pane("Source", source(subject)),
        pane([html("span.title", {}, "IR"), chooser.element], ir),
        pane(`Assembly, ${subject.summary.bytes} bytes`, listing(subject.run.final ?? [], subject.variables).element),
      ),
    ),
    update() {
      const pass = passes.includes(address.get("stage")) ? address.get("stage") : lastGeneric;
      chooser.show(
        passes.map((each) => [each]),
        pass,
      );
      draw(pass, pass);
    },
  };
}
