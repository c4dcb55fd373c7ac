// Turns the mouse and the finger into "open", "flag" and "chord" on a cell.

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;
const BOTH_HELD = 0b11;
const LONG_PRESS_MS = 350;
const DRIFT_PX = 10;

/**
 * Call `act(gesture, index)` for each gesture on the board. Cells look held down while the board
 * is `live`, and until what `act` returns has settled, so that they do not flicker.
 */
export function watchPointer(board, act) {
  let presses = 0;
  const hold = (index, gesture) => {
    presses++;
    const shown = board.live ? index : null;
    board.press(shown, gesture === "chord" || board.isClue(index));
  };
  const release = async (index, gesture) => {
    const press = presses;
    if (index !== null) await act(gesture, index);
    if (press === presses) board.press(null);
  };
  board.element.addEventListener("contextmenu", (event) => event.preventDefault());
  watchMouse(board, act, hold, release);
  watchTouch(board, hold, release);
  watchBareClicks(board, act);
}

// Some screen readers press a cell with a click that no button or finger began.
function watchBareClicks(board, act) {
  let begun = false;
  for (const type of ["pointerdown", "mousedown"]) {
    board.element.addEventListener(type, (event) => (begun = event.button === LEFT));
  }
  board.element.addEventListener("click", (event) => {
    const index = board.indexAt(event);
    if (!begun && event.detail === 0 && index !== null) act("open", index);
    begun = false;
  });
}

// Pointer events do not report a second button going down, so the mouse uses mouse events.
function watchMouse(board, act, hold, release) {
  let gesture = null;

  board.element.addEventListener("mousedown", (event) => {
    const index = board.indexAt(event);
    if (index === null || event.button > RIGHT) return;
    board.setCursor(index);
    if (event.button === MIDDLE) event.preventDefault(); // It would start scrolling.
    if (event.button === MIDDLE || (event.buttons & BOTH_HELD) === BOTH_HELD) gesture = "chord";
    else if (event.button === LEFT && !event.ctrlKey) gesture = "open";
    else return void act("flag", index);
    hold(index, gesture);
  });

  window.addEventListener("mouseover", (event) => gesture && hold(board.indexAt(event), gesture));

  // The first button up ends the gesture, so the second one of a chord does nothing.
  window.addEventListener("mouseup", (event) => {
    if (gesture) release(board.indexAt(event), gesture);
    gesture = null;
  });

  window.addEventListener("blur", () => {
    gesture = null;
    hold(null);
  });
}

function watchTouch(board, hold, release) {
  let touch = null;
  const finish = (gesture) => {
    if (!touch) return;
    clearTimeout(touch.timer);
    release(gesture ? touch.index : null, gesture);
    touch = null;
  };
  const longPress = () => {
    finish("flag");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(15);
  };

  board.element.addEventListener("pointerdown", (event) => {
    const index = board.indexAt(event);
    const touches = ["touch", "pen"].includes(event.pointerType) && event.button === LEFT;
    if (!touches || index === null) return;
    event.preventDefault(); // Or the browser would send the same tap again as a mouse.
    if (!event.isPrimary) return finish(null); // A second finger is a pinch.
    touch = {
      index,
      x: event.clientX,
      y: event.clientY,
      timer: setTimeout(longPress, LONG_PRESS_MS),
    };
    board.setCursor(index);
    hold(index, "open");
  });
  board.element.addEventListener("pointermove", (event) => {
    if (touch && Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > DRIFT_PX)
      finish(null);
  });
  board.element.addEventListener("pointerup", () => finish("open"));
  board.element.addEventListener("pointercancel", () => finish(null));
}
