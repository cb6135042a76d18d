// Writes screenshots to target/screenshots. Each sample page state in scenes.js is captured at every screen
// size, in both the light and the dark theme.

import { join } from "node:path";
import { launch, ROOT } from "./browser.js";
import { SCENES, SCREENS } from "./scenes.js";

const browser = await launch();
for (const [name, state] of Object.entries(SCENES)) {
  for (const [screen, viewport] of Object.entries(SCREENS)) {
    const page = await browser.open(state, { viewport });
    if (name === "exercise") await page.press("Check my working");
    await page.idle();
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({
        path: join(ROOT, `target/screenshots/${name}-${screen}-${colorScheme}.png`),
        fullPage: true,
      });
    }
    await page.close();
  }
}
await browser.close();
