// View 2: what each pass did. Passes that changed nothing are folded away.

import { sideBySide } from "page/diff.js";
import { html, mark, pane, replace, reveal, whenChanged } from "page/dom.js";
import { listing, source } from "page/listing.js";
import { Player } from "page/player.js";
import { contents, snapshots } from "page/record.js";
import { count } from "page/words.js";

/**
 * @param {Subject} subject
 * @returns {View}
 */
export function passesView(subject) {
  const all = snapshots(subject),
    busy = all.filter((snapshot) => snapshot.rows);
  const player = new Player(
    busy.map(({ pass, rows = [] }, i) => ({
      phase: pass,
      chapter: pass,
      why: `${pass}: ${contents.passes?.find(({ name }) => name === pass)?.summary}`,
      lesson: `${i > 0 ? `From ${busy[i - 1].rows?.length} to ` : ""}${count(rows.length, "instruction")}.`,
    })),
    [],
  );
  const buttons = busy.map(({ pass, rows }, i) =>
    html("button.item", { type: "button", onclick: () => player.go(i) }, pass, html("span.aside", {}, rows?.length)),
  );
  const list = busy.flatMap((snapshot, i) => {
    const idle = all.slice(all.indexOf(snapshot) + 1, i + 1 < busy.length ? all.indexOf(busy[i + 1]) : undefined);
    return [
      buttons[i],
      idle.length > 0 &&
        html(
          "details.aside",
          {},
          html("summary", {}, `${idle.length} idle`),
          idle.map(({ pass }) => html("div", {}, pass)),
        ),
    ];
  });
  const passes = pane("Passes", list),
    comparison = html("div.columns");

  const draw = whenChanged((/** @type {number} */ i) => {
    const { pass, rows = [] } = busy[i];
    if (i === 0) {
      replace(
        comparison,
        pane("Source", source(subject)),
        pane(`After ${pass}`, listing(rows, subject.variables).element),
      );
    } else {
      replace(
        comparison,
        pane(
          [html("span.half", {}, "Before"), html("span.half", {}, `After ${pass}`)],
          sideBySide(busy[i - 1].rows ?? [], rows, subject.variables),
        ),
      );
    }
    reveal(comparison.querySelector(".added, .removed"));
    mark(passes, "current", [buttons[i]]);
    reveal(buttons[i]);
  });
  return {
    element: html("div.view", {}, player.element, html("div.columns.passes", {}, passes, comparison)),
    keys: player.keys,
    update() {
      player.update();
      draw(player.index, player.index);
    },
  };
}
