// The Play view: a game against the solver, and the review afterwards.

import { go, joined, POSITION, pick, record } from "./address.js";
import { showBoard } from "./board.js";
import { ask } from "./client.js";
import { button, byId, fill, html, sentence, wire } from "./dom.js";
import { run } from "./notice.js";
import type { Fields, Replies } from "./replies.js";

/** `said` is what the solver has said of the moves that it has just made. */
export async function showPlay(state: Fields, said: string[] = []): Promise<void> {
  const position = { ...pick(state, ...POSITION), input: state.input ?? "" };
  const view = await ask("view", position);
  const moves = view.history.map((move) => move.name);
  const person = (view.history[0]?.by ?? view.mover) ^ Number(state.first === "solver");
  const isOwnTurn = !view.ending && view.mover === person;
  const goBack = (kept: number): void => go({ moves: joined(moves.slice(0, kept)) });
  const choose = (name: string): void => go({ moves: joined([...moves, name]) });
  const extras = { last: moves.at(-1), choose: isOwnTurn ? choose : undefined };
  showBoard(byId("play-board"), view.board, extras);

  const turn = isOwnTurn ? `Your move, as ${view.who[person]}` : "The solver is thinking";
  fill(byId("play-title"), view.ending ? `Game over: ${view.ending}` : turn);
  fill(byId("said"), said.join(" "));
  const lastOwn = view.history.findLastIndex((move) => move.by === person);
  wire("undo", lastOwn >= 0 && (() => goBack(lastOwn)));
  wire("new-game", () => goBack(0));
  wire(
    "play-empty",
    Boolean(state.input) && (() => go({ input: undefined, turn: undefined, moves: undefined })),
  );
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
    record(played, true);
    await showPlay({ ...state, ...played }, [...said, `The solver plays ${remark}`]);
  }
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
