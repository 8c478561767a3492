// Shows what the board reports: its LEDs, its sticks and buttons, and a line of help.

import { element, make } from "./element.js";

const PITCH = 32; // canvas pixels to an LED
const COLOURS = { ".": "#191b20", "#": "#ff3024", "*": "#30eb50", "@": "#ffb218" };

function drawLed(colour) {
  const led = make("canvas", { width: PITCH, height: PITCH });
  const pen = led.getContext("2d");
  pen.fillStyle = pen.shadowColor = colour;
  pen.shadowBlur = colour === COLOURS["."] ? 0 : PITCH / 5;
  pen.arc(PITCH / 2, PITCH / 2, PITCH * 0.39, 0, 2 * Math.PI);
  pen.fill();
  return led;
}

export class Handheld {
  #leds = new Map(Object.entries(COLOURS).map(([symbol, colour]) => [symbol, drawLed(colour)]));
  #pen = Object.assign(element("panel"), { width: 32 * PITCH, height: 16 * PITCH }).getContext("2d");
  #rows = [];

  show(report) {
    this.#draw(report.picture.split("\n"));
    ["stick", "stick2"].forEach((id, player) => {
      element(id).style.setProperty("--x", report.tilts[player][0]);
      element(id).style.setProperty("--y", report.tilts[player][1]);
    });
    element("stick2").hidden = !report.twoAtPlay;
    for (const name of "ab") {
      element(`button-${name}`).classList.toggle("down", report.pressed.includes(name));
    }
    element("handheld").dataset.state = report.state;
    element("sound").setAttribute("aria-pressed", report.sound);
    if (element("score").textContent !== report.score) element("score").textContent = report.score;
    // A screen reader speaks at every assignment.
    if (element("hint").textContent !== report.hint) element("hint").textContent = report.hint;
  }

  #draw(rows) {
    rows.forEach((row, y) => {
      [...row].forEach((symbol, x) => {
        if (symbol === this.#rows[y]?.[x]) return;
        this.#pen.clearRect(x * PITCH, y * PITCH, PITCH, PITCH);
        this.#pen.drawImage(this.#leds.get(symbol), x * PITCH, y * PITCH);
      });
    });
    this.#rows = rows;
  }
}
