// Test helpers that share one browser among the tests of a file. Each test receives an `open` function that
// opens the page. A test also fails if the page logs an error or makes a request to another site.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./browser.js";

const browser = await launch();
after(browser.close);

export function check(name, body) {
  test(name, { timeout: 600_000 }, async () => {
    const pages = [];
    const open = async (...args) => {
      pages.push(await browser.open(...args));
      return pages.at(-1);
    };
    await body(open).finally(() => Promise.all(pages.map((page) => page.close())));
    assert.deepEqual(browser.faults.splice(0), []);
  });
}

export function atBothWidths(name, body) {
  for (const viewport of [
    { width: 1280, height: 800 },
    { width: 360, height: 640 },
  ]) {
    check(`${name}, ${viewport.width} wide`, (open) => body((state) => open(state, { viewport })));
  }
}
