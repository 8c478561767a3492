// The editor's picture: a grid of a level file's symbols, drawn on by pointer or keyboard.

import { followDrags, placeIn } from "./touch.js";

export const WIDTH = 32;
const HEIGHT = 16;
const STARTS = "^>v<";
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NAMES = { ".": "floor", "#": "wall" };

export const BLANK = `${".".repeat(7 * WIDTH + 4)}>`.padEnd(WIDTH * HEIGHT, ".");

const clamp = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
const cellAt = (x, y) => clamp(y, HEIGHT) * WIDTH + clamp(x, WIDTH);

export class Maze {
  #grid = document.getElementById("maze");
  #squares = Array.from(BLANK, () => document.createElement("i"));
  #cursor = 0;
  #tool;

  /** `tool` returns "wall", "floor" or "start". `onStroke` is called when a stroke is finished. */
  constructor(tool, onStroke) {
    this.#tool = tool;
    this.#grid.append(...this.#squares);
    this.#squares[this.#cursor].classList.add("cursor");
    let last = null;
    const move = (event) => {
      const [across, down] = placeIn(this.#grid, event);
      const place = [across * WIDTH, down * HEIGHT];
      if (!last) this.#paint(cellAt(...place));
      else if (cellAt(...place) !== cellAt(...last)) this.#paintLine(last, place);
      last = place;
    };
    followDrags(this.#grid, move, () => {
      last = null;
      onStroke();
    });
    this.#grid.addEventListener("keydown", (event) => {
      if (event.key in STEPS) this.#moveCursor(...STEPS[event.key]);
      else if (event.key === " " || event.key === "Enter") {
        this.#paint(this.#cursor);
        onStroke();
      } else return;
      event.preventDefault();
      this.#describeCursor();
    });
  }

  get cells() {
    return this.#squares.map((square) => square.dataset.symbol).join("");
  }

  set cells(cells) {
    this.#squares.forEach((square, cell) => (square.dataset.symbol = cells[cell]));
  }

  #paint(cell, turning = true) {
    const tool = this.#tool();
    let symbol = tool === "wall" ? "#" : ".";
    if (tool === "start") {
      const old = this.#squares.find((square) => STARTS.includes(square.dataset.symbol));
      const heading = STARTS.indexOf(old?.dataset.symbol ?? ">");
      const turn = turning && old === this.#squares[cell] ? 1 : 0;
      symbol = STARTS[(heading + turn) % STARTS.length];
      if (old) old.dataset.symbol = ".";
    }
    this.#squares[cell].dataset.symbol = symbol;
  }

  /** A quick pointer skips cells between its reports. A dragged start must leave no trail. */
  #paintLine([fromX, fromY], [x, y]) {
    const steps = this.#tool() === "start" ? 1 : Math.ceil(Math.hypot(x - fromX, y - fromY));
    for (let step = 1; step <= steps; step++) {
      const part = step / steps;
      this.#paint(cellAt(fromX + (x - fromX) * part, fromY + (y - fromY) * part), false);
    }
  }

  #moveCursor(across, down) {
    this.#squares[this.#cursor].classList.remove("cursor");
    this.#cursor = cellAt((this.#cursor % WIDTH) + across, this.#cursor / WIDTH + down);
    this.#squares[this.#cursor].classList.add("cursor");
  }

  #describeCursor() {
    const [column, row] = [this.#cursor % WIDTH, Math.floor(this.#cursor / WIDTH)];
    const name = NAMES[this.#squares[this.#cursor].dataset.symbol] ?? "start";
    document.getElementById("cursor-place").textContent =
      `Column ${column + 1}, row ${row + 1}: ${name}.`;
  }
}
