// A level in a link's fragment, which a browser never sends to the host:
// #level=NAME&target=50&edges=solid&start=CELL&heading=0-3&walls=HEX
// The walls are a bit a cell. They come last, so that a link that was cut short is noticed.

import { BLANK, findStart, STARTS } from "./level.js";

const LONGEST_FRAGMENT = 1000; // the editor writes under 300 characters
const PARTS = {
  level: /^.{1,32}$/,
  target: /^\d{1,8}$/,
  edges: /^(solid|wrap)$/,
  start: /^\d{1,3}$/,
  heading: /^[0-3]$/,
  walls: new RegExp(`^[0-9a-f]{${BLANK.length / 4}}$`),
};

export const holdsLevel = (fragment) => /^#level\b/.test(fragment);

/** `level` is as the firmware read it. */
export function toLink({ name, target, edges, cells }) {
  const start = findStart(cells);
  const heading = STARTS.indexOf(cells[start]);
  const bits = Array.from(cells, (symbol) => Number(symbol === "#")).join("");
  const walls = bits.replace(/.{4}/g, (four) => parseInt(four, 2).toString(16));
  const link = new URL(location);
  link.hash = new URLSearchParams({ level: name, target, edges, start, heading, walls });
  return link.href;
}

/** Returns {level} or {fault}. Whether the level can be played is for the firmware to say. */
export function readFragment(fragment) {
  if (fragment.length > LONGEST_FRAGMENT) return { fault: "is too long to be a level" };
  const parts = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const whole = Object.entries(PARTS).every(([key, form]) => form.test(parts[key] ?? ""));
  const { level: name, target, edges, start, heading, walls } = parts;
  if (!whole || start >= BLANK.length) return { fault: "is damaged, or was cut short" };
  const bits = walls.replace(/./g, (digit) => parseInt(digit, 16).toString(2).padStart(4, "0"));
  const cells = Array.from(bits, (bit) => ".#"[bit]);
  cells[Number(start)] = STARTS[heading];
  return { level: { name, target, edges, cells: cells.join("") } };
}
