// The Learn view's step-through mode: shows the state of a recorded search after a chosen number of steps.

import { go, joined, list, position } from "./address.js";
import { showBoard } from "./board.js";
import { ask } from "./client.js";
import { byId, fill, html, wire } from "./dom.js";
import type { Fields, Replies, Step, TreeNode } from "./replies.js";
import { bringIntoSight, drawTree, fitTree, type Look, pathTo, redrawTree } from "./tree.js";

let drawn: { nodes: TreeNode[]; tree: HTMLElement } | undefined;

export async function showSteps(state: Fields, lecture: Replies["lecture"]): Promise<void> {
  const { nodes, steps, code } = lecture;
  const number = Math.min(Math.max(Math.trunc(Number(state.step)) || 1, 1), steps.length);
  const done = steps.slice(0, number);
  const now = done.at(-1);
  if (!now) return;

  const known = new Map<number, Step>();
  for (const step of done) known.set(step.node, { ...known.get(step.node), ...step });
  const cut = new Set(done.flatMap((step) => step.cut ?? []));
  const path = pathTo(nodes, now.node);
  const looks = (node: TreeNode, id: number): Look => {
    const { window, best, result, note } = known.get(id) ?? {};
    const isNow = id === now.node;
    const body = node.leaf
      ? [html("b", {}, node.leaf)]
      : [
          lecture.prunes && html("span", { class: "window" }, window && `α ${window[0]}  β ${window[1]}`),
          html("b", {}, result ?? (best && `best ${best}`)),
          note && html("em", {}, note),
        ];
    return {
      classes: [
        isNow && "now",
        !known.has(id) && "unseen",
        cut.has(id) && "cut",
        path.includes(id) && "path",
        id === now.source && "source",
      ],
      body: [
        known.has(id) && html("span", { class: "visit" }, `#${node.visit}`),
        ...body,
        cut.has(id) && html("em", {}, "cut"),
        isNow && html("span", { class: "unseen-text" }, "current"),
      ],
    };
  };
  const isSameTree = drawn?.nodes === nodes && drawn.tree.isConnected;
  if (drawn && isSameTree) {
    redrawTree(drawn.tree, nodes, looks);
  } else {
    drawn = { nodes, tree: drawTree(nodes, looks) };
    fill(byId("tree"), drawn.tree);
  }
  fill(byId("story"), now.text);
  fitTree();
  bringIntoSight(now.node, isSameTree && !document.activeElement?.matches("textarea"));

  fill(
    byId("code"),
    ...code.map((text, line) => html("li", { "aria-current": line === now.line && "step" }, text)),
  );
  byId("table-box").hidden = !lecture.remembers;
  fill(byId("table"), ...done.map((step) => step.stored && html("li", {}, step.stored)));
  fill(byId("step-number"), `Step ${number} of ${steps.length}`);
  Object.assign(byId<HTMLInputElement>("step"), { max: steps.length, value: number });
  const targets = {
    "first-step": 1,
    "previous-step": number - 1,
    "next-step": number + 1,
    "last-step": steps.length,
  };
  for (const [id, step] of Object.entries(targets)) {
    wire(
      id,
      step !== number && step >= 1 && step <= steps.length && (() => go({ step: String(step) }, true)),
    );
  }

  if (state.game !== "textbook") {
    const names = path.map((id) => nodes[id]?.name ?? "");
    const view = await ask("view", {
      ...position(state),
      moves: joined([...list(state.moves), ...names]),
    });
    showBoard(byId("learn-board"), view.board, { last: names.at(-1) });
  }
}
