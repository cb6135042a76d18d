// The types of the solver's JSON replies. The Rust code in `crates/web/src` produces them.

/** The fields of a request to the solver, or of the page state that is stored in the URL. */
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
  /** The offending text with its context, as `[before, offending, after]`. */
  quote?: [string, string, string];
}

export interface TreeNode {
  name: string;
  label: string;
  /**
   * The key under which a student's answer for this node is stored. The key is the same for every move
   * ordering.
   */
  key: number;
  children: number[];
  /** 1 for the first node that the search visits, 2 for the second, and so on. `null` for a skipped node. */
  visit: number | null;
  role: "max" | "min" | null;
  leaf: string | null;
}

/**
 * One step of a search, which executes one line of pseudo-code at one node. An optional field is present only
 * if the step changes that part of the display.
 */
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
  /**
   * How many milliseconds this answer took. They are deducted from the time allowed for explaining the same
   * position.
   */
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
