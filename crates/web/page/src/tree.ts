// Draws a search tree as nested HTML lists, so that a screen reader can navigate it. `tree.css` lays the
// lists out as a tree.

import { byId, type Child, html, wire } from "./dom.js";
import type { TreeNode } from "./replies.js";

/** The CSS classes and the content of one drawn node. */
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

/**
 * Updates a drawn tree. Only the nodes that have changed are replaced, because the browser needs almost a
 * second to lay out a whole large tree.
 */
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

/**
 * Limits on the automatic zoom. The maximum is `MOST_FIT`. The minimum is `LEAST_FIT` for a textbook tree,
 * and `LEAST_FOR_A_GAME` for a real game, whose move names are longer and use a small font. If a tree does
 * not fit at the minimum zoom, the user has to scroll it.
 */
const [LEAST_FIT, LEAST_FOR_A_GAME, MOST_FIT]: [number, number, number] = [0.55, 1, 1.2];
const ZOOM_STEP = 1.25;
/** The zoom that the user chose with the zoom buttons, or `undefined` for automatic zoom. */
let chosenZoom: number | undefined;

function zoom(): number {
  return Number(byId("tree").style.getPropertyValue("--zoom") || 1);
}

/** Zooms the tree to fit its frame, unless the user has chosen a zoom. */
export function fitTree(): void {
  const frame = byId("tree");
  const drawn = frame.firstElementChild?.getBoundingClientRect();
  if (!drawn?.width) return;
  const room = Math.min(
    (frame.clientWidth - 24) / drawn.width,
    (Number.parseFloat(getComputedStyle(frame).maxHeight) - 24) / drawn.height,
  );
  const least = document.body.dataset.game === "textbook" ? LEAST_FIT : LEAST_FOR_A_GAME;
  // Round the zoom down to a multiple of 0.05, so that it does not change at every step of the search.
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

/** Scrolls the tree's frame until the node `id` is visible. Also scrolls the page if `mayMovePage` is true. */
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
  // First try scrolling to `stage`, the panel that holds the tree and the step buttons. If the whole panel is
  // visible, the page need not scroll again at later steps, so the buttons stay under the mouse pointer.
  if (mayMovePage && isHidden()) byId("stage").scrollIntoView();
  if (mayMovePage && isHidden()) node.scrollIntoView({ block: "nearest" });
}

/** Returns the path from the root to the node `id`, excluding the root. */
export function pathTo(nodes: TreeNode[], id: number): number[] {
  const parent = nodes.findIndex((node) => node.children.includes(id));
  return parent < 0 ? [] : [...pathTo(nodes, parent), id];
}
