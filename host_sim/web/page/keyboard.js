// The keyboard. What a letter or a digit does is decided in Python, as it is for the window.

import { panelInView } from "./view.js";

const CONTROLS = {
  ArrowUp: "up",
  ArrowLeft: "left",
  ArrowDown: "down",
  ArrowRight: "right",
  " ": "space",
  Enter: "enter",
  Backspace: "erase",
};
// By position, so that the same four keys steer on any layout.
const POSITIONS = { KeyW: "w", KeyA: "a", KeyS: "s", KeyD: "d" };

/** What the key types. In an alphabet that the panel lacks, what a US keyboard has in its place. */
function letterOf({ key, code }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toLowerCase();
  const standsIn = code.startsWith("Digit") || (code.startsWith("Key") && /^[\p{L}\p{M}]+$/u.test(key));
  return standsIn ? code.at(-1).toLowerCase() : "";
}

function isForThePage({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return true;
  if (!panelInView()) return true; // nothing is chosen unseen
  return (key === " " || key === "Enter") && target.closest("a, button");
}

export function listenToKeyboard(board) {
  const sourceOf = (event) => event.code || event.key;
  addEventListener("keydown", (event) => {
    if (isForThePage(event)) return;
    const [control, letter, position] = [CONTROLS[event.key], letterOf(event), POSITIONS[event.code]];
    if (!control && !letter && !position) return;
    if (event.repeat) return event.preventDefault();
    if (control) board.hold(sourceOf(event), control);
    if (control || board.pressLetter(sourceOf(event), letter, position ?? "")) event.preventDefault();
  });
  addEventListener("keyup", (event) => board.letGo(sourceOf(event)));
}
