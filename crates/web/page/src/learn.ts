// The Learn view: which search, of what tree, and how many nodes the others would take.

import { go, link, POSITION, pick } from "./address.js";
import { ask } from "./client.js";
import { button, byId, html, refill, wire } from "./dom.js";
import { showExercise } from "./exercise.js";
import { run } from "./notice.js";
import type { Fields, Replies } from "./replies.js";
import { showSteps } from "./stepper.js";

export const FIRST_TREE = "[[3,12,8],[2,4,6],[14,5,2]]";
/** The position of the manual, where the memo has to hold bounds. */
const LESSON_TREE = "[A=[3,X=[4,9]],B=[X,7]]";
/** What belongs to one search, and goes when that changes. */
export const PROGRESS: Fields = { step: undefined, values: undefined, cuts: undefined };

export async function showLearn(state: Fields): Promise<void> {
  const isTextbook = state.game === "textbook";
  const search = pick(
    state,
    ...(isTextbook ? ["game", "tree"] : [...POSITION, "depth"]),
    "algorithm",
    "order",
  );
  byId("learn").dataset.mode = state.mode;
  byId("lesson-text").hidden = !isTextbook || state.tree !== LESSON_TREE;
  byId<HTMLAnchorElement>("position-link").href = link({ ...pick(state, ...POSITION), view: "solve" });
  const lesson = (algorithm: string) => (): void =>
    go({ ...PROGRESS, game: "textbook", tree: LESSON_TREE, order: undefined, mode: undefined, algorithm });
  wire("lesson", lesson("wrong-memo"));
  wire("lesson-wrong", lesson("wrong-memo"));
  wire("lesson-right", lesson("alpha-beta-memo"));
  wire("random", () => void run(randomTree));
  wire("save", () => void run(() => save(search)));

  const lecture = await ask("lecture", search);
  showCounts(state, lecture);
  if (state.mode === "exercise") showExercise(state, search, lecture);
  else await showSteps(state, lecture);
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

async function save(search: Fields): Promise<void> {
  const { svg } = await ask("svg", search);
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  html("a", { href, download: "tree.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function showCounts(state: Fields, { counts }: Replies["lecture"]): void {
  const nameOf = (key: string, value: string): string =>
    document.querySelector(`[data-key="${key}"] [value="${value}"]`)?.textContent ?? value;
  const rows = Object.entries(counts).map(([algorithm, byOrder]) => {
    const cells = Object.entries(byOrder).map(([order, count]) => {
      const isShown = algorithm === state.algorithm && order === state.order;
      const marks = { "aria-pressed": isShown, "data-focus": `${algorithm} ${order}` };
      const choose = (): void => go({ ...PROGRESS, algorithm, order });
      return html("td", {}, count === null ? "many" : button(choose, marks, String(count)));
    });
    return html("tr", {}, html("th", { scope: "row" }, nameOf("algorithm", algorithm)), ...cells);
  });
  refill(byId("counts"), ...rows);
}
