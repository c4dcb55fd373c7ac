// The Analyse view's answers: the odds, the best move and one cell's proof.

import { positionText } from "./address.js";
import { Newest, PATIENCE_MS } from "./api.js";
import { bar, byId, el, figures, fill, quiet, setPressed } from "./dom.js";
import { announce } from "./notices.js";
import { marksOfSteps, prose, stepList } from "./prose.js";
import { cellName, counted } from "./words.js";

export class Findings {
  #analysis = new Newest();
  #proof = new Newest();
  #position = null;
  #marks = {};
  /** While a proof is open, its marks stand in for the analysis. */
  #proofMarks = null;

  constructor(board) {
    this.board = board;
  }

  async study(position) {
    const question = { position: positionText(position) };
    // After an edit the old marks stay for a moment, which spares a flicker.
    const edited = position.rows === this.board.rows && position.cols === this.board.cols;
    const old = (this.#marks = edited ? { ...this.#marks } : {});
    setTimeout(() => this.#marks === old && this.#mark({}), PATIENCE_MS);
    this.#position = position;
    this.#closeProof();
    this.#setBusy(true);
    const failed = (error) => ({ outcome: "failed", text: error.message, marks: {} });
    const analysis = await this.#analysis.ask("analysis", question).catch(failed);
    if (!analysis) return;
    this.#mark(analysis.marks);
    const headline = headlineOf(analysis, position);
    fill(byId("analyse-summary"), this.#summary(analysis, headline));
    fill(byId("analyse-best"));
    this.#setBusy(false);
    announce(`${headline}. ${analysis.text ?? ""}`);
    if (analysis.outcome !== "counted") return;

    const best = await this.#analysis.ask("best", question);
    if (!best) return;
    this.#mark({ ...analysis.marks, best: best.cell && [best.cell] });
    const why = () => this.prove(this.board.indexOf(best.cell));
    fill(
      byId("analyse-best"),
      el("h3", {}, "Best move"),
      el("p", {}, prose(best.text, this.board)),
      best.cell &&
        el("div", {}, el("button", { onclick: why }, `Ask about ${cellName(best.cell)}`)),
    );
  }

  async prove(index) {
    const cell = this.board.cellOf(index);
    const proof = await this.#proof.ask("proof", { position: positionText(this.#position), cell });
    if (!proof) return;
    const show = (marks) => {
      this.#proofMarks = { ...marks, chosen: [cell] };
      this.#draw();
    };
    const close = () => {
      this.#closeProof();
      this.board.focus(index);
    };
    show(proof.steps.length ? marksOfSteps(proof.steps) : this.#marks);
    this.#fillProof(
      bar([
        el("h2", {}, `Cell ${cellName(cell)}`),
        el("button", { class: "last", onclick: close }, "Back to the odds"),
      ]),
      el("p", {}, prose(proof.text, this.board)),
      proof.steps.length > 0 && stepList(proof.steps, this.board, show),
      proof.witnesses.length > 0 && witnessChoice(proof.witnesses, cell, show),
    );
    announce([proof.text, ...proof.steps.map((step) => step.text)].join(" "));
  }

  #summary({ text, marks, arrangements }, headline) {
    const wrong = marks.wrong ?? [];
    return [
      el("h2", { class: marks.safe ? null : "bad" }, headline),
      text && el("p", {}, prose(text, this.board)),
      wrong.length > 0 &&
        el(
          "p",
          { class: "bad" },
          `${counted(wrong.length, "flag")} provably wrong, and crossed out.`,
        ),
      marks.safe && [
        figures([
          ["Safe", marks.safe.length],
          ["Mines", marks.mine.length],
          ["Arrangements", arrangements],
        ]),
        this.#position.mines === null &&
          quiet("There is no mine total, so any number of mines is allowed."),
        quiet(
          marks.odds && "Small numbers are the chance of a mine, in percent. ",
          "With “Ask why”, click any cell for its proof.",
        ),
      ],
    ];
  }

  #fillProof(...content) {
    const hadFocus = byId("analyse-panel").contains(document.activeElement);
    fill(byId("analyse-proof"), content);
    byId("analyse-summary").hidden = byId("analyse-best").hidden = content.length > 0;
    if (hadFocus) byId("analyse-proof").querySelector("button")?.focus();
  }

  #closeProof() {
    this.#proof.drop();
    this.#proofMarks = null;
    this.#fillProof();
    this.#draw();
  }

  #setBusy(busy) {
    byId("analyse-panel").ariaBusy = String(busy);
  }

  #mark(marks) {
    this.#marks = marks;
    this.#draw();
  }

  #draw() {
    this.board.draw(this.#position, this.#proofMarks ?? this.#marks);
  }
}

function headlineOf({ outcome, marks }, { cells }) {
  if (outcome === "failed") return "This position was not analysed";
  if (outcome === "impossible") return "This position is impossible";
  if (outcome === "partial") return "Solved in part";
  if (marks.safe.length) return `${counted(marks.safe.length, "cell")} proven safe`;
  const allMines = cells.replace(/\d/g, "").length === marks.mine.length;
  return allMines ? "Nothing is left to open" : "No cell is proven safe";
}

/** Buttons that draw an arrangement in which the cell is a mine, and one in which it is safe. */
function witnessChoice([withMine, without], cell, show) {
  const choices = [
    ["As a mine", { mine: withMine }],
    ["As safe", { mine: without, safe: [cell] }],
  ];
  const buttons = choices.map(([name, marks]) => {
    const onclick = ({ target }) => {
      for (const button of buttons) setPressed(button, button === target);
      show(marks);
    };
    return el("button", { "aria-pressed": "false", onclick }, name);
  });
  return [el("h3", {}, "Two arrangements that fit"), bar(buttons)];
}
