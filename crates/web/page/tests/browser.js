// Serves the built page and opens it in a browser. The page is served under `/games/`, not at the server's
// root, to check that it works in a subfolder.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const testdata = (name) => readFileSync(join(ROOT, "testdata", name), "utf8");

/** Runs the native command-line program for `game` (its release build), and returns its standard output. */
export function native(game, args, input) {
  const folder = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
  return execFileSync(join(folder, "release", game), args, { input, encoding: "utf8", stdio: "pipe" });
}

export const emptyBoard = (rows, cols) => `?\n${`${".".repeat(cols)}\n`.repeat(rows)}`;

/**
 * Launches Firefox if the `FIREFOX` environment variable is set, and otherwise Chromium. Chromium's headless
 * shell is preferred, because it runs the tests in a third of the time.
 */
function startBrowser(downloadsPath) {
  const { FIREFOX, CHROMIUM, PATH } = process.env;
  if (FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX, downloadsPath });
  const onPath = ["chromium-headless-shell", "chromium"].flatMap((name) =>
    PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  return chromium.launch({
    executablePath: CHROMIUM ?? onPath.find(existsSync) ?? "chromium",
    downloadsPath,
  });
}

export async function launch() {
  const server = createServer((request, response) => {
    const file = join(ROOT, "target/page", request.url.endsWith("/") ? "index.html" : basename(request.url));
    response.writeHead(existsSync(file) ? 200 : 404, {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
    });
    response.end(existsSync(file) ? readFileSync(file) : "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const site = `http://127.0.0.1:${server.address().port}/games/`;
  const downloads = mkdtempSync(join(tmpdir(), "page-downloads-"));
  const browser = await startBrowser(downloads);
  /** Collects the page's errors, and any requests that it makes outside its own site. */
  const faults = [];

  async function open(state = {}, options = {}) {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    /** Discards the logged errors that match `pattern`, for a test that causes errors on purpose. */
    page.forgetFaults = (pattern) => faults.push(...faults.splice(0).filter((fault) => !pattern.test(fault)));
    page.idle = () => page.waitForSelector("body[data-busy=false]");
    page.text = (selector) => page.idle().then(() => page.textContent(selector));
    page.texts = (selector) => page.idle().then(() => page.locator(selector).allTextContents());
    page.press = (name) => page.idle().then(() => page.getByRole("button", { name, exact: true }).click());
    page.choose = (key, value) => page.idle().then(() => page.selectOption(`[data-key=${key}]`, value));
    /**
     * Clicks the named cell or line on the visible board. The click is made by coordinates, because a line's
     * bounding box can have zero width or height, and Playwright refuses to click such an element.
     */
    page.place = async (name) => {
      await page.idle();
      const place = page.locator(
        `[data-focus="${name}"]:visible, .board:visible .line[data-focus="${name}"]`,
      );
      await page.locator(".board:visible").scrollIntoViewIfNeeded();
      const box = await place.evaluate((element) => element.getBoundingClientRect().toJSON());
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    };
    /** Replaces the text of a control, and waits until the new text appears in the URL. */
    page.enter = async (key, text) => {
      await page.idle().then(() => page.fill(`[data-key=${key}]`, text));
      await page.waitForFunction(
        ([key, text]) => new URLSearchParams(location.hash.slice(1)).get(key) === text,
        [key, text],
      );
    };
    /** Presses a button that downloads an SVG, and returns the file's text once the download is complete. */
    page.saveSvg = async (name) => {
      for (const file of readdirSync(downloads)) rmSync(join(downloads, file));
      await page.press(name);
      for (;;) {
        await page.waitForTimeout(100);
        const files = readdirSync(downloads).filter((file) => !/\.(part|crdownload)$/.test(file));
        const text = files.map((file) => readFileSync(join(downloads, file), "utf8")).join("");
        if (text.includes("</svg>")) return text;
      }
    };
    await page.goto(typeof state === "string" ? state : `${site}#${new URLSearchParams(state)}`);
    return page;
  }

  async function close() {
    await browser.close();
    server.close();
    rmSync(downloads, { recursive: true, force: true });
  }

  return { open, faults, close };
}
