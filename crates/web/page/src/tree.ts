// A search tree as nested lists, which the style sheet lays out and a screen reader can walk.

import { byId, type Child, html, wire } from "./dom.js";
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
  return html("ul", {}, draw(0));
}

/** Changes only the nodes that look different, since laying out a large tree anew takes most of a second. */
export function redrawTree(tree: HTMLElement, nodes: TreeNode[], looks: Looks): void {
  tree.querySelectorAll("li").forEach((item) => {
    const id = Number(item.firstElementChild?.getAttribute("data-node"));
    const node = nodes[id];
    if (!node) return;
    const [classes, box] = drawNode(node, id, looks);
    if (item.className !== classes) item.className = classes;
    if (!box.isEqualNode(item.firstChild)) item.firstChild?.replaceWith(box);
  });
}

/** A tree that fits only below the least size is scrolled instead. A game's moves have longer names, in small type. */
const [LEAST_FIT, LEAST_FOR_A_GAME, MOST_FIT]: [number, number, number] = [0.55, 1, 1.2];
const ZOOM_STEP = 1.25;
/** A person's own choice, if they have made one. */
let chosenZoom: number | undefined;

function zoom(): number {
  return Number(byId("tree").style.getPropertyValue("--zoom") || 1);
}

/** Sizes the tree to its frame, unless a person has chosen a size. */
export function fitTree(): void {
  const frame = byId("tree");
  const drawn = frame.firstElementChild?.getBoundingClientRect();
  if (!drawn?.width) return;
  const room = Math.min(
    (frame.clientWidth - 24) / drawn.width,
    (Number.parseFloat(getComputedStyle(frame).maxHeight) - 24) / drawn.height,
  );
  const least = document.body.dataset.game === "textbook" ? LEAST_FIT : LEAST_FOR_A_GAME;
  // Whole twentieths keep it from changing with every step.
  const fit = Math.min(Math.max(Math.floor(20 * room * zoom()) / 20, least), MOST_FIT);
  frame.style.setProperty("--zoom", String(chosenZoom ?? fit));
}

function zoomBy(factor: number | undefined): void {
  chosenZoom = factor && Math.min(Math.max(zoom() * factor, 0.2), 3);
  fitTree();
  bringIntoSight(
    Number(document.querySelector(":is(.now, .mistake) > .node")?.getAttribute("data-node")),
    false,
  );
}

wire("zoom-out", () => zoomBy(1 / ZOOM_STEP));
wire("zoom-fit", () => zoomBy(undefined));
wire("zoom-in", () => zoomBy(ZOOM_STEP));
addEventListener("resize", fitTree);

/** Scrolls the tree until the node is in sight, and the page too if it `mayMovePage`. */
export function bringIntoSight(id: number, mayMovePage: boolean): void {
  const frame = byId("tree");
  const node = frame.querySelector(`[data-node="${id}"]`);
  if (!node) return;
  const [box, sight] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (box.left < sight.left || box.right > sight.right) {
    frame.scrollLeft += (box.left + box.right - sight.left - sight.right) / 2;
  }
  if (box.top < sight.top || box.bottom > sight.bottom) {
    frame.scrollTop += (box.top + box.bottom - sight.top - sight.bottom) / 2;
  }
  const isHidden = (): boolean =>
    node.getBoundingClientRect().bottom > innerHeight || node.getBoundingClientRect().top < 0;
  // With the whole stage in sight, its buttons need not move again at the next step.
  if (mayMovePage && isHidden()) byId("stage").scrollIntoView();
  if (mayMovePage && isHidden()) node.scrollIntoView({ block: "nearest" });
}

/** The nodes from the root's child down to `id`. */
export function pathTo(nodes: TreeNode[], id: number): number[] {
  const parent = nodes.findIndex((node) => node.children.includes(id));
  return parent < 0 ? [] : [...pathTo(nodes, parent), id];
}
