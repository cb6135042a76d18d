// Lets the user set up a board by clicking on it.
//
// During setup, the page's state has a `draft` field, which lists the occupied cells or drawn lines. The
// field is an empty string until the first click.
//
// The solver updates `draft`, but its replies are asynchronous. Each click is therefore appended at once to a
// second field, `clicks`, and stays there until the solver has merged the click into `draft`. This way, rapid
// clicks are never dropped or delayed.

import { go, joined, list, position, record, state, without } from "./address.js";
import { forgetAnswers } from "./answers.js";
import { showBoard } from "./board.js";
import { ask } from "./client.js";
import { byId, fill } from "./dom.js";
import type { Fields } from "./replies.js";

export const NO_DRAFT: Fields = without("draft", "clicks");

function request(): Fields {
  const { draft, clicks } = state();
  return { ...position(state()), draft, clicks };
}

export async function showDraft(): Promise<void> {
  const { board, draft, mover, replaces } = await ask("edit", request());
  if (state().clicks) record({ draft, clicks: undefined });
  showBoard(byId("solve-board"), board, {
    isEditing: true,
    choose: (name) => go({ clicks: joined([...list(state().clicks), name]) }, true),
  });
  forgetAnswers();
  fill(byId("notes"));
  fill(byId("solve-title"), `Set up the board: ${mover} to move`);
  const how = board.shapes.some((shape) => shape.kind === "square")
    ? `Choose a cell to change it from free to ${board.players.join(", to ")}, and back.`
    : "Choose the lines in the order in which they were drawn. Choose one again to take it away.";
  fill(byId("legend"), `${how} When you press Done, this board replaces ${replaces}.`);
}

export async function finishDraft(): Promise<void> {
  const { changes } = await ask("finish", request());
  // Both paths below remove the draft without offering an undo, because finishing the setup loses no work.
  // `changes` is `null` if the user left the board unchanged. The input and the moves then stay as they are.
  if (changes === null) return go(NO_DRAFT, true);
  record(NO_DRAFT);
  const fields = Object.entries(changes).map(([name, text]) => [name, text || undefined]);
  go({ ...Object.fromEntries(fields), moves: undefined });
}
