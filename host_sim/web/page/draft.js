// The visitor's drawing and its undo history. They live only in storage, so a step can be undone
// after a reload.

import { BLANK, FIELDS, isSame } from "./level.js";

const FIRST_LEVEL = { name: "MY MAZE", target: "50", edges: "solid", cells: BLANK };
const CELLS = new RegExp(`^[.#^>v<]{${BLANK.length}}$`);
const MOST_STEPS = 100;

const isLevel = (level) =>
  [...FIELDS, "cells"].every((key) => typeof level?.[key] === "string") && CELLS.test(level.cells);

export class Draft {
  #storage;

  constructor(storage) {
    this.#storage = storage;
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

  /** Puts another level in the drawing's place. Undo forgets in time, so the drawing is kept. */
  replace(level) {
    if (!this.isBlank && !isSame(level, this.level)) this.keep(this.level);
    this.change(level);
  }

  /** The drawings that were replaced and the shared levels that were played, oldest first. */
  get kept() {
    return this.steps("kept");
  }

  keep(level) {
    if (!this.kept.some((other) => isSame(other, level))) this.#write("draft-kept", [...this.kept, level]);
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
