// The visitor's drawing and its undo history. They live only in storage, so a step can be undone
// after a reload.

import { Bin } from "./bin.js";
import { BLANK, FIELDS, isSame } from "./level.js";

const FIRST_LEVEL = { name: "MY MAZE", target: "50", edges: "solid", cells: BLANK };
const CELLS = new RegExp(`^[.#^>v<]{${BLANK.length}}$`);
const MOST_STEPS = 100;

const isLevel = (level) =>
  [...FIELDS, "cells"].every((key) => typeof level?.[key] === "string") && CELLS.test(level.cells);

// A kept level and the drawing that was made from it share an `id`. Under another name it is a copy.
const isVersionOf = (one, other) => one.id === other.id && one.name === other.name;
const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Draft {
  #storage;
  #bin;

  constructor(storage) {
    this.#storage = storage;
    this.#bin = new Bin(storage, "draft-deleted");
  }

  get level() {
    const level = { ...FIRST_LEVEL, ...this.#read("draft") };
    return isLevel(level) ? level : FIRST_LEVEL;
  }

  get isBlank() {
    return isSame(this.level, FIRST_LEVEL);
  }

  /** Changes some parts of the level. With `sameStep`, one undo takes back the last change too. */
  change(parts, sameStep = false) {
    const level = { ...this.level, ...parts };
    if (isSame(level, this.level)) return;
    if (!sameStep) this.#remember("undo");
    this.#write("draft-redo", []);
    this.#write("draft", level);
  }

  /** What is drawn next is a new level, so it will not take a kept one's place. */
  clear() {
    this.change({ cells: BLANK, id: newId() });
  }

  /**
   * Puts another level in the drawing's place. Undo forgets in time, so the drawing is kept.
   * Returns whether there was one to keep.
   */
  replace(level) {
    const keeps = !this.isBlank && !isSame(level, this.level);
    if (keeps) this.keep(this.level);
    this.change({ id: this.kept.find((other) => isSame(other, level))?.id ?? newId(), ...level });
    return keeps;
  }

  /** The drawings that were replaced and the shared levels that were played, oldest first. */
  get kept() {
    return this.steps("kept").map((level, at) => ({ id: at, ...level })); // 1.2.0 stored no id
  }

  /** The drawing's place among the kept levels, or -1. */
  get keptAt() {
    return this.#placeOf(this.level);
  }

  keep(level) {
    const kept = this.kept;
    const at = this.#placeOf(level);
    if (at < 0) kept.push({ id: newId(), ...level });
    else kept[at] = { ...level, id: kept[at].id };
    this.#write("draft-kept", kept);
  }

  /** Deletes the drawing, and the kept level that it is. */
  delete() {
    const place = this.keptAt;
    this.#bin.put({ ...this.level, id: newId() });
    this.#write("draft-kept", this.kept.filter((_, at) => at !== place));
    this.change({ ...FIRST_LEVEL, id: newId() });
  }

  get canUndelete() {
    return isLevel(this.#bin.last);
  }

  undelete() {
    this.#bin.take((level) => {
      this.keep(level);
      this.replace(level);
    });
  }

  /** The levels that "undo" or "redo" leads to, with the nearest last. */
  steps(way) {
    const steps = this.#read(`draft-${way}`);
    return Array.isArray(steps) ? steps.filter(isLevel) : [];
  }

  go(way) {
    const steps = this.steps(way);
    if (!steps.length) return;
    this.#remember(way === "undo" ? "redo" : "undo");
    this.#write("draft", steps.pop());
    this.#write(`draft-${way}`, steps);
  }

  #placeOf(level) {
    const kept = this.kept;
    const same = kept.findIndex((other) => isSame(other, level));
    return same < 0 ? kept.findIndex((other) => isVersionOf(other, level)) : same;
  }

  #remember(way) {
    this.#write(`draft-${way}`, [...this.steps(way), this.level].slice(-MOST_STEPS));
  }

  #read(name) {
    try {
      return JSON.parse(this.#storage.get(name));
    } catch {
      return null; // there is none, or it is damaged
    }
  }

  #write(name, value) {
    this.#storage.set(name, JSON.stringify(value));
  }
}
