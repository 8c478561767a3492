// The handheld's own sticks and buttons, under a finger or the mouse.

import { element } from "./element.js";

const DEAD_ZONE = 0.12; // of a stick's width, from its middle
const STICKINESS = 1.25; // so that a thumb on a diagonal does not flutter between two directions

/** Calls `move` from a press on `target` until that pointer lifts, and then `end`. */
function followDrags(target, move, end) {
  let pointer = null;
  target.addEventListener("pointerdown", (event) => {
    if (pointer !== null || event.button !== 0) return;
    pointer = event.pointerId;
    target.setPointerCapture(pointer);
    move(event);
  });
  target.addEventListener("pointermove", (event) => event.pointerId === pointer && move(event));
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    target.addEventListener(type, (event) => {
      if (event.pointerId !== pointer) return;
      pointer = null;
      end();
    });
  }
}

/** Where a pointer is, from 0 to 1 across and down `target`. */
export function placeIn(target, { clientX, clientY }) {
  const box = target.getBoundingClientRect();
  return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
}

// A push is passed on as a key is, so that one shorter than a frame still turns the snake.
function listenToStick(board, stick, player) {
  let held = null;
  const push = (direction) => {
    if (direction === held) return;
    board.letGo(stick.id);
    if (direction) board.hold(stick.id, direction, player);
    held = direction;
  };
  const move = (event) => {
    const [x, y] = placeIn(stick, event).map((part) => part - 0.5);
    const reach = { left: -x, right: x, up: -y, down: y };
    const [direction, furthest] = Object.entries(reach).sort((a, b) => b[1] - a[1])[0];
    if (furthest < DEAD_ZONE) push(null);
    else if (!held || furthest > STICKINESS * reach[held]) push(direction);
  };
  followDrags(stick, move, () => push(null));
}

function listenToButton(board, button, name) {
  const press = () => board.hold(button.id, name);
  const release = () => board.letGo(button.id);
  followDrags(button, press, release);
  button.addEventListener("click", (event) => {
    if (event.detail > 0 || event.pointerType) return; // only a key or a screen reader is left
    press();
    release();
  });
}

export function listenToTouch(board) {
  ["stick", "stick2"].forEach((id, player) => {
    listenToStick(board, element(id), player);
  });
  for (const name of "ab") listenToButton(board, element(`button-${name}`), name);
  element("handheld").oncontextmenu = (event) => event.preventDefault();
}
