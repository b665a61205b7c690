// The frame of the page: it reads the address, loads what that names, and hands it to a view.

import * as address from "page/address.js";
import { button, cycle, html, menu, replace, tabs } from "page/dom.js";
import { sourceLines } from "page/listing.js";
import { allocatorName, byAllocator, byK, commandFor, contents, load } from "page/record.js";
import { chooseClicked, lighter, lineKey, sourceName } from "page/selection.js";
import { codeView } from "page/views/code.js";
import { colouringView } from "page/views/colouring.js";
import { compareView } from "page/views/compare.js";
import { flowView } from "page/views/flow.js";
import { layoutView } from "page/views/layout.js";
import { livenessView } from "page/views/liveness.js";
import { passesView } from "page/views/passes.js";

/** @type {{name: string, title: string, make: (subject: Subject) => View, kinds: string[]}[]} */
const allViews = [
  { name: "code", title: "Code", make: codeView, kinds: ["program"] },
  { name: "passes", title: "Passes", make: passesView, kinds: ["program"] },
  { name: "flow", title: "Flow graph", make: flowView, kinds: ["program", "machine"] },
  { name: "liveness", title: "Liveness", make: livenessView, kinds: ["program", "machine"] },
  { name: "colouring", title: "Colouring", make: colouringView, kinds: ["program", "machine", "graph"] },
  { name: "layout", title: "Layout", make: layoutView, kinds: ["program"] },
  { name: "compare", title: "Compare", make: compareView, kinds: ["program", "machine", "graph"] },
];
const views = allViews.filter((view) => view.kinds.includes(contents.kind));

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const root = document.documentElement,
  main = part("main"),
  help = /** @type {HTMLDialogElement} */ (part("dialog"));

const command = html("p.command");

/** What belongs to one view of one run, and means nothing in another. */
const forgotten = { step: "", edge: "", focus: "", stage: "" };

/** The step at which each view was left. */
const lastSteps = new Map();

const controls = {
  func: menu("Function", (func) => chooseSubject({ func, value: "", line: "" })),
  k: menu("K", (k) => chooseSubject({ k })),
  allocator: menu("Allocator", (allocator) => chooseSubject({ allocator })),
  value: menu("Value", (value) => address.set({ value, line: "", edge: "" })),
  views: tabs(
    views.map((view) => [view.name, `${allViews.indexOf(view) + 1} ${view.title}`]),
    chooseView,
  ),
};

/** @type {{key: string, subject: Subject | null, view: View, light: () => void} | null} */
let shown = null;
let latestRequest = 0;

/** @param {Record<string, string>} changes */
function chooseSubject(changes) {
  lastSteps.clear();
  address.set({ ...forgotten, ...changes });
}

/** @param {string} view */
function chooseView(view) {
  lastSteps.set(address.get("view"), address.get("step"));
  address.set({ ...forgotten, view, step: lastSteps.get(view) ?? "" });
}

/** Finds what the address asks for, or the nearest thing that was recorded. */
function resolve() {
  const named = (/** @type {string} */ name) => contents.functions.find((each) => each.name === name);
  const entry = named(address.get("func")) ?? named(contents.opening) ?? contents.functions[0];
  const runs = entry.runs ?? [],
    opening = runs.at(entry.opening);
  const k = address.get("k") || opening?.k,
    allocator = address.get("allocator") || opening?.allocator;
  const summary =
    runs.find((run) => run.k === k && run.allocator === allocator) ??
    runs.find((run) => (k === shown?.subject?.summary.k ? run.allocator === allocator : run.k === k)) ??
    opening;
  const view =
    views.find(({ name }) => name === address.get("view")) ??
    views.find(({ name }) => name === "colouring") ??
    views[0];
  return { entry, summary, view };
}

async function redraw() {
  const request = ++latestRequest,
    { entry, summary, view } = resolve();
  address.note({ func: entry.name, view: view.name, ...(summary && { k: summary.k, allocator: summary.allocator }) });
  applyLooks();
  const key = JSON.stringify([entry.name, view.name, summary?.k, summary?.allocator]);
  main.ariaBusy = "true";
  if (shown?.key !== key) {
    const subject = summary ? await load(entry, summary) : null;
    if (request !== latestRequest) return;
    const made = subject ? view.make(subject) : { element: html("p.empty", {}, `${entry.note}.`), update() {} };
    shown = { key, subject, view: made, light: lighter(made.element) };
    main.style.setProperty("--scale", String(codeScale(subject)));
    replace(main, made.element);
    replace(command, summary && ["Same result: ", html("code", {}, commandFor(summary))], contents.note);
  }
  showControls(entry, shown.subject);
  const pending = shown.view.update();
  if (pending) await pending;
  shown.light();
  if (request === latestRequest) main.ariaBusy = "false";
}

/**
 * @param {FunctionEntry} entry
 * @param {Subject | null} subject
 */
function showControls({ name, runs = [] }, subject) {
  const ks = [...new Set(runs.map((run) => run.k))].sort(byK);
  const values = [...new Set([...(subject?.variables ?? [])].map(sourceName))].filter(
    (value) => !value.startsWith("%"),
  );
  controls.func.show(
    contents.functions.map((each) => [each.name]),
    name,
  );
  controls.k.show(
    ks.map((k) => [k]),
    address.get("k"),
  );
  controls.allocator.show(
    [...new Set(runs.map((run) => run.allocator))].sort(byAllocator).map((each) => [each, allocatorName(each)]),
    address.get("allocator"),
  );
  controls.value.show([["", "none"], ...values.map((value) => [value])], sourceName(address.get("value")));
  controls.views.show(address.get("view"));
}

/**
 * Short code is set large, for the back row.
 * @param {Subject | null} subject
 */
function codeScale(subject) {
  const rows = subject?.run.rounds?.at(-1)?.rows?.length ?? Infinity;
  return rows <= 20 ? 1.2 : 1;
}

function isDark() {
  return address.get("theme") ? address.get("theme") === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

/** Text grows with the window, for projectors. A whole number of pixels keeps rows and bars level. */
function applyLooks() {
  const natural = Math.max(13, Math.min(innerWidth / 100, innerHeight / 54));
  root.dataset.theme = isDark() ? "dark" : "light";
  root.style.fontSize = `${Math.max(8, Math.round(natural) + (Number(address.get("text")) || 0))}px`;
}

/** @param {number} by */
function cycleLine(by) {
  const lines = shown?.subject ? sourceLines(shown.subject).map(lineKey) : [];
  address.set({ line: cycle(lines, address.get("line"), by) ?? "", value: "", edge: "" });
}

const resizeText = (/** @type {number} */ by) => address.set({ text: (Number(address.get("text")) || 0) + by || "" });

/** @type {Keys} */
const keys = {
  ...Object.fromEntries(views.map((view) => [allViews.indexOf(view) + 1, () => chooseView(view.name)])),
  ...Object.fromEntries(
    Object.entries({
      f: controls.func.cycle,
      k: controls.k.cycle,
      a: controls.allocator.cycle,
      v: controls.value.cycle,
      l: cycleLine,
    }).flatMap(([key, turn]) => [
      [key, () => turn(1)],
      [key.toUpperCase(), () => turn(-1)],
    ]),
  ),
  Escape: () => address.set({ value: "", line: "", edge: "" }),
  t: () => address.set({ theme: isDark() ? "light" : "dark" }),
  "+": () => resizeText(1),
  "=": () => resizeText(1),
  "-": () => resizeText(-1),
  "?": () => help.showModal(),
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const action = shown?.view.keys?.[event.key] ?? keys[event.key];
  const pressesControl =
    event.key === " " &&
    event.target instanceof Element &&
    event.target.matches("button, select, summary, [type=checkbox]");
  if (!action || pressesControl || help.open || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

replace(
  part("header"),
  html("h1", { title: contents.title }, contents.title.split(/[/\\]/).at(-1)),
  html("nav", {}, controls.views.element),
  html(
    "div.bar",
    {},
    contents.kind !== "graph" && controls.func.element,
    controls.k.element,
    controls.allocator.element,
  ),
);
replace(
  part("footer"),
  command,
  controls.value.element,
  html(
    "div.tabs",
    {},
    button("Theme", "Light or dark (t)", keys.t),
    button("Keys", "Keys and licences (?)", keys["?"]),
  ),
);
main.addEventListener("click", chooseClicked);
addEventListener("keydown", pressKey);
addEventListener("resize", applyLooks);
address.watch(redraw);
