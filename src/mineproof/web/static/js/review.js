// The Review view's front door: a replay file, or a game from the history.

import { ask, Newest } from "./api.js";
import { byId, el, fill, onPress, quiet, tag } from "./dom.js";
import { timeline } from "./timeline.js";
import { capital, seconds } from "./words.js";

const FILE = "file";

const reviewing = new Newest();
let fileReview = null;

function showPart(reviewed) {
  byId("review-start").hidden = Boolean(reviewed);
  byId("review-game").hidden = !reviewed;
  timeline.stop();
  if (reviewed) timeline.show(reviewed);
}

async function listGames() {
  const { games } = await ask("games");
  const items = games.map(({ id, status, level, mode, assisted, started, time_ms }) => {
    const date = new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const link = el("a", { class: "button", href: `#review/${id}` }, [
      el("strong", { class: status === "won" ? "good" : "bad" }, capital(status)),
      el("span", {}, `${capital(level)} `, [mode, assisted && "assisted"].map(tag)),
      el("time", { class: "quiet", datetime: started }, date),
      el("span", {}, seconds(time_ms)),
    ]);
    return el("li", {}, link);
  });
  const none = quiet("Games that you finish, here or in the terminal, are listed here.");
  fill(byId("review-games"), items.length ? el("ul", { class: "choices" }, items) : none);
}

async function judge(path, body) {
  byId("review-status").textContent = "Judging each move…";
  try {
    return await reviewing.ask(path, body);
  } finally {
    byId("review-status").textContent = "";
  }
}

async function enter([which]) {
  reviewing.drop();
  if (which === FILE && fileReview) return showPart(fileReview);
  showPart(null);
  listGames();
  if (!/^\d+$/.test(which)) return;
  const reviewed = await judge("review/game", { id: Number(which) });
  if (reviewed) showPart(reviewed);
}

async function takeFile(file) {
  const reviewed = await judge(`review/file?${new URLSearchParams({ name: file.name })}`, file);
  if (!reviewed) return;
  fileReview = reviewed;
  if (location.hash === `#review/${FILE}`) showPart(reviewed);
  else location.hash = `#review/${FILE}`;
}

function leave() {
  reviewing.drop();
  timeline.stop();
}

onPress(byId("review-choose"), () => byId("file").click());

export const review = {
  enter,
  leave,
  takeFile,
  get keys() {
    return byId("review-game").hidden ? {} : timeline.keys;
  },
};
