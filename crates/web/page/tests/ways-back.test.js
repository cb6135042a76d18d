// Tests that the user can undo changes that discard work, can recover from errors, and can see important
// controls without scrolling.

import assert from "node:assert/strict";
import { emptyBoard, testdata } from "./browser.js";
import { atBothWidths } from "./check.js";
import { isInSight, setting, shown } from "./controls.js";

const LESSON = "[A=[3,X=[4,9]],B=[X,7]]";

atBothWidths("a blank exercise has no lesson, and is offered only if it opens", async (open) => {
  const teacher = await open({ view: "learn", tree: LESSON, algorithm: "alpha-beta-memo" });
  const student = await open(
    await teacher.idle().then(() => teacher.$eval("#blank-link", (link) => link.href)),
  );
  await student.idle();
  for (const id of ["#lesson", "#lesson-wrong", "#lesson-right"])
    assert.deepEqual([await teacher.isVisible(id), await student.isVisible(id)], [true, false], id);

  const page = await open({ view: "learn", game: "tic4", size: "3", input: "", depth: "2" });
  const offers = async () => {
    await page.idle();
    return Promise.all(["#blank-link", "#save-blank", "#solved-link"].map((id) => page.isVisible(id)));
  };
  assert.deepEqual(await offers(), [true, true, true]);
  await page.choose("depth", "3");
  assert.deepEqual(await offers(), [false, false, true]);
  await page.choose("depth", "");
  assert.deepEqual(await offers(), [false, false, false]);
});

atBothWidths("undo does not lose newer work", async (open) => {
  const page = await open({ input: "x../.o./..." });
  await page.press("Sample");
  assert.match(await page.text("#loss"), /Your input was replaced/);
  await page.locator("#input").press("Enter");
  assert.equal(await page.text("#loss"), "");

  const tree = await open({ view: "learn", tree: "[[3,5],[2,9]]" });
  await tree.idle().then(() => tree.locator("#tree-text").selectText());
  await tree.keyboard.type("[1,2]");
  for (const text of ["[[3,5],[2,9]]", "[1,2]"]) {
    await tree.press("Bring it back");
    assert.equal(await shown(tree, "tree"), text);
  }

  const exercise = await open({ view: "learn", mode: "exercise", values: "1:3" });
  await exercise.press("Clear my working");
  await exercise.idle().then(() => exercise.getByLabel("Value of A").fill("8"));
  for (const text of ["3", "8"]) {
    await exercise.press("Bring it back");
    assert.equal(await exercise.idle().then(() => exercise.getByLabel("Value of A").inputValue()), text);
  }
});

atBothWidths("Play can restore its position, and recovers from a truncated link", async (open) => {
  const stones = async (page) => (await page.texts(".board:visible .taken")).length;
  const page = await open({ input: "x../.o./..." });
  await page.press("Play from here");
  await setting(page, "line", "2");
  await page.press("Bring it back");
  assert.equal(await stones(page), 2);

  for (const [name, left] of Object.entries({ Undo: 2, "Start again": 0 })) {
    const cut = await open({ view: "play", size: "3", moves: "(1,1);(0,0);(2," });
    assert.match(await cut.text("#error"), /move 3/);
    await cut.press(name);
    assert.deepEqual([await cut.text("#error"), await stones(cut)], ["", left]);
  }
  const solve = await open({ size: "3", input: "", moves: "(1,1);(0," });
  assert.match(await solve.text("#error"), /move 2/);
  await solve.place("(0,0)");
  assert.deepEqual([await solve.text("#error"), await stones(solve)], ["", 1]);
});

atBothWidths("easy cases are answered first, and survive Stop", async (open) => {
  const easy = "2\n0.\n.1\n";
  const input = `${easy}8\n${"........\n".repeat(8)}${easy}0\n`;
  const page = await open({ game: "stake-claim", input, seconds: "" });
  await page.getByText("With best play it is a draw.").waitFor();
  await page.getByRole("button", { name: "Stop" }).click();
  assert.deepEqual(await page.texts("#answers, #bar-text"), [
    "(0,1) 0\n(case 2 is not answered yet)\n(0,1) 0\n",
    "Stopped.",
  ]);
});

atBothWidths("Enter leaves the caret, and input stays with its game", async (open) => {
  const exercise = await open({ view: "learn", mode: "exercise" });
  await exercise.getByLabel("Value of A").pressSequentially("1");
  await exercise.keyboard.press("Enter");
  await exercise.idle().then(() => exercise.keyboard.type("2"));
  assert.equal(await exercise.getByLabel("Value of A").inputValue(), "12");

  const page = await open({ input: "x../.o./..." });
  for (const game of ["triangle-war", "stake-claim"]) {
    await page.choose("game", game);
    assert.deepEqual(await page.texts("#error, #answers"), ["", testdata(`${game}/sample.out`)]);
  }
  await page.choose("game", "tic4");
  assert.equal(await shown(page, "input"), "x../.o./...");
});

atBothWidths("a large board fits, with Stop in sight and numbers that can be read", async (open) => {
  const page = await open({ line: "5", input: emptyBoard(11, 11).slice(2), seconds: "" });
  await page.getByText(/^[\d,]+ nodes$/).waitFor();
  assert.match(await page.textContent("#notes"), /^Read the board as/);
  assert.ok(await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth));
  const stop = await page.locator("#bar-button").boundingBox();
  assert.ok(stop.x + stop.width <= page.viewportSize().width);
  await page.click("#bar-button");
  const heights = await page.$$eval(".axes text", (texts) =>
    texts.map((text) => text.getBoundingClientRect().height),
  );
  assert.ok(heights.length === 22 && Math.min(...heights) >= 14, `${heights}`);
});

atBothWidths("the lesson opens in sight after a random tree, and shows which memo is on", async (open) => {
  const page = await open({ view: "learn" });
  await page.press("Random tree");
  await page.press("Lesson: the wrong memo");
  for (const selector of ["#lesson-text h2", "#loss button"])
    assert.ok(await isInSight(page, selector), selector);
  assert.deepEqual(await page.texts("#lesson-text [aria-pressed=true]"), ["Store it as the value"]);
  await page.press("Store it as a bound");
  assert.deepEqual(await page.texts("#lesson-text [aria-pressed=true]"), ["Store it as a bound"]);
});
