// The state. Each view has its own for each game. The address holds the one on show, after its `#`, so that no server
// sees it, and the tab's storage holds the others.

import type { Fields } from "./replies.js";

const VIEWS: string[] = ["solve", "play", "learn"];
/** The fields that a person can change without ending the offer of a way back. */
const WORK: string[] = ["input", "draft", "clicks", "tree", "values", "cuts"];

/** Under `play tic4`, that view's fields for that game. Under `play`, the game that it showed last. */
type Memory = Record<string, Fields | undefined>;

/** What the last change put away, and the way back to it. */
export interface Loss {
  what: string;
  restore: () => void;
}

let memory: Memory = stored();
/** It is a copy, since a browser may refuse an address that is very long or changes very often. */
let fields: Fields = {};
let loss: Loss | undefined;

function stored(): Memory {
  try {
    return { ...JSON.parse(sessionStorage.getItem("views") ?? "{}") };
  } catch {
    return {};
  }
}

function keep(next: Fields): void {
  const view = VIEWS.find((name) => name === next.view) ?? "solve";
  const game = next.game ?? (view === "learn" ? "textbook" : "tic4");
  fields = { ...next, view, game };
  memory = { ...memory, [view]: { game }, [`${view} ${game}`]: fields };
  try {
    sessionStorage.setItem("views", JSON.stringify(memory));
  } catch {
    // Without storage, the other views last only until a reload.
  }
  dispatchEvent(new Event("statekept"));
}

export function parse(text: string | undefined): Fields {
  return Object.fromEntries(new URLSearchParams(text));
}

export function encode(from: Fields): string {
  return String(
    new URLSearchParams(
      Object.entries(from).filter((field): field is [string, string] => field[1] !== undefined),
    ),
  );
}

export function link(to: Fields): string {
  return `#${encode(to)}`;
}

keep(parse(location.hash.slice(1)));
addEventListener("popstate", (): void => {
  loss = undefined;
  keep(parse(location.hash.slice(1)));
  dispatchEvent(new Event("statechange"));
});

export function state(): Fields {
  return fields;
}

export function lastLoss(): Loss | undefined {
  return loss;
}

export function forgetLoss(): void {
  loss = undefined;
}

/** What a view showed last: of this game, or else of any. */
export function recalled(view: string, game = memory[view]?.game): Fields {
  const shown = game ?? (view === "learn" || fields.game === "textbook" ? undefined : fields.game);
  return memory[`${view} ${shown}`] ?? { view, game: shown };
}

/** Makes a view open with this game next time. */
export function suggestGame(view: string, game: string): void {
  memory = { ...memory, [view]: { game } };
}

/** An empty board that was copied from a spreadsheet is all tabs, so a tab is not blank. */
export function isBlank(input: string | undefined): boolean {
  return !/[\S\t]/.test(input ?? "");
}

/** What a person made in `old` and is not in `next`. */
function lostWork(old: Fields, next: Fields): string | undefined {
  const hasMarks = ({ draft, clicks }: Fields): boolean => Boolean(clicks || (draft && draft !== "[]"));
  const differs = (...names: string[]): boolean => names.some((name) => old[name] !== next[name]);
  const losses: [unknown, string][] = [
    [old.view === "solve" && !isBlank(old.input) && differs("input"), "Your input was replaced."],
    [hasMarks(old) && !hasMarks(next), "The board that you set up was cleared."],
    [old.view === "play" && old.moves && differs("from", "size", "line", "first"), "A new game was started."],
    [old.view === "play" && old.moves && !next.moves, "All the moves were taken back."],
    [old.from && !next.from, "The position from Solve was put away."],
    [old.tree && differs("tree"), "Your tree was replaced."],
    [(old.values || old.cuts) && !next.values && !next.cuts, "Your working was cleared."],
  ];
  return losses.find(([isLost]) => isLost)?.[1];
}

/** Takes these fields. A small change, such as typing, takes the place of the last in the history. */
function write(next: Fields, isSmall: boolean): void {
  keep(next);
  try {
    history[isSmall ? "replaceState" : "pushState"](null, "", link(fields));
  } catch {
    // The next change tries again.
  }
}

/** A small change that needs nothing shown anew. */
export function record(changes: Fields): void {
  write({ ...fields, ...changes }, true);
}

/** The way back to `old`, once `next` is on show. Any work that is done in the meantime gets a way back in turn. */
function wayBack(what: string, old: Fields, next: Fields): Loss {
  const restore = (): void => {
    const hasNewerWork = WORK.some((name) => fields[name] !== next[name]);
    loss = hasNewerWork ? wayBack("Your newer work was put away.", fields, old) : undefined;
    write(old, false);
    dispatchEvent(new Event("statechange"));
  };
  return { what, restore };
}

/** Shows these fields and no others. If that puts away someone's work, it leaves a way back. */
export function open(next: Fields): void {
  const old = recalled(next.view ?? "", next.game);
  const what = lostWork(old, next);
  loss = what === undefined ? undefined : wayBack(what, old, next);
  write(next, false);
  dispatchEvent(new Event("statechange"));
}

export function go(changes: Fields, isSmall = false): void {
  if (!isSmall) {
    open({ ...fields, ...changes });
    return;
  }
  record(changes);
  dispatchEvent(new Event("statechange"));
}

export function pick(from: Fields, ...names: string[]): Fields {
  return Object.fromEntries(names.map((name) => [name, from[name]]));
}

/** The changes that take these fields away. */
export function without(...names: string[]): Fields {
  return pick({}, ...names);
}

export function list(text: string | undefined): string[] {
  return text ? text.split(";") : [];
}

export function joined(items: string[]): string | undefined {
  return items.join(";") || undefined;
}

/** The fields that give the cases. */
export const INPUT: string[] = ["game", "size", "line", "turn", "cells", "input"];

/** The fields that give one position. A start that came from Solve is in `from`. */
export function position(from: Fields): Fields {
  return { ...pick(from, ...INPUT, "case", "moves"), ...parse(from.from) };
}
