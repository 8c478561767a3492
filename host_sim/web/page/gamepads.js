// Gamepads, which may come and go at any moment. Browsers send no events for their controls.

// By number in the standard mapping.
const BUTTONS = { 0: "a", 1: "b", 2: "a", 3: "a", 9: "a", 12: "up", 13: "down", 14: "left", 15: "right" };
const DEAD_ZONE = 0.15; // an idle axis jitters by less

export class Gamepads {
  #board;
  #known = new Map(); // by index

  constructor(board) {
    this.#board = board;
  }

  poll() {
    const connected = connectedPads();
    for (const [index, pad] of this.#known) {
      if (connected.some((other) => other.index === index)) continue;
      this.#letGo(pad);
      this.#known.delete(index);
      if (pad.player !== undefined) this.#board.leave();
    }
    for (const { index, axes, buttons } of connected) {
      const place = [axes[0] ?? 0, axes[1] ?? 0];
      // `stuckAt` is where each axis is ignored, or null once it has moved from there.
      if (!this.#known.has(index)) this.#known.set(index, { index, stuckAt: place, tilt: [0, 0], down: {} });
      this.#followStick(this.#known.get(index), place);
      this.#followButtons(this.#known.get(index), buttons);
    }
  }

  /** For a key or a touch. What a pad holds may be stuck, so it counts only once it moves again. */
  giveWay() {
    for (const pad of this.#known.values()) this.#letGo(pad);
  }

  #letGo(pad) {
    pad.stuckAt = pad.place;
    this.#tilt(pad, [0, 0]);
    for (const number in pad.down) if (pad.down[number]) this.#board.letGo(source(pad, number));
  }

  #followStick(pad, place) {
    pad.place = place;
    pad.stuckAt = pad.stuckAt.map((at, axis) => (Math.abs(place[axis] - at) > DEAD_ZONE ? null : at));
    const counts = (at, axis) => pad.stuckAt[axis] === null && Math.abs(at) > DEAD_ZONE;
    this.#tilt(pad, place.map((at, axis) => (counts(at, axis) ? at : 0)));
  }

  #tilt(pad, tilt) {
    if (String(tilt) !== String(pad.tilt)) this.#board.tilt(...tilt, this.#player(pad));
    pad.tilt = tilt;
  }

  #followButtons(pad, buttons) {
    for (const [number, control] of Object.entries(BUTTONS)) {
      const down = buttons[number]?.pressed;
      if (down && !pad.down[number]) this.#board.hold(source(pad, number), control, this.#player(pad));
      if (!down && pad.down[number]) this.#board.letGo(source(pad, number));
      pad.down[number] = down;
    }
  }

  /** A pad gets its player when it is first used, so that an idle one takes nobody's place. */
  #player(pad) {
    return (pad.player ??= [...this.#known.values()].some(({ player }) => player === 0) ? 1 : 0);
  }
}

const source = (pad, number) => `pad ${pad.index} button ${number}`;

function connectedPads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    return []; // plain HTTP and some frames are not allowed to ask
  }
}
