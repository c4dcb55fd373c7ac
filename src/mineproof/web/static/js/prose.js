// Explanations, tied to the board that they speak of.

import { el, setPressed, tag } from "./dom.js";

/** The text as nodes, in which pointing at "(3,4)" rings that cell on the board. */
export function prose(text, board) {
  return text.split(/(\(\d+,\d+\))/).map((part, at) => {
    if (at % 2 === 0) return part;
    const cell = part.match(/\d+/g).map((number) => number - 1);
    const point = {
      onpointerenter: () => board.point(cell),
      onpointerleave: () => board.point(null),
    };
    return el("span", { class: "coordinate", ...point }, part);
  });
}

/** What to draw for the last of `steps`: its clues, and all that is known by then. */
export function marksOfSteps(steps) {
  return {
    clue: steps.at(-1)?.clues,
    groups: steps.at(-1)?.groups,
    safe: steps.flatMap((step) => step.safe),
    mine: steps.flatMap((step) => step.mines),
  };
}

/** A proof as a list. Choosing a step calls `show` with what to draw for it. */
export function stepList(steps, board, show, chosen = steps.length - 1) {
  const choose = (at) => {
    buttons.forEach((button, other) => setPressed(button, other === at));
    show(marksOfSteps(steps.slice(0, at + 1)));
    board.bringIntoView(steps[at].clues[0]);
  };
  const buttons = steps.map((step, at) => {
    const attributes = { "aria-pressed": String(at === chosen), onclick: () => choose(at) };
    return el("button", attributes, tag(step.technique), " ", prose(step.lines.join("\n"), board));
  });
  return el(
    "ol",
    { class: "choices" },
    buttons.map((button) => el("li", {}, button)),
  );
}
