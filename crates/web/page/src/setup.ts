// Setting up a board by clicking.
//
// While that goes on, the state has a `draft`: the board's marks, or an empty text until the first click. A click is added
// to `clicks` at once, and stays there until the solver has put it into the draft, so no click waits for another.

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
  fill(byId("legend"), `${how} Done puts the board in place of ${replaces}.`);
}

export async function finishDraft(): Promise<void> {
  const { changes } = await ask("finish", request());
  // The draft is not lost, so it goes with no notice. A board that was not changed stays as the moves to it.
  if (changes === null) return go(NO_DRAFT, true);
  record(NO_DRAFT);
  const fields = Object.entries(changes).map(([name, text]) => [name, text || undefined]);
  go({ ...Object.fromEntries(fields), moves: undefined });
}
