// Runs own_game.py away from the page, which ends this Worker if a game never answers.

import { fromCharacters } from "./bytes.js";
import { loadMicroPython } from "./micropython.js";

const MOST_MEMORY = 64 * 2 ** 20;
const MOST_PRINTED = 4000; // bytes between two answers
const SEEDS = 2 ** 30;
const INPUTS = ["hold", "press_letter", "let_go", "tilt", "leave"];

// This build's heap has no limit. Refusing it more memory gives the game a MemoryError.
const { grow } = WebAssembly.Memory.prototype;
let outOfMemory = false;
WebAssembly.Memory.prototype.grow = function (pages) {
  outOfMemory = this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY;
  if (outOfMemory) throw new RangeError("no more memory");
  return grow.call(this, pages);
};

const decoder = new TextDecoder();
let python, playGame, controls, savePath;
let unsent = "";
let printed = 0;

/** Each line goes at once, so that it is seen even if the game then hangs. */
function print(bytes) {
  if (++printed > MOST_PRINTED) return;
  unsent += printed === MOST_PRINTED ? "…\n" : decoder.decode(bytes, { stream: true });
  if (unsent.endsWith("\n")) flush();
}

function flush() {
  if (unsent) postMessage({ printed: unsent });
  unsent = "";
}

async function start({ name, source, save, onlyCompile }) {
  python = await loadMicroPython({ stdout: print, stderr: print, linebuffer: false });
  const { config, gameFolder, sources } = await (await fetch("snake-firmware.json")).json();
  for (const [path, text] of Object.entries(sources)) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, fromCharacters(text));
  }
  const path = `/games/${name}.py`;
  python.FS.mkdir("/games");
  python.FS.writeFile(path, source);
  savePath = `/saves/${name}.json`;
  python.FS.mkdir("/saves");
  python.FS.writeFile(savePath, save);
  python.runPython(`import sys; sys.path[:] = ["${gameFolder.slice(0, -1)}", "/lib"]`);
  const { OwnGame } = python.pyimport("host_sim.web.own_game");
  const seed = Math.floor(Math.random() * SEEDS);
  const game = OwnGame(JSON.stringify(config), seed, path, onlyCompile);
  // Each look-up of a method leaves an object on Python's heap, which would count as the game's.
  playGame = game.play;
  controls = Object.fromEntries(INPUTS.map((method) => [method, game.controls[method]]));
  return { ready: true };
}

function play({ ms, sound, inputs }) {
  for (const [method, ...values] of inputs) controls[method](...values);
  const answer = JSON.parse(playGame(ms, sound));
  flush();
  printed = 0;
  const saved = python.FS.analyzePath(savePath).exists;
  return { ...answer, save: saved ? python.FS.readFile(savePath, { encoding: "utf8" }) : "{}" };
}

addEventListener("message", async ({ data }) => {
  try {
    postMessage(playGame ? play(data) : await start(data));
  } catch (error) {
    const message = outOfMemory ? "MemoryError: none is left" : `MicroPython failed: ${error}`;
    postMessage({ ending: { message } });
  }
});
