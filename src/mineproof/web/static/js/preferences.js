// The theme and the size of cells, which the browser remembers.

import { byId } from "./dom.js";

const root = document.documentElement;

export function watchPreferences() {
  const size = byId("cell-size");
  const setSize = () => root.style.setProperty("--largest", `${size.value}px`);
  size.value = remembered("cell-size") ?? size.value;
  setSize();
  size.addEventListener("input", () => {
    setSize();
    remembered("cell-size", size.value);
  });

  root.dataset.theme = remembered("theme") ?? "";
  byId("switch-theme").addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const wanted = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    // Switching back to the system's theme goes back to following the system.
    root.dataset.theme = wanted === system ? "" : wanted;
    remembered("theme", root.dataset.theme);
  });
}

/** Read a preference, after storing `value` if one is given. A browser may forbid both. */
function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}
