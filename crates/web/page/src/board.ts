// Draws a board as SVG, and lets the user choose a "place" (a cell or a line) with the mouse or the keyboard.

import { type Child, refill, svg } from "./dom.js";
import type { Board, Label, Point, Shape } from "./replies.js";

export interface Extras {
  labels?: Label[];
  /** The name of the last move. */
  last?: string | undefined;
  choose?: ((name: string) => void) | undefined;
  /** True while the user is setting up a board. Occupied cells and drawn lines can then be chosen too. */
  isEditing?: boolean;
}

/**
 * The scale factor from the board's coordinates to SVG units. Without scaling, font sizes would be tiny, and
 * browsers round tiny font sizes up.
 */
const UNIT = 100;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function centre({ kind, points }: Shape): Point {
  const mean = (axis: 0 | 1): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const offset = kind === "square" ? 0.5 : 0;
  return [UNIT * (mean(0) + offset), UNIT * (mean(1) + offset)];
}

function parts(shape: Shape, mark: string | undefined, label: Label | undefined): Child[] {
  const [x, y] = centre(shape);
  const points = shape.points.map((point) => point.map((end) => UNIT * end)).join(" ");
  const value = label && svg("text", { x, y, class: "value" }, label.text + (label.best ? "*" : ""));
  const owner = mark && svg("text", { x, y, class: "mark" }, mark);
  switch (shape.kind) {
    case "square": {
      const stone = mark && svg("circle", { cx: x, cy: y, r: 36 });
      return [svg("rect", { x: x - 47, y: y - 47, width: 94, height: 94, rx: 10 }), stone, owner, value];
    }
    case "line": {
      const pill = label && svg("rect", { x: x - 18, y: y - 11, width: 36, height: 22, rx: 11 });
      return [svg("polyline", { points, class: "reach" }), svg("polyline", { points }), pill, value];
    }
    case "triangle":
      return [svg("polygon", { points }), owner];
    case "dot":
      return [svg("circle", { cx: x, cy: y, r: 13 }), svg("text", { x, y }, shape.name)];
  }
}

/**
 * Returns the place (cell or line) that an arrow key moves the focus to.
 *
 * Left and right step through all places in reading order, so that every place can be reached. Up and down go
 * to the nearest place in that direction. When finding the nearest place, horizontal distance counts twice as
 * much as vertical distance.
 */
function neighbour(from: Shape, [dx, dy]: Point, places: Shape[]): Shape | undefined {
  if (dx !== 0) {
    const read = places.toSorted(
      (a, b) => Math.round(centre(a)[1] - centre(b)[1]) || centre(a)[0] - centre(b)[0],
    );
    return read[read.indexOf(from) + dx];
  }
  const [x, y] = centre(from);
  const distance = (shape: Shape): number => {
    const [toX, toY] = centre(shape);
    const ahead = (toY - y) * dy;
    return ahead > 1 ? ahead + 2 * Math.abs(toX - x) : Infinity;
  };
  return places.filter((shape) => distance(shape) < Infinity).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Draws the row and column numbers beside a grid. Returns them with the left and top margins that they need.
 * A larger board gets a larger font, so that the numbers stay legible when the board is scaled down to fit.
 */
function axes({ size: [cols, rows], shapes }: Board): { numbers: Child; margins: Point } {
  if (!shapes.some((shape) => shape.kind === "square")) return { numbers: null, margins: [0, 0] };
  const fontSize = Math.max(22, 5.5 * Math.max(cols, rows));
  const width = (count: number): number => 0.7 * fontSize * String(count - 1).length;
  const margins: Point = [width(rows) + fontSize / 4, 1.3 * fontSize];
  /**
   * Returns the indices in `0..count` to label along one axis. Each label needs `room` SVG units. If that is
   * more than one cell, some indices are skipped.
   */
  const numbered = (count: number, room: number): number[] =>
    [...Array(count).keys()].filter((index) => index % Math.ceil(room / UNIT) === 0);
  const above = (col: number): Child =>
    svg("text", { x: UNIT * (col + 0.5), y: -margins[1] / 2 }, String(col));
  const beside = (row: number): Child =>
    svg("text", { x: -margins[0] / 2, y: UNIT * (row + 0.5) }, String(row));
  const numbers = svg(
    "g",
    { class: "axes", "font-size": fontSize, "aria-hidden": true },
    ...numbered(cols, width(cols)).map(above),
    ...numbered(rows, fontSize).map(beside),
  );
  return { numbers, margins };
}

// A browser ignores a click if the clicked element is replaced between the press and the release. Therefore,
// while the pointer is pressed on a board, redrawing is postponed until the release.
let isPressed = false;
let waiting: (() => void) | undefined;

addEventListener("pointerdown", (event: PointerEvent): void => {
  isPressed = event.button === 0 && (event.target as Element).closest(".board") !== null;
});
for (const release of ["pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(release, (): void => {
    isPressed = false;
    // The click event fires after the release event, so delay the redraw until the click has been handled.
    setTimeout(() => waiting?.());
  });
}

export function showBoard(parent: HTMLElement, board: Board, extras: Extras = {}): void {
  waiting = isPressed ? (): void => showBoard(parent, board, extras) : undefined;
  if (!isPressed) drawBoard(parent, board, extras);
}

function drawBoard(parent: HTMLElement, board: Board, extras: Extras): void {
  const places = board.shapes.filter((shape) => shape.taken !== undefined);
  const elements = new Map<Shape | undefined, SVGElement>();
  const entry = places.find((shape) => shape.name === extras.last) ?? places[0];
  for (const shape of board.shapes) {
    const isPlace = places.includes(shape);
    const label = extras.labels?.find((one) => isPlace && one.name === shape.name);
    const mark = board.players[shape.owner ?? -1];
    const isLast = isPlace && shape.name === extras.last;
    const isOpen = isPlace && extras.choose !== undefined && (!shape.taken || extras.isEditing);
    const classes = [
      shape.kind,
      mark && `player-${shape.owner}`,
      shape.taken && "taken",
      label?.best && "best",
      isLast && "last",
    ];
    const element = svg("g", { class: classes.filter(Boolean).join(" ") }, ...parts(shape, mark, label));
    elements.set(shape, element);
    if (!isPlace) {
      element.ariaHidden = String(!mark);
      continue;
    }
    const words = [
      shape.name?.replace(/[()]/g, ""),
      label?.text,
      label?.best && "best",
      mark ?? (shape.taken ? "drawn" : "free"),
      isLast && "last move",
    ];
    element.role = "button";
    element.ariaLabel = words.filter(Boolean).join(", ");
    element.ariaDisabled = String(!isOpen);
    element.tabIndex = shape === entry ? 0 : -1;
    element.dataset.focus = shape.name;
    const choose = (): void => void (isOpen && extras.choose?.(shape.name ?? ""));
    element.onclick = choose;
    element.onfocus = (): void => {
      for (const place of places) elements.get(place)?.setAttribute("tabindex", place === shape ? "0" : "-1");
    };
    element.onkeydown = (event: KeyboardEvent): void => {
      const arrow = ARROWS[event.key];
      if (arrow) elements.get(neighbour(shape, arrow, places))?.focus();
      else if (event.key === "Enter" || event.key === " ") choose();
      else return;
      event.preventDefault();
    };
  }
  const { numbers, margins } = axes(board);
  const [left, top] = margins;
  const viewBox = [-left, -top, UNIT * board.size[0] + left, UNIT * board.size[1] + top].join(" ");
  const name = "Board. The arrow keys move, and Enter chooses.";
  refill(parent, svg("svg", { viewBox, role: "group", "aria-label": name }, numbers, ...elements.values()));
}
