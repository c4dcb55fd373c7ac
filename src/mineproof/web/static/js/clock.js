// The clock on the scoreboard. The server keeps the time; this only counts on between answers.

import { setText } from "./dom.js";

export class Clock {
  #timer = null;

  constructor(element) {
    this.element = element;
  }

  set(ms, running) {
    const zero = performance.now() - ms;
    const tick = (now) => {
      setText(this.element, String(Math.floor(now / 1000)));
      if (running)
        this.#timer = setTimeout(() => tick(performance.now() - zero), 1000 - (now % 1000));
    };
    clearTimeout(this.#timer);
    tick(ms);
  }
}
