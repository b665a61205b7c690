// The state of the page is the fragment of its address, as in #func=gcd&view=colouring&step=7.

let state = new URLSearchParams(location.hash.slice(1));
let listener = () => {};
let timer = 0;

/** @param {string} key */
export const get = (key) => state.get(key) ?? "";

/**
 * Changes the state without redrawing. An empty value removes its key.
 * @param {Record<string, string | number>} changes
 */
export function note(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value === "") state.delete(key);
    else state.set(key, String(value));
  }
  // Browsers limit how often the address may change, and scrubbing would pass the limit.
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${state}`), 100);
}

/** @param {Record<string, string | number>} changes */
export function set(changes) {
  note(changes);
  listener();
}

/** @param {() => void} redraw */
export function watch(redraw) {
  listener = redraw;
  addEventListener("hashchange", () => {
    state = new URLSearchParams(location.hash.slice(1));
    redraw();
  });
  redraw();
}
