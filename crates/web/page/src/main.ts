// Joins the state to the views, and the controls to the state. A control names its field in `data-key`.

import { go, lastLoss, link, open, recalled, record, state, suggestGame, without } from "./address.js";
import { byId } from "./dom.js";
import { FIRST_TREE, showLearn } from "./learn.js";
import { awaitRun, run, showLoss } from "./notice.js";
import { showPlay } from "./play.js";
import type { Fields } from "./replies.js";
import { forgetAnswers, JUDGES, showSolve } from "./solve.js";
import "./theme.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface View {
  show: (state: Fields) => Promise<void>;
  defaults: Fields;
}

const SOLVE: View = { show: showSolve, defaults: { seconds: "10" } };
const VIEWS: Record<string, View> = {
  solve: SOLVE,
  play: { show: showPlay, defaults: { first: "person" } },
  learn: {
    show: showLearn,
    defaults: { tree: FIRST_TREE, algorithm: "alpha-beta", order: "given", mode: "steps" },
  },
};
/** The pause in typing after which the text is searched. */
const TYPING_MS = 250;
const controls: Control[] = [...document.querySelectorAll<Control>("[data-key]")];
let typing: number | undefined;

function showTabs(): void {
  for (const name of Object.keys(VIEWS)) {
    Object.assign(byId(`to-${name}`), {
      href: link(recalled(name)),
      ariaCurrent: name === state().view ? "page" : null,
    });
  }
}

function show(): void {
  clearTimeout(typing);
  const view = VIEWS[state().view ?? ""] ?? SOLVE;
  const given = Object.entries(state()).filter(([, value]) => value !== undefined);
  const fields: Fields = { ...view.defaults, ...Object.fromEntries(given) };

  Object.assign(document.body.dataset, {
    view: fields.view,
    game: fields.game,
    handout: fields.handout ?? "",
  });
  byId("textbook-option").hidden = fields.view !== "learn";
  byId("wrong-option").hidden = fields.game !== "textbook";
  byId<HTMLInputElement>("size").placeholder = JUDGES[fields.game ?? ""]?.size?.[0] ?? "auto";
  for (const control of controls) {
    const value = fields[control.dataset.key ?? ""];
    // The sample stays in its box, though the state does not hold it.
    if (control.value !== (value ?? "") && (value !== undefined || control.id !== "input"))
      control.value = value ?? "";
  }
  showLoss(lastLoss());
  const result = (isShown: boolean): void => {
    document.body.dataset.result = String(isShown);
  };
  const work = (): Promise<void> => {
    result(true);
    return view.show(fields);
  };
  void run(work, () => {
    result(false);
    forgetAnswers();
  });
}

/** Each game keeps its own settings, input and progress. What was typed into Solve comes along to a game that has none. */
function chooseGame(game: string): void {
  const { view = "", input } = state();
  const next = recalled(view, game);
  if (view === "solve") suggestGame("play", game);
  if (view === "learn" && game !== "textbook") open({ depth: "2", ...next });
  else if (view !== "solve" || !input?.trim() || next.input?.trim() || next.draft) open(next);
  else open({ ...next, ...without("case", "moves", "draft"), input });
}

/** What rested on the old value of a field, and ends with it. */
function outdated(key: string, value: string): Fields {
  const unspaced = (text: string): string =>
    text
      .replace(/\s+/g, " ")
      .replace(/ ?([^\w. ]) ?/g, "$1")
      .trim();
  switch (key) {
    case "size":
      return { ...without("from", "case", "moves"), draft: state().draft && "[]" };
    case "line":
      return without("from", "moves");
    case "input":
      return without("case", "moves", "draft");
    case "turn":
    case "first":
      return without("moves");
    case "tree":
      return unspaced(value) === unspaced(state().tree ?? FIRST_TREE)
        ? {}
        : without("step", "values", "cuts");
    case "depth":
      return without("step", "values", "cuts");
    case "mode":
    case "seconds":
    case "level":
      return {};
    default:
      return without("step");
  }
}

for (const control of controls) {
  const key = control.dataset.key ?? "";
  const changes = (): Fields => ({ ...outdated(key, control.value), [key]: control.value });
  if (control instanceof HTMLTextAreaElement) {
    // The text is kept at once, and searched after a pause.
    control.oninput = (): void => {
      if (["draft", "values", "cuts"].some((name) => state()[name] && name in changes())) go(changes());
      record(changes());
      awaitRun();
      clearTimeout(typing);
      typing = setTimeout(show, TYPING_MS);
    };
  } else if (control.type === "range") {
    control.oninput = (): void => go(changes(), true);
  } else {
    control.onchange = (): void => (key === "game" ? chooseGame(control.value) : go(changes()));
  }
}

addEventListener("keydown", (event: KeyboardEvent): void => {
  const id = { ArrowLeft: "previous-step", ArrowRight: "next-step" }[event.key];
  const isTaken =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    (event.target as Element).matches("input, select, textarea");
  if (!id || isTaken || !byId(id).offsetParent) return;
  event.preventDefault();
  byId(id).click();
});
addEventListener("statekept", showTabs);
addEventListener("statechange", show);
showTabs();
show();
