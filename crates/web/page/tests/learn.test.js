// Tests the Learn view: stepping through a search, exercises and handouts.

import assert from "node:assert/strict";
import { native, testdata } from "./browser.js";
import { check } from "./check.js";
import { DEEP, SCREENS } from "./scenes.js";

/**
 * Lists the events that the page should show while it steps through the search of `node`. Each event is a
 * string. There is one whenever the search enters a node, reads a leaf, cuts off or returns. `node` comes
 * from the output of the native program's `tree --format json` command.
 */
function events(node, prunes) {
  const name = node.move ?? "root";
  const result =
    node.lower === node.upper
      ? `= ${node.lower}`
      : node.upper === null
        ? `≥ ${node.lower}`
        : `≤ ${node.upper}`;
  if (["end", "estimate"].includes(node.source)) return [`${name} leaf ${node.lower}`];
  const bound =
    node.role === "max" ? `${node.lower} ≥ β = ${node.beta}` : `${node.upper} ≤ α = ${node.alpha}`;
  return [
    `${name} ${node.role} enter ${prunes ? `α ${node.alpha ?? "-∞"}  β ${node.beta ?? "∞"}` : ""}`,
    ...node.children.flatMap((child) => events(child, prunes)),
    ...(node.cutoff ? [`${name} ${node.role} cut: ${bound}`] : []),
    `${name} ${node.role} ${node.source === "table" ? `table: #${node.proved_at}` : "return"} ${result}`,
  ];
}

/**
 * Runs in the browser. Presses Next until the last step of the search. Returns the events that the page
 * showed, in the format that the function `events` uses.
 */
function watch() {
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  const idle = async () => {
    while (document.body.dataset.busy !== "false") await new Promise((wake) => setTimeout(wake));
  };
  return (async () => {
    const seen = [];
    for (; document.getElementById("next-step").ariaDisabled === "false"; await idle()) {
      const [line, now] = [text("#code [aria-current=step]"), (part) => text(`.now > .node ${part}`)];
      if (line.startsWith("search")) seen.push(`${now(".name")} enter ${now(".window")}`);
      if (line.includes("leaf")) seen.push(`${now(".name")} leaf ${now("b")}`);
      if (line.includes("break")) seen.push(`${now(".name")} ${now("em")}`);
      if (line.includes("table") && now("em")) seen.push(`${now(".name")} ${now("em")} ${now("b")}`);
      if (line.includes("return best")) seen.push(`${now(".name")} return ${now("b")}`);
      document.getElementById("next-step").click();
    }
    return seen;
  })();
}

check("the steps of each search are those of the native tree", async (open) => {
  const positions = [
    ["tic4", { size: "3", input: "?\nxox\n.o.\nox.\n$\n" }, "given"],
    ["tic4", { size: "3", input: "?\nxo.\n.x.\n.oo\n$\n" }, "worst"],
    ["stake-claim", { input: "3\n01.\n10.\n..0\n0\n" }, "best"],
    ["triangle-war", { size: "2", input: "1 5 1 2 2 3 4 5 2 4 5 6", depth: "3" }, "given"],
  ];
  const all = [];
  for (const [game, fields, order] of positions) {
    // Two algorithms use a memo (transposition table). Test them only on Stake Your Claim. In the other
    // games, the native program lets different boards share a table entry, but the page does not, so their
    // searches would differ.
    const withMemo = game === "stake-claim" ? ["memo", "alpha-beta-memo"] : [];
    for (const algorithm of ["minimax", "alpha-beta", ...withMemo]) {
      const { input, ...options } = { ...fields, algorithm, order };
      const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
      const tree = JSON.parse(native(game, ["tree", "--format=json", "--levels=99", ...flags], input));
      const page = await open({ view: "learn", game, input, ...options });
      assert.equal(await page.text("#counts [aria-pressed=true]"), String(tree.nodes));
      const seen = await page.evaluate(watch);
      // Ignore the sign (=, ≥ or ≤) of a result that comes from the transposition table. The page shows
      // everything that the table entry proves, while the native program shows only the bound that the
      // current alpha-beta window needs.
      const unsigned = (event) => event.replace(/(table: #\d+) [=≥≤]/, "$1");
      assert.deepEqual(
        seen.map(unsigned),
        events(tree.roots[0], algorithm.startsWith("alpha")).map(unsigned),
      );
      all.push(...seen);
      await page.close();
    }
  }
  for (const kind of ["≥ β", "≤ α", "table: #"])
    assert.ok(
      all.some((event) => event.includes(kind)),
      kind,
    );
});

check("a typed tree is stepped both ways, and the order changes the count", async (open) => {
  const page = await open({ view: "learn" });
  await page.enter("tree", "[[3,5],[2,9]]");
  await page.press("Last step");
  assert.equal(await page.text("#story"), "Done. The value is 3, after 6 visits.");
  for (let count = 0; count < 4; count++) await page.press("‹ Back");
  assert.match(await page.text("#story"), /^Cut-off: 2 ≤ α = 3\./);
  assert.deepEqual(await page.texts(".cut b"), ["9"]);
  assert.equal(await (await open(page.url())).text("#story"), await page.text("#story"));
  await page.press("‹ Back");
  assert.deepEqual([await page.texts(".cut b"), await page.text(".now > .node .window")], [[], "α 3  β 2"]);
  await page.choose("order", "worst");
  assert.equal(await page.text("#counts [aria-pressed=true]"), "7");

  await page.press("Random tree");
  assert.equal((await page.texts(".leaf")).length, 8);
  await page.enter("tree", "[[3,5],\n[2,x9]]");
  assert.deepEqual([await page.text("#error strong"), await page.text("#error mark")], ["Line 2: ", "x9"]);
});

check("the lesson goes wrong with values and right with bounds", async (open) => {
  const page = await open({ view: "learn" });
  await page.press("Lesson: the wrong memo");
  await page.press("Last step");
  assert.match(await page.text("#story"), /says 4, which is wrong: the value is 7/);
  assert.deepEqual(await page.texts("#table li"), ["X = 4", "A = 3", "B = 4", "root = 4"]);
  await page.press("Store it as a bound");
  await page.press("Last step");
  assert.deepEqual(await page.texts("#table li"), ["X ≥ 4", "A = 3", "X = 9", "B = 7", "root = 7"]);
});

check("an exercise shows the first mistake, and its address holds the working", async (open) => {
  const page = await open({ view: "learn", tree: "[[3,5],[2,9]]", mode: "exercise" });
  for (const [node, value] of [
    ["root", "3"],
    ["A", "5"],
    ["B", "<=2"],
  ])
    await page.getByLabel(`Value of ${node}`).fill(value);
  await page.press("Check my working");
  assert.match(await page.text("#marking"), /First mistake: A returns 3, not 5: min takes the least/);
  await page.getByLabel("Value of A").fill("3");
  await page.press("Check my working");
  assert.match(await page.text("#marking"), /B2 is cut: before its turn, B has 2 ≤ α = 3/);
  assert.equal(await page.text(".mistake .name"), "B2");
  await page.press("Cut B2");
  const shared = await open(page.url());
  await shared.press("Check my working");
  assert.equal(await shared.text("#marking"), "✓ All correct.");
});

check("a tree is saved as the SVG that the program draws", async (open) => {
  const page = await open({ game: "stake-claim" });
  await page.press("Step through it");
  await page.getByText("Step 1 of").waitFor();
  const saved = await page.saveSvg("Save solved as SVG");
  const drawn = native(
    "stake-claim",
    ["tree", "--format=svg", "--depth=2"],
    testdata("stake-claim/sample.in"),
  );
  const shapes = (svg) => svg.split("\n").filter((line) => line.startsWith("<g "));
  assert.ok(shapes(saved).length > 3);
  assert.deepEqual(shapes(saved), shapes(drawn));
  assert.ok(
    await page.evaluate(
      (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("parsererror") === null,
      saved.replace(/<style>.*<\/style>/s, ""),
    ),
  );
});

const tab = (page, name) => page.idle().then(() => page.getByRole("link", { name, exact: true }).click());

check("working and a typed tree survive other views, typing and another order", async (open) => {
  const page = await open({ view: "learn", tree: "[[2,9],[3,5]]", mode: "exercise" });
  await page.getByLabel("Value of B").fill("3");
  const detours = [
    () => tab(page, "Learn"),
    () => tab(page, "Play").then(() => tab(page, "Learn")),
    () => page.enter("tree", "[[2,9], [3,5]]"),
    () => page.choose("order", "best"),
    () => page.press("Clear my working").then(() => page.press("Bring it back")),
    () =>
      tab(page, "Solve")
        .then(() => page.press("Step through it"))
        .then(() => page.choose("game", "textbook")),
  ];
  for (const detour of detours) {
    await detour().then(page.idle);
    assert.equal(await page.getByLabel("Value of B").inputValue(), "3", String(detour));
  }
  assert.equal(await page.inputValue("#tree-text"), "[[2,9], [3,5]]");
});

check("marks are fair, go when the working changes, and name another convention that fits", async (open) => {
  const page = await open({ view: "learn", tree: "[[4,6],[4,1]]", mode: "exercise" });
  await page.press("Check my working");
  assert.deepEqual(
    [await page.text("#marking strong"), await page.texts(".mistake")],
    ["Not finished: ", []],
  );
  for (const [node, value] of Object.entries({ root: "4", A: "=4", B: "1" }))
    await page.getByLabel(`Value of ${node}`).fill(value);
  await page.keyboard.press("Enter");
  assert.match(
    await page.text("#marking"),
    /B2 is cut.*all correct for a search that cuts only beyond equality/,
  );
  await page.choose("ties", "searched");
  await page.press("Check my working");
  assert.equal(await page.text("#marking"), "✓ All correct.");
  await page.getByLabel("Value of A").fill("5");
  assert.equal(await page.text("#marking"), "");

  const cut = await open({
    view: "learn",
    tree: "[5,[2,[7,8]]]",
    mode: "exercise",
    values: "0:5;2:2;4:777",
    cuts: "4",
  });
  await cut.press("Check my working");
  assert.match(await cut.text("#marking"), /B is never visited/);
  const game = await open({
    view: "learn",
    game: "stake-claim",
    depth: "2",
    mode: "exercise",
    direction: "leftward",
  });
  await game.press("Check my working");
  assert.match(await game.text("#marking"), /Begin with \(\d,\d\)\.$/);
});

check("an exercise is handed out blank", async (open) => {
  const page = await open({
    view: "learn",
    tree: "[[3,5],[2,9]]",
    mode: "exercise",
    values: "1:3",
    step: "9",
  });
  const svg = await page.saveSvg("Save blank as SVG");
  assert.deepEqual(svg.match(/>[=≥≤α][^<]*/g), [">= 3", ">= 5", ">= 2", ">= 9"]);
  const [blank, solved] = await Promise.all(
    ["#blank-link", "#solved-link"].map((id) => page.$eval(id, (link) => link.href)),
  );
  assert.doesNotMatch(blank, /values|step/);
  assert.match(await (await open(solved)).text("#story"), /^Done/);
});

check("the lesson opens in sight, and its text goes with its search", async (open) => {
  const page = await open({ view: "learn" }, { viewport: SCREENS.phone });
  await page.press("Lesson: the wrong memo");
  const { y } = await page.idle().then(() => page.locator("#lesson-text").boundingBox());
  assert.ok(y > -1 && y < SCREENS.phone.height - 100, `${y}`);
  await page.choose("order", "best");
  assert.equal(await page.idle().then(() => page.isVisible("#lesson-text")), false);
});

check("a deep tree fits, can be zoomed, and keeps its current node in sight", async (open) => {
  const overflow = (page) =>
    page.idle().then(() => page.$eval("#tree", (tree) => tree.scrollWidth - tree.clientWidth));
  const large = await open({ view: "learn", tree: DEEP }, { viewport: SCREENS.projector });
  assert.equal(await overflow(large), 0);
  await large.press("Zoom in");
  assert.ok((await overflow(large)) > 0);

  const page = await open({ view: "learn", tree: DEEP }, { viewport: SCREENS.laptop });
  await page.click("#tree .node");
  for (let step = 2; step < 40; step++) {
    await page.keyboard.press("ArrowRight");
    assert.match(await page.text("#step-number"), new RegExp(`^Step ${step} `));
    const { x, y, width, height } = await page.locator(".now > .node").boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 1366 && y + height <= 650, `step ${step}`);
  }
});
