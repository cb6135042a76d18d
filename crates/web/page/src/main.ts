// Joins the address to the views, and the controls to the address. A control names its field in `data-key`.

import { go, link, POSITION, pick, state } from "./address.js";
import { byId, wire } from "./dom.js";
import { FIRST_TREE, PROGRESS, showLearn } from "./learn.js";
import { run } from "./notice.js";
import { showPlay } from "./play.js";
import type { Fields } from "./replies.js";
import { forgetAnswers, showSolve } from "./solve.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface View {
  show: (state: Fields) => Promise<void>;
  defaults: Fields;
  /** Where its tab leads: to what it showed last. */
  last?: Fields;
}

const SOLVE: View = { show: showSolve, defaults: { game: "tic4", seconds: "10" } };
const VIEWS = new Map<string, View>([
  ["solve", SOLVE],
  ["play", { show: showPlay, defaults: { game: "tic4", first: "person" } }],
  [
    "learn",
    {
      show: showLearn,
      defaults: {
        game: "textbook",
        tree: FIRST_TREE,
        algorithm: "alpha-beta",
        order: "given",
        mode: "steps",
      },
    },
  ],
]);
/** The pause in typing after which the text is taken. */
const TYPING_MS = 250;
const controls: Control[] = [...document.querySelectorAll<Control>("[data-key]")];
let typing: number | undefined;

function show(): void {
  clearTimeout(typing);
  const name = VIEWS.has(state().view ?? "") ? (state().view ?? "") : "solve";
  const view = VIEWS.get(name) ?? SOLVE;
  view.last = state();
  const given = Object.entries(state()).filter(([, value]) => value !== undefined);
  const fields: Fields = { ...view.defaults, ...Object.fromEntries(given) };

  Object.assign(document.body.dataset, { view: name, game: fields.game });
  for (const [other, { last }] of VIEWS) {
    Object.assign(byId(`to-${other}`), {
      href: link({ ...last, view: other }),
      ariaCurrent: other === name ? "page" : null,
    });
  }
  byId("textbook-option").hidden = name !== "learn";
  byId("wrong-option").hidden = fields.game !== "textbook";
  byId<HTMLInputElement>("size").placeholder = { tic4: "4x4", "triangle-war": "3" }[fields.game ?? ""] ?? "4";
  for (const control of controls) {
    const value = fields[control.dataset.key ?? ""];
    delete control.dataset.typed;
    // The sample stays in its box, though the address does not hold it.
    if (control.value !== (value ?? "") && (value !== undefined || control.id !== "input"))
      control.value = value ?? "";
  }
  const result = (isShown: boolean): void => {
    document.body.dataset.result = String(isShown);
  };
  result(true);
  void run(
    () => view.show(fields),
    () => {
      result(false);
      forgetAnswers();
    },
  );
}

/** The change to one field, and the end of what rested on the old value. */
function changed(key: string, value: string): Fields {
  const { view, input, draft, editing, algorithm } = state();
  const afresh = { ...PROGRESS, case: undefined, moves: undefined };
  switch (key) {
    case "game":
      return {
        ...afresh,
        ...pick({}, ...POSITION, "draft", "editing"),
        game: value,
        depth: view === "learn" && value !== "textbook" ? "2" : undefined,
        algorithm: algorithm === "wrong-memo" ? undefined : algorithm,
      };
    case "size": {
      // The sample has its own size. What the user has pasted may need the new one.
      const isPasted = (view ?? "solve") === "solve" && draft === undefined && input !== undefined;
      return {
        ...afresh,
        size: value || undefined,
        input: isPasted ? input : "",
        draft: editing && "[]",
      };
    }
    case "input":
      return { ...afresh, input: value, draft: undefined, editing: undefined };
    case "line":
    case "turn":
    case "first":
      return { moves: undefined, [key]: value || undefined };
    case "step":
    case "mode":
    case "seconds":
    case "level":
      return { [key]: value };
    default:
      return { ...PROGRESS, [key]: value };
  }
}

for (const control of controls) {
  const isTyped = control instanceof HTMLTextAreaElement;
  const take = (): void =>
    go(changed(control.dataset.key ?? "", control.value), isTyped || control.type === "range");
  if (isTyped) {
    control.oninput = (): void => {
      control.dataset.typed = "true";
      clearTimeout(typing);
      typing = setTimeout(take, TYPING_MS);
    };
    control.onblur = (): void => void (control.dataset.typed && take());
  } else {
    control.addEventListener(control.type === "range" ? "input" : "change", take);
  }
}

wire("theme", (): void => {
  const style = document.documentElement.style;
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

addEventListener("keydown", (event: KeyboardEvent): void => {
  const id = { ArrowLeft: "previous-step", ArrowRight: "next-step" }[event.key];
  const isTaken =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    (event.target as Element).matches("input, select, textarea, #tree");
  if (id && !isTaken && byId(id).offsetParent) byId(id).click();
});
addEventListener("statechange", show);
show();
