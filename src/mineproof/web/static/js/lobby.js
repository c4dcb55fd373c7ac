// The controls that start a game: level, kind of board, and the custom dialog.

import { askInDialog } from "./dialogs.js";
import { byId, setPressed } from "./dom.js";

const levelButtons = [...byId("play-levels").children];
const modeChoice = byId("play-mode");
let current = null;

/** `start(settings)` is called with the fields of a request for a new game. */
export function watchLobby(start) {
  const startCustom = ({ board, ...size }) =>
    start(board.trim() ? { board } : { ...size, ...chosenMode() });
  for (const button of levelButtons) {
    button.addEventListener("click", () => {
      const { level } = button.dataset;
      if (level === "custom")
        askInDialog("custom-dialog", { ...currentSize(), board: "" }, startCustom);
      else start(level === "daily" ? { daily: true } : { level, ...chosenMode() });
    });
  }
  modeChoice.addEventListener("change", () =>
    start(sameAgain()).finally(() => showSettings(current)),
  );
}

/** A new deal of the size and kind on show. */
export const sameAgain = () => ({ ...currentSize(), ...chosenMode() });

export function showSettings(state) {
  current = state;
  const level = state.daily ? "daily" : state.level;
  const chosen =
    levelButtons.find((button) => button.dataset.level === level) ?? levelButtons.at(-1);
  for (const button of levelButtons) setPressed(button, button === chosen);
  modeChoice.value = state.hardest ?? (state.no_guess ? "no-guess" : state.first);
}

function currentSize() {
  const { rows, cols, mines } = current.board;
  return { rows, cols, mines };
}

function chosenMode() {
  const { value } = modeChoice;
  if (value === "safe" || value === "opening") return { first: value };
  return { no_guess: true, hardest: value === "no-guess" ? null : value };
}
