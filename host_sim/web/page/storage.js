// What outlives the page, as text by name. Where the browser refuses, it lasts as long as the page.
// The board's files are the items whose names are paths.
// One tab owns the storage at a time, and only that one writes: see tabs.js.

const PREFIX = "matrixdeck-snake:";
const OWNER = "owner";

const differences = (some, others) =>
  [...new Set([...some.keys(), ...others.keys()])].filter((at) => some.get(at) !== others.get(at));

export class Storage {
  #refused = new Map(); // what could not be stored, or null for what could not be removed
  #known = new Map(); // the files, as this tab last read or wrote them
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #onRefusal;

  constructor(onRefusal) {
    this.#onRefusal = onRefusal;
  }

  get(name) {
    if (this.#refused.has(name)) return this.#refused.get(name) ?? undefined;
    return this.#attempt(() => localStorage.getItem(PREFIX + name)) ?? undefined;
  }

  /** null removes the item. */
  set(name, text) {
    if (this.owned) this.#write(name, text);
  }

  /** Whether this tab may write. */
  get owned() {
    return (this.get(OWNER) ?? this.#tab) === this.#tab;
  }

  takeOver() {
    this.#write(OWNER, this.#tab);
  }

  /** Calls `listener` when another tab has written an item, or taken over. */
  watch(listener) {
    addEventListener("storage", ({ key }) => (key?.startsWith(PREFIX) ?? true) && listener());
  }

  readFiles() {
    this.#known = this.#files;
    return new Map(this.#known);
  }

  /** The firmware erases a pause on resuming. With `keepsPause` it stays, in case the tab crashes. */
  writeFiles(files, keepsPause) {
    for (const path of differences(files, this.#known)) {
      if (keepsPause && path.startsWith("/saves/paused.") && !files.has(path)) continue;
      this.set(path, files.get(path) ?? null);
      if (files.has(path)) this.#known.set(path, files.get(path));
      else this.#known.delete(path);
    }
  }

  get #files() {
    const keys = this.#attempt(() => Object.keys(localStorage)) ?? [];
    const names = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const paths = [...names, ...this.#refused.keys()].filter((name) => name.startsWith("/"));
    return new Map(paths.map((path) => [path, this.get(path)]).filter(([, text]) => text !== undefined));
  }

  #write(name, text) {
    this.#refused.set(name, text);
    this.#attempt(() => {
      if (text === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      this.#refused.delete(name);
    });
  }

  #attempt(action) {
    try {
      return action();
    } catch {
      this.#onRefusal();
    }
  }
}
