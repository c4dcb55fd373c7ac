// What the panel beside a game says: its state, a hint, or how it ended.

import { addressOf } from "./address.js";
import { bar, el, quiet, tag } from "./dom.js";
import { announce } from "./notices.js";
import { prose } from "./prose.js";
import { capital, seconds } from "./words.js";

const STUCK = "Stuck? The first hint only says whether a safe cell exists.";

export function describeGame(state, board) {
  const { level, mode, assisted } = state;
  return [
    bar(el("h2", {}, capital(level)), [mode, assisted && "assisted"].map(tag)),
    el("p", {}, prose(state.advice || STUCK, board)),
    state.no_guess && (state.begun || state.start) && el("p", {}, "Logic alone clears this board."),
    !assisted &&
      mode !== "practice" &&
      quiet("Hints, odds and undo make a game assisted, and its time will not rank."),
  ];
}

export function describeHint({ texts, count }, board) {
  return [
    el("h2", { class: "label" }, `Hint ${texts.length} of ${count}`),
    el(
      "ol",
      { class: "stages" },
      texts.map((text) => el("li", {}, prose(text, board))),
    ),
    texts.length < count && quiet("Press Hint again for more."),
  ];
}

/** `ending` is null while the solver is still working out the reason. */
export function describeEnding(state, ending, board, retry) {
  const won = state.status === "won";
  const heading = el("h2", { class: won ? "good" : "bad" }, won ? "You won" : "You lost");
  const top = bar(heading, [seconds(state.time_ms), state.assisted && "assisted"].map(tag));
  if (!ending) return [top];
  const copy = async ({ target }) => {
    await navigator.clipboard.writeText(ending.board_id);
    target.textContent = "Copied";
    announce("Copied the board’s ID.");
  };
  return [
    top,
    ending.texts.map((text) => el("p", {}, prose(text, board))),
    bar([
      ending.id !== null &&
        el("a", { class: "button primary", href: `#review/${ending.id}` }, "Review"),
      !won && el("a", { class: "button", href: addressOf(ending.position) }, "Analyse"),
      el("button", { onclick: retry, "aria-keyshortcuts": "r" }, "Retry"),
      el("button", { onclick: copy }, "Copy board ID"),
    ]),
  ];
}
