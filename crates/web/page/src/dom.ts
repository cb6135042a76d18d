// Helpers that build DOM elements. Text is always inserted as a text node or an attribute value, never as
// HTML, so user input cannot inject markup.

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

/**
 * Sets the click handler of the button `id`. If there is no `action`, marks the button as disabled. This uses
 * `aria-disabled`, because a button with the `disabled` attribute would lose the keyboard focus.
 */
export function wire(id: string, action: (() => void) | false | undefined): void {
  byId(id).onclick = action || null;
  byId(id).ariaDisabled = String(!action);
}

/**
 * Replaces the children of `parent`, and preserves the keyboard focus. If an element inside `parent` had the
 * focus, the focus and the caret position pass to the new element that has the same `data-focus` attribute.
 */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const focused = document.activeElement;
  const key = parent.contains(focused) ? focused?.getAttribute("data-focus") : null;
  fill(parent, ...children);
  if (!key) return;
  const successor = parent.querySelector<HTMLElement>(`[data-focus="${CSS.escape(key)}"]`);
  successor?.focus({ preventScroll: true });
  if (successor instanceof HTMLInputElement && focused instanceof HTMLInputElement)
    successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

export function sentence(text: string): string {
  // The player names x and o stay in lower case, even at the start of a sentence.
  return /^[xo] /.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}
