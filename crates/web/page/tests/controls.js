// Ways to use the page's controls, and to read them.

export const tab = (page, name) =>
  page.idle().then(() => page.getByRole("link", { name, exact: true }).click());
export const shown = (page, key) => page.idle().then(() => page.inputValue(`[data-key=${key}]`));
/** Types a setting key by key: Firefox reports no change after a `fill`. */
export async function setting(page, key, text) {
  await page.idle().then(() => page.locator(`[data-key=${key}]`).selectText());
  for (const pressed of ["Backspace", ...text, "Enter"]) await page.keyboard.press(pressed);
}
export const focused = (page) => page.idle().then(() => page.evaluate(() => document.activeElement.id));

/** Is the element on the screen, with nothing over it? */
export const isInSight = (page, selector) =>
  page.idle().then(() =>
    page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );
