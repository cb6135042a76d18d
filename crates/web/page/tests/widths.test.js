// Tests typical tasks of students and teachers, at both desktop and phone widths.

import assert from "node:assert/strict";
import { emptyBoard, testdata } from "./browser.js";
import { atBothWidths } from "./check.js";
import { focused, isInSight, setting, shown } from "./controls.js";

const EXERCISE = { view: "learn", mode: "exercise", tree: "[[3,5],[2,9]]" };
const marking = (page) => page.press("Check my working").then(() => page.text("#marking"));

atBothWidths("setting up with no change keeps the position and the mover", async (open) => {
  const page = await open({ size: "3", input: "" });
  await page.place("(1,1)");
  await page.press("Set up by clicking");
  await page.press("Done");
  assert.match(await page.text("#solve-title"), /o to move/);
  assert.match(await page.text("#verdict"), /draw/);
});

atBothWidths("best first is best in both directions", async (open) => {
  for (const direction of ["", "leftward"]) {
    const page = await open({ view: "learn", direction });
    const count = (order) => page.text(`[data-focus="alpha-beta ${order}"]`);
    assert.deepEqual([await count("best"), await count("worst")], ["9", "13"]);
    await page.choose("order", "best");
    await page.press("Last step");
    assert.match(await page.text("#story"), /after 9 visits/);
  }
});

atBothWidths("a bound has to be the tightest, and a dash is a minus", async (open) => {
  const marked = async (state) => marking(await open({ ...EXERCISE, cuts: "6", ...state }));
  assert.match(await marked({ values: "0:=3;1:3;4:<=2" }), /All correct/);
  for (const values of ["0:<=99;1:<=99;4:<=99", "0:3;1:3;4:<=99", "0:>=3;1:3;4:2", "0:3;1:3;4:<3"])
    assert.match(await marked({ values }), /true, but not the tightest/, values);
  assert.match(await marked({ tree: "[–3,—5]", values: "0:–3", cuts: "" }), /All correct/);
});

atBothWidths("a solved SVG says what the page says, under any convention", async (open) => {
  const words = async (state) => {
    const svg = await (await open({ view: "learn", ...state })).saveSvg("Save solved as SVG");
    return { svg, title: svg.match(/<title>(.*)<\/title>/)[1] };
  };
  const game = { game: "tic4", size: "3", input: "", depth: "1" };
  const [usual, hard] = [await words(game), await words({ ...game, fail: "hard" })];
  assert.equal(hard.title, usual.title);
  assert.ok(hard.svg.includes(">estimate<") && !hard.svg.includes("game over"));
  assert.equal(hard.svg.split(">x<").length, usual.svg.split(">x<").length);
  const { svg, title } = await words({ ties: "searched" });
  assert.equal(title, "By alpha-beta: the value is 3");
  assert.ok(svg.includes("cut-off 2 &lt; α=3") && svg.includes(">leaf<") && !svg.includes("game over"));
});

atBothWidths("a new tree clears the working, and fail-hard shows every step with 1/3", async (open) => {
  const page = await open({ ...EXERCISE, values: "1:3" });
  await page.enter("tree", "[[1,[4,6]],[2,9]]");
  assert.equal(await page.idle().then(() => page.locator("#tree input").nth(1).inputValue()), "");
  await page.press("Bring it back");
  assert.equal(await page.idle().then(() => page.locator("#tree input").nth(1).inputValue()), "3");

  const hard = await open({ view: "learn", fail: "hard", tree: "[3,[5,1/3]]" });
  const stories = [];
  while (!stories.at(-1)?.startsWith("Done")) {
    stories.push(await hard.text("#story"));
    await hard.keyboard.press("ArrowRight");
  }
  assert.match(stories.join("\n"), /gets 1\/3 .*\n1\/3 ≤ α = 3, so .*\n.* returns 3/);
});

atBothWidths("a verdict is a sentence, and says only once that it is proven", async (open) => {
  const page = await open({ size: "6", input: emptyBoard(6, 6), seconds: "2" });
  assert.match(await page.text("#verdict"), /^(With best play|The judge's answer is proven|Unproven)/);
  const input = "1\n6\n1 2\n1 3\n2 4\n2 5\n3 6\n5 6\n";
  const game = await open({ view: "play", game: "triangle-war", input, first: "solver" });
  assert.match(await game.text("#said"), /^The solver plays \d+ \d+(, \d+ \d+)+ \(proven[^(]*$/);
});

atBothWidths("each game keeps what was typed for it", async (open) => {
  const [page, games] = [await open(), ["tic4", "stake-claim"]];
  for (const game of games) {
    await page.choose("game", game);
    await page.enter("input", testdata(`${game}/edges.in`));
  }
  for (const game of games) {
    await page.choose("game", game);
    assert.equal(await shown(page, "input"), testdata(`${game}/edges.in`));
  }
});

atBothWidths("Done keeps a damaged file, and its reason is in sight", async (open) => {
  const input = `${emptyBoard(4, 4)}?\n..z.\n....\n....\n....\n${emptyBoard(4, 4)}`;
  const page = await open({ input });
  await page.press("Set up by clicking");
  await page.place("(3,3)");
  await page.press("Done");
  assert.match(await page.text("#error"), /case 2 cannot be read/);
  assert.ok(await isInSight(page, "#error p"));
  assert.equal(await shown(page, "input"), input);
});

atBothWidths("the Size and Line settings persist", async (open) => {
  const squares = (page) => page.idle().then(() => page.locator(".board:visible .square").count());
  const page = await open({ size: "5", line: "3", input: "" });
  await page.place("(2,2)");
  await page.idle().then(() => page.locator("#play-here").press("Enter"));
  assert.deepEqual([await shown(page, "line"), await focused(page)], ["3", "play-board"]);
  await page.press("Empty board");
  await setting(page, "line", "4");
  assert.equal(await squares(page), 25);

  const resized = await open({ input: emptyBoard(4, 4) });
  await resized.press("Set up by clicking");
  await setting(resized, "size", "3");
  await resized.press("Done");
  assert.deepEqual([await resized.text("#error"), await squares(resized)], ["", 9]);
});

atBothWidths("the arrow keys reach every move of every board", async (open) => {
  const sizes = (most) => Array.from({ length: most }, (_, index) => String(index + 1));
  const boards = {
    "triangle-war": sizes(5),
    "stake-claim": sizes(8),
    tic4: [...sizes(8), "1x8", "8x1", "2x32", "10x6"],
  };
  for (const [game, sizes] of Object.entries(boards)) {
    const page = await open({ view: "play", game });
    for (const size of sizes) {
      await setting(page, "size", size);
      const places = await page.idle().then(() => page.locator("#play-board [role=button]").count());
      const reached = new Set();
      await page.focus('#play-board [tabindex="0"]');
      for (const key of ["ArrowLeft", "ArrowRight"].flatMap((key) => Array(places).fill(key))) {
        await page.keyboard.press(key);
        reached.add(await page.evaluate(() => document.activeElement.dataset.focus));
      }
      assert.deepEqual([await page.text("#error"), reached.size], ["", places], `${game} ${size}`);
    }
  }
});

atBothWidths("the undo offer covers nothing, and a removed button passes on the focus", async (open) => {
  const page = await open({ view: "learn", tree: "[1,2]" });
  await page.press("Random tree");
  assert.ok(await isInSight(page, "#loss button"));
  await page.$eval("#stage", (stage) => stage.scrollIntoView());
  for (const id of ["#first-step", "#previous-step", "#next-step"]) assert.ok(await isInSight(page, id), id);
  await page.getByRole("button", { name: "Bring it back" }).press("Enter");
  assert.equal(await focused(page), "tree");

  const game = await open({ view: "play", game: "stake-claim", size: "8", first: "solver" });
  await game.getByRole("button", { name: "Stop" }).dispatchEvent("click");
  await game.getByRole("button", { name: "Search again" }).press("Enter");
  assert.equal(await focused(game), "play-board");

  const undone = await open({ view: "play", size: "3", moves: "(1,1);(0,0)" });
  await undone.press("Undo");
  assert.match(await undone.text("#loss"), /taken back/);
});

atBothWidths("a game's tree can be read, and a blank exercise offers no solution", async (open) => {
  const page = await open({ view: "learn", game: "tic4", depth: "2" });
  const box = await page.idle().then(() => page.locator("#tree .leaf .name").first().boundingBox());
  assert.ok(box.height >= 15, `${box.height}`);
  const student = await open(await page.$eval("#blank-link", (link) => link.href));
  for (const selector of ["#solved-link", "#save", "[data-key=mode]"])
    assert.deepEqual(
      [await page.isVisible(selector), await student.idle().then(() => student.isVisible(selector))],
      [true, false],
    );
});
