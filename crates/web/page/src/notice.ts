// Runs background work, and shows the page's three kinds of notice: errors, the progress bar of a running
// search, and the offer to undo a change. An undo is offered after a `Loss`, which is a change that discarded
// some of the user's work.

import type { Loss } from "./address.js";
import { progress, Refused, Stopped, stop } from "./client.js";
import { button, byId, fill, html, sentence } from "./dom.js";
import type { Refusal } from "./replies.js";

/** The delay before the progress bar appears, so that quick searches do not show it. */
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

/**
 * Shows the offer to undo `loss`, or hides the offer if `loss` is `undefined`. The offer is placed next to
 * the control that caused the loss. It is part of the normal page flow, so that it does not cover anything.
 */
export function showLoss(loss: Loss | undefined): void {
  if (loss === shownLoss) return;
  [shownLoss, isLossNew] = [loss, loss !== undefined];
  const cause = document.activeElement?.closest(".card:not(.result) :is(.buttons, textarea)");
  (cause?.checkVisibility() ? cause : byId("controls")).after(byId("loss"));
  fill(byId("loss"), loss?.what, loss && button(loss.restore, {}, "Bring it back"));
}

/** Moves the keyboard focus to the visible board or tree if the focused control has disappeared. */
function keepFocus(): void {
  if (!focused || focused.checkVisibility()) return;
  focused = undefined;
  if (document.activeElement !== document.body && document.activeElement?.checkVisibility()) return;
  const candidates = ["solve-board", "play-board", "tree"].map((id) => byId(id));
  candidates.find((candidate) => candidate.checkVisibility())?.focus({ preventScroll: true });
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

/**
 * Marks the page as busy. Call this when the input has changed but `run` has not yet been called for the new
 * input. The page stays busy until that next run finishes, even if an earlier run finishes in the meantime.
 */
export function awaitRun(): void {
  runs++;
  byId("bar").hidden = true;
  document.body.dataset.busy = "true";
}

/**
 * Cancels any running search and runs `work`. If `work` throws an error, calls `failed` to clear stale
 * results, and shows the error.
 */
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
    // One-off actions, such as a button press, pass no `failed` callback. The error message is then the only
    // sign of the failure, so scroll it into view.
    if (!failed) byId("error").scrollIntoView({ block: "nearest" });
  } finally {
    clearTimeout(timer);
    keepFocus();
    // The content that `work` drew may have pushed the undo offer off the screen.
    if (isLossNew && own === runs) {
      isLossNew = false;
      byId("loss").scrollIntoView({ block: "nearest" });
    }
    if (own === runs) document.body.dataset.busy = "false";
  }
}
