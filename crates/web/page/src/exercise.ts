// The Learn view's exercise mode. The student fills in the values of nodes, and marks the branches that are
// cut. These answers are called the student's "working". The solver checks them against an actual search.

import { go, joined, list, record, state, without } from "./address.js";
import { ask } from "./client.js";
import { button, byId, fill, html, refill, wire } from "./dom.js";
import { run } from "./notice.js";
import type { Fields, Replies } from "./replies.js";
import { bringIntoSight, drawTree, fitTree } from "./tree.js";

const OPENINGS: Record<Replies["check"]["verdict"], string> = {
  right: "✓ ",
  wrong: "✗ First mistake: ",
  unfinished: "Not finished: ",
};

/**
 * Shows the exercise. `search` holds the request fields that select the tree and the algorithm. `lecture` is
 * the solver's reply to that request, and includes the tree's nodes and the instructions for the student.
 */
export function showExercise(search: Fields, lecture: Replies["lecture"]): void {
  if (!lecture.whole)
    throw new Error("an exercise needs a tree of at most 400 nodes; choose a smaller depth");
  const values = new Map(list(state().values).map((item) => item.split(":") as [string, string]));
  const cuts = new Set(list(state().cuts));
  const working = (): Fields => ({
    values: joined([...values].filter(([, text]) => text).map((item) => item.join(":"))),
    cuts: joined([...cuts]),
  });
  /** Saves the edited answers, and clears the feedback, which applied to the previous answers. */
  const changed = (): void => {
    record(working());
    fill(byId("marking"));
    byId("tree").querySelector(".mistake > .node em")?.remove();
    byId("tree").querySelector(".mistake")?.classList.remove("mistake");
  };

  const draw = (mistake?: number | null): void => {
    const tree = drawTree(lecture.nodes, (node, id) => {
      const key = String(node.key);
      const value = html("input", {
        value: values.get(key),
        maxlength: 10,
        "aria-label": `Value of ${node.label}`,
        "data-focus": `value ${id}`,
      });
      value.oninput = (): void => {
        values.set(key, value.value.replace(/[:;]/g, " "));
        changed();
      };
      value.onkeydown = (event: KeyboardEvent): void => void (event.key === "Enter" && run(check));
      const toggle = (): void => {
        if (!cuts.delete(key)) cuts.add(key);
        changed();
        draw();
      };
      const marks = {
        "aria-pressed": cuts.has(key),
        "aria-label": `Cut ${node.label}`,
        "data-focus": `cut ${id}`,
      };
      return {
        classes: [cuts.has(key) && "cut", id === mistake && "mistake"],
        body: [
          node.leaf ? html("b", {}, node.leaf) : value,
          id > 0 && button(toggle, marks, cuts.has(key) ? "✓cut" : "cut"),
          id === mistake && html("em", {}, "✗ here"),
        ],
      };
    });
    refill(byId("tree"), tree);
    fitTree();
  };

  const check = async (): Promise<void> => {
    const sent = working();
    const { verdict, node, text } = await ask("check", { ...search, ...sent });
    if (JSON.stringify(sent) !== JSON.stringify(working())) return;
    fill(byId("marking"), html("strong", { class: verdict }, OPENINGS[verdict]), text);
    draw(verdict === "wrong" ? node : null);
    bringIntoSight(node ?? 0, true);
  };
  fill(byId("task"), lecture.task);
  fill(byId("marking"));
  draw();
  bringIntoSight(0, false);
  wire("check", () => void run(check));
  wire("clear", () => go(without("values", "cuts")));
}
