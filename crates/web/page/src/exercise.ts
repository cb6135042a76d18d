// The student fills in the values and marks the cuts. The solver's record is the judge.

import { joined, list, record } from "./address.js";
import { ask } from "./client.js";
import { button, byId, fill, html, refill, wire } from "./dom.js";
import { run } from "./notice.js";
import type { Fields, Replies } from "./replies.js";
import { bringIntoSight, drawTree } from "./tree.js";

/** `search` is the request that gave the `lecture`. */
export function showExercise(state: Fields, search: Fields, lecture: Replies["lecture"]): void {
  if (!lecture.whole)
    throw new Error("an exercise needs a tree of at most 400 nodes; choose a smaller depth");
  const values = new Map(list(state.values).map((item) => item.split(":") as [string, string]));
  const cuts = new Set(list(state.cuts));
  const working = (): Fields => ({
    values: joined([...values].filter(([, text]) => text).map((item) => item.join(":"))),
    cuts: joined([...cuts]),
  });

  const draw = (mistake?: number | null): void => {
    const tree = drawTree(lecture.nodes, (node, id) => {
      const key = String(id);
      const value = html("input", {
        value: values.get(key),
        maxlength: 10,
        "aria-label": `Value of ${node.label}`,
        "data-focus": `value ${id}`,
      });
      value.oninput = (): void => {
        values.set(key, value.value.replace(/[:;]/g, " "));
        record(working(), true);
      };
      const toggle = (): void => {
        if (!cuts.delete(key)) cuts.add(key);
        record(working(), true);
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
  };
  draw();
  bringIntoSight(byId("tree"), 0);
  fill(byId("marking"));

  const check = async (): Promise<void> => {
    const { node, text } = await ask("check", { ...search, ...working() });
    const isRight = node === null;
    fill(
      byId("marking"),
      html("strong", { class: isRight ? "right" : "wrong" }, isRight ? "✓ " : "✗ First mistake: "),
      text,
    );
    draw(node);
    bringIntoSight(byId("tree"), node ?? 0);
  };
  wire("check", () => void run(check));
}
