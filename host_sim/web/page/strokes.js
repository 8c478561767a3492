// Tells a stroke of one finger, a pen or the mouse from a pinch.

import { placeIn } from "./touch.js";

/** `move` gets each place on the way, from 0 to 1 across and down. `end` or `cancel` follows. */
export function followStrokes(target, { begin, move, end, cancel }) {
  let pointer = null;
  const stop = (action) => {
    pointer = null;
    action();
  };
  // A second finger may land anywhere, and the first has already drawn by then.
  addEventListener("pointerdown", (event) => {
    if (pointer !== null) return stop(cancel);
    if (!target.contains(event.target) || !event.isPrimary || event.button !== 0) return;
    pointer = event.pointerId;
    target.setPointerCapture(pointer);
    begin(placeIn(target, event));
  });
  const on = (type, action) =>
    addEventListener(type, (event) => {
      if (event.pointerId !== pointer) return;
      if (target.offsetWidth) action(event);
      else stop(cancel); // its dialog was closed meanwhile
    });
  on("pointermove", (event) => move(placeIn(target, event)));
  on("pointerup", () => stop(end));
  on("pointercancel", () => stop(cancel));
}
