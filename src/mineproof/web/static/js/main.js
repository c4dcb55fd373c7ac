// Starts the page: shows the view that the address names, and hands it keys, files and pasted text.

import { analyse } from "./analyse.js";
import { byId, hasModifier, isTyping } from "./dom.js";
import { clearError, showError } from "./notices.js";
import { play } from "./play.js";
import { watchPreferences } from "./preferences.js";
import { review } from "./review.js";
import { showStatistics } from "./statistics.js";
import { capital } from "./words.js";

// A view has `enter(rest of the address)` and `keys`, and may have `leave`, `takeFile`, `takeText`.
const VIEWS = { play, analyse, review };
let current = null;

function route() {
  const [first, ...rest] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(VIEWS, first) ? first : "play";
  if (current !== VIEWS[name]) current?.leave?.();
  current = VIEWS[name];
  for (const other of Object.keys(VIEWS)) {
    byId(other).hidden = other !== name;
    byId(`${other}-tab`).ariaCurrent = other === name ? "page" : null;
  }
  document.title = `${capital(name)} · mineproof`;
  clearError();
  return current.enter(rest);
}

function openFile(file) {
  if (!file) return;
  document.querySelector("dialog[open]")?.close();
  clearError();
  return (current.takeFile ?? review.takeFile)(file);
}

// Every failed request ends here, so no refusal goes unseen.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
addEventListener("hashchange", route);

addEventListener("keydown", (event) => {
  if (event.key === "Escape") clearError();
  const taken = event.defaultPrevented || document.querySelector("dialog[open]");
  if (taken || isTyping(event) || hasModifier(event)) return;
  const keys = { "?": () => byId("help-dialog").showModal(), ...current.keys };
  const action = keys[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action(event);
});

addEventListener("paste", (event) => {
  if (isTyping(event) || !current.takeText) return;
  const { files } = event.clipboardData;
  if (files.length) openFile(files[0]);
  else current.takeText(event.clipboardData.getData("text"));
});

addEventListener("dragover", (event) => {
  if (isTyping(event) && !event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (!file && isTyping(event)) return;
  event.preventDefault();
  if (file) openFile(file);
  else current.takeText?.(event.dataTransfer.getData("text"));
});
byId("file").addEventListener("change", ({ target }) => {
  openFile(target.files[0]);
  target.value = ""; // Or choosing the same file again would do nothing.
});

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
for (const dialog of document.querySelectorAll("dialog"))
  dialog.addEventListener("close", clearError);
byId("alert-close").addEventListener("click", clearError);
byId("open-statistics").addEventListener("click", showStatistics);
byId("open-help").addEventListener("click", () => byId("help-dialog").showModal());

watchPreferences();
route();
