// What outlives the page, as text by name. Where the browser refuses, it lasts as long as the page.

const PREFIX = "matrixdeck-snake:";

export class Storage {
  #items = new Map();
  #onRefusal;
  changedElsewhere = false;

  constructor(onRefusal) {
    this.#onRefusal = onRefusal;
    this.reload();
    addEventListener("storage", ({ key }) => {
      this.changedElsewhere ||= key === null || key.startsWith(`${PREFIX}/`);
    });
  }

  reload() {
    this.changedElsewhere = false;
    this.#attempt(() => {
      const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
      this.#items = new Map(ours.map(([key, text]) => [key.slice(PREFIX.length), text]));
    });
  }

  get(name) {
    return this.#items.get(name);
  }

  set(name, text) {
    if (this.#items.get(name) === text) return;
    this.#items.set(name, text);
    this.#attempt(() => localStorage.setItem(PREFIX + name, text));
  }

  /** The board's files are the items whose names are paths. */
  get files() {
    return new Map([...this.#items].filter(([name]) => name.startsWith("/")));
  }

  set files(files) {
    for (const [path, text] of files) this.set(path, text);
    for (const path of this.files.keys()) {
      if (files.has(path)) continue;
      this.#items.delete(path);
      this.#attempt(() => localStorage.removeItem(PREFIX + path));
    }
  }

  #attempt(action) {
    try {
      action();
    } catch {
      this.#onRefusal();
    }
  }
}
