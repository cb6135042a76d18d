// Tests the Solve view. Its answers are compared with the contest test data and with the output of the native
// command-line programs.

import assert from "node:assert/strict";
import { emptyBoard, native, testdata } from "./browser.js";
import { check } from "./check.js";

const GAMES = ["tic4", "triangle-war", "stake-claim"];

check("the samples, and the other pasted test data, get the judges' answers", async (open) => {
  const page = await open();
  for (const game of GAMES) {
    await page.choose("game", game);
    await page.press("Sample");
    assert.equal(await page.text("#answers"), testdata(`${game}/sample.out`));
    await page.enter("input", testdata(`${game}/edges.in`));
    assert.equal(await page.text("#answers"), testdata(`${game}/edges.out`));
  }
});

check("larger boards get the native programs' answers", async (open) => {
  const sets = [
    ["tic4", { size: "6x5", line: "4" }, "12-22"],
    ["tic4", { size: "8x16", line: "4" }, "30-40"],
    ["triangle-war", { size: "5" }, "14-24"],
    ["stake-claim", {}, "10-18"],
  ];
  for (const [game, options, movesLeft] of sets) {
    const flags = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const size = game === "stake-claim" ? ["--size=8"] : [];
    const input = native(game, [
      "generate",
      ...flags,
      ...size,
      "--seed=1",
      "--count=60",
      "--uniform",
      `--moves-left=${movesLeft}`,
    ]);
    const page = await open({ game, ...options, input, seconds: "" });
    assert.equal(await page.text("#answers"), native(game, flags, input));
  }
});

check("every move's value and the main line are those of explain", async (open) => {
  for (const game of GAMES.slice(1)) {
    const expected = JSON.parse(
      native(game, ["explain", "--json", "--case=2"], testdata(`${game}/sample.in`)),
    );
    const page = await open({ game });
    await page.press("Next case");
    await page.idle();
    const labels = await page.$$eval("#solve-board [role=button]:has(.value)", (places) =>
      places.map((place) => [
        place.dataset.focus,
        Number.parseInt(place.querySelector(".value").textContent, 10),
      ]),
    );
    assert.deepEqual(
      labels,
      expected.moves.map(({ move, value }) => [move, value]),
    );
    assert.deepEqual(
      (await page.texts("#line button")).map((text) => text.slice(3)),
      expected.main_line,
    );
  }
});

check("a drawn board is read, a move is followed, and there are two ways back", async (open) => {
  const page = await open();
  await page.enter("input", "x|x| \no|o| \n | | ");
  assert.match(await page.text("#notes"), /the board as xx\.\/oo\.\/\.\.\., with 3 in a row/);
  assert.equal(await page.text("#verdict"), "With best play x wins in 1 move.");
  await page.place("(2,2)");
  assert.equal(await page.text("#verdict"), "With best play o wins in 1 move.");
  await page.press("o: (1,2)");
  assert.equal(await page.text("#verdict"), "In the end o wins.");
  await page.press("Back a move");
  assert.equal(await page.text("#trail"), "After x: (2,2)");
  await page.goBack();
  assert.equal(await page.text("#trail"), "After x: (2,2), o: (1,2)");
  assert.equal(await (await open(page.url())).text("#verdict"), "In the end o wins.");
});

check("a board of each game is set up by clicking", async (open) => {
  const setups = [
    [
      "tic4",
      "3x3",
      ["(0,0)", "(0,1)", "(1,1)", "(1,1)", "(2,2)", "(2,2)", "(2,2)"],
      "?\nxx.\n.o.\n...\n$\n",
      "(0,2)\n",
    ],
    // After the second click the board is temporarily illegal, because player 0 has two more stones than
    // player 1.
    ["stake-claim", "2", ["(0,0)", "(1,1)", "(1,1)"], "2\n0.\n.1\n0\n", "(0,1) 0\n"],
    ["triangle-war", "1", ["1 2", "2 3", "1 3", "2 3"], "1\n2\n1 2\n1 3\n", "Game 1: A wins.\n"],
  ];
  for (const [game, size, clicks, input, answer] of setups) {
    const page = await open({ game, size, input: "" });
    await page.press("Set up by clicking");
    for (const name of clicks) await page.place(name);
    await page.press("Done");
    assert.deepEqual([await page.text("#answers"), await page.inputValue("#input")], [answer, input]);
  }
});

check("an illegal board is refused, and can then be fixed", async (open) => {
  const page = await open({ game: "stake-claim", size: "2", input: "" });
  await page.press("Set up by clicking");
  for (const name of ["(0,0)", "(1,1)"]) await page.place(name);
  await page.press("Done");
  assert.match(await page.text("#error"), /this board cannot be solved/);
  await page.place("(1,1)");
  await page.press("Done");
  assert.equal(await page.text("#answers"), "(0,1) 0\n");
});

check("an error points at its line, after the answers to the cases before it", async (open) => {
  const page = await open({ game: "triangle-war", input: "2\n0\n2\n1 2\n2 6\n" });
  assert.match(await page.text("#error"), /^Line 5: game 2, move 2 of 2: dots 2 and 6 are not neighbours/);
  assert.deepEqual(
    [await page.text("#error mark"), await page.text("#answers")],
    ["2 6", "Game 1: B wins.\n"],
  );
  await page.press("Go to line 5");
  assert.equal(
    await page.$eval("#input", (box) => box.value.slice(box.selectionStart, box.selectionEnd)),
    "2 6",
  );
});

check("a time limit gives what is proven, and a search without one can be stopped", async (open) => {
  const hard = { size: "8x8", line: "5", input: emptyBoard(8, 8) };
  const limited = await open({ ...hard, seconds: "1" });
  assert.match(await limited.text("#answers"), /^unproven: value -1 to 1 for x/);
  assert.match(await limited.text("#legend"), /The time ran out/);

  const page = await open({ ...hard, seconds: "" });
  await page.getByText(/^[\d,]+ nodes$/).waitFor();
  await page.click("#bar-button");
  assert.deepEqual([await page.text("#bar-text"), await page.text("#answers")], ["Stopped.", ""]);
  await page.press("Sample");
  assert.equal(await page.text("#answers"), testdata("tic4/sample.out"));
});
