// Compares the speed of the web page with that of the native programs (release builds), both on one thread.
// The page and the program take turns to run each workload several times, and the fastest time of each is
// reported.

import { emptyBoard, launch, native, testdata } from "./browser.js";

const ROUNDS = 7;
const WORKLOADS = [
  ["tic4, the sample", "tic4", {}, testdata("tic4/sample.in")],
  ["triangle-war, the sample", "triangle-war", {}, testdata("triangle-war/sample.in")],
  ["stake-claim, the sample", "stake-claim", {}, testdata("stake-claim/sample.in")],
  ["tic4, empty 7x7, line 5", "tic4", { size: "7x7", line: "5" }, emptyBoard(7, 7)],
  ["triangle-war, empty size 4", "triangle-war", { size: "4" }, "1\n0\n"],
  ["stake-claim, empty 5x5", "stake-claim", {}, `5\n${".....\n".repeat(5)}`],
];

/**
 * Runs in the browser. Starts a search by setting the URL's hash, and waits until the page shows all the
 * answers. Returns the elapsed milliseconds and the text of the answers.
 */
function timeAnswers(hash) {
  const answers = document.getElementById("answers");
  return new Promise((resolve) => {
    const started = performance.now();
    const observer = new MutationObserver(
      () =>
        answers.textContent &&
        !answers.textContent.includes("not answered") &&
        resolve([performance.now() - started, answers.textContent]),
    );
    observer.observe(answers, { childList: true });
    location.hash = hash;
  });
}

const browser = await launch();
console.log(`${"".padEnd(30)}      page    native   ratio`);
for (const [name, game, options, input] of WORKLOADS) {
  const flags = Object.entries(options).map(([option, value]) => `--${option}=${value}`);
  let [inPage, inProgram] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    const expected = native(game, [...flags, "--threads=1"], input);
    inProgram = Math.min(inProgram, performance.now() - started);
    // Use a fresh page that has not searched yet, so that the browser has not yet optimised the solver's
    // code.
    const page = await browser.open({ view: "play" });
    await page.idle();
    const [time, answers] = await page.evaluate(
      timeAnswers,
      String(new URLSearchParams({ game, ...options, input, seconds: "" })),
    );
    await page.close();
    if (answers !== expected) throw new Error(`${name}: the page says ${answers}`);
    inPage = Math.min(inPage, time);
  }
  const times = [inPage, inProgram].map((time) => `${time.toFixed(0)} ms`.padStart(10)).join("");
  console.log(`${name.padEnd(30)}${times}${(inPage / inProgram).toFixed(1).padStart(7)}x`);
}
await browser.close();
