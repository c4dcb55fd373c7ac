// Moves the focus over a board, and turns keys into the same gestures as the pointer's.

import { hasModifier } from "./dom.js";

const GESTURES = { " ": "open", Enter: "open", f: "flag", F: "flag", c: "chord", C: "chord" };

// A row and a column to move by. The cursor stops at the edges.
const STRIDES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

const within = (value, count) => Math.max(0, Math.min(value, count - 1));

export function watchKeyboard(board, act = () => {}) {
  board.element.addEventListener("keydown", (event) => {
    const index = board.indexAt(event);
    if (index === null || hasModifier(event)) return;
    if (event.key in STRIDES) {
      const [row, col] = board.cellOf(index);
      const [down, right] = STRIDES[event.key];
      board.focus(board.indexOf([within(row + down, board.rows), within(col + right, board.cols)]));
    } else if (event.key in GESTURES) {
      if (!event.repeat) act(GESTURES[event.key], index);
    } else return;
    event.preventDefault();
  });
}

/** Keys for a whole view, with which any arrow takes the focus to its board. */
export function arrowsReach(board) {
  const arrows = ["arrowup", "arrowdown", "arrowleft", "arrowright"];
  return Object.fromEntries(arrows.map((key) => [key, () => board.rows && board.focus()]));
}
