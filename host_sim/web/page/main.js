// Joins the parts, and gives the board the time that passes between the browser's frames.

import { Board } from "./board.js";
import { Editor } from "./editor.js";
import { Gamepads } from "./gamepads.js";
import { Handheld } from "./handheld.js";
import { listenToKeyboard } from "./keyboard.js";
import { offerSharedLevels } from "./shared.js";
import { Speaker } from "./speaker.js";
import { Storage } from "./storage.js";
import { listenToTouch } from "./touch.js";

const LONGEST_STEP_MS = 100; // time lost to a busy computer is not caught up

const element = (id) => document.getElementById(id);

function reportFailure(error) {
  element("hint").textContent = `The game cannot run: ${error.message}. Reload to try again.`;
  throw error;
}

const board = await Board.load().catch(reportFailure);
const storage = new Storage(() => (element("unstored").hidden = false));
const handheld = new Handheld();
const speaker = new Speaker();
const gamepads = new Gamepads(board);
const dialog = element("editor");
let editor;
let lastMs = 0;

function advance(ms) {
  const report = board.run(ms);
  handheld.show(report);
  speaker.play(report.tone);
  element("trial").hidden = !board.onTrial;
  if (!board.onTrial) storage.files = board.files;
}

function onFrame(time) {
  const nowMs = Math.floor(time);
  if (!dialog.open && !document.hidden) {
    // Another tab has saved. Going on from older files would overwrite its scores.
    if (storage.changedElsewhere && !board.onTrial && document.hasFocus()) powerOn();
    gamepads.poll();
    advance(Math.min(nowMs - lastMs, LONGEST_STEP_MS));
  }
  lastMs = nowMs;
  requestAnimationFrame(onFrame);
}

function powerOn() {
  if (storage.changedElsewhere) storage.reload();
  board.powerOn(storage.files);
}

function walkAway() {
  board.walkAway();
  advance(0);
  speaker.play(0);
}

/** So that Space is A again, and not another press of the button that was used last. */
function focusGame() {
  element("handheld").focus({ preventScroll: true });
}

function playLevel(file) {
  dialog.close();
  board.tryLevel(file);
}

function setMuted(muted) {
  speaker.muted = muted;
  element("sound").setAttribute("aria-pressed", !muted);
}

try {
  powerOn();
  advance(LONGEST_STEP_MS);
} catch (error) {
  reportFailure(error);
}
performance.mark("first frame");
requestAnimationFrame(onFrame);

listenToKeyboard(board);
listenToTouch(board);
addEventListener("blur", walkAway); // the key-ups will go to another window
addEventListener("pagehide", walkAway);
document.addEventListener("visibilitychange", () => document.hidden && walkAway());
document.querySelector("main").addEventListener("click", (event) => event.detail && focusGame());
document.querySelector('a[href="#help"]').onclick = walkAway;

setMuted(storage.get("muted") === "true");
element("sound").onclick = () => {
  setMuted(!speaker.muted);
  storage.set("muted", String(speaker.muted));
};
element("leave-trial").onclick = powerOn;
element("open-editor").disabled = false;
element("open-editor").onclick = () => {
  walkAway();
  editor ??= new Editor(board, storage, playLevel);
  dialog.showModal();
};
element("close-editor").onclick = () => dialog.close();
dialog.onclose = focusGame;
offerSharedLevels(board, storage, {
  onOpen: walkAway,
  onClose: focusGame,
  onPlay: playLevel,
  onEdit: () => {
    element("open-editor").click();
    editor.refresh();
  },
});
