// The Analyse view's editor: loads a position, changes its cells, and keeps it in the address.

import { addressOf, positionText, textOf } from "./address.js";
import { Newest } from "./api.js";
import { Board, COVERED, FLAG } from "./board.js";
import { askInDialog } from "./dialogs.js";
import { byId, enable, hasModifier, onPress, setPressed } from "./dom.js";
import { Findings } from "./findings.js";
import { arrowsReach, watchKeyboard } from "./keyboard.js";
import { announce, clearError } from "./notices.js";
import { watchPointer } from "./pointer.js";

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
const PROOF_TOOL = "proof";

const board = new Board(byId("analyse-board"));
const findings = new Findings(board);
const loading = new Newest();
const minesField = byId("analyse-mines");
const toolButtons = [...byId("analyse-tools").children];

const earlier = [];
let position = null;
let tool = PROOF_TOOL;

function show(next) {
  position = next;
  if (!byId("analyse").hidden) history.replaceState(null, "", addressOf(position));
  byId("analyse").style.setProperty("--rows", position.rows);
  byId("analyse").style.setProperty("--cols", position.cols);
  if (typedTotal() !== position.mines) minesField.value = position.mines ?? "";
  enable(byId("analyse-undo"), earlier.length > 0);
  clearError();
  findings.study(position);
}

function change(next) {
  if (position && positionText(position) !== positionText(next)) earlier.push(position);
  show(next);
}

function undo() {
  if (earlier.length) show(earlier.pop());
}

function write(index, character) {
  const { cells } = position;
  change({ ...position, cells: cells.slice(0, index) + character + cells.slice(index + 1) });
}

function act(gesture, index) {
  if (gesture === "chord" || (gesture === "open" && tool === PROOF_TOOL))
    return void findings.prove(index);
  const character = gesture === "flag" ? FLAG : tool;
  write(index, position.cells[index] === character ? COVERED : character);
}

function type(event) {
  const index = board.indexAt(event);
  const covers = ["Delete", "Backspace", COVERED].includes(event.key);
  if (index === null || hasModifier(event) || !(covers || /^[0-8]$/.test(event.key))) return;
  event.preventDefault();
  write(index, covers ? COVERED : event.key);
}

function pickTool(name) {
  tool = name;
  for (const button of toolButtons) setPressed(button, button.dataset.tool === name);
}

const typedTotal = () => (minesField.value === "" ? null : Number(minesField.value));

async function load(blob, name = "") {
  const loaded = await loading.ask(`position?${new URLSearchParams({ name })}`, blob);
  if (loaded) change(loaded);
}

const takeText = (text) => load(new Blob([text]));

function askForBlank() {
  const { rows, cols, mines } = position;
  askInDialog("blank-dialog", { rows, cols, mines }, (size) => {
    change({ ...size, cells: COVERED.repeat(size.rows * size.cols) });
    pickTool("1");
  });
}

async function copy() {
  await navigator.clipboard.writeText(`${positionText(position)}\n`);
  announce("Copied the position as text.");
  byId("analyse-copy").textContent = "Copied";
  setTimeout(() => (byId("analyse-copy").textContent = "Copy"), 1500);
}

async function enter(lines) {
  const text = textOf(lines);
  if (!text) return show(position ?? EXAMPLE);
  if (position && text === positionText(position)) return;
  try {
    await takeText(text);
  } catch (error) {
    // The address stays as it came, so that it can be mended.
    const address = location.hash;
    show(position ?? EXAMPLE);
    history.replaceState(null, "", address);
    throw error;
  }
}

watchPointer(board, act);
watchKeyboard(board, act);
board.element.addEventListener("keydown", type);
minesField.addEventListener(
  "input",
  () => minesField.reportValidity() && change({ ...position, mines: typedTotal() }),
);
for (const button of toolButtons) onPress(button, () => pickTool(button.dataset.tool));
onPress(byId("analyse-load"), () =>
  askInDialog("load-dialog", { text: "" }, ({ text }) => takeText(text)),
);
onPress(byId("analyse-choose"), () => byId("file").click());
onPress(byId("analyse-blank"), askForBlank);
onPress(byId("analyse-undo"), undo);
onPress(byId("analyse-copy"), copy);
pickTool(PROOF_TOOL);

export const analyse = {
  enter,
  keys: { ...arrowsReach(board), u: undo },
  takeText,
  takeFile: (file) => load(file, file.name),
};
