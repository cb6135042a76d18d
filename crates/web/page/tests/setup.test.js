// Tests that setting up a board by clicking changes only that board, and preserves the rest of the input.

import assert from "node:assert/strict";
import { atBothWidths } from "./check.js";
import { shown } from "./controls.js";

async function setUp(page, ...places) {
  await page.press("Set up by clicking");
  for (const name of places) await page.place(name);
  await page.press("Done");
  assert.equal(await page.text("#error"), "");
}
const X_AND_O = ["(0,1)", "(2,2)", "(2,2)"];

atBothWidths("a board keeps its mover, and the other cases keep theirs", async (open) => {
  const page = await open({ input: "x..\n.o.\n...\nO to move" });
  await setUp(page, ...X_AND_O);
  assert.equal(await page.text("#solve-title"), "Case 1 of 1: o to move");
  assert.equal(await page.text("#verdict"), "With best play o wins in 3 moves.");

  const several = await open({ size: "3", input: "xx..o....\nx........" });
  await setUp(several, "(0,2)", "(0,2)");
  assert.equal(await several.text("#solve-title"), "Case 1 of 2: o to move");
  await several.press("Next case");
  assert.deepEqual(await several.texts("#solve-title, #verdict"), [
    "Case 2 of 2: o to move",
    "With best play it is a draw.",
  ]);
});

atBothWidths("the input keeps its marks and its blocks", async (open) => {
  const page = await open({ cells: "0,1,2", input: "1 0 0\n0 2 0\n0 0 0" });
  await setUp(page, ...X_AND_O);
  assert.deepEqual([await shown(page, "input"), await shown(page, "cells")], ["110\n020\n002\n", "0,1,2"]);

  const blocks = await open({ game: "triangle-war", input: "2\n\n1\n1\n1 2\n\n1\n1\n2 3\n" });
  await setUp(blocks, "4 5");
  assert.equal(await shown(blocks, "input"), "2\n\n1\n2\n1 2\n4 5\n\n1\n1\n2 3\n");
  assert.match(await blocks.text("#answers"), /^Game 1: . wins.\n\nGame 1: . wins.\n$/);
});

atBothWidths("Done with no change loses nothing, and no click is dropped", async (open) => {
  const page = await open();
  for (const places of [[], ["(0,0)", "(0,0)", "(0,0)"]]) {
    await setUp(page, ...places);
    assert.equal(await page.text("#loss"), "");
  }

  // Click the cells and the Done button in one synchronous script, so that no reply from the solver can
  // arrive between the clicks.
  const quick = await open({ size: "3", input: "", draft: "" });
  await quick.idle();
  await quick.evaluate(() => {
    for (const name of ["(0,0)", "(0,1)", "(1,1)", "(1,1)"])
      document.querySelector(`[data-focus="${name}"]`).dispatchEvent(new Event("click"));
    document.getElementById("edit").click();
  });
  assert.equal(await shown(quick, "input"), "?\nxx.\n.o.\n...\n$\n");

  // Hold the mouse button down on (2,2), and meanwhile send a click event to (2,0). The solver's reply to
  // that click arrives before the button is released. The click on (2,2) must still count.
  await quick.press("Set up by clicking");
  await quick.idle().then(() => quick.hover('[data-focus="(2,2)"]'));
  await quick.mouse.down();
  await quick.dispatchEvent('[data-focus="(2,0)"]', "click");
  await quick.idle().then(() => quick.mouse.up());
  await quick.press("Done");
  assert.equal(await shown(quick, "input"), "?\nxx.\n.o.\nx.x\n$\n");
});

atBothWidths("an empty board from a spreadsheet is a board", async (open) => {
  const page = await open();
  await page.enter("input", "\t\t\n\t\t\n\t\t\n");
  assert.equal((await page.texts("#solve-board .square")).length, 9);
});
