// Tests that the page's messages are accurate. For example, the page must never present an estimate as a
// position's true value.

import assert from "node:assert/strict";
import { testdata } from "./browser.js";
import { atBothWidths } from "./check.js";
import { isInSight, setting } from "./controls.js";

const POSITION = { view: "learn", game: "tic4", input: "xo./.x./..o" };

atBothWidths("the memo on a game keeps every board", async (open) => {
  const page = await open({ ...POSITION, algorithm: "alpha-beta-memo", order: "best" });
  const counts = await page.texts('[data-focus^="memo "]');
  assert.deepEqual(counts, Array(3).fill(counts[0]));
  await page.press("Last step");
  assert.match(await page.text("#story"), /^Done. The value is 1,/);

  await page.choose("algorithm", "memo");
  await page.press("Last step");
  const table = await page.texts("#table li");
  assert.ok(table.length > 40 && table.every((entry) => entry.includes(" = ")));
  // The board must be above the list of memo (transposition table) entries, so that a long list cannot push
  // the board off the screen.
  const [board, entries] = await Promise.all(
    ["#learn-board", "#table"].map((id) => page.locator(id).boundingBox()),
  );
  assert.ok(board.y < entries.y);
  if (page.viewportSize().width > 1000) {
    await page.$eval("#stage", (stage) => stage.scrollIntoView());
    assert.ok(await isInSight(page, "#learn-board"));
  }
});

atBothWidths("an exercise on a game shows its board, and names the table", async (open) => {
  const page = await open({ ...POSITION, input: "xo./.xx/..o", algorithm: "memo", mode: "exercise" });
  assert.equal((await page.texts("#learn-board .taken")).length, 5);
  assert.ok(await page.isVisible("#learn-board"));
  assert.match(await page.text("#task"), /Where the table settles a node/);

  const tree = "[[X=[[4,5],9],5],[7,X]]";
  const marked = await open({
    view: "learn",
    tree,
    algorithm: "memo",
    mode: "exercise",
    values: "1:5;2:9;3:4;11:4",
  });
  await marked.press("Check my working");
  assert.match(await marked.text("#marking"), /never visited.* The table settles X, from an earlier visit/);
});

atBothWidths("estimates and wrong results are not called the value", async (open) => {
  const end = async (state) => (await open({ view: "learn", step: "9999", ...state })).text("#story");
  assert.match(await end({ game: "triangle-war", depth: "2" }), /^Done. The estimate at this depth is/);
  const wrong = (tree) => end({ algorithm: "wrong-memo", tree });
  assert.match(await wrong("[A=[3,X=[4,9]],B=[X,7],C=[1,?]]"), /says 4, which is wrong: the value is 7/);
  assert.match(await wrong("[A=[3,X=[4,?]],B=[X,7]]"), /says 4, but that is not proved/);

  const working = { values: "0:3;1:3;4:<=2.5", cuts: "6" };
  const page = await open({
    view: "learn",
    mode: "exercise",
    fail: "hard",
    tree: "[[3,5],[2,9]]",
    ...working,
  });
  await page.press("Check my working");
  assert.match(await page.text("#marking"), /not the tightest: the search proves B ≤ 2\./);
});

atBothWidths("a size that is ignored is not reported", async (open) => {
  const page = await open({ game: "stake-claim", input: testdata("stake-claim/sample.in"), case: "2" });
  await setting(page, "size", "3");
  assert.match(await page.text("#settings"), /^Size is only for an empty board/);
  assert.match(await page.text("#solve-title"), /^Case 2/);
  await page.press("Empty board");
  assert.equal((await page.texts("#solve-board .square")).length, 9);
});

atBothWidths("a worker that does not load is not blamed on memory", async (open) => {
  const page = await open();
  await page.idle();
  await page
    .context()
    .route("**/worker.js", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.reload();
  assert.match(await page.text("#error"), /the solver could not be loaded.*worker\.js/);
  page.forgetFaults(/MIME/);
});
