// The statistics dialog.

import { ask } from "./api.js";
import { byId, el, fill, quiet, table, tag } from "./dom.js";
import { capital, percent, seconds } from "./words.js";

// On a phone only the first few show without scrolling.
const HEADINGS = [
  "Level and mode",
  "Best time",
  "Games",
  "Won",
  "95% range",
  "Streak",
  "Longest",
  "Recent times",
];

export async function showStatistics() {
  fill(byId("statistics"));
  byId("statistics-dialog").showModal();
  const { standings } = await ask("statistics");
  fill(
    byId("statistics"),
    standings.length
      ? table(HEADINGS, standings.map(row))
      : el("p", {}, "Finish a game and it will be counted here."),
    quiet(
      "Only unassisted wins on fresh deals have times that rank. Games in the terminal count too.",
    ),
  );
}

function row({
  level,
  mode,
  games,
  win_rate,
  interval,
  streak,
  best_streak,
  best_times_ms,
  recent_times_ms,
}) {
  const name = [`${capital(level)} `, tag(mode)];
  const best = best_times_ms.map(seconds);
  const fastest = el("span", { title: best.join(", ") }, best[0] ?? "–");
  const range = `${interval.map((rate) => Math.round(100 * rate)).join("–")}%`;
  const wins = [games, percent(win_rate), range];
  return [name, fastest, ...wins, streak, best_streak, trend(recent_times_ms)];
}

function trend(times) {
  if (!times.length) return "–";
  const bars = times.map((ms) => {
    const column = el("span", { title: seconds(ms) });
    column.style.height = `${Math.max(8, (100 * ms) / Math.max(...times, 1))}%`;
    return column;
  });
  return el(
    "div",
    { class: "trend", role: "img", "aria-label": times.map(seconds).join(", ") },
    bars,
  );
}
