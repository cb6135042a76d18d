// The Solve view: shows the contest answer for every case (position) in the input, and explains one case.

import {
  state as current,
  encode,
  go,
  INPUT,
  isBlank,
  joined,
  open,
  pick,
  position as positionOf,
  recalled,
  without,
} from "./address.js";
import { answersTo } from "./answers.js";
import { type Extras, showBoard } from "./board.js";
import { ask, Refused } from "./client.js";
import { button, byId, fill, html, sentence, wire } from "./dom.js";
import { run, showRefusal } from "./notice.js";
import type { Fields, Replies } from "./replies.js";
import { finishDraft, NO_DRAFT, showDraft } from "./setup.js";

/**
 * The settings of each game's original contest problem. `JUDGES[game][setting]` lists equivalent spellings of
 * one value, such as `4x4` and `4`.
 */
export const JUDGES: Record<string, Record<string, string[]>> = {
  tic4: { size: ["4x4", "4"], line: ["4"], turn: ["x"] },
  "triangle-war": { size: ["3"] },
};
const SETTINGS: Record<string, string> = { size: "Size", line: "Line", turn: "To move", cells: "Cells" };

/**
 * Checks whether the Size setting has no effect. In Stake Your Claim, each case of the input states its own
 * size, so the setting applies only when the input is blank.
 */
export function isSizeIgnored({ view, game, input }: Fields): boolean {
  return view === "solve" && game === "stake-claim" && !isBlank(input);
}

function clearExplanation(): void {
  for (const id of ["verdict", "legend", "line"]) fill(byId(id));
  byId("line-title").hidden = true;
}

function showSettings(state: Fields): void {
  if (isSizeIgnored(state)) {
    const note = "Size is only for an empty board: each case of the input gives its own size.";
    fill(byId("settings"), Boolean(state.size?.trim()) && note);
    return;
  }
  const differing = Object.entries(SETTINGS).filter(
    ([key]) => state[key]?.trim() && !JUDGES[state.game ?? ""]?.[key]?.includes(state[key].trim()),
  );
  const words = differing.map(([key, name]) => `${name} ${state[key]}`).join(", ");
  const reset = (): void => go(without(...Object.keys(SETTINGS), "case", "moves"));
  fill(
    byId("settings"),
    words && `Different from the judge's settings: ${words}. `,
    words && button(reset, {}, "Use the judge's settings"),
  );
}

export async function showSolve(state: Fields): Promise<void> {
  const [input, position] = [pick(state, ...INPUT), positionOf(state)];
  const isEditing = state.draft !== undefined;
  byId("solve").dataset.editing = String(isEditing);
  byId("edit").textContent = isEditing ? "Done" : "Set up by clicking";
  wire("edit", () => (isEditing ? void run(finishDraft) : go({ draft: "", moves: state.moves })));
  wire("sample", () => go({ ...without(...INPUT, "case", "moves"), ...NO_DRAFT, game: state.game }));
  wire("empty", () =>
    go(isEditing ? { ...NO_DRAFT, draft: "[]" } : { input: "", ...without("case", "moves") }),
  );
  showSettings(state);

  const box = byId<HTMLTextAreaElement>("input");
  const read = await ask("read", input).catch((error: unknown) => {
    if (!isEditing) throw error;
  });
  if (read && state.input === undefined && current().input === undefined) box.value = read.input;
  if (isEditing || !read) {
    clearExplanation();
    return showDraft();
  }
  if (read.fault) showRefusal(read.fault);
  // After a change of settings, fewer cases may be readable, so the selected case may no longer exist.
  if (read.cases > 0 && Number(state.case) > read.cases) return go(without("case", "moves"), true);
  const view = await ask("view", position).catch((error: unknown) => {
    if (!(error instanceof Refused && state.moves)) throw error;
    showRefusal(error.refusal);
  });
  // The list of moves could not be parsed, perhaps because a link was truncated. Show the case with no moves
  // played.
  if (!view) return showSolve({ ...state, moves: undefined });
  const moves = view.history.map((move) => move.name);
  const follow = (...names: string[]): void => go({ moves: joined([...moves, ...names]) });
  const extras = { last: moves.at(-1), choose: view.ending ? undefined : follow };
  showBoard(byId("solve-board"), view.board, extras);
  showPlace(state, view, read.cases);
  fill(
    byId("notes"),
    ...[...read.notes, view.doubt].map((note) => note && html("p", {}, `${sentence(note)}.`)),
  );
  clearExplanation();

  const cases = { ...input, seconds: state.seconds };
  const answers = answersTo(cases, read.cases);
  // The contest answer applies to the board only if the user has played no moves. In that case, find the
  // answer first. Otherwise, explain the board first and find the contest answers afterwards.
  const own = moves.length === 0 ? await answers.find(Number(state.case || 1) - 1) : undefined;
  if (view.ending) {
    fill(byId("verdict"), `In the end ${view.ending}.`);
  } else {
    const explained = await ask("explain", { ...cases, ...position, spent: own && String(own.spent) });
    // If the explanation ran out of time, it might name a different best move from the contest answer, `own`.
    // Show `own.verdict` in that case, to avoid a contradiction.
    const verdict = own && !explained.whole ? own.verdict : explained.verdict;
    showExplanation({ ...explained, verdict }, view, extras, follow);
  }
  await answers.findAll();
}

function showExplanation(
  { verdict, reason, legend, labels, line }: Replies["explain"],
  view: Replies["view"],
  extras: Extras,
  follow: (...names: string[]) => void,
): void {
  showBoard(byId("solve-board"), view.board, { ...extras, labels });
  fill(byId("verdict"), sentence(verdict));
  fill(byId("legend"), `${legend} Choose a move to follow it.`, reason && html("span", {}, reason));
  byId("line-title").hidden = line.length === 0;
  const items = line.map(({ name, by, reason }, index) => {
    const upTo = (): void => {
      // This button is about to be removed, so move the focus to the list first.
      byId("line").focus({ preventScroll: true });
      follow(...line.slice(0, index + 1).map((move) => move.name));
    };
    const move = button(upTo, { class: `move player-${by}` }, `${view.board.players[by]}: ${name}`);
    return html("li", {}, move, reason && ` ${reason}`);
  });
  fill(byId("line"), ...items);
}

/** Shows the current case number and the moves played, and sets up the navigation buttons. */
function showPlace(state: Fields, view: Replies["view"], cases: number): void {
  const number = Number(state.case || 1);
  const toCase = (next: number): void => go({ case: String(next), moves: undefined });
  const moves = view.history.map((move) => move.name);
  const now = view.ending ? "game over" : `${view.who[view.mover]} to move`;
  fill(byId("solve-title"), `Case ${number} of ${cases}: ${now}`);
  wire("previous-case", number > 1 && (() => toCase(number - 1)));
  wire("next-case", number < cases && (() => toCase(number + 1)));
  wire("back", moves.length > 0 && (() => go({ moves: joined(moves.slice(0, -1)) })));
  const trail = view.history.map(({ name, by }) => `${view.board.players[by]}: ${name}`);
  fill(byId("trail"), moves.length > 0 && `After ${trail.join(", ")}`);
  const start = {
    ...without(...INPUT, "case", "moves", "step", "values", "cuts", "handout"),
    ...pick(view.start, "size", "line"),
    game: state.game,
    from: encode(view.start),
  };
  const from = (name: string, defaults: Fields): false | (() => void) =>
    !view.ending && (() => open({ ...defaults, ...recalled(name, state.game), ...start }));
  wire("play-here", from("play", {}));
  wire("learn-here", from("learn", { depth: "2" }));
}
