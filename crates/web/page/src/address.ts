// The address holds all the state, after its `#`, so that no server sees it.

import type { Fields } from "./replies.js";

/** It is a copy, since a browser may refuse an address that is very long or changes very often. */
let fields: Fields = fromAddress();

function fromAddress(): Fields {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

addEventListener("popstate", (): void => {
  fields = fromAddress();
  dispatchEvent(new Event("statechange"));
});

export function state(): Fields {
  return fields;
}

export function link(to: Fields): string {
  return `#${new URLSearchParams(Object.entries(to).filter((field): field is [string, string] => field[1] !== undefined))}`;
}

/** Changes some fields, and shows nothing anew. A small change takes the place of the last in the history. */
export function record(changes: Fields, isSmall: boolean): void {
  fields = { ...fields, ...changes };
  try {
    history[isSmall ? "replaceState" : "pushState"](null, "", link(fields));
  } catch {
    // The next change tries again.
  }
}

export function go(changes: Fields, isSmall = false): void {
  record(changes, isSmall);
  dispatchEvent(new Event("statechange"));
}

export function pick(from: Fields, ...names: string[]): Fields {
  return Object.fromEntries(names.map((name) => [name, from[name]]));
}

export function list(text: string | undefined): string[] {
  return text ? text.split(";") : [];
}

export function joined(items: string[]): string | undefined {
  return items.join(";") || undefined;
}

/** The fields that give the cases. */
export const INPUT: string[] = ["game", "size", "line", "turn", "input"];
/** The fields that give one position. */
export const POSITION: string[] = [...INPUT, "case", "moves"];
