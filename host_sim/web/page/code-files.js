// The visitor's games and their saves. They live only in storage.

import { Bin } from "./bin.js";
import { plainWords } from "./names.js";

const LONGEST_NAME = 16;
const NO_SAVE = "{}";

/** A name that suits a file on every computer, and on the deck. */
export function tidyName(text) {
  return plainWords(text.replace(/\.py$/i, "")).join("_").slice(0, LONGEST_NAME) || "game";
}

function freeName(wanted, isTaken) {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) {
    name = wanted.slice(0, LONGEST_NAME - String(number).length) + number;
  }
  return name;
}

export class Files {
  #storage;
  #bin;

  constructor(storage) {
    this.#storage = storage;
    this.#bin = new Bin(storage, "code-deleted");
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
    const all = this.all;
    if (!all.has(name)) this.#storage.set(`code-save:${name}`, null);
    this.#keep(all.set(name, code));
  }

  /** The wanted name, or a numbered one if other code has that. */
  nameFor(wanted, code) {
    const all = this.all;
    return freeName(wanted, (name) => all.has(name) && all.get(name) !== code);
  }

  /** Returns the name that it got, as nameFor() does. */
  add(wanted, code) {
    const name = this.nameFor(wanted, code);
    this.write(name, code);
    return name;
  }

  /** Returns the name that it got: a numbered one, if another game has the wanted name. */
  rename(old, wanted, code) {
    const save = this.saveOf(old);
    this.#remove(old);
    return this.#addApart({ name: wanted, code, save });
  }

  delete(name) {
    this.#bin.put({ name, code: this.all.get(name), save: this.saveOf(name) });
    this.#remove(name);
  }

  /** The name of the game that undelete() would bring back, or undefined. */
  get lastDeleted() {
    return this.#bin.last?.name;
  }

  /** Returns the name that it got, as rename() does. */
  undelete() {
    return this.#bin.take((game) => this.#addApart(game));
  }

  /** What the game last gave to deck.save(), as JSON. */
  saveOf(name) {
    if (!this.all.has(name)) return NO_SAVE; // 1.2.0 left a renamed game's save under the old name
    return this.#storage.get(`code-save:${name}`) ?? NO_SAVE;
  }

  keepSave(name, json) {
    if (json !== this.saveOf(name)) this.#storage.set(`code-save:${name}`, json);
  }

  /** Even a game with the same code keeps its name, since its save may differ. */
  #addApart({ name: wanted, code, save }) {
    const all = this.all;
    const name = freeName(wanted, (each) => all.has(each));
    this.write(name, code);
    this.keepSave(name, save);
    return name;
  }

  #remove(name) {
    const all = this.all;
    all.delete(name);
    this.#keep(all);
    this.#storage.set(`code-save:${name}`, null);
  }

  #keep(all) {
    this.#storage.set("code-files", JSON.stringify([...all]));
  }
}
