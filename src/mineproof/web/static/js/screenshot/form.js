// Lays a reading over its picture. The player picks a cell, then what it shows.

/** @import { ReadingView, ScreenshotView } from "#views" */
/** @import { Gesture } from "../board/touches.js" */
/** @import { Shell } from "../shell/shell.js" */
import { Board, COVERED, FLAG } from "../board/board.js";
import { watchKeyboard } from "../board/keyboard.js";
import { watchPointer } from "../board/pointer.js";
import { positionText } from "../shell/address.js";
import { Newest } from "../shell/api.js";
import { numberIn, refusalPlace } from "../shell/dialogs.js";
import {
  bar,
  button,
  el,
  enable,
  hasModifier,
  icon,
  isTyping,
  latinKey,
  setPressed,
  setText,
} from "../shell/dom.js";
import { inContext, plural, t } from "../shell/language.js";
import { Corrections, doubtsText } from "./corrections.js";

export class CheckForm {
  /** @type {number | null} */
  #selected = null;
  /** The cells in doubt that the last correction could be applied to as well. @type {number[]} */
  #alike = [];
  #newest = new Newest();
  #choices = [COVERED, FLAG, ..."012345678"].map((character) => this.#choice(character));
  #status = el("p", { id: "screenshot-status", role: "status" });
  #warning = el("p", { id: "screenshot-warning" });
  #totalNote = el("p", { class: "quiet" });
  #total = el("input", { type: "number", min: 0, max: 22500, onchange: () => this.#takeTotal() });
  #confirmed = el("input", { type: "checkbox" });
  #claim = el("span");
  #claimLabel = el("label", {}, this.#confirmed, " ", this.#claim);
  #undo = button(t("Undo"), () => this.#takeBack());
  #same = button("", () => this.#write(this.#alike));
  #accept = el("button", { class: "primary" }, t("Analyse"));
  #board;
  #corrections;
  #reading;

  /**
   * @param {Shell} shell @param {ScreenshotView} view @param {HTMLCanvasElement} picture
   * @param {HTMLElement} cancel @param {(reading: ReadingView) => void} accept
   */
  constructor(shell, view, picture, cancel, accept) {
    this.#reading = view.reading;
    this.#corrections = new Corrections(view);
    const options = { id: "screenshot-board", label: t("The reading"), turns: false };
    const board = new Board(shell.preferences, options);
    this.#board = board;
    board.addLayer(partOf(picture, view.box));
    watchPointer(board, (gesture, index) => this.#act(gesture, index));
    watchKeyboard(board, (gesture, index) => this.#act(gesture, index));

    /** @type {() => unknown} */
    const unmark = () => this.element.classList.toggle("unmarked");
    const marks = el("input", { type: "checkbox", checked: true, onchange: unmark });
    const group = { role: "group", "aria-label": t("What the chosen cell shows") };
    const tools = [
      el("div", { id: "screenshot-choices", class: "segments", ...group }, this.#choices),
      bar(this.#status, this.#same),
      this.#warning,
      this.#totalNote,
      this.#claimLabel,
      bar(
        el("label", {}, t("Mines in all"), " ", this.#total),
        el("label", {}, marks, " ", t("Show the reading")),
      ),
      refusalPlace(),
    ];
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const reading = await this.#ask();
      if (reading) accept(reading);
    };
    this.element = el(
      "form",
      { onsubmit, onkeydown: (event) => this.#type(event) },
      el("h2", {}, t("Check the reading")),
      board.stage,
      el("div", { class: "stack tools" }, tools),
      bar(this.#undo, cancel, this.#accept),
    );
  }

  /** Call this once the form is in the page. */
  start() {
    const [board, { doubtful }] = [this.#board, this.#reading];
    this.#selected = doubtful[0] ?? null;
    this.#draw();
    if (this.#selected === null) return this.#accept.focus();
    board.goTo(this.#selected);
    // A doubt cannot be settled on a cell too small to read. The board has its size by the next frame.
    const cells = doubtful.map((index) => board.cellOf(index));
    requestAnimationFrame(() => setTimeout(() => board.viewport.reveal(cells, { closely: true })));
  }

  /** @param {string} character */
  #choice(character) {
    const name = character === FLAG && inContext("a cell", "flag");
    const label = character === COVERED ? inContext("what a cell is", "Covered") : character;
    const attributes = { value: character, "aria-label": name };
    return button(name ? icon("flag") : label, () => this.#correct(character), attributes);
  }

  /** @param {Gesture} gesture @param {number} index */
  #act(gesture, index) {
    [this.#selected, this.#alike] = [index, []];
    if (gesture === "flag") this.#correct(this.#board.cells[index] === FLAG ? COVERED : FLAG);
    else this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const [index, key] = [this.#board.indexAt(event), latinKey(event)];
    const character = ["delete", "backspace"].includes(key) ? COVERED : key;
    if (key === "z" && (event.ctrlKey || event.metaKey) && !isTyping(event)) this.#takeBack();
    else if (index !== null && !hasModifier(event) && /^[0-8.]$/.test(character)) {
      this.#selected = index;
      this.#correct(character);
    } else return;
    event.preventDefault();
  }

  /** @param {string} character */
  #correct(character) {
    if (this.#selected === null) return;
    this.#corrections.write([this.#selected], character);
    this.#changed(this.#corrections.doubtsLike(this.#selected));
  }

  /** Give these cells what the chosen one shows. @param {number[]} indices */
  #write(indices) {
    if (this.#selected === null) return;
    this.#corrections.write(indices, this.#board.cells[this.#selected]);
    this.#board.focus(this.#selected);
    this.#changed();
  }

  #takeTotal() {
    if (!this.#total.validity.valid) return;
    this.#corrections.setTotal(numberIn(this.#total));
    this.#changed();
  }

  #takeBack() {
    this.#corrections.undo();
    this.#changed();
  }

  /** @param {number[]} alike */
  async #changed(alike = []) {
    this.#alike = alike;
    this.#draw();
    this.#reading = (await this.#ask()) ?? this.#reading;
    this.#drawWords();
  }

  #ask() {
    const { cells, mines, doubtful, facts } = this.#corrections.state;
    const { rows, cols } = this.#board;
    return this.#newest.ask("screenshot/correct", {
      ...facts,
      position: positionText({ rows, cols, mines, cells }),
      doubts: doubtsText(cells, doubtful),
      confirmed: this.#confirmed.checked,
    });
  }

  #draw() {
    const { cells, mines, doubtful } = this.#corrections.state;
    const [{ rows, cols }, selected] = [this.#reading.best, this.#selected];
    /** @param {number[]} indices @returns {[number, number][]} */
    const cellsAt = (indices) => indices.map((at) => [Math.floor(at / cols), at % cols]);
    const played = cellsAt(selected === null ? [] : [selected, ...this.#alike]);
    this.#board.draw({ rows, cols, cells }, { doubt: cellsAt(doubtful), played });
    for (const choice of this.#choices) {
      setPressed(choice, selected !== null && choice.value === cells[selected]);
      enable(choice, selected !== null);
    }
    const count = this.#alike.length;
    this.#same.hidden = !count;
    setText(this.#same, plural("Same for {n} doubt like it", "Same for {n} doubts like it", count));
    enable(this.#undo, this.#corrections.canUndo);
    this.#total.value = String(mines ?? "");
    this.#total.disabled = this.#corrections.state.facts.cut_off !== "";
    this.#drawWords();
  }

  #drawWords() {
    const { status, board_note, total_note, claim } = this.#reading;
    setText(this.#status, status);
    setText(this.#warning, board_note);
    setText(this.#totalNote, total_note);
    setText(this.#claim, claim);
    this.#claimLabel.hidden = !claim;
  }
}

/** @param {HTMLCanvasElement} picture @param {number[]} box */
function partOf(picture, [left, top, wide, tall]) {
  const [width, height] = [Math.round(wide), Math.round(tall)];
  const canvas = el("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(picture, left, top, wide, tall, 0, 0, width, height);
  return canvas;
}
