// A search tree as nested lists, which the style sheet lays out and a screen reader can walk.

import { type Child, html } from "./dom.js";
import type { TreeNode } from "./replies.js";

/** How one node is drawn. */
export interface Look {
  classes: (string | false | undefined)[];
  body: Child[];
}

type Looks = (node: TreeNode, id: number) => Look;

function drawNode(node: TreeNode, id: number, looks: Looks): [string, HTMLElement] {
  const { classes, body } = looks(node, id);
  const name = html(
    "span",
    { class: "name" },
    node.name,
    !node.leaf && node.role && html("small", {}, ` ${node.role}`),
  );
  const box = html(
    "div",
    { class: `node ${node.leaf ? "leaf" : (node.role ?? "")}`, "data-node": id },
    name,
    ...body,
  );
  return [classes.filter(Boolean).join(" "), box];
}

export function drawTree(nodes: TreeNode[], looks: Looks): HTMLElement {
  const draw = (id: number): Child => {
    const node = nodes[id];
    if (!node) return null;
    const [classes, box] = drawNode(node, id, looks);
    return html(
      "li",
      { class: classes },
      box,
      node.children.length > 0 && html("ul", {}, ...node.children.map(draw)),
    );
  };
  return html("ul", { class: nodes.length <= 16 ? "small" : undefined }, draw(0));
}

/** Changes only the nodes that look different, since laying out a large tree anew takes most of a second. */
export function redrawTree(tree: HTMLElement, nodes: TreeNode[], looks: Looks): void {
  tree.querySelectorAll("li").forEach((item, id) => {
    const node = nodes[id];
    if (!node) return;
    const [classes, box] = drawNode(node, id, looks);
    if (item.className !== classes) item.className = classes;
    if (!box.isEqualNode(item.firstChild)) item.firstChild?.replaceWith(box);
  });
}

/** Scrolls the tree, and not the page, until the node is in sight. */
export function bringIntoSight(frame: HTMLElement, id: number): void {
  const box = frame.querySelector(`[data-node="${id}"]`)?.getBoundingClientRect();
  const sight = frame.getBoundingClientRect();
  if (!box) return;
  if (box.left < sight.left || box.right > sight.right) {
    frame.scrollLeft += (box.left + box.right - sight.left - sight.right) / 2;
  }
  if (box.top < sight.top || box.bottom > sight.bottom) {
    frame.scrollTop += (box.top + box.bottom - sight.top - sight.bottom) / 2;
  }
}

/** The nodes from the root's child down to `id`. */
export function pathTo(nodes: TreeNode[], id: number): number[] {
  const parent = nodes.findIndex((node) => node.children.includes(id));
  return parent < 0 ? [] : [...pathTo(nodes, parent), id];
}
