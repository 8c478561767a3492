// The visitor's games and their saves. They live only in storage.

const LONGEST_NAME = 16;

/** A name that suits a file on every computer, and on the deck. */
export function tidyName(text) {
  const stem = text.toLowerCase().replace(/\.py$/, "");
  return stem.replace(/[^a-z0-9]+/g, "_").replace(/^_|_$/g, "").slice(0, LONGEST_NAME) || "game";
}

export class Files {
  #storage;

  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Map<string, string>} each game's code, by its name */
  get all() {
    try {
      return new Map(JSON.parse(this.#storage.get("code-files")));
    } catch {
      return new Map(); // there are none, or the list is damaged
    }
  }

  write(name, code) {
    this.#keep(this.all.set(name, code));
  }

  /** Returns the name that it got: a numbered one, if other code has the wanted name. */
  add(wanted, code) {
    const all = this.all;
    let name = wanted;
    for (let number = 2; all.has(name) && all.get(name) !== code; number++) {
      name = wanted.slice(0, LONGEST_NAME - String(number).length) + number;
    }
    this.write(name, code);
    return name;
  }

  /** Returns the name that it got, as add() does. */
  rename(old, wanted, code) {
    const all = this.all;
    all.delete(old);
    this.#keep(all);
    const name = this.add(wanted, code);
    if (name !== old) {
      this.keepSave(name, this.saveOf(old));
      this.#storage.set(`code-save:${old}`, null);
    }
    return name;
  }

  /** What the game last gave to deck.save(), as JSON. */
  saveOf(name) {
    return this.#storage.get(`code-save:${name}`) ?? "{}";
  }

  keepSave(name, json) {
    if (json !== this.saveOf(name)) this.#storage.set(`code-save:${name}`, json);
  }

  #keep(all) {
    this.#storage.set("code-files", JSON.stringify([...all]));
  }
}
