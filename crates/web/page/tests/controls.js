// Test helpers that operate and read the page's controls.

export const tab = (page, name) =>
  page.idle().then(() => page.getByRole("link", { name, exact: true }).click());
export const shown = (page, key) => page.idle().then(() => page.inputValue(`[data-key=${key}]`));
/**
 * Types `text` into the control for the setting `key`. The text is typed one character at a time, because
 * Firefox fires no `change` event after Playwright's `fill`.
 */
export async function setting(page, key, text) {
  await page.idle().then(() => page.locator(`[data-key=${key}]`).selectText());
  for (const pressed of ["Backspace", ...text, "Enter"]) await page.keyboard.press(pressed);
}
export const focused = (page) => page.idle().then(() => page.evaluate(() => document.activeElement.id));

/** Checks that the centre of an element is on the screen and is not covered by another element. */
export const isInSight = (page, selector) =>
  page.idle().then(() =>
    page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );
