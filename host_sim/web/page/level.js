// A level as the editor holds it: the text of three fields, and a level file's symbol for each cell.

import { plainWords } from "./names.js";

export const WIDTH = 32;
export const HEIGHT = 16;
export const STARTS = "^>v<"; // by heading
export const FIELDS = ["name", "target", "edges"];
export const BLANK = `${".".repeat(7 * WIDTH + 4)}>`.padEnd(WIDTH * HEIGHT, ".");

/** The start's cell, or -1. */
export const findStart = (cells) => cells.search(/[^.#]/);

export const isSame = (one, other) =>
  [...FIELDS, "cells"].every((key) => one[key] === other[key]);

export const fileStem = ({ name }) => plainWords(name).join("-") || "level";

export function toFile(level) {
  const rows = level.cells.match(new RegExp(`.{${WIDTH}}`, "g"));
  const lines = [...FIELDS.map((key) => `${key}: ${level[key]}`), ...rows];
  return new TextEncoder().encode(`${lines.join("\n")}\n`);
}
