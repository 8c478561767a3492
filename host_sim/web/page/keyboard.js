// Each key's control and player. By position, so that the same four keys steer on any layout.
const KEYS = {
  ArrowUp: ["up", 0],
  ArrowLeft: ["left", 0],
  ArrowDown: ["down", 0],
  ArrowRight: ["right", 0],
  KeyW: ["up", 1],
  KeyA: ["left", 1],
  KeyS: ["down", 1],
  KeyD: ["right", 1],
  Space: ["a", 0],
  Enter: ["a", 0],
  NumpadEnter: ["a", 0],
  Backspace: ["b", 0],
  KeyB: ["b", 0],
};

export function listenToKeyboard(board) {
  addEventListener("keydown", (event) => {
    const [control, player] = KEYS[event.code] ?? [];
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    const worksThePage = control === "a" && event.target.closest("a, button");
    if (!control || shortcut || worksThePage || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) board.hold(event.code, control, player);
  });
  addEventListener("keyup", (event) => board.letGo(event.code));
}
