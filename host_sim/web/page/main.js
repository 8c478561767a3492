// Joins the parts, and gives the board the time that passes between the browser's frames.

import { Board } from "./board.js";
import { Editor } from "./editor.js";
import { element } from "./element.js";
import { Gamepads } from "./gamepads.js";
import { Handheld } from "./handheld.js";
import { fillInHelp } from "./help.js";
import { listenToKeyboard } from "./keyboard.js";
import { offerSharedLevels } from "./shared.js";
import { Speaker } from "./speaker.js";
import { Storage } from "./storage.js";
import { takeTurnsWithOtherTabs } from "./tabs.js";
import { listenToTouch } from "./touch.js";
import { panelInView, showPanel, showWaiting } from "./view.js";

const LONGEST_STEP_MS = 100; // time lost to a busy computer is not caught up
const FROZEN_MS = 1000;

const board = await Board.load(); // watchdog.js reports whatever fails
const storage = new Storage(() => {
  for (const id of ["unstored", "drawing-unstored"]) element(id).hidden = false;
});
const handheld = new Handheld();
const speaker = new Speaker();
let pane; // the code pane, which has the handheld while it is open
const controls = {};
for (const name of ["hold", "pressLetter", "letGo", "tilt", "leave"]) {
  controls[name] = (...values) => (pane?.isOpen ? pane.game : board)[name](...values);
}
const gamepads = new Gamepads(controls);
const dialog = element("editor");
let editor;
let installer; // its dialog
let sharedLevel;
let lastMs = 0;
let watched = true; // whether the panel could be seen at the last frame
let sound = true;

function advance(ms) {
  const report = pane?.isOpen ? { ...board.run(0), ...pane.run(ms, sound) } : board.run(ms);
  // From the title on, a game is the player's own, and its score must be kept.
  if (board.onTrial && report.state === "title") return powerOn();
  handheld.show(report);
  speaker.play(report.sound ? report.tone : 0);
  element("trial").hidden = !board.onTrial;
  if (!board.onTrial) storage.writeFiles(board.files, report.keepsPause);
  if (report.sound !== sound) keepSound(report.sound);
}

function onFrame(time) {
  const nowMs = Math.floor(time);
  const wasWatched = watched;
  const covered = document.querySelector("dialog[open]");
  watched = !covered && !document.hidden && panelInView();
  if (wasWatched && (!watched || nowMs - lastMs > FROZEN_MS)) walkAway();
  const scrolledToCode = pane?.isOpen && visualViewport.scale === 1;
  showWaiting(!watched && !covered && !scrolledToCode);
  if (document.hasFocus() && watched) gamepads.poll();
  if (watched) advance(Math.min(nowMs - lastMs, LONGEST_STEP_MS));
  lastMs = nowMs;
  requestAnimationFrame(onFrame);
}

function readAfresh() {
  if (board.onTrial) restoreSound();
  else powerOn();
  editor?.refresh();
  pane?.refresh();
  sharedLevel?.refresh();
}

function powerOn() {
  board.powerOn(storage.readFiles());
  restoreSound();
}

function walkAway() {
  controls.leave();
  advance(0);
  speaker.play(0);
}

/** Stored apart from the saves too, so that it passes to a trial's board and back. */
function keepSound(on) {
  sound = on;
  storage.set("sound", on ? "on" : "off");
  storage.set("muted", null);
}

function restoreSound() {
  const stored = storage.get("muted") === "true" ? "off" : storage.get("sound"); // "muted" is older
  if (stored) board.setSound(stored === "on");
}

/** So that Space is A again, and not another press of the button that was used last. */
function focusGame() {
  element("handheld").focus({ preventScroll: true });
}

function playLevel(file) {
  pane?.close();
  walkAway();
  dialog.close();
  board.tryLevel(file);
  restoreSound();
  showPanel();
}

/** For a part of the page that a player need not load. */
function loadOnClick(id, part, open) {
  const button = element(id);
  button.disabled = false;
  button.onclick = async () => {
    button.disabled = true;
    await open().catch(() => alert(`${part} did not load. Check the connection, and reload the page.`));
    button.disabled = false;
  };
}

takeTurnsWithOtherTabs(storage, readAfresh);
fillInHelp(board.guide);
advance(LONGEST_STEP_MS);
performance.mark("first frame");
requestAnimationFrame(onFrame);

for (const type of ["keydown", "pointerdown"]) {
  addEventListener(type, (event) => event.repeat || gamepads.giveWay(), { capture: true });
}
listenToKeyboard(controls);
listenToTouch(controls);
addEventListener("blur", walkAway); // the key-ups will go to another window
addEventListener("pagehide", walkAway);
document.addEventListener("visibilitychange", () => document.hidden && walkAway());
document.querySelector("main").addEventListener("click", (event) => event.detail && focusGame());

element("open-help").onclick = () => {
  walkAway();
  element("help").showModal();
  element("help-text").focus(); // so that Space scrolls, and does not press Close
};
element("close-help").onclick = () => element("help").close();
element("help").onclose = focusGame;
element("sound").onclick = () => {
  board.setSound(!sound);
  advance(0);
  focusGame();
};
element("leave-trial").onclick = () => {
  powerOn();
  focusGame();
};
element("open-editor").disabled = false;
element("open-editor").onclick = () => {
  walkAway();
  editor ??= new Editor(board, storage, playLevel);
  dialog.showModal();
};
loadOnClick("open-code", "The code pane", async () => {
  pane ??= await (await import("./code.js")).loadPane(storage);
  walkAway();
  pane.open();
});
loadOnClick("open-install", "The installer", async () => {
  installer ??= await (await import("./install.js")).loadInstaller(board.checkDeckFile.bind(board));
  installer.onclose = focusGame;
  walkAway();
  installer.showModal();
});
element("close-editor").onclick = () => dialog.close();
dialog.onclose = focusGame;
sharedLevel = offerSharedLevels(board, storage, {
  onOpen: walkAway,
  onClose: focusGame,
  onPlay: playLevel,
  onEdit: () => {
    element("open-editor").click();
    editor.refresh();
  },
});
