// Tests that the page never changes or loses what the user entered, and that the answers always match the
// input and settings on the screen.

import assert from "node:assert/strict";
import { emptyBoard, native, testdata } from "./browser.js";
import { check } from "./check.js";
import { focused, setting, shown, tab } from "./controls.js";

check("setting up a board stores no setting, and keeps the other cases", async (open) => {
  const page = await open();
  await page.press("Next case");
  await page.press("Set up by clicking");
  await page.place("(0,1)");
  await page.press("Done");
  assert.equal((await shown(page, "input")).split("?").length, 3);
  await page.enter("input", testdata("tic4/sample.in"));
  assert.equal(await page.text("#answers"), testdata("tic4/sample.out"));
  assert.equal(await page.text("#settings"), "");

  const fresh = await open();
  await fresh.press("Set up by clicking");
  for (const size of ["3x3", "5"]) {
    await setting(fresh, "size", size);
    assert.deepEqual([await fresh.text("#error"), await shown(fresh, "line")], ["", ""]);
  }
  await fresh.press("Done");
  await fresh.choose("turn", "o");
  assert.match(await fresh.text("#settings"), /Size 5, To move o/);

  const drawn = await open({ input: "x|x| \no|o| \n | | " });
  await drawn.press("Set up by clicking");
  await drawn.place("(2,2)");
  await drawn.press("Done");
  assert.deepEqual([await drawn.text("#answers"), await shown(drawn, "size")], ["(0,2)\n", ""]);
});

check("pasted input follows to the game that it is for, and comes back after the sample", async (open) => {
  const [page, input] = [await open(), testdata("stake-claim/edges.in")];
  await page.enter("input", input);
  await page.choose("game", "stake-claim");
  assert.equal(await page.text("#answers"), testdata("stake-claim/edges.out"));
  await page.press("Sample");
  await page.press("Bring it back");
  assert.equal(await shown(page, "input"), input);
});

check("a game survives a reload in another view, and a restart can be undone", async (open) => {
  const page = await open({ view: "play", size: "3" });
  await page.place("(1,1)");
  const moves = await page.texts("#moves li");
  await tab(page, "Solve");
  await page.reload();
  await tab(page, "Play");
  assert.deepEqual([moves.length, await page.texts("#moves li")], [2, moves]);
  for (const wipe of [() => page.choose("first", "solver"), () => setting(page, "size", "4")]) {
    await wipe();
    assert.match(await page.text("#loss"), /A new game was started/);
    await page.press("Bring it back");
    assert.deepEqual(await page.texts("#moves li"), moves);
  }
  await tab(page, "Solve");
  await page.choose("game", "triangle-war");
  await tab(page, "Play");
  assert.equal(await shown(page, "game"), "triangle-war");
});

check("a case has one time limit, and one best move so far", async (open) => {
  const page = await open({ size: "8x8", line: "5", input: emptyBoard(8, 8), seconds: "1" });
  assert.match(await page.text("#answers"), /best move so far/);
  assert.equal((await page.text("#verdict")).toLowerCase(), (await page.text("#answers")).trim());
});

check("a stopped solver says so, and searches again for what was asked", async (open) => {
  const stopAndGoOn = async (page, title) => {
    await page.getByRole("button", { name: "Stop" }).dispatchEvent("click");
    assert.match(await page.text("#play-title"), title);
    await page.press("Search again");
  };
  const page = await open({ view: "play", game: "stake-claim", size: "8", first: "solver" });
  await page.getByText("The solver is thinking").waitFor();
  await stopAndGoOn(page, /was stopped/);
  await page.press("Hint");
  await stopAndGoOn(page, /Your move/);
  assert.match(await page.text("#said"), /^Try/);
});

check("Go to line scrolls there", async (open) => {
  const page = await open({
    input: `${emptyBoard(4, 4).repeat(60)}?\n....\n..z.\n${emptyBoard(4, 4).repeat(60)}`,
    seconds: "",
  });
  await page.press("Go to line 303");
  const [top, bottom] = await page.$eval("#input", (box) =>
    [0, box.clientHeight].map((y) => ((box.scrollTop + y) / box.scrollHeight) * 604),
  );
  assert.ok(top < 302 && bottom > 303, `${top} to ${bottom}`);
});

check("a solver that does not load gets a plain message", async (open) => {
  const page = await open();
  await page.route("**/*.wasm", (route) => route.fulfill({ body: "<html>" }));
  await page.reload();
  assert.match(await page.text("#error"), /the solver could not be loaded/);
});

check("the focus stays, and the theme is remembered", async (open) => {
  const page = await open({ case: "2" });
  await page.idle().then(() => page.locator("#line button").first().press("Enter"));
  assert.equal(await focused(page), "line");
  const review = await open({ view: "play", size: "3", moves: "(0,1);(1,1);(2,1);(0,0);(1,0);(2,2)" });
  await review.getByRole("button", { name: "Try again from here" }).first().press("Enter");
  assert.equal(await focused(review), "play-board");

  await page.click("#theme");
  await page.reload();
  assert.equal(
    await page.idle().then(() => page.evaluate(() => document.documentElement.style.colorScheme)),
    "dark",
  );
});

/** Returns the native program's output. If the input has an error, returns the output up to that error. */
function answers(game, flags, input) {
  try {
    return native(game, flags, input);
  } catch (error) {
    return error.stdout;
  }
}

check(
  "after any actions the answers are for what the screen shows, and nothing typed has gone",
  async (open) => {
    let seed = Number(process.env.SEED ?? 1);
    let compared = 0;
    let edited = 0;
    const any = (items) => {
      seed = (seed * 48271) % 2147483647;
      return items[seed % items.length];
    };
    const page = await open();
    const typed = {};
    const has = (selector) => page.locator(selector).first().isVisible();
    const game = () => shown(page, "game");
    const type = async (key, text) => {
      await page.enter(key, text);
      typed[`${key} ${await game()}`] = text;
    };
    const lastTyped = async (key) => typed[`${key} ${await game()}`];
    /**
     * Returns an action that presses the button `name`. The button may overwrite what the test typed into
     * the field `key`. If so, the action presses "Bring it back" to restore the typed text.
     */
    const replacing = (name, key) => async () => {
      await page.press(name);
      if ((await lastTyped(key)) === undefined) return;
      if ((await shown(page, key)) !== (await lastTyped(key)) || (await page.text("#loss")))
        await page.press("Bring it back");
    };
    const placeAny = async () => {
      const open = await page.$$eval("#solve-board [aria-disabled=false]", (places) =>
        places.map((place) => place.dataset.focus),
      );
      if (open.length > 0 && (await has("#solve-board"))) await page.place(any(open));
    };
    /**
     * Opens the current input in a second page, and returns `{ title, places }` for each case (position).
     * `title` names the player to move. `places` lists the occupied cells or drawn lines.
     */
    const allCases = async () => {
      const fields = new URLSearchParams(new URL(page.url()).hash.slice(1));
      for (const name of ["case", "moves", "draft", "clicks"]) fields.delete(name);
      const other = await open(Object.fromEntries(fields));
      const cases = [];
      for (;;) {
        const title = await other.text("#solve-title");
        const places = await other.$$eval("#solve-board .taken", (all) =>
          all.map((place) => place.ariaLabel),
        );
        cases.push({ title, places });
        if ((await other.getAttribute("#next-case", "aria-disabled")) !== "false") break;
        await other.press("Next case");
      }
      await other.close();
      return cases;
    };
    /**
     * Edits the current board with random clicks, and checks that the input's other cases are unchanged. If
     * the page rejects the edited board when Done is pressed, resets the input to the contest's sample.
     */
    const editBoard = async () => {
      if (!(await has("[data-editing=false]")) || (await page.text("#error"))) return;
      const title = await page.text("#solve-title");
      const before = await allCases();
      // The page normally works out whose turn it is from the edited board. The exception is tic4, which keeps
      // the same player to move unless "To move" is set to "By the counts" (`auto`).
      const keepsMover = (await game()) === "tic4" && (await shown(page, "turn")) !== "auto";
      await page.press("Set up by clicking");
      for (let clicks = any([1, 2, 3]); clicks > 0; clicks--) await page.idle().then(placeAny);
      await page.press("Done");
      if (await page.idle().then(() => has("[data-editing=true]"))) {
        assert.match(await page.text("#error"), /this board cannot be solved/);
        await page.press("Sample");
        typed[`input ${await game()}`] = undefined;
        return;
      }
      const index = Number(title.match(/\d+/)[0]) - 1;
      assert.deepEqual((await allCases()).toSpliced(index, 1), before.toSpliced(index, 1), page.url());
      if (keepsMover && title.endsWith("to move")) {
        const now = (await page.text("#solve-title")).replace("game over", title.slice(-9));
        assert.equal(now, title, page.url());
      }
      typed[`input ${await game()}`] = await shown(page, "input");
      edited++;
    };
    const PASTED = [
      { size: "", input: "x..\n.o.\n...\nO to move" },
      { size: "3", input: "xx..o....\nx........\nx../.o./... o" },
    ];
    const editPasted = async () => {
      const { size, input } = any(PASTED);
      await page.choose("game", "tic4");
      await page.choose("turn", "");
      await setting(page, "size", size);
      await type("input", input);
      await page.idle().then(() => any([true, false]) && page.dispatchEvent("#next-case", "click"));
      await page.idle().then(editBoard);
    };
    const anywhere = [
      () => page.reload(),
      () => tab(page, "Solve"),
      () => tab(page, any(["Solve", "Play", "Learn"])),
    ];
    const actions = {
      solve: [
        async () => type("input", testdata(`${await game()}/${any(["sample", "edges"])}.in`)),
        () => type("input", testdata(`${any(["tic4", "triangle-war", "stake-claim"])}/sample.in`)),
        () => page.choose("game", any(["tic4", "tic4", "triangle-war", "stake-claim"])),
        () => setting(page, "size", any(["", "", "", "3"])),
        async () => (await game()) === "tic4" && page.choose("turn", any(["", "o", "auto"])),
        async () => (await game()) === "tic4" && setting(page, "line", any(["", "", "3"])),
        async () => {
          const [id, before] = [
            any(["#next-case", "#back", "#play-here", "#learn-here"]),
            await has("#next-case"),
          ];
          if (before) await page.dispatchEvent(id, "click");
        },
        placeAny,
        editBoard,
        editBoard,
        editPasted,
        async () => {
          if (await has("[data-editing=false]")) await page.press("Set up by clicking");
          await page.idle().then(placeAny);
          await replacing("Done", "input")();
        },
        async () => {
          if (!(await has("[data-editing=false]")) || (await page.text("#error"))) return;
          const position = () => page.texts("#solve-title, #verdict");
          const before = await position();
          await page.press("Set up by clicking");
          await page.press("Done");
          assert.deepEqual(await position(), before);
        },
        replacing("Sample", "input"),
        replacing("Empty board", "input"),
      ],
      play: [
        () => page.choose("game", any(["tic4", "triangle-war"])),
        () => setting(page, "size", any(["", "2"])),
      ],
      learn: [
        () => page.choose("game", "textbook").then(() => type("tree", `[[${any([1, 2, 3])},5],[2,9]]`)),
        () => page.choose("game", "textbook").then(replacing("Random tree", "tree")),
        () => page.choose("order", any(["given", "worst"])),
      ],
    };
    const view = () => page.idle().then(() => page.getAttribute("body", "data-view"));
    for (let count = 0; count < 150; count++) {
      const action = any([...actions[await view()], ...anywhere]);
      await action();
      const context = `action ${count}, ${action}, at ${page.url()}`;
      if ((await view()) === "learn" && (await lastTyped("tree"))) {
        assert.equal(await shown(page, "tree"), await lastTyped("tree"), context);
      }
      if ((await view()) !== "solve") continue;
      const input = await shown(page, "input");
      assert.equal(input, (await lastTyped("input")) ?? input, context);
      if (!input.trim() || (await has("[data-editing=true]"))) continue;
      const flags = [];
      for (const [key, flag] of Object.entries({ size: "size", line: "line", turn: "to-move" })) {
        // Stake Your Claim needs no flags, because each case of its input states its own size.
        if ((await shown(page, key)) && (await game()) !== "stake-claim")
          flags.push(`--${flag}=${await shown(page, key)}`);
      }
      const expected = answers(await game(), flags, input);
      assert.equal(await page.text("#answers"), expected, context);
      compared += Number(expected !== "");
      if (expected === "" || (await page.text("#error"))) continue;
      const [, number, mover] = (await page.text("#solve-title")).match(/^Case (\d+) of \d+: (.*)/);
      const moves = (await page.text("#trail")).replace("After ", "").replace(/\w: /g, "");
      const after = moves ? [`--after=${moves}`] : [];
      const explained = answers(await game(), ["explain", ...flags, `--case=${number}`, ...after], input);
      assert.ok(explained.includes(mover.replace("game over", "the game is over")), `${context}: ${mover}`);
      assert.ok(explained.includes(await page.text("#verdict")), context);
    }
    assert.ok(compared > 15 && edited > 5, `${compared} compared, ${edited} edited`);
  },
);
