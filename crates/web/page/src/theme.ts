// Light or dark: the system's choice, until a person makes their own.

import { wire } from "./dom.js";

const style: CSSStyleDeclaration = document.documentElement.style;

try {
  style.colorScheme = localStorage.getItem("theme") ?? "";
} catch {
  // A browser may forbid storage.
}

wire("theme", (): void => {
  const isDark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  try {
    localStorage.setItem("theme", style.colorScheme);
  } catch {
    // Then the choice lasts until a reload.
  }
});
