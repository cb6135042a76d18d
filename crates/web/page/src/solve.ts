// The Solve view: the judge's answers, and one case explained.

import { go, INPUT, joined, link, POSITION, pick } from "./address.js";
import { type Extras, showBoard } from "./board.js";
import { ask } from "./client.js";
import { button, byId, fill, html, sentence, wire } from "./dom.js";
import { run, showRefusal } from "./notice.js";
import type { Fields, Replies } from "./replies.js";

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

export async function showSolve(state: Fields): Promise<void> {
  const input = pick(state, ...INPUT);
  const isEditing = state.editing !== undefined;
  byId("solve").dataset.editing = String(isEditing);
  byId("edit").textContent = isEditing ? "Done" : "Set up by clicking";
  // The draft outlasts the editing, so that a board which the reader refuses can be mended.
  const toEdit = { ...pick(state, ...POSITION), draft: state.moves ? undefined : state.draft };
  wire("edit", () => (isEditing ? go({ editing: undefined }) : edit(toEdit)));
  wire("sample", () => go({ ...pick({}, ...POSITION, "draft", "editing"), game: state.game }));
  wire("empty", () =>
    go({ input: "", case: undefined, moves: undefined, draft: isEditing ? "[]" : undefined }),
  );
  if (isEditing) return showDraft(state);

  const read = await ask("read", input);
  const box = byId<HTMLTextAreaElement>("input");
  if (state.input === undefined && !box.dataset.typed) box.value = read.input;
  if (read.fault) showRefusal(read.fault);
  const position = pick(state, ...POSITION);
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
  if (answered !== link(cases)) forgetAnswers();
  const answer = async (): Promise<void> => {
    fill(byId("answers"), (await ask("answers", cases)).text);
    answered = link(cases);
  };
  // Whoever has followed a move is waiting for that, and not for the answers.
  if (moves.length === 0) await answer();
  if (view.ending) fill(byId("verdict"), `In the end ${view.ending}.`);
  else showExplanation(await ask("explain", { ...cases, ...position }), view, extras, follow);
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
    const upTo = (): void => follow(...line.slice(0, index + 1).map((move) => move.name));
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
  const from = (fields: Fields): false | (() => void) =>
    !view.ending && (() => location.assign(link({ game: state.game, ...view.start, ...fields })));
  wire("play-here", from({ view: "play" }));
  wire("learn-here", from({ view: "learn", depth: "2" }));
}

function edit(fields: Fields): void {
  void run(async () => {
    const edited = await ask("edit", fields);
    go({ ...edited.fields, case: undefined, moves: undefined, editing: "yes" }, fields.click !== undefined);
  });
}

async function showDraft(state: Fields): Promise<void> {
  const draft = pick(state, ...INPUT, "draft");
  const { board } = await ask("edit", draft);
  showBoard(byId("solve-board"), board, { isEditing: true, choose: (click) => edit({ ...draft, click }) });
  clearExplanation();
  forgetAnswers();
  fill(byId("notes"));
  fill(byId("solve-title"), "Set up the board");
  const how = board.shapes.some((shape) => shape.kind === "square")
    ? `Choose a cell to change it from free to ${board.players.join(", to ")}, and back.`
    : "Choose the lines in the order in which they were drawn. Choose one again to take it away.";
  fill(byId("legend"), `${how} Then press Done.`);
}
