// Reads the record. Each function's runs stay compressed until they are wanted.

/** @type {Contents} */
export const contents = JSON.parse(document.getElementById("record")?.textContent ?? "");

/** @type {Map<string, Promise<any>>} */
const unpacked = new Map();

/** @param {string} packed */
export function unpack(packed) {
  if (!unpacked.has(packed)) {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    unpacked.set(packed, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return unpacked.get(packed);
}

/**
 * @param {FunctionEntry} entry
 * @param {Summary} summary
 * @returns {Promise<Subject>}
 */
export async function load(entry, summary) {
  /** @type {[Front | null, Run]} */
  const [front, run] = await Promise.all([entry.front ? unpack(entry.front) : null, unpack(summary.run)]);
  const variables = new Set([front?.table, ...(run.rounds ?? [])].flatMap((table) => table?.names ?? []));
  for (const row of snapshots({ front, run }).flatMap((snapshot) => snapshot.rows ?? [])) {
    const defined = /^([^\s:%]+)(:\w+)? = /.exec(row.text);
    if (defined) variables.add(defined[1]);
  }
  return { entry, summary, front, run, variables };
}

/** @param {{front: Front | null, run: Run}} subject */
export const snapshots = ({ front, run }) => [...(front?.passes ?? []), ...(run.passes ?? [])];

/**
 * Returns the code as a pass left it, even if that pass changed nothing.
 * @param {Subject} subject
 * @param {string} pass
 */
export function codeAfter(subject, pass) {
  const all = snapshots(subject);
  return all.slice(0, all.findIndex((each) => each.pass === pass) + 1).findLast((each) => each.rows)?.rows ?? [];
}

/** @type {Record<string, string>} */
const allocators = {
  irc: "iterated coalescing",
  briggs: "Briggs",
  chaitin: "Chaitin",
  linear: "linear scan",
  stack: "all in memory",
  yours: "your own",
};

/** @param {string} allocator */
export const allocatorName = (allocator) => allocators[allocator] ?? allocator;

/** @param {Summary} summary */
export function commandFor({ k, allocator }) {
  const flags = [
    k !== "all" && `-k ${k}`,
    allocator === "yours" ? contents.command.outside : `--regalloc ${allocator}`,
  ];
  return [contents.command.start, ...flags, contents.command.files].filter(Boolean).join(" ");
}

/**
 * Orders numbers of registers, with "all" last.
 * @param {string} a
 * @param {string} b
 */
export const byK = (a, b) => a.localeCompare(b, "en", { numeric: true });

/** @param {string} a @param {string} b */
export const byAllocator = (a, b) => Object.keys(allocators).indexOf(a) - Object.keys(allocators).indexOf(b);
