// The page's entry point. Redraws the current view when the state changes, and updates the state when a
// control changes. A control's `data-key` attribute names the state field that it edits.

import {
  forgetLoss,
  go,
  isBlank,
  type Loss,
  lastLoss,
  link,
  open,
  recalled,
  record,
  state,
  suggestGame,
  without,
} from "./address.js";
import { forgetAnswers } from "./answers.js";
import { ask, Stopped } from "./client.js";
import { byId } from "./dom.js";
import { FIRST_TREE, showLearn } from "./learn.js";
import { awaitRun, run, showLoss } from "./notice.js";
import { showPlay } from "./play.js";
import type { Fields } from "./replies.js";
import { NO_DRAFT } from "./setup.js";
import { isSizeIgnored, JUDGES, showSolve } from "./solve.js";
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
/** How long the user must pause typing before a search starts. */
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
    // If the state has no `input` field, the input box is showing the contest's sample input. Do not clear
    // the box in that case.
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

/** Checks whether the input in `fields` has at least one case and parses without errors. */
async function isReadable(fields: Fields): Promise<boolean> {
  try {
    const { cases, fault } = await ask("read", fields);
    return cases > 0 && !fault;
  } catch (error) {
    if (error instanceof Stopped) throw error;
    return false;
  }
}

/**
 * Switches to `game`, and restores its saved settings, input and progress. In the Solve view, if `game` has
 * no saved input or draft, the current input is kept, provided that it is valid for `game`.
 */
function chooseGame(game: string): void {
  const { view = "", input } = state();
  const next = recalled(view, game);
  if (view === "solve") suggestGame("play", game);
  if (view === "learn" && game !== "textbook") {
    open({ depth: "2", ...next });
  } else if (view !== "solve" || isBlank(input) || !isBlank(next.input) || next.draft !== undefined) {
    open(next);
  } else {
    const carried = { ...next, ...without("case", "moves"), input };
    void run(async () => open((await isReadable(carried)) ? carried : next));
  }
}

/**
 * Setting the field `key` to `value` can make other fields invalid. Returns a state update that clears them.
 */
function outdated(key: string, value: string): Fields {
  const unspaced = (text: string): string =>
    text
      .replace(/\s+/g, " ")
      .replace(/ ?([^\w. ]) ?/g, "$1")
      .trim();
  switch (key) {
    case "size":
      if (isSizeIgnored(state())) return {};
      return {
        ...without("from", "case", "moves", "clicks"),
        draft: state().draft === undefined ? undefined : "[]",
      };
    case "line":
      return without("from", "moves");
    case "input":
      return { ...without("case", "moves"), ...NO_DRAFT };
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

/** Saves the text in `box` on every keystroke, and starts a search once the user pauses. */
function watchTyping(box: HTMLTextAreaElement, changes: () => Fields): void {
  let isTypedOver = false;
  /**
   * Typing normally withdraws the undo offer. But if typing in this box caused the loss, the offer stays
   * while the user keeps typing. This variable remembers that loss.
   */
  let ownLoss: Loss | undefined;
  box.onbeforeinput = (): void => {
    isTypedOver = box.selectionEnd - box.selectionStart > box.value.length / 2;
  };
  box.oninput = (): void => {
    const next = changes();
    const endsWork = ["draft", "values", "cuts"].some((name) => state()[name] !== undefined && name in next);
    if (isTypedOver || endsWork) {
      go(next);
      ownLoss = lastLoss();
    } else {
      if (lastLoss() !== ownLoss) forgetLoss();
      showLoss(lastLoss());
      record(next);
    }
    awaitRun();
    clearTimeout(typing);
    typing = setTimeout(show, TYPING_MS);
  };
}

for (const control of controls) {
  const key = control.dataset.key ?? "";
  const changes = (): Fields => ({ ...outdated(key, control.value), [key]: control.value });
  if (control instanceof HTMLTextAreaElement) {
    watchTyping(control, changes);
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
