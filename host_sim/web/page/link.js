// A level in a link's fragment, which a browser never sends to the host:
// #level=NAME&target=50&edges=solid&start=CELL&heading=0-3&check=HEX&maze=HEX
// The maze is a bit a cell. Release 1.1.0 wrote no check, and `walls` for `maze`. So a link that
// has lost its check is not taken for one of those.

import { BLANK, findStart, STARTS } from "./level.js";

const LONGEST_FRAGMENT = 1000; // the editor writes under 600 characters
const PARTS = {
  level: /^.{1,32}$/u,
  target: /^\d{1,8}$/,
  edges: /^(solid|wrap)$/,
  start: /^\d{1,3}$/,
  heading: /^[0-3]$/,
  walls: new RegExp(`^[0-9a-f]{${BLANK.length / 4}}$`),
};

export const holdsLevel = (fragment) => /^#level\b/.test(fragment);

/** FNV-1a, which any one changed character alters. */
function checksum(parts) {
  const bytes = new TextEncoder().encode(Object.keys(PARTS).map((key) => parts[key]).join("\n"));
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16);
}

/** `level` is as the firmware read it. */
export function toLink({ name, target, edges, cells }) {
  const start = findStart(cells);
  const heading = STARTS.indexOf(cells[start]);
  const bits = Array.from(cells, (symbol) => Number(symbol === "#")).join("");
  const walls = bits.replace(/.{4}/g, (four) => parseInt(four, 2).toString(16));
  const link = new URL(location);
  const parts = { level: name, target, edges, start, heading };
  link.hash = new URLSearchParams({ ...parts, check: checksum({ ...parts, walls }), maze: walls });
  return link.href;
}

/** Returns {level} or {fault}. Whether the level can be played is for the firmware to say. */
export function readFragment(fragment) {
  if (fragment.length > LONGEST_FRAGMENT) return { fault: "is too long to be a level" };
  const parts = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const unchecked = "walls" in parts && !("check" in parts);
  parts.walls = (unchecked ? parts.walls : parts.maze)?.replace(/\W+$/, ""); // a sentence may end here
  const formed = Object.entries(PARTS).every(([key, form]) => form.test(parts[key] ?? ""));
  const whole = formed && (unchecked || parts.check === checksum(parts));
  const { level: name, target, edges, start, heading, walls } = parts;
  if (!whole || start >= BLANK.length) return { fault: "is damaged, or was cut short" };
  const bits = walls.replace(/./g, (digit) => parseInt(digit, 16).toString(2).padStart(4, "0"));
  const cells = Array.from(bits, (bit) => ".#"[bit]);
  cells[Number(start)] = STARTS[heading];
  return { level: { name, target, edges, cells: cells.join("") } };
}
