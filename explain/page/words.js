// Numbers and lists, as they go into sentences.

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const short = (number) =>
  number === Infinity
    ? "∞"
    : number >= 100 && number < 1e7
      ? String(Math.round(number))
      : String(Number(number.toPrecision(3)));

/** @param {string[]} names */
export function listed(names) {
  const most = 8;
  if (names.length > most) return `${names.slice(0, most - 1).join(", ")} and ${names.length - most + 1} more`;
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

/** @param {string} text @param {number} most */
export const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** @param {number} length */
export const upTo = (length) => Array.from({ length }, (_, i) => i);
