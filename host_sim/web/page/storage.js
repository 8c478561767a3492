// What outlives the page, as text by name. Where the browser refuses, it lasts as long as the page.
// The board's files are the items whose names are paths.

const PREFIX = "matrixdeck-snake:";

/** A save is two files, its slots. Half from each of two tabs would make no sense. */
const saveOf = (path) => path.replace(/\.\d$/, "");

const differences = (some, others) =>
  [...new Set([...some.keys(), ...others.keys()])].filter((at) => some.get(at) !== others.get(at));

export class Storage {
  #refused = new Map(); // what could not be stored, or null for what could not be removed
  #known = new Map(); // the files, as this tab last read or wrote them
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
    this.#refused.set(name, text);
    this.#attempt(() => {
      if (text === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, text);
      this.#refused.delete(name);
    });
  }

  readFiles() {
    this.#known = this.#files;
    return new Map(this.#known);
  }

  /**
   * Stores this tab's changes, except to a save that another tab has changed meanwhile.
   * The firmware erases a pause on resuming. With `keepsPause` it stays, in case the tab crashes.
   */
  writeFiles(files, keepsPause) {
    const isKept = (path) => keepsPause && saveOf(path) === "/saves/paused" && !files.has(path);
    const changed = differences(files, this.#known).filter((path) => !isKept(path));
    if (!changed.length) return;
    const taken = differences(this.#files, this.#known).map(saveOf);
    for (const path of changed.filter((path) => !taken.includes(saveOf(path)))) {
      this.set(path, files.get(path) ?? null);
      if (files.has(path)) this.#known.set(path, files.get(path));
      else this.#known.delete(path);
    }
  }

  get changedElsewhere() {
    return differences(this.#files, this.#known).length > 0;
  }

  get #files() {
    const keys = this.#attempt(() => Object.keys(localStorage)) ?? [];
    const names = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    const paths = [...names, ...this.#refused.keys()].filter((name) => name.startsWith("/"));
    return new Map(paths.map((path) => [path, this.get(path)]).filter(([, text]) => text !== undefined));
  }

  #attempt(action) {
    try {
      return action();
    } catch {
      this.#onRefusal();
    }
  }
}
