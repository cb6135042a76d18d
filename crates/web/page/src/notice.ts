// Errors, the way back to work that was put away, and the bar that shows a running search.

import type { Loss } from "./address.js";
import { progress, Refused, Stopped, stop } from "./client.js";
import { button, byId, fill, html, sentence } from "./dom.js";
import type { Refusal } from "./replies.js";

/** A search that is over sooner needs no bar. */
const QUIET_MS = 300;
let runs = 0;
let shownLoss: Loss | undefined;
let isLossNew = false;
let focused: Element | undefined;

addEventListener("focusin", (event: FocusEvent): void => {
  focused = event.target as Element;
});

function selectLine(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * (line - 0.5)) / lines.length - box.clientHeight / 2;
}

/** The notice stands in the page's flow, so that it covers nothing, and near the control that caused it. */
export function showLoss(loss: Loss | undefined): void {
  if (loss === shownLoss) return;
  [shownLoss, isLossNew] = [loss, loss !== undefined];
  const cause = document.activeElement?.closest(".card:not(.result) :is(.buttons, textarea)");
  (cause?.checkVisibility() ? cause : byId("controls")).after(byId("loss"));
  fill(byId("loss"), loss?.what, loss && button(loss.restore, {}, "Bring it back"));
}

/** If the control that had the focus has gone, the board or the tree takes it. */
function keepFocus(): void {
  if (!focused || focused.checkVisibility()) return;
  focused = undefined;
  if (document.activeElement !== document.body && document.activeElement?.checkVisibility()) return;
  const heirs = ["solve-board", "play-board", "tree"].map((id) => byId(id));
  heirs.find((heir) => heir.checkVisibility())?.focus({ preventScroll: true });
}

export function showRefusal({ cause, help, line, quote }: Refusal): void {
  const box = [...document.querySelectorAll("textarea")].find((area) => area.offsetParent);
  (line !== undefined && box ? box : byId("controls")).after(byId("error"));
  fill(
    byId("error"),
    html("p", {}, html("strong", {}, line ? `Line ${line}: ` : "Error: "), `${cause}.`),
    quote && html("pre", {}, quote[0], html("mark", {}, quote[1] || " "), quote[2]),
    help && html("p", {}, `${sentence(help)}.`),
    box && line !== undefined && button(() => selectLine(box, line), {}, `Go to line ${line}`),
  );
}

function showBar(text: string, action: string, act: () => void): void {
  byId("bar").hidden = false;
  byId("bar-text").textContent = text;
  byId("bar-nodes").textContent = "";
  byId("bar-button").textContent = action;
  byId("bar-button").onclick = act;
}

progress.addEventListener("nodes", (event: Event): void => {
  byId("bar-nodes").textContent = `${(event as CustomEvent<number>).detail.toLocaleString("en")} nodes`;
});

/** The input has changed, and a run for it will follow. Until then the page is busy, whenever the present run ends. */
export function awaitRun(): void {
  runs++;
  byId("bar").hidden = true;
  document.body.dataset.busy = "true";
}

/** Runs `work` in place of whatever is running. `failed` takes away what that leaves out of date. */
export async function run(work: () => Promise<void>, failed?: () => void): Promise<void> {
  stop();
  const own = ++runs;
  const timer = setTimeout(() => own === runs && showBar("Searching…", "Stop", () => stop()), QUIET_MS);
  fill(byId("error"));
  byId("bar").hidden = true;
  document.body.dataset.busy = "true";
  keepFocus();
  try {
    await work();
    if (own === runs) byId("bar").hidden = true;
  } catch (error) {
    if (own !== runs) return;
    if (error instanceof Stopped) {
      dispatchEvent(new Event("stopped"));
      return showBar("Stopped.", "Search again", () => void run(work, failed));
    }
    byId("bar").hidden = true;
    failed?.();
    showRefusal(error instanceof Refused ? error.refusal : { cause: (error as Error).message });
    // A refused button changes nothing else on the screen, so its reason has to be in sight.
    if (!failed) byId("error").scrollIntoView({ block: "nearest" });
  } finally {
    clearTimeout(timer);
    keepFocus();
    // What the work has drawn may have pushed the notice off the screen.
    if (isLossNew && own === runs) {
      isLossNew = false;
      byId("loss").scrollIntoView({ block: "nearest" });
    }
    if (own === runs) document.body.dataset.busy = "false";
  }
}
