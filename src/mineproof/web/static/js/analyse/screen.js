// The Analyse screen: loads a position, changes its cells, and keeps it in the address.

/** @import { BoardView, Cell, ReadingView, Words } from "#views" */
/** @import { Gesture } from "../board/touches.js" */
/** @import { Child } from "../shell/dom.js" */
/** @import { Screen, Shell } from "../shell/shell.js" */
import { Board, COVERED, FLAG, NO_CLUE } from "../board/board.js";
import { boardKeys, watchKeyboard } from "../board/keyboard.js";
import { watchPointer } from "../board/pointer.js";
import { coveredCell } from "../lines/detour.js";
import { Lines, lineControls } from "../lines/lines.js";
import { doubtsText } from "../screenshot/corrections.js";
import { checkScreenshot } from "../screenshot/index.js";
import { addressIn, addressOf, positionText, textOf } from "../shell/address.js";
import { ask, Newest } from "../shell/api.js";
import { numberIn } from "../shell/dialogs.js";
import {
  button,
  chooseFiles,
  definitions,
  el,
  enable,
  fill,
  icon,
  isPicture,
  kbd,
} from "../shell/dom.js";
import { inContext, sentence, t, withNodes } from "../shell/language.js";
import { recall, remember } from "../shell/storage.js";
import { Answers } from "./answers.js";
import { askForBlank, askForText, offerToSend } from "./dialogs.js";
import { Editor, isSame } from "./editor.js";

const EXAMPLE_ROWS = [
  ".3.101222.....",
  "2.2112..2.....",
  "11101.323.....",
  "000011102.....",
  "110000002.....",
  ".10000112.....",
  "2211123.3.....",
  "..............",
  "..............",
];
const EXAMPLE = { rows: 9, cols: 14, mines: 24, cells: EXAMPLE_ROWS.join("") };
const VALUES = [COVERED, FLAG, ..."012345678", NO_CLUE];

export const title = () => inContext("tab", "Analyse");

/** @param {Shell} shell @returns {Screen} */
export const create = (shell) => new AnalyseScreen(shell);

export const controls = () =>
  definitions([
    [
      t("Edit"),
      withNodes("Press a cell and then its value, or type a row with {digits}, {flag} and {dot}.", {
        digits: kbd("0–8"),
        flag: kbd("F"),
        dot: kbd("."),
      }),
    ],
    [t("Undo"), [kbd("U"), " ", kbd("Ctrl+Z")]],
    [
      t("Proof"),
      withNodes("Press a covered cell, or {space} on it. {next} gives the next thought.", {
        space: kbd("␣"),
        next: kbd("H"),
      }),
    ],
    [kbd("T"), t("Try opening the chosen cell, which begins a line")],
    ...lineControls(),
  ]);

class AnalyseScreen {
  #editor = new Editor(recall("position") ?? EXAMPLE);
  #loading = new Newest();
  #count = el("input", { id: "analyse-mines", type: "number", min: 0, placeholder: "?" });
  #undo = button(t("Undo"), () => this.#edit((editor) => editor.undo()));
  /** What is said of how the position on show came to be. */
  #notes = el("div", { id: "analyse-notes", class: "stack" });
  #shell;
  #board;
  #answers;
  #lines;
  /** @type {Screen["keys"]} */
  #keys;

  /** @param {Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    const keys = t("Arrows move, a digit writes a clue, Delete covers, F flags, Space asks why.");
    // A position is copied from a board seen elsewhere, so it stays the same way up.
    const options = { id: "analyse-board", label: t("Position"), keys, turns: false };
    const board = new Board(shell.preferences, options);
    this.#board = board;
    this.#answers = new Answers(shell, board, this.#notes, (cell) => this.#tryOut(cell));
    const resume = () => {
      this.#show(true);
      board.focus();
    };
    const lines = new Lines(
      { shell, panel: this.#answers.panel, resume },
      t("Back to the position"),
    );
    this.#lines = lines;
    this.element = el(
      "section",
      { id: "analyse", class: "view" },
      el("div", { class: "table" }, this.#head(), this.#keypad(), lines.controls, board.stage),
      el("div", { class: "side" }, this.#answers.panel.element),
    );
    watchPointer(board, (gesture, index) => this.#press(gesture, index));
    watchKeyboard(board, (gesture, index) =>
      gesture === "flag" && !lines.isOpen ? this.#type(FLAG) : this.#press(gesture, index),
    );
    const redo = () => this.#edit((editor) => editor.redo());
    this.#keys = {
      ...boardKeys(board),
      ...Object.fromEntries(VALUES.map((key) => [key.toLowerCase(), () => this.#type(key)])),
      delete: () => this.#edit((editor) => editor.write(board.cursor, COVERED)),
      backspace: () => this.#edit((editor) => editor.backspace()),
      u: () => this.#undo.click(),
      "ctrl+z": () => this.#undo.click(),
      "ctrl+y": redo,
      "ctrl+shift+z": redo,
      h: () => this.#answers.explanation?.step(1),
      t: () => this.#tryOut(coveredCell(board, board.cursor)),
      e: () => this.#tryOut() && lines.playOn(),
      escape: () => this.#answers.closeProof(),
    };
  }

  get keys() {
    return this.#lines.isOpen ? this.#lines.keys : this.#keys;
  }

  /** @param {string[]} lines */
  async enter(lines) {
    this.#loading.drop();
    const text = textOf(lines);
    if (!text || text === positionText(this.#editor.position)) return this.#show();
    // No other position may stand under this address, which stays as it came so that it can be mended.
    this.element.classList.add("unread");
    this.#lines.hide();
    fill(this.#notes);
    this.#answers.wait(t("Reading the address…"));
    await this.#read(new Blob([text])).catch((error) =>
      this.#answers.refuse(t("This address holds no position"), error),
    );
  }

  leave() {
    this.#loading.drop();
  }

  /** @param {File} file */
  async takeFile(file) {
    if (!(await isPicture(file))) return this.#read(file);
    const reading = await checkScreenshot(this.#shell, file);
    if (!reading) return;
    this.#load(reading.sure);
    if (reading.condition) await this.#offer(reading, reading.condition);
  }

  #head() {
    const shell = this.#shell;
    const kinds = [t("Mines in all"), t("Mines left")].map((name) => el("option", {}, name));
    const kind = el("select", { "aria-label": t("What the number counts") }, kinds);
    kind.onchange = () => {
      this.#editor.countsLeft = kind.selectedIndex === 1;
      this.#count.value = String(this.#editor.count ?? "");
    };
    this.#count.ariaLabel = t("Mines");
    this.#count.oninput = () =>
      this.#count.reportValidity() &&
      this.#edit((editor) => editor.setCount(numberIn(this.#count)));
    /** @param {string} text */
    const readText = (text) => {
      const [, ...lines] = addressIn(text)?.split("/") ?? [];
      return this.#read(new Blob([lines.length ? textOf(lines) : text]));
    };
    const begin = () => askForBlank(this.#editor.position, (blank) => this.#load(blank));
    return el(
      "div",
      { class: "head bar" },
      button(t("Load…"), () => askForText(shell, readText)),
      button(inContext("a position", "New…"), begin),
      this.#undo,
      button(t("Share"), () => offerToSend(shell, this.#editor.position), { id: "analyse-share" }),
      el("span", { class: "last count" }, kind, this.#count),
    );
  }

  #keypad() {
    /** @type {Record<string, [Child, string]>} */
    const pictured = {
      [COVERED]: ["■", t("Covered")],
      [FLAG]: [icon("flag"), inContext("a thing on a cell", "Flag")],
      [NO_CLUE]: [NO_CLUE, t("Open, with no number")],
    };
    const keys = VALUES.map((value) => {
      const [face, name] = pictured[value] ?? [value, null];
      return button(face, () => this.#type(value), { "aria-label": name, title: name });
    });
    const group = { role: "group", "aria-label": t("What the chosen cell shows") };
    return el("div", { id: "analyse-tools", class: "foot segments", ...group }, keys);
  }

  /** A press has already chosen the cell. @param {Gesture} gesture @param {number} index */
  #press(gesture, index) {
    if (this.#lines.isOpen) return this.#lines.pressAt(index);
    const character = this.#editor.position.cells[index];
    const covered = character === COVERED || character === FLAG;
    this.#editor.cursor = index;
    if (gesture === "flag" && covered) {
      this.#edit((editor) => editor.write(index, character === FLAG ? COVERED : FLAG));
    } else if (covered && this.#answers.counted) this.#answers.prove(this.#board.cellOf(index));
    else this.#answers.closeProof();
  }

  /** Begin a line, unless the position is impossible or not yet counted. @param {Cell} [cell] */
  #tryOut(cell) {
    if (!this.#answers.counted) return false;
    this.#answers.drop();
    this.#lines.open(this.#editor.position, { cell });
    return true;
  }

  /** @param {string} character */
  #type(character) {
    this.#edit((editor) => editor.type(character));
  }

  /** @param {(editor: Editor) => void} change */
  #edit(change) {
    if (this.element.classList.contains("unread")) return;
    const [editor, board] = [this.#editor, this.#board];
    const shownCursor = () => Math.min(editor.cursor, editor.position.cells.length - 1);
    if (board.cursor !== shownCursor()) editor.cursor = board.cursor;
    change(editor);
    fill(this.#notes);
    this.#show(true);
    if (document.activeElement !== this.#count) board.goTo(shownCursor());
  }

  /** @param {Blob} source */
  async #read(source) {
    const read = await this.#loading.ask("position", source);
    if (!read) return;
    this.#load(read.board);
    this.#notes.append(...read.notes.map((note) => el("p", { class: "warning" }, sentence(note))));
  }

  /** A position from elsewhere is a step for Back to undo. @param {BoardView} position */
  #load(position) {
    const [address, arrived] = [addressOf(position), this.element.classList.contains("unread")];
    this.#editor.load(position);
    fill(this.#notes);
    if (arrived || location.hash === address) this.#show();
    else location.hash = address;
    if (this.#board.rows) this.#board.setCursor(0);
  }

  /**
   * Show apart what a picture's best reading would add, one press away.
   * @param {ReadingView} reading @param {Words} condition
   */
  async #offer({ best, doubtful }, condition) {
    const sure = this.#editor.position;
    const cells = await ask("screenshot/if-right", {
      position: positionText(sure),
      best: positionText(best),
      doubts: doubtsText(best.cells, doubtful),
    });
    if (!isSame(sure, this.#editor.position)) return;
    const words = cells
      ? t("Also safe if {condition}: {cells}.", { condition, cells })
      : t("The odds would change if {condition}.", { condition });
    const trust = button(t("Take that as so"), () => this.#load(best), { id: "analyse-trust" });
    fill(this.#notes, el("div", { class: "invitation offer" }, el("p", {}, words), trust));
  }

  #show(edited = false) {
    const { position, count, canUndo } = this.#editor;
    this.#lines.hide();
    remember("position", position);
    this.#shell.setAddress(addressOf(position));
    if (numberIn(this.#count) !== count) this.#count.value = String(count ?? "");
    enable(this.#undo, canUndo);
    if (isSame(position, EXAMPLE)) fill(this.#notes, this.#invitation());
    this.element.classList.remove("unread");
    this.#shell.clearError();
    this.#answers.study(position, edited);
  }

  #invitation() {
    const words = t(
      "This is an example. To analyse your own game, paste a screenshot, or open one.",
    );
    const open = () => chooseFiles().then(this.#shell.openFiles);
    const parts = [el("p", {}, words), button(t("Open…"), open, { class: "primary" })];
    return el("div", { id: "analyse-example", class: "invitation offer" }, parts);
  }
}
