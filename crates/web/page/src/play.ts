// The Play view: the user plays a game against the solver, and then gets a review of the moves.

import { state as current, go, joined, list, position as positionOf, record, without } from "./address.js";
import { showBoard } from "./board.js";
import { ask, Stopped } from "./client.js";
import { button, byId, fill, html, sentence, wire } from "./dom.js";
import { run } from "./notice.js";
import type { Fields, Replies } from "./replies.js";

const THINKING = "The solver is thinking";

addEventListener("stopped", (): void => {
  if (byId("play-title").textContent === THINKING)
    fill(byId("play-title"), "The solver was stopped before its move");
});

export function showPlay(state: Fields): Promise<void> {
  // Take the moves from the current state, because `state.moves` can be out of date. Restarting a stopped
  // search calls this function again with the same `state`, and the solver may have moved since the first
  // call.
  return showGame({ ...state, moves: current().moves });
}

/**
 * Shows the game. If it is the solver's turn, also asks the solver for a move and plays that move.
 *
 * A turn can consist of several moves. `made` lists the moves that the solver has already made in this turn,
 * and `said` is the message that describes those moves.
 */
async function showGame(state: Fields, made: string[] = [], said = ""): Promise<void> {
  const position = { ...positionOf(state), input: positionOf(state).input ?? "" };
  wire("new-game", () => go(without("moves")));
  wire("play-empty", Boolean(position.input) && (() => go(without("from", "input", "turn", "moves"))));
  const view = await ask("view", position).catch((error: unknown) => {
    if (!(error instanceof Stopped)) showNoGame(list(state.moves));
    throw error;
  });
  byId<HTMLInputElement>("size").placeholder = view.start.size ?? "";
  const moves = view.history.map((move) => move.name);
  const person = (view.history[0]?.by ?? view.mover) ^ Number(state.first === "solver");
  const isOwnTurn = !view.ending && view.mover === person;
  const goBack = (kept: number): void => go({ moves: joined(moves.slice(0, kept)) });
  const choose = (name: string): void => go({ moves: joined([...moves, name]) });
  const extras = { last: moves.at(-1), choose: isOwnTurn ? choose : undefined };
  showBoard(byId("play-board"), view.board, extras);

  const turn = isOwnTurn ? `Your move, as ${view.who[person]}` : THINKING;
  fill(byId("play-title"), view.ending ? `Game over: ${view.ending}` : turn);
  fill(byId("said"), said);
  const lastOwn = view.history.findLastIndex((move) => move.by === person);
  wire("undo", lastOwn >= 0 && (() => goBack(lastOwn)));
  const hint = async (): Promise<void> => {
    const { name, remark } = await ask("choose", position);
    showBoard(byId("play-board"), view.board, { ...extras, labels: [{ name, text: "try", best: true }] });
    fill(byId("said"), `Try ${remark}`);
  };
  wire("hint", isOwnTurn && (() => void run(hint)));
  showMoves(view, person, undefined, goBack);

  if (view.ending) {
    showMoves(view, person, await ask("review", position), goBack);
  } else if (!isOwnTurn) {
    const { name, remark } = await ask("choose", { ...position, level: state.level });
    const played = { moves: joined([...moves, name]) };
    record(played);
    await showGame(
      { ...state, ...played },
      [...made, name],
      `The solver plays ${[...made, remark].join(", ")}`,
    );
  }
}

/**
 * Tells the user that the game cannot be shown, for example because the link to it was truncated. The Undo
 * button then removes the last of the `moves`, which is probably the damaged one.
 */
function showNoGame(moves: string[]): void {
  fill(byId("play-title"), "This game cannot be shown");
  for (const id of ["play-board", "said", "moves"]) fill(byId(id));
  wire("hint", false);
  wire("undo", moves.length > 0 && (() => go({ moves: joined(moves.slice(0, -1)) })));
}

function showMoves(
  { history, board }: Replies["view"],
  person: number,
  review: Replies["review"] | undefined,
  goBack: (kept: number) => void,
): void {
  fill(byId("moves-title"), review ? "Review" : "Moves");
  const items = history.map(({ name, by }, index) => {
    const { judgement, mistake } = review?.moves[index] ?? {};
    return html(
      "li",
      {},
      html("span", { class: `move player-${by}` }, `${board.players[by]}: ${name}`),
      mistake && html("strong", { class: "wrong" }, " ✗ Mistake."),
      judgement && ` ${sentence(judgement)}. `,
      mistake && by === person && button(() => goBack(index), {}, "Try again from here"),
    );
  });
  fill(byId("moves"), ...items);
}
