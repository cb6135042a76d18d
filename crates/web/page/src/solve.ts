// The Solve view: the judge's answers, and one case explained.

import {
  state as current,
  encode,
  go,
  INPUT,
  joined,
  open,
  pick,
  position as positionOf,
  recalled,
  without,
} from "./address.js";
import { type Extras, showBoard } from "./board.js";
import { ask } from "./client.js";
import { button, byId, fill, html, sentence, wire } from "./dom.js";
import { run, showRefusal } from "./notice.js";
import type { Fields, Replies } from "./replies.js";

/** For each game, the ways to write the judge's own settings. */
export const JUDGES: Record<string, Record<string, string[]>> = {
  tic4: { size: ["4x4", "4"], line: ["4"], turn: ["x"] },
  "triangle-war": { size: ["3"] },
};
const SETTINGS: Record<string, string> = { size: "Size", line: "Line", turn: "To move", cells: "Cells" };

/** The request whose answers are on show. */
let answered: string | undefined;

export function forgetAnswers(): void {
  answered = undefined;
  fill(byId("answers"));
}

function clearExplanation(): void {
  for (const id of ["verdict", "legend", "line"]) fill(byId(id));
  byId("line-title").hidden = true;
}

function showSettings(state: Fields): void {
  const differing = Object.entries(SETTINGS).filter(
    ([key]) => state[key]?.trim() && !JUDGES[state.game ?? ""]?.[key]?.includes(state[key].trim()),
  );
  const words = differing.map(([key, name]) => `${name} ${state[key]}`).join(", ");
  const reset = (): void => go(without(...Object.keys(SETTINGS), "case", "moves"));
  fill(
    byId("settings"),
    words && `Not as the judge has it: ${words}. `,
    words && button(reset, {}, "Use the judge's settings"),
  );
}

export async function showSolve(state: Fields): Promise<void> {
  const [input, position] = [pick(state, ...INPUT), positionOf(state)];
  const isEditing = state.draft !== undefined;
  byId("solve").dataset.editing = String(isEditing);
  byId("edit").textContent = isEditing ? "Done" : "Set up by clicking";
  wire("edit", () => void run(() => (isEditing ? finishDraft(state) : changeDraft(position))));
  wire("sample", () => go({ ...without(...INPUT, "case", "moves", "draft"), game: state.game }));
  wire("empty", () => go(isEditing ? { draft: "[]" } : { input: "", ...without("case", "moves") }));
  showSettings(state);

  const box = byId<HTMLTextAreaElement>("input");
  const read = await ask("read", input).catch((error: unknown) => {
    if (!isEditing) throw error;
  });
  if (read && state.input === undefined && current().input === undefined) box.value = read.input;
  if (isEditing || !read) return showDraft(state);
  if (read.fault) showRefusal(read.fault);
  // A change of settings can leave fewer cases readable than there were.
  if (read.cases > 0 && Number(state.case) > read.cases) return go(without("case", "moves"), true);
  const view = await ask("view", position);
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
  if (answered !== encode(cases)) forgetAnswers();
  const answer = async (): Promise<Replies["answers"]["cases"]> => {
    const answers = (await ask("answers", cases)).cases;
    fill(byId("answers"), answers.map((one) => one.text).join(""));
    answered = encode(cases);
    return answers;
  };
  // Whoever has followed a move is waiting for that, and not for the answers.
  const own = moves.length === 0 ? (await answer())[Number(state.case || 1) - 1] : undefined;
  if (view.ending) {
    fill(byId("verdict"), `In the end ${view.ending}.`);
  } else {
    const explained = await ask("explain", { ...cases, ...position, spent: own && String(own.spent) });
    // What the rest of the time proves could name another move than the answer does.
    const verdict = own && !explained.whole ? own.verdict : explained.verdict;
    showExplanation({ ...explained, verdict }, view, extras, follow);
  }
  if (!answered) await answer();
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
      // The button is about to go, and would take the focus with it.
      byId("line").focus({ preventScroll: true });
      follow(...line.slice(0, index + 1).map((move) => move.name));
    };
    const move = button(upTo, { class: `move player-${by}` }, `${view.board.players[by]}: ${name}`);
    return html("li", {}, move, reason && ` ${reason}`);
  });
  fill(byId("line"), ...items);
}

/** Which case and which moves are shown, and the ways on from there. */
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
    ...without(...INPUT, "case", "moves", "step", "values", "cuts"),
    ...pick(view.start, "size", "line"),
    game: state.game,
    from: encode(view.start),
  };
  const from = (name: string, defaults: Fields): false | (() => void) =>
    !view.ending && (() => open({ ...defaults, ...recalled(name, state.game), ...start }));
  wire("play-here", from("play", {}));
  wire("learn-here", from("learn", { depth: "2" }));
}

async function changeDraft(fields: Fields): Promise<void> {
  go({ draft: (await ask("edit", fields)).draft }, fields.click !== undefined);
}

/** A board that was not changed stays as the moves to it, since the input cannot say whose turn it is. */
async function finishDraft(state: Fields): Promise<void> {
  const { input, fault } = await ask("edit", { ...positionOf(state), draft: state.draft });
  if (fault) throw new Error(fault);
  go(input === null ? without("draft") : { ...without("draft", "moves"), input });
}

async function showDraft(state: Fields): Promise<void> {
  const draft = { ...positionOf(state), draft: state.draft };
  const { board, replaces } = await ask("edit", draft);
  showBoard(byId("solve-board"), board, {
    isEditing: true,
    choose: (click) => void run(() => changeDraft({ ...draft, click })),
  });
  clearExplanation();
  forgetAnswers();
  fill(byId("notes"));
  fill(byId("solve-title"), "Set up the board");
  const how = board.shapes.some((shape) => shape.kind === "square")
    ? `Choose a cell to change it from free to ${board.players.join(", to ")}, and back.`
    : "Choose the lines in the order in which they were drawn. Choose one again to take it away.";
  fill(byId("legend"), `${how} Done puts the board in place of ${replaces}.`);
}
