// The record that package explain writes. The Go types of the same names describe the fields.
// Empty lists and zeros may be left out.

interface Contents {
  title: string;
  kind: "program" | "machine" | "graph";
  command: { start: string; files: string; outside?: string };
  note?: string;
  passes?: { name: string; summary: string }[];
  files?: Record<string, string>;
  functions: FunctionEntry[];
  opening: string;
}

interface FunctionEntry {
  name: string;
  file?: string;
  note?: string;
  front?: string;
  runs?: Summary[];
  opening: number;
}

interface Count {
  plain: number;
  weighted: number;
}

interface Summary {
  k: string;
  allocator: string;
  spills: Count;
  reloads: Count;
  moves: Count;
  rounds: number;
  instructions: number;
  bytes: number;
  run: string;
}

interface SourcePlace {
  line?: number;
  file?: string;
}

interface Row extends SourcePlace {
  id?: number;
  label?: string;
  text: string;
  defs?: number[];
  uses?: number[];
  succ?: number[];
  in?: number[];
  out?: number[];
  offset?: number;
  bytes?: string;
  homes?: { name: string; register: string }[];
}

interface CodeTable {
  names: string[];
  rows?: Row[];
  loops?: { name: string; rows: number[] }[];
}

interface Snapshot {
  pass: string;
  rows?: Row[];
}

interface Block {
  name: string;
  frequency: number;
  succs?: { block: number; probability: number }[];
  lines?: SourcePlace[];
}

interface Region {
  kind: string;
  node?: string;
  children?: Region[];
}

interface Flow {
  entry: string;
  idom: Record<string, string>;
  sccs: string[][];
  scc_has_loop: boolean[];
  back_edges?: [string, string][];
  loops?: { header: string; blocks: string[]; depth: number; natural: boolean }[];
  control_tree: Region;
}

interface Front {
  passes: Snapshot[];
  table: CodeTable;
  floats?: number[];
  solver?: { round: number; row: number; in?: number[]; out?: number[] }[];
  solverRounds: number;
  blocks: Block[];
  flow: { functions: Flow[] };
}

interface Edit {
  kind: string;
  why: string;
  value: string;
  new?: string;
  instr?: number;
  block: string;
}

interface Changes {
  nodes?: number[];
  moved?: number[];
}

interface Legal {
  kinds: string[];
  moves?: number[];
  colors?: number[];
}

interface Step extends Changes {
  kind: string;
  why: string;
  node: number;
  other: number;
  color?: number;
  test?: number;
  legal?: Legal;
}

interface Round extends CodeTable {
  class?: string;
  number: number;
  k: number;
  costs: number[];
  edges?: number[];
  causes?: number[];
  moves?: { a: number; b: number; weight: number }[];
  start: Changes;
  steps?: Step[];
  colors: number[];
  rewrites?: Edit[];
}

interface LayoutStep {
  phase: string;
  action: string;
  why: string;
  block: number;
  from: number;
  to: number;
  state: string;
  trace?: number[];
  parents?: number[];
}

interface LayoutStory {
  blocks: Block[];
  edges?: { from: number; to: number; frequency: number }[];
  steps?: LayoutStep[];
  order: number[];
}

interface Run {
  passes?: Snapshot[];
  splits?: Edit[];
  rounds?: Round[];
  layout?: LayoutStory;
  final?: Row[];
}

// What the page's modules hand to each other.

/** One function in one setting. A bare graph has no front. */
interface Subject {
  entry: FunctionEntry;
  summary: Summary;
  front: Front | null;
  run: Run;
  variables: Set<string>;
}

type Keys = Record<string, () => void>;

/** A view is made anew for each subject, and updated whenever the address changes. */
interface View {
  element: HTMLElement;
  update(): void | Promise<void>;
  keys?: Keys;
}

interface Point {
  x: number;
  y: number;
}
