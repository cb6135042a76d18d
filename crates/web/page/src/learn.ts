// The Learn view: shows one search of a tree. A table also shows how many nodes each algorithm visits with
// each move ordering.

import { go, link, open, pick, position, recalled, without } from "./address.js";
import { showBoard } from "./board.js";
import { ask } from "./client.js";
import { button, byId, fill, html, refill, wire } from "./dom.js";
import { showExercise } from "./exercise.js";
import { run } from "./notice.js";
import type { Fields, Replies } from "./replies.js";
import { showSteps } from "./stepper.js";

export const FIRST_TREE = "[[3,12,8],[2,4,6],[14,5,2]]";
/**
 * The tree for the built-in lesson. The lesson shows why a memo (transposition table) must not store a bound
 * as if it were an exact value.
 */
const LESSON_TREE = "[A=[3,X=[4,9]],B=[X,7]]";
/**
 * The fields that select a variant of alpha-beta: whether to cut on equality, fail-soft or fail-hard, and the
 * direction in which children are searched. Courses differ in which variant they teach.
 */
const CONVENTION: string[] = ["ties", "fail", "direction"];
/**
 * A state update that resets the student's progress. It clears the step number and the exercise answers,
 * which are valid for only one tree.
 */
const PROGRESS: Fields = without("step", "values", "cuts");
/**
 * A step number that selects the last step of any search. A number past the end is clamped to the last step.
 */
const LAST_STEP = "999999";

/** Checks whether the current tree and settings are the ones that the built-in lesson describes. */
function isLesson({ game, tree, order, algorithm, ...others }: Fields): boolean {
  const hasMemo = algorithm === "wrong-memo" || algorithm === "alpha-beta-memo";
  return (
    game === "textbook" &&
    tree === LESSON_TREE &&
    order === "given" &&
    hasMemo &&
    CONVENTION.every((key) => !others[key])
  );
}

function startLesson(algorithm: string): void {
  open({
    ...recalled("learn", "textbook"),
    ...PROGRESS,
    ...without("order", "mode", ...CONVENTION),
    tree: LESSON_TREE,
    algorithm,
  });
  // If the lesson replaced the user's tree, the page will scroll to the notice that offers an undo (`loss`).
  // Move that notice into the lesson's text box, so that the notice and the lesson are visible together.
  byId("lesson-text").append(byId("loss"));
  byId("lesson-text").scrollIntoView({ block: "nearest" });
}

export async function showLearn(state: Fields): Promise<void> {
  const source =
    state.game === "textbook" ? pick(state, "game", "tree") : { ...position(state), depth: state.depth };
  const search = { ...source, ...pick(state, "algorithm", "order", ...CONVENTION) };
  byId("learn").dataset.mode = state.mode;
  byId("lesson-text").hidden = !isLesson(state) || Boolean(state.handout);
  byId("lesson-wrong").ariaPressed = String(state.algorithm === "wrong-memo");
  byId("lesson-right").ariaPressed = String(state.algorithm === "alpha-beta-memo");
  fill(byId("node-title"), state.mode === "exercise" ? "The board at the root" : "The board at this node");
  byId<HTMLAnchorElement>("position-link").href = link(recalled("solve"));
  byId<HTMLAnchorElement>("blank-link").href = link({
    view: "learn",
    ...search,
    mode: "exercise",
    handout: "yes",
  });
  byId<HTMLAnchorElement>("solved-link").href = link({ view: "learn", ...search, step: LAST_STEP });
  wire("lesson", () => startLesson("wrong-memo"));
  wire("lesson-wrong", () => startLesson("wrong-memo"));
  wire("lesson-right", () => startLesson("alpha-beta-memo"));
  wire("random", () => void run(randomTree));
  wire("save", () => void run(() => save(search, "solution.svg")));
  wire("save-blank", () => void run(() => save({ ...search, blank: "yes" }, "exercise.svg")));

  const lecture = await ask("lecture", search).catch((error: unknown) => {
    offerHandouts(undefined);
    throw error;
  });
  offerHandouts(lecture);
  showCounts(state, lecture);
  if (state.mode !== "exercise") return showSteps(state, lecture);
  showExercise(search, lecture);
  if (state.game !== "textbook") showBoard(byId("learn-board"), (await ask("view", position(state))).board);
}

/**
 * Hides the handout buttons and links that would not work. A handout is an SVG file or a link that shows the
 * tree, either solved or as a blank exercise.
 *
 * Every handout needs a successful search, and `lecture` is `undefined` if the search failed. A blank
 * exercise also needs a tree that is small enough to show in full.
 */
function offerHandouts(lecture: Replies["lecture"] | undefined): void {
  byId("handouts").hidden = !lecture;
  for (const id of ["save-blank", "blank-link"]) byId(id).hidden = !lecture?.whole;
  byId("no-blank").hidden = Boolean(lecture?.whole);
}

async function randomTree(): Promise<void> {
  const [width, levels] = byId<HTMLSelectElement>("shape").value.split(" ");
  const { tree } = await ask("random tree", {
    width,
    levels,
    seed: String(Math.floor(Math.random() * 2 ** 32)),
  });
  go({ ...PROGRESS, tree });
}

async function save(search: Fields, download: string): Promise<void> {
  const { svg } = await ask("svg", search);
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  html("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function showCounts(state: Fields, { counts }: Replies["lecture"]): void {
  const nameOf = (key: string, value: string): string =>
    document.querySelector(`[data-key="${key}"] [value="${value}"]`)?.textContent ?? value;
  const rows = Object.entries(counts).map(([algorithm, byOrder]) => {
    const cells = Object.entries(byOrder).map(([order, count]) => {
      const isShown = algorithm === state.algorithm && order === state.order;
      const marks = { "aria-pressed": isShown, "data-focus": `${algorithm} ${order}` };
      const choose = (): void => go({ algorithm, order, step: undefined });
      return html("td", {}, count === null ? "–" : button(choose, marks, String(count)));
    });
    return html("tr", {}, html("th", { scope: "row" }, nameOf("algorithm", algorithm)), ...cells);
  });
  refill(byId("counts"), ...rows);
}
