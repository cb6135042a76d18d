// Switches between the light and dark themes. The page follows the system's theme until the user picks one.

import { wire } from "./dom.js";

const style: CSSStyleDeclaration = document.documentElement.style;

try {
  style.colorScheme = localStorage.getItem("theme") ?? "";
} catch {
  // The browser may block `localStorage`. The system's theme is then used.
}

wire("theme", (): void => {
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  try {
    localStorage.setItem("theme", style.colorScheme);
  } catch {
    // If storage is blocked, the choice lasts only until the page is reloaded.
  }
});
