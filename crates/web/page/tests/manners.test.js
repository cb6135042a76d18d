// Tests layout, accessibility, keyboard use, escaping of user input, and size limits.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { ROOT } from "./browser.js";
import { check } from "./check.js";
import { SCENES, SCREENS } from "./scenes.js";

check("every view fits both screens, and passes axe in light and dark", async (open) => {
  for (const [name, state] of Object.entries(SCENES)) {
    for (const [viewport, colorScheme] of [
      [SCREENS.phone, "dark"],
      [SCREENS.projector, "light"],
    ]) {
      const page = await open(state, { viewport, colorScheme });
      assert.equal((await page.text("#error")) !== "", name === "error", name);
      assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth), name);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html}`),
        [],
      );
      await page.close();
    }
  }
});

check("the keyboard alone plays a move and steps a search", async (open) => {
  const page = await open({ view: "play", size: "3" });
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await page.idle();
  for (let tabs = 0; tabs < 20 && (await focused()) !== "0,0, free"; tabs++) await page.keyboard.press("Tab");
  for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal((await page.texts("#moves li")).length, 2);
  assert.equal(await focused(), "1,1, x");

  const learning = await open({ view: "learn" });
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"])
    await learning.idle().then(() => learning.keyboard.press(key));
  assert.match(await learning.text("#step-number"), /^Step 2 of/);
});

check("markup in any field stays text", async (open) => {
  const markup = '"><img id=made src=x>';
  const shown = [
    { input: `?\n..${markup}` },
    { game: markup },
    { moves: markup },
    { view: "learn", tree: `[1,${markup}]` },
  ];
  for (const state of shown) assert.match(await (await open(state)).text("#error"), /<img/);
  const fields = {
    solve: "size line turn case seconds draft",
    play: "first level from",
    learn: "algorithm order step mode ties fail direction",
    [markup]: "view",
  };
  for (const [view, names] of Object.entries(fields)) {
    for (const name of names.split(" ")) {
      const page = await open({ view, [name]: markup });
      assert.deepEqual(await page.texts("#made"), [], name);
      await page.close();
    }
  }
  const exercise = await open({ view: "learn", mode: "exercise", values: `1:${markup}` });
  await exercise.press("Check my working");
  assert.match(await exercise.text("#marking"), /<img.* is not a number/);
});

check("input past the stated size is refused, and kept in its box", async (open) => {
  const page = await open({ input: " ".repeat(100_000) });
  assert.deepEqual([await page.text("#error"), await page.text("#answers")], ["", "#####\n"]);
  await page.enter("input", " ".repeat(100_001));
  assert.match(await page.text("#error"), /at most 100,000 characters/);
  assert.match(await page.text("#input-help"), /At most 100,000 characters/);
  assert.deepEqual([await page.text("#answers"), (await page.inputValue("#input")).length], ["", 100_001]);
});

check("the folder is under 2 MB", async () => {
  const folder = join(ROOT, "target/page");
  const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  assert.ok(bytes < 2_000_000, `${bytes} bytes`);
});
