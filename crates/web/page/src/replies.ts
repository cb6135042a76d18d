// What the solver replies. The Rust side of each is in `crates/web/src`.

/** A request, or the state in the address. */
export type Fields = Record<string, string | undefined>;

export type Point = [number, number];

export interface Shape {
  kind: "square" | "line" | "triangle" | "dot";
  points: Point[];
  name?: string;
  owner?: number | null;
  taken?: boolean;
}

export interface Board {
  size: Point;
  players: string[];
  shapes: Shape[];
}

export interface Move {
  name: string;
  by: number;
  reason?: string | null;
}

export interface Label {
  name: string;
  text: string;
  best: boolean;
}

export interface Refusal {
  cause: string;
  help?: string;
  line?: number;
  /** The text before the fault, the fault, and the text after it. */
  quote?: [string, string, string];
}

export interface TreeNode {
  name: string;
  label: string;
  /** What an exercise files its working under, in any order of the moves. */
  key: number;
  children: number[];
  /** Its place among the visits, if the search comes here. */
  visit: number | null;
  role: "max" | "min" | null;
  leaf: string | null;
}

/** One line of pseudo-code at one node, and what that changes. */
export interface Step {
  node: number;
  line: number;
  text: string;
  window?: [string, string];
  best?: string;
  result?: string;
  note?: string;
  cut?: number[];
  source?: number;
  stored?: string;
}

export interface Answer {
  text: string;
  verdict: string;
  /** The milliseconds that it took of its case's time limit. */
  spent: number;
}

export interface Replies {
  read: { input: string; cases: number; notes: string[]; fault: Refusal | null };
  "easy answers": { cases: (Answer | null)[] };
  answer: Answer;
  explain: {
    whole: boolean;
    verdict: string;
    reason: string | null;
    legend: string;
    labels: Label[];
    line: Move[];
  };
  view: {
    board: Board;
    mover: number;
    who: string[];
    ending: string | null;
    history: Move[];
    doubt: string | null;
    start: Fields;
  };
  edit: { board: Board; draft: string; mover: string; replaces: string };
  finish: { changes: Record<string, string> | null };
  choose: { name: string; remark: string };
  review: { moves: { judgement: string; mistake: boolean }[] };
  lecture: {
    nodes: TreeNode[];
    whole: boolean;
    code: string[];
    task: string;
    prunes: boolean;
    remembers: boolean;
    steps: Step[];
    counts: Record<string, Record<string, number | null>>;
  };
  svg: { svg: string };
  check: { verdict: "right" | "wrong" | "unfinished"; node: number | null; text: string };
  "random tree": { tree: string };
}
