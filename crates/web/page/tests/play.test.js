// Tests the Play view.

import assert from "node:assert/strict";
import { check } from "./check.js";

check("a lost game is reviewed, and can be taken up again at the mistake", async (open) => {
  // This is tic-tac-toe. After x starts in a corner, every move for o loses except the centre, which draws.
  const page = await open({ view: "play", size: "3", first: "solver", moves: "(0,0)" });
  assert.equal(await page.text("#play-title"), "Your move, as o");
  await page.press("Hint");
  assert.equal(await page.text("#said"), "Try (1,1) (proven: with best play it is a draw).");
  await page.place("(0,1)");
  assert.match(await page.text("#said"), /^The solver plays .*x wins/);
  await page.press("Undo");
  assert.deepEqual(await page.texts("#moves li"), ["x: (0,0)"]);

  await page.place("(0,1)");
  while ((await page.text("#play-title")).startsWith("Your move"))
    await page.click("#play-board [aria-disabled=false]");
  assert.equal(await page.text("#play-title"), "Game over: x wins");
  assert.match((await page.texts("#moves li"))[1], /Mistake\. Turns a draw into a loss; \(1,1\) was best/);
  await page.press("Try again from here");
  assert.deepEqual(await page.texts("#moves li"), ["x: (0,0)"]);
});

check("the solver gets the known result in the other games, extra turns and all", async (open) => {
  // With best play, player B wins Triangle War on a board of size 2, with a margin of two triangles. Stake
  // Your Claim on a 2×2 board is a draw. The solver plays second, and may get a better result than these,
  // because the test just plays the first legal move each time.
  const games = [
    ["triangle-war", /B wins by [24]$/],
    ["stake-claim", /draw|player 1 wins/],
  ];
  for (const [game, result] of games) {
    const page = await open({ view: "play", game, size: "2" });
    while ((await page.text("#play-title")).startsWith("Your move")) {
      await page.place(
        await page.locator("#play-board [aria-disabled=false]").first().getAttribute("data-focus"),
      );
    }
    assert.match(await page.text("#play-title"), result);
    assert.equal(await page.text("#moves-title"), "Review");
  }
});

check(
  "a game starts from a position in Solve, and on an open board the solver says that it guesses",
  async (open) => {
    const page = await open({ game: "stake-claim", case: "2" });
    await page.press("Play from here");
    await page.getByText("Your move, as player 1").waitFor();
    assert.equal(await page.locator("#play-board .taken").count(), 9);
    assert.match(
      await (await open({ view: "play", game: "stake-claim", size: "8", first: "solver" })).text("#said"),
      /a guess, not proven/,
    );
  },
);
