// What the player has changed in a reading, with its undo. There is no DOM in it.

/** @import { ReadingFacts, ScreenshotView } from "#views" */

/** @typedef {{ cells: string, mines: number | null, doubtful: number[], facts: ReadingFacts }} State */

/** @param {string} cells */
const flagsIn = (cells) => cells.split("F").length - 1;

/** The cells in doubt, as a request names them. @param {string} cells @param {number[]} doubtful */
export function doubtsText(cells, doubtful) {
  const open = new Set(doubtful);
  return [...cells].map((_, at) => (open.has(at) ? "?" : " ")).join("");
}

export class Corrections {
  /** @type {State[]} */
  #earlier = [];
  #groups;

  /** @param {ScreenshotView} view */
  constructor({ reading, facts, groups }) {
    const { cells, mines } = reading.best;
    /** @type {State} */
    this.state = { cells, mines, doubtful: reading.doubtful, facts };
    this.#groups = groups;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /**
   * The other cells that look like this one and are still in doubt. One that was read surely is
   * never changed along with another.
   * @param {number} index
   */
  doubtsLike(index) {
    const alike = this.#groups[index];
    return this.state.doubtful.filter((at) => at !== index && this.#groups[at] === alike);
  }

  /**
   * Writing what a cell already says settles the doubt about it.
   * @param {number[]} indices @param {string} character
   */
  write(indices, character) {
    const { cells: before, mines, doubtful, facts } = this.state;
    const chosen = new Set(indices);
    const cells = [...before].map((own, at) => (chosen.has(at) ? character : own)).join("");
    const left = doubtful.filter((at) => !chosen.has(at));
    if (cells === before && left.length === doubtful.length) return;
    const added = flagsIn(cells) - flagsIn(before);
    // A counter shows the total less the flags. Not every kind does, so the sum is no longer sure.
    const recount = added && mines !== null && facts.total_from === "counter";
    const total = recount && {
      mines: Math.max(0, mines + added),
      facts: { ...facts, total_is_sure: false },
    };
    this.#change({ cells, doubtful: left, ...total });
  }

  /** @param {number | null} mines */
  setTotal(mines) {
    const source = mines === null ? "none" : "given";
    this.#change({
      mines,
      facts: { ...this.state.facts, total_from: source, total_is_sure: true },
    });
  }

  undo() {
    this.state = this.#earlier.pop() ?? this.state;
  }

  /** @param {Partial<State>} change */
  #change(change) {
    this.#earlier.push(this.state);
    this.state = { ...this.state, ...change };
  }
}
