// Draws a board as an ARIA grid. It knows what each character looks like, and no rules.

import { el, fill } from "./dom.js";
import { shortPercent } from "./words.js";

export const COVERED = ".";
export const FLAG = "F";
export const EXPLODED = "!";

// For each character that is not a clue: its look, and what a screen reader says.
const FACES = {
  [COVERED]: ["covered", "covered"],
  [FLAG]: ["flag", "flag"],
  "*": ["mine", "mine"],
  [EXPLODED]: ["exploded", "exploded mine"],
  X: ["wrong", "wrong flag"],
  0: ["0", "empty"],
};

const MARK_WORDS = {
  safe: "safe",
  mine: "a mine",
  clue: "cited clue",
  chord: "ready to chord",
  wrong: "provably wrong",
  conflict: "in conflict",
  best: "best move",
  played: "played",
  chosen: "chosen",
};

export class Board {
  rows = 0;
  cols = 0;
  cells = "";
  cursor = 0;
  /** Whether a click can open a cell. */
  live = false;
  #elements = [];
  #drawn = [];
  #pressed = [];

  constructor(element) {
    this.element = element;
  }

  /**
   * Draw a picture: `cells` has a character for each cell, row by row.
   * `marks` lists cells under the names of MARK_WORDS, and `groups` under the letters that a
   * proof gives them. `odds` is flat, like `cells`.
   */
  draw({ rows, cols, cells }, { groups = {}, odds = null, ...marks } = {}) {
    if (rows !== this.rows || cols !== this.cols) this.#build(rows, cols);
    this.cells = cells;
    const [marksAt, groupsAt] = [this.#namesByIndex(marks), this.#namesByIndex(groups)];
    for (let index = 0; index < cells.length; index++) {
      const names = [...(marksAt.get(index) ?? [])];
      const bare = cells[index] === COVERED && !names.includes("safe") && !names.includes("mine");
      const letters = bare ? [...(groupsAt.get(index) ?? [])].join("") : "";
      const chance = bare && !letters ? (odds?.[index] ?? null) : null;
      const reach =
        chance === null ? "" : this.#square(index).some((at) => this.isClue(at)) ? "near" : "far";
      const look = `${cells[index]} ${names} ${letters} ${reach && shortPercent(chance)} ${reach}`;
      if (look !== this.#drawn[index]) this.#drawCell(index, names, letters, chance, reach);
      this.#drawn[index] = look;
    }
  }

  indexOf([row, col]) {
    return row * this.cols + col;
  }

  cellOf(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  /** The index of the cell that an event happened on, or null. */
  indexAt({ target }) {
    const onBoard = target.dataset?.index && this.element.contains(target);
    return onBoard ? Number(target.dataset.index) : null;
  }

  isClue(index) {
    return this.cells[index] >= "0" && this.cells[index] <= "8";
  }

  /** Show a cell as held down, with the square around it if `wide`. Null lets go. */
  press(index, wide = false) {
    for (const element of this.#pressed) element.classList.remove("pressed");
    const held = index === null ? [] : wide ? this.#square(index) : [index];
    this.#pressed = held.map((at) => this.#elements[at]);
    for (const element of this.#pressed) element.classList.add("pressed");
  }

  /** Make a cell the board's one tab stop. */
  setCursor(index) {
    this.#elements[this.cursor].tabIndex = -1;
    this.#elements[index].tabIndex = 0;
    this.cursor = index;
  }

  focus(index = this.cursor, options = {}) {
    this.setCursor(index);
    this.#elements[index].focus(options);
  }

  /** Ring the cell that the reader is pointing at in a sentence. Null rings none. */
  point(cell) {
    this.element.querySelector(".pointed")?.classList.remove("pointed");
    if (cell) this.#elements[this.indexOf(cell)]?.classList.add("pointed");
  }

  /** Scroll a board that is larger than its frame, but never the page, to a cell. */
  bringIntoView(cell) {
    if (!cell) return;
    const frame = this.element.getBoundingClientRect();
    const box = this.#elements[this.indexOf(cell)].getBoundingClientRect();
    const shift = (from, to) => {
      const inSight = box[from] > frame[from] + 2 * box.width && box[to] < frame[to] - box.width;
      return inSight ? 0 : box[from] - (frame[from] + frame[to]) / 2;
    };
    this.element.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  /** The indices of a cell and those around it. */
  #square(index) {
    const [row, col] = this.cellOf(index);
    const span = (middle, count) =>
      [middle - 1, middle, middle + 1].filter((at) => at >= 0 && at < count);
    return span(row, this.rows).flatMap((r) => span(col, this.cols).map((c) => r * this.cols + c));
  }

  #namesByIndex(cellsByName) {
    const names = new Map();
    for (const [name, cells] of Object.entries(cellsByName)) {
      for (const index of (cells ?? []).map((cell) => this.indexOf(cell))) {
        names.set(index, (names.get(index) ?? new Set()).add(name));
      }
    }
    return names;
  }

  #build(rows, cols) {
    const hadFocus = this.element.contains(document.activeElement);
    Object.assign(this, { rows, cols, cursor: 0 });
    this.#drawn = [];
    this.#elements = Array.from({ length: rows * cols }, (_, index) =>
      el("div", { class: "cell", role: "gridcell", tabindex: index ? -1 : 0, "data-index": index }),
    );
    const numbers = Array.from({ length: cols }, (_, col) => el("span", {}, col + 1));
    const lines = Array.from({ length: rows }, (_, row) => {
      const cells = this.#elements.slice(row * cols, (row + 1) * cols);
      return el("div", { class: "row", role: "row", "aria-rowindex": row + 1 }, cells);
    });
    this.element.style.setProperty("--rows", rows);
    this.element.style.setProperty("--cols", cols);
    fill(this.element, el("div", { class: "ruler", "aria-hidden": "true" }, numbers), lines);
    if (hadFocus) this.focus();
  }

  #drawCell(index, marks, letters, chance, reach) {
    const element = this.#elements[index];
    const character = this.cells[index];
    const [face, spoken] = FACES[character] ?? [character, character];
    const percent = chance === null ? "" : shortPercent(chance);
    const [row, col] = this.cellOf(index);
    element.dataset.face = face;
    element.dataset.mark = marks.join(" ");
    element.textContent = character in FACES ? letters || percent : character;
    element.dataset.odds = reach;
    if (reach === "near") element.style.setProperty("--odds", `${Math.round(100 * chance)}%`);
    const words = [spoken, ...marks.map((name) => MARK_WORDS[name])];
    if (letters) words.push(`in group ${letters}`);
    if (percent) words.push(`${percent}% chance of a mine`);
    element.ariaLabel = `${words.join(", ")}, row ${row + 1} column ${col + 1}`;
  }
}
