// Gamepads, which may come and go at any moment. Browsers send no events for their controls.

// By number in the standard mapping.
const BUTTONS = { 0: "a", 1: "b", 2: "a", 3: "a", 9: "a", 12: "up", 13: "down", 14: "left", 15: "right" };
const DEAD_ZONE = 0.15; // so that an idle pad's jitter does not move another's stick

export class Gamepads {
  #board;
  #known = new Map(); // each pad's player, tilt and buttons, by its index

  constructor(board) {
    this.#board = board;
  }

  poll() {
    const pads = connectedPads();
    for (const index of this.#known.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      this.#follow({ index, axes: [], buttons: [] });
      this.#known.delete(index);
    }
    for (const pad of pads) this.#follow(pad);
  }

  #follow({ index, axes, buttons }) {
    if (!this.#known.has(index)) {
      const firstIsTaken = [...this.#known.values()].some(({ player }) => player === 0);
      this.#known.set(index, { player: firstIsTaken ? 1 : 0, tilt: [0, 0], down: {} });
    }
    const last = this.#known.get(index);
    const tilt = [axes[0], axes[1]].map((axis) => (Math.abs(axis) > DEAD_ZONE ? axis : 0));
    if (String(tilt) !== String(last.tilt)) this.#board.tilt(...tilt, last.player);
    last.tilt = tilt;
    for (const [number, control] of Object.entries(BUTTONS)) {
      const source = `pad ${index} button ${number}`;
      const down = buttons[number]?.pressed;
      if (down && !last.down[number]) this.#board.hold(source, control, last.player);
      if (!down && last.down[number]) this.#board.letGo(source);
      last.down[number] = down;
    }
  }
}

function connectedPads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    return []; // plain HTTP and some frames are not allowed to ask
  }
}
