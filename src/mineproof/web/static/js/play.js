// The Play view. It sends gestures to the server, and draws the state that comes back.

import { ask, Newest, PATIENCE_MS, Queue } from "./api.js";
import { Board } from "./board.js";
import { Clock } from "./clock.js";
import { describeEnding, describeGame, describeHint } from "./coach.js";
import { byId, enable, fill, onPress, setPressed, setText } from "./dom.js";
import { arrowsReach, watchKeyboard } from "./keyboard.js";
import { sameAgain, showSettings, watchLobby } from "./lobby.js";
import { announce, clearError } from "./notices.js";
import { watchPointer } from "./pointer.js";
import { counted } from "./words.js";

const view = byId("play");
const board = new Board(byId("play-board"));
const clock = new Clock(byId("clock"));
const changes = new Queue();
const hints = new Queue();
const oddsQuestion = new Newest();

let state = null;
let hint = null;
let ending = null;
let odds = null;
let wantsOdds = false;
let tapFlags = false;
let panelShows = null;

const isRunning = () => state?.status === "playing" && !state.paused;
const sameBoard = (one, other) => one?.game === other.game && one.version === other.version;

/** Change the game. Requests go one at a time, so that fast clicks keep their order. */
function send(path, fields = {}) {
  const game = state?.game;
  return changes.add(async () => {
    const dealing = path === "new" || (path === "move" && !state.begun);
    const slow = dealing && setTimeout(() => setText(byId("play-note"), "Dealing…"), PATIENCE_MS);
    try {
      accept(await ask(`game/${path}`, { game, ...fields }));
    } catch (error) {
      await ask("game").then(accept, () => {}); // Another tab may have changed the game.
      throw error;
    } finally {
      clearTimeout(slow);
    }
  });
}

function accept(next) {
  const before = state;
  state = next;
  clearError();
  if (before?.game !== next.game) {
    [odds, wantsOdds] = [null, false];
    showSettings(next);
  }
  const changed = !sameBoard(before, next);
  if (changed) [hint, ending] = [null, null];
  clock.set(next.time_ms, isRunning() && next.begun);
  draw();
  if (before?.game !== next.game) board.bringIntoView(next.start);
  if (next.note) announce(next.note);
  if (changed || before.paused !== next.paused) askOdds();
  if (changed && next.status !== "playing") askEnding();
}

function draw() {
  const running = isRunning();
  view.style.setProperty("--rows", state.board.rows);
  view.style.setProperty("--cols", state.board.cols);
  view.dataset.status = state.status;
  board.draw(state.board, marks());
  board.live = running;
  board.element.inert = state.paused;
  byId("curtain").hidden = !state.paused;
  setText(byId("mines-left"), String(state.mines_left));
  setText(byId("play-note"), state.note ?? odds?.note ?? "");
  setText(byId("play-problem"), state.problem ?? "");
  byId("play-problem").hidden = !state.problem;
  byId("play-new").classList.toggle("primary", state.status !== "playing");
  enable(byId("play-hint"), running);
  enable(byId("play-odds"), running);
  enable(byId("play-undo"), state.can_undo);
  enable(byId("play-pause"), state.status === "playing");
  setPressed(byId("play-odds"), wantsOdds);
  setPressed(byId("play-pause"), state.paused);
  drawPanel();
}

function marks() {
  if (!isRunning()) return ending?.marks;
  const { safe = [], mine = [], ...others } = hint?.marks ?? { best: state.start && [state.start] };
  if (!odds) return { safe, mine, ...others };
  return {
    safe: [...safe, ...odds.safe],
    mine: [...mine, ...odds.mine],
    odds: odds.odds,
    ...others,
  };
}

// Most moves leave the panel as it is, and then it costs no layout.
function drawPanel() {
  const { game, status, advice, mode, assisted, paused } = state;
  const shows = JSON.stringify([game, status, advice, mode, assisted, paused, hint, ending?.texts]);
  if (shows === panelShows) return;
  panelShows = shows;
  const panel = byId("play-coach");
  const hadFocus = panel.contains(document.activeElement);
  if (status !== "playing") fill(panel, describeEnding(state, ending, board, retry));
  else fill(panel, hint && !paused ? describeHint(hint, board) : describeGame(state, board));
  if (hadFocus) board.focus();
}

/** On a phone the panel is under the board, where its words could go unseen. */
function uncoverPanel() {
  const hidden = byId("play-coach").getBoundingClientRect().top > innerHeight - 100;
  if (hidden) byId("play-new").scrollIntoView({ block: "start" });
}

/** Ask about the board on show. The answer is null if the board has changed meanwhile. */
async function askAboutBoard(path, asker = ask) {
  const asked = state;
  const stale = () => !sameBoard(asked, state) || state.paused;
  try {
    const answer = await asker(`game/${path}`, { game: asked.game });
    return stale() ? null : answer;
  } catch (error) {
    if (stale()) return null;
    throw error;
  }
}

async function askOdds() {
  if (!wantsOdds || !isRunning()) return;
  // The last odds stay for a moment, which spares a flicker, but never long enough to mislead.
  const last = odds;
  setTimeout(() => last && odds === last && showOdds(null), PATIENCE_MS);
  const answer = await askAboutBoard("odds", (...question) => oddsQuestion.ask(...question));
  if (!answer || !wantsOdds) return;
  state.assisted = true;
  showOdds(answer);
}

function showOdds(answer) {
  odds = answer;
  draw();
}

function toggleOdds() {
  if (!isRunning()) return;
  wantsOdds = !wantsOdds;
  state.note = null;
  announce(wantsOdds ? "Each covered cell now gives its chance of a mine." : "Odds hidden.");
  showOdds(null);
  askOdds();
}

function askHint() {
  hints.add(async () => {
    await changes.idle;
    const answer = isRunning() && (await askAboutBoard("hint"));
    if (!answer) return;
    hint = answer;
    Object.assign(state, { assisted: true, note: null });
    draw();
    const { safe, best, clue } = hint.marks;
    board.bringIntoView(safe[0] ?? best[0] ?? clue[0]);
    uncoverPanel();
    announce(hint.texts.at(-1));
  });
}

async function askEnding() {
  const answer = await askAboutBoard("ending");
  if (!answer) return;
  ending = answer;
  draw();
  uncoverPanel();
  announce(`${ending.headline}. ${ending.texts.join(" ")}`);
}

async function move(action, index) {
  if (!isRunning()) return;
  await send("move", { action, cell: board.cellOf(index) });
  if (state.note || !isRunning()) return;
  if (action === "flag") announce(`${counted(state.mines_left, "mine")} left.`);
  else announce(`Opened ${counted(state.opened, "cell")}.`);
}

function point(gesture, index) {
  const swapped = { open: "flag", flag: "open" }[gesture];
  return move(tapFlags && swapped && !board.isClue(index) ? swapped : gesture, index);
}

async function start(settings) {
  await send("new", settings);
  const { rows, cols, mines } = state.board;
  announce(`New game: ${rows} rows, ${cols} columns, ${counted(mines, "mine")}.`);
}

async function togglePause() {
  if (state?.status !== "playing") return;
  await send("pause", { paused: !state.paused });
  if (state.paused) byId("play-resume").focus();
  else board.focus(board.cursor, { preventScroll: true });
}

// R is next to F, so it does nothing until the game is over.
const retry = () => state && state.status !== "playing" && send("retry");
const undo = () => state?.can_undo && send("undo").then(() => announce("Move undone."));
const startAgain = () => state && start(sameAgain());

// A beacon still goes out while the tab is closing.
const leave = () => navigator.sendBeacon("api/game/leave");
const arrive = () => send("arrive");

watchPointer(board, point);
watchKeyboard(board, move);
watchLobby(start);
onPress(byId("play-new"), startAgain);
onPress(byId("play-hint"), askHint);
onPress(byId("play-odds"), toggleOdds);
onPress(byId("play-undo"), undo);
onPress(byId("play-pause"), togglePause);
onPress(byId("play-resume"), togglePause);
onPress(byId("play-flagging"), () => setPressed(byId("play-flagging"), (tapFlags = !tapFlags)));
document.addEventListener(
  "visibilitychange",
  () => view.hidden || (document.hidden ? leave() : arrive()),
);

export const play = {
  enter: () => document.hidden || arrive(),
  leave,
  keys: {
    ...arrowsReach(board),
    h: askHint,
    o: toggleOdds,
    u: undo,
    p: togglePause,
    n: startAgain,
    f2: startAgain,
    r: retry,
  },
};
