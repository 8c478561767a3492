// The visitor's game, as the page sees it. It takes the same input as a Board.

const DEADLINE_MS = 3000;
const LOADING_MS = 60_000;
const FIRST_STEP_MS = 20;
const LONGEST_STEP_MS = 100;
const AT_REST = { asleep: false, tone: 0, tilts: [[0, 0], [0, 0]], pressed: [] };
const DARK = Array(16).fill(".".repeat(32)).join("\n");
const STUCK =
  `Stopped: no frame came for ${DEADLINE_MS / 1000} seconds. ` +
  "Look for a loop that never ends; one that waits for a press needs yield in it. " +
  "This page cannot run a program with a loop of its own: it calls update(deck) for each frame.";

/** Compiles the code, and runs none of it. Resolves to {line, message}, or to null. */
export function findSyntaxError(name, source) {
  return new Promise((resolve) => {
    const onEnd = (ending) => resolve(ending.line ? ending : null);
    const ignore = () => {};
    const listener = { onPrint: ignore, onSave: ignore, onNotes: ignore, onEnd };
    new Game().start(name, source, "{}", listener, { onlyCompile: true });
  });
}

export class Game {
  #worker = null;
  #listener;
  #deadline;
  #busy = false;
  #owedMs = 0;
  #inputs = [];
  sound = true; // the player's setting
  shown = { ...AT_REST, picture: DARK };

  /**
   * `listener` has onPrint(text), onSave(json), onNotes({heap, advice}) and
   * onEnd({line, message, ownLoop}).
   */
  start(name, source, save, listener, { onlyCompile = false } = {}) {
    this.stop();
    this.shown.picture = DARK;
    this.#listener = listener;
    this.#busy = true;
    this.#worker = new Worker("code-worker.js", { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = () => this.#end({ message: "MicroPython did not load. Run again." });
    this.#deadline = setTimeout(this.#worker.onerror, LOADING_MS);
    this.#worker.postMessage({ name, source, save, onlyCompile });
  }

  stop() {
    clearTimeout(this.#deadline);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = null;
    this.#inputs = [];
    this.shown = { ...this.shown, ...AT_REST };
  }

  get running() {
    return this.#worker !== null;
  }

  /** Gives it time. What comes of that is in `shown` a moment later. */
  run(ms) {
    this.#owedMs = Math.min(this.#owedMs + ms, LONGEST_STEP_MS);
    if (!this.running || this.#busy) return;
    this.#worker.postMessage({ ms: this.#owedMs, sound: this.sound, inputs: this.#inputs.splice(0) });
    this.#owedMs = 0;
    this.#busy = true;
    this.#deadline = setTimeout(() => this.#end({ message: STUCK }), DEADLINE_MS);
  }

  hold(source, control, player = 0) {
    this.#input("hold", source, control, player);
  }

  pressLetter(source, letter, position) {
    this.#input("press_letter", source, letter, position);
    return this.running;
  }

  letGo(source) {
    this.#input("let_go", source);
  }

  tilt(x, y, player) {
    this.#input("tilt", Math.round(100 * x), Math.round(100 * y), player);
  }

  leave() {
    this.#input("leave");
  }

  #input(...call) {
    if (this.running) this.#inputs.push(call);
  }

  #receive({ printed, ready, shown, notes, save, ending }) {
    if (printed) return this.#listener.onPrint(printed);
    clearTimeout(this.#deadline);
    this.#busy = false;
    if (shown) this.shown = shown;
    if (notes) this.#listener.onNotes(notes);
    if (save) this.#listener.onSave(save);
    if (ending) this.#end(ending);
    if (ready) this.run(FIRST_STEP_MS); // so that a mistake shows even with the panel out of view
  }

  #end(ending) {
    this.stop();
    this.#listener.onEnd(ending);
  }
}
