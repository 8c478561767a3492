// The simulated board: MicroPython, its files, and the calls into bridge.py.
// A file's contents are a string of one character a byte.

import { fromCharacters, toHex } from "./bytes.js";
import { loadMicroPython } from "./micropython.js";

const SEEDS = 2 ** 30;
const DATA_FOLDERS = ["/saves", "/levels", "/skins"];
const TRIAL = "trial"; // it sorts after the game's own levels, so passing it ends the game
const KEYS = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";

const fromBytes = (bytes) => String.fromCharCode(...bytes);

export class Board {
  #fs;
  #module;
  #config;
  #bridge;
  #controls;
  onTrial = false;

  static async load() {
    const [python, bundle] = await Promise.all([
      loadMicroPython(),
      fetch("snake-firmware.json").then((response) => response.json()),
    ]);
    return new Board(python, bundle);
  }

  constructor(python, { config, gameFolder, sources }) {
    this.#fs = python.FS;
    this.#config = JSON.stringify(config);
    this.#write(Object.entries(sources));
    for (const folder of DATA_FOLDERS) this.#fs.mkdir(folder);
    python.runPython(`import sys; sys.path[:] = ["${gameFolder.slice(0, -1)}", "/lib"]`);
    this.#module = python.pyimport("host_sim.web.bridge");
  }

  powerOn(files) {
    for (const path of this.files.keys()) this.#fs.unlink(path);
    this.#write(files);
    this.#bridge = this.#module.Bridge(this.#config, Math.floor(Math.random() * SEEDS), KEYS);
    this.#controls = this.#bridge.controls;
    this.onTrial = false;
  }

  /** Plays a level on a board that holds nothing else. */
  tryLevel(bytes) {
    this.powerOn([[`/levels/${TRIAL}.txt`, fromBytes(bytes)]]);
    this.#bridge.try_level(TRIAL);
    this.onTrial = true;
  }

  get files() {
    const paths = DATA_FOLDERS.flatMap((folder) =>
      this.#fs.readdir(folder).filter((name) => name[0] !== ".").map((name) => `${folder}/${name}`),
    );
    return new Map(paths.map((path) => [path, fromBytes(this.#fs.readFile(path))]));
  }

  run(ms) {
    return JSON.parse(this.#bridge.run(ms));
  }

  hold(source, control, player = 0) {
    this.#controls.hold(source, control, player);
  }

  /** Returns whether the game has a use for the key. */
  pressLetter(source, letter, position) {
    return this.#controls.press_letter(source, letter, position);
  }

  letGo(source) {
    this.#controls.let_go(source);
  }

  tilt(x, y, player) {
    this.#controls.tilt(Math.round(100 * x), Math.round(100 * y), player);
  }

  leave() {
    this.#controls.leave();
  }

  setSound(on) {
    this.#bridge.set_sound(on);
  }

  /** Returns {modes, specials}, each a list of [name, what it does]. */
  get guide() {
    return JSON.parse(this.#module.guide());
  }

  /** Returns {level, shown, ignored} or {complaint, advice, drawing}: see check_level() in bridge.py. */
  checkLevel(bytes, name) {
    return JSON.parse(this.#module.check_level(toHex(bytes), name));
  }

  /** What is wrong with a deck.json on this chip, or "". */
  checkDeckFile(bytes, chip) {
    return this.#module.check_deck_file(toHex(bytes), chip);
  }

  #write(files) {
    for (const [path, text] of files) {
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#fs.writeFile(path, fromCharacters(text));
    }
  }
}
