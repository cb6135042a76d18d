// The page's state, which is a set of string fields.
//
// Each view (Solve, Play, Learn) has a separate state for each game. The current state is stored in the part
// of the URL after the `#`. A link therefore includes the state, but the browser never sends the state to a
// server. The other states are kept in `sessionStorage`.
//
// A change that discards the user's work is recorded as a `Loss`. The page then offers to undo that change.

import type { Fields } from "./replies.js";

const VIEWS: string[] = ["solve", "play", "learn"];
/**
 * The fields that contain the user's work. `undoOffer` checks them to see whether an undo would overwrite
 * newer edits.
 */
const WORK: string[] = ["input", "draft", "clicks", "tree", "values", "cuts"];

/**
 * The saved states. A key such as `play tic4` maps to that view's fields for that game. A key such as `play`
 * maps to the game that the view showed last.
 */
type Memory = Record<string, Fields | undefined>;

/** Lets the user get back work that a change discarded. `what` is the message that describes the loss. */
export interface Loss {
  what: string;
  restore: () => void;
}

let memory: Memory = stored();
/**
 * The current state. The URL cannot be the only copy, because a browser may reject a URL that is very long or
 * that changes very often.
 */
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
    // If storage is unavailable, the other views' states last only until the page is reloaded.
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

/** Returns the saved state of `view` for `game`. By default, `game` is the one that `view` showed last. */
export function recalled(view: string, game = memory[view]?.game): Fields {
  const shown = game ?? (view === "learn" || fields.game === "textbook" ? undefined : fields.game);
  return memory[`${view} ${shown}`] ?? { view, game: shown };
}

/** Makes `view` show `game` the next time that it is opened. */
export function suggestGame(view: string, game: string): void {
  memory = { ...memory, [view]: { game } };
}

/**
 * Checks whether `input` is blank. Text that contains a tab does not count as blank, because an empty board
 * copied from a spreadsheet consists only of tabs and newlines.
 */
export function isBlank(input: string | undefined): boolean {
  return !/[\S\t]/.test(input ?? "");
}

/** Returns a message if changing the state from `old` to `next` would discard some of the user's work. */
function lostWork(old: Fields, next: Fields): string | undefined {
  const hasMarks = ({ draft, clicks }: Fields): boolean => Boolean(clicks || (draft && draft !== "[]"));
  const differs = (...names: string[]): boolean => names.some((name) => old[name] !== next[name]);
  const losses: [unknown, string][] = [
    [old.view === "solve" && !isBlank(old.input) && differs("input"), "Your input was replaced."],
    [hasMarks(old) && !hasMarks(next), "The board that you set up was cleared."],
    [old.view === "play" && old.moves && differs("from", "size", "line", "first"), "A new game was started."],
    [old.view === "play" && old.moves && !next.moves, "All the moves were taken back."],
    [old.from && !next.from, "The position from Solve was replaced."],
    [old.tree && differs("tree"), "Your tree was replaced."],
    [(old.values || old.cuts) && !next.values && !next.cuts, "Your working was cleared."],
  ];
  return losses.find(([isLost]) => isLost)?.[1];
}

/**
 * Saves `next` as the current state and updates the URL. If `isSmall` is true, as it is for typing, the new
 * URL replaces the browser's current history entry. Otherwise a new history entry is added.
 */
function write(next: Fields, isSmall: boolean): void {
  keep(next);
  try {
    history[isSmall ? "replaceState" : "pushState"](null, "", link(fields));
  } catch {
    // The browser rejected the URL. The next change of state will try again to update the URL.
  }
}

/** Saves `changes` without redrawing the page or adding a browser history entry. */
export function record(changes: Fields): void {
  write({ ...fields, ...changes }, true);
}

/**
 * Creates the offer to undo a change of state from `old` to `next`. `what` is the message for the user.
 *
 * The user may do more work before accepting the offer, and undoing would then discard that newer work. In
 * that case, undoing creates a second offer, which brings the newer work back.
 */
function undoOffer(what: string, old: Fields, next: Fields): Loss {
  const restore = (): void => {
    const hasNewerWork = WORK.some((name) => fields[name] !== next[name]);
    loss = hasNewerWork ? undoOffer("Your newer work was replaced.", fields, old) : undefined;
    write(old, false);
    dispatchEvent(new Event("statechange"));
  };
  return { what, restore };
}

/** Replaces the whole state with `next` and redraws. Offers an undo if this discards the user's work. */
export function open(next: Fields): void {
  const old = recalled(next.view ?? "", next.game);
  const what = lostWork(old, next);
  loss = what === undefined ? undefined : undoOffer(what, old, next);
  write(next, false);
  dispatchEvent(new Event("statechange"));
}

/**
 * Applies `changes` to the state and redraws the page. If `isSmall` is true, no browser history entry is
 * added and no undo is offered.
 */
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

/** Returns an object that sets each named field to `undefined`. Passing it to `go` removes those fields. */
export function without(...names: string[]): Fields {
  return pick({}, ...names);
}

export function list(text: string | undefined): string[] {
  return text ? text.split(";") : [];
}

export function joined(items: string[]): string | undefined {
  return items.join(";") || undefined;
}

/** The fields that determine the positions to solve: the input text and the settings for reading it. */
export const INPUT: string[] = ["game", "size", "line", "turn", "cells", "input"];

/**
 * Takes a state, and returns only the fields that determine one position.
 *
 * The user can carry a position over from the Solve view to another view. That position is then stored,
 * URL-encoded, in the state's `from` field. The values in that field override the rest of the state.
 */
export function position(from: Fields): Fields {
  return { ...pick(from, ...INPUT, "case", "moves"), ...parse(from.from) };
}
