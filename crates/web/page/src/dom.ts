// Makes elements. All text goes in as text nodes or attribute values, and never as markup.

type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | null | undefined;

export function fill<E extends Element>(element: E, ...children: Child[]): E {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

function set<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

export function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return set(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(action: () => void, attributes: Attributes, ...children: Child[]): HTMLButtonElement {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.onclick = action;
  return element;
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

/** Gives a button its action. With none it is off, but can keep the focus. */
export function wire(id: string, action: (() => void) | false | undefined): void {
  byId(id).onclick = action || null;
  byId(id).ariaDisabled = String(!action);
}

/** Fills `parent` anew. If the focus was inside, it goes to the element with the same `data-focus`, caret and all. */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const focused = document.activeElement;
  const key = parent.contains(focused) ? focused?.getAttribute("data-focus") : null;
  fill(parent, ...children);
  if (!key) return;
  const heir = parent.querySelector<HTMLElement>(`[data-focus="${CSS.escape(key)}"]`);
  heir?.focus({ preventScroll: true });
  if (heir instanceof HTMLInputElement && focused instanceof HTMLInputElement)
    heir.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

export function sentence(text: string): string {
  // The players x and o keep their small letters.
  return /^[xo] /.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}
