// The editor's picture: a grid of a level file's symbols, drawn on by pointer or keyboard.

import { element } from "./element.js";
import { BLANK, findStart, HEIGHT, STARTS, WIDTH } from "./level.js";
import { followStrokes } from "./strokes.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NAMES = { ".": "floor", "#": "wall" };
const SYMBOLS = { floor: ".", wall: "#" };

const toGrid = ([across, down]) => [across * WIDTH, down * HEIGHT];
const put = (cells, cell, symbol) => cells.slice(0, cell) + symbol + cells.slice(cell + 1);

/** Null outside the grid. */
function cellAt(x, y) {
  return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT ? Math.floor(y) * WIDTH + Math.floor(x) : null;
}

/** A quick pointer skips cells between its reports. */
function cellsOnLine([fromX, fromY], [x, y]) {
  const steps = Math.ceil(Math.hypot(x - fromX, y - fromY));
  const along = (part) => cellAt(fromX + (x - fromX) * part, fromY + (y - fromY) * part);
  return Array.from({ length: steps }, (_, step) => along((step + 1) / steps));
}

/** The cells after a stroke along `path`. The start keeps off walls. Dragged, it keeps its heading. */
function afterStroke(cells, tool, path) {
  const inside = path.filter((cell) => cell !== null);
  if (tool !== "start") return inside.reduce((all, cell) => put(all, cell, SYMBOLS[tool]), cells);
  const tapped = path.every((cell) => cell === path[0]);
  const place = inside.findLast((cell) => cells[cell] !== "#");
  if (place === undefined) return cells;
  const old = findStart(cells);
  const heading = STARTS.indexOf(cells[old] ?? ">") + (tapped && place === old ? 1 : 0);
  return put(cells.replace(/[^.#]/g, "."), place, STARTS[heading % STARTS.length]);
}

export function showCells(grid, cells) {
  if (!grid.children.length) grid.append(...Array.from(cells, () => document.createElement("i")));
  Array.from(grid.children).forEach(({ dataset }, cell) => {
    if (dataset.symbol !== cells[cell]) dataset.symbol = cells[cell];
  });
}

export class Maze {
  #grid = element("maze");
  #cells = BLANK; // without the stroke that is under way
  #cursor = 0;

  /** `tool` returns "wall", "floor" or "start". `onStroke` is given the cells after each stroke. */
  constructor(tool, onStroke) {
    showCells(this.#grid, this.#cells);
    this.#moveCursor(0, 0);
    let path, last;
    const drawn = () => afterStroke(this.#cells, tool(), path);
    followStrokes(this.#grid, {
      begin: (place) => {
        last = toGrid(place);
        path = [cellAt(...last)];
        if (tool() !== "start") showCells(this.#grid, drawn()); // it may yet be a tap or a drag
      },
      move: (place) => {
        const entered = cellsOnLine(last, toGrid(place)).filter((cell) => cell !== path.at(-1));
        last = toGrid(place);
        path.push(...entered);
        if (entered.length) showCells(this.#grid, drawn());
      },
      end: () => onStroke(drawn()),
      cancel: () => showCells(this.#grid, this.#cells),
    });
    this.#grid.addEventListener("keydown", (event) => {
      if (event.key in STEPS) this.#moveCursor(...STEPS[event.key]);
      else if (event.key === " " || event.key === "Enter") {
        onStroke(afterStroke(this.#cells, tool(), [this.#cursor]));
      } else return;
      event.preventDefault();
      this.#describeCursor();
    });
  }

  show(cells) {
    this.#cells = cells;
    showCells(this.#grid, cells);
  }

  get #cursorPlace() {
    return [this.#cursor % WIDTH, Math.floor(this.#cursor / WIDTH)];
  }

  #moveCursor(across, down) {
    const [column, row] = this.#cursorPlace;
    this.#grid.children[this.#cursor].classList.remove("cursor");
    this.#cursor = cellAt(column + across, row + down) ?? this.#cursor;
    this.#grid.children[this.#cursor].classList.add("cursor");
  }

  #describeCursor() {
    const [column, row] = this.#cursorPlace;
    const name = NAMES[this.#cells[this.#cursor]] ?? "start";
    element("cursor-place").textContent = `Column ${column + 1}, row ${row + 1}: ${name}.`;
  }
}
