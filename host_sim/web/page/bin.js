// The way back from Delete: the last things that were deleted, kept in storage.

const MOST_ITEMS = 10;

export class Bin {
  #storage;
  #name;

  /** `name` is that of its item in the storage. */
  constructor(storage, name) {
    this.#storage = storage;
    this.#name = name;
  }

  /** The item that was deleted last, or undefined. */
  get last() {
    return this.#items.at(-1);
  }

  put(item) {
    this.#keep([...this.#items, item].slice(-MOST_ITEMS));
  }

  /** Gives the last item to `restore`, and only then forgets it. Returns what `restore` does. */
  take(restore) {
    const restored = restore(this.last);
    this.#keep(this.#items.slice(0, -1));
    return restored;
  }

  get #items() {
    try {
      return [...JSON.parse(this.#storage.get(this.#name))];
    } catch {
      return []; // there are none, or the list is damaged
    }
  }

  #keep(items) {
    this.#storage.set(this.#name, JSON.stringify(items));
  }
}
