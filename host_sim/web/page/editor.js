// The level editor. It writes a level file; only the firmware reads one, and checks it.

import { Draft } from "./draft.js";
import { downloadLink, element } from "./element.js";
import { FIELDS, fileStem, toFile } from "./level.js";
import { toLink } from "./link.js";
import { Maze } from "./maze.js";
import { wireSendButton } from "./send.js";

const LONGEST_READ = 65536; // far more than the firmware takes, so it still sees a file as too big
const OWN_COMPUTER = ["127.0.0.1", "localhost"];

export class Editor {
  #board;
  #draft;
  #inputs = element("level-form").elements;
  #maze = new Maze(() => this.#inputs.tool.value, (cells) => this.#change({ cells }));
  #playable; // the drawing as the firmware reads it, unless it is refused
  #typingIn = null; // the field that made the last step, until it is left

  constructor(board, storage, onPlay) {
    this.#board = board;
    this.#draft = new Draft(storage);
    element("level-form").onsubmit = (event) => event.preventDefault();
    element("fields").oninput = ({ target }) => {
      this.#change({ [target.name]: target.value }, target.matches("input") ? target : null);
    };
    element("fields").addEventListener("focusout", () => (this.#typingIn = null));
    element("clear").onclick = () => {
      this.#draft.clear();
      this.refresh();
    };
    for (const way of ["undo", "redo"]) element(way).onclick = () => this.#go(way);
    element("kept").onchange = ({ target }) => this.#choose(target.value);
    element("delete-level").onclick = () => this.#delete();
    element("undelete-level").onclick = () => this.#undelete();
    element("play-level").onclick = () => onPlay(toFile(this.#playable));
    element("share").onclick = () => this.#share();
    element("download").onclick = () => this.#download();
    wireSendButton(element("send-level"), element("level-sent"), () => (
      { kind: "level", name: `${fileStem(this.#playable)}.txt`, bytes: toFile(this.#playable) }
    ));
    element("open-file").onclick = () => element("file").click();
    element("file").onchange = ({ target }) => {
      if (target.files.length) this.#open(target.files[0]);
      target.value = ""; // so that the same file can be chosen again
    };
    addEventListener("keydown", (event) => {
      const way = shortcut(event);
      if (!way || !element("editor").open || element("shared").open) return;
      event.preventDefault(); // a field's own undo knows nothing of the drawing
      this.#go(way);
    });
    this.refresh();
  }

  /** Shows the stored drawing, and the firmware's verdict on it. */
  refresh() {
    const drawing = this.#draft.level;
    this.#typingIn = null;
    for (const key of FIELDS) {
      const input = this.#inputs.namedItem(key);
      if (input.value !== drawing[key]) input.value = drawing[key];
    }
    this.#maze.show(drawing.cells);
    for (const way of ["undo", "redo"]) element(way).disabled = !this.#draft.steps(way).length;
    showKept(this.#draft);
    const { level, shown, advice } = this.#board.checkLevel(toFile(drawing), fileStem(drawing));
    this.#playable = level;
    for (const id of ["play-level", "share", "download", "send-level"]) element(id).disabled = !level;
    element("link").hidden = true;
    element("level-sent").replaceChildren(); // it speaks of the older drawing, and may link to it
    if (!level) return tell(`Not playable yet: ${advice}.`, true);
    const altered = shown !== drawing.name.trim().toUpperCase();
    const note = altered ? ` The panel will show its name as “${shown}”.` : "";
    tell(`${level.name} is ready to play: ${level.target} points pass it.${note}`, false);
  }

  #change(parts, field = null) {
    this.#draft.change(parts, field !== null && field === this.#typingIn);
    this.refresh();
    this.#typingIn = field;
  }

  #choose(at) {
    if (Number(at) !== this.#draft.keptAt) this.#draft.replace(this.#draft.kept[at]);
    this.refresh();
  }

  #delete() {
    const { name } = this.#draft.level;
    this.#draft.delete();
    this.refresh();
    tell(`${name} is deleted. Undelete brings it back.`, false);
    element("undelete-level").focus();
  }

  #undelete() {
    this.#draft.undelete();
    this.refresh();
    if (!this.#draft.canUndelete) element("kept").focus();
  }

  #go(way) {
    this.#draft.go(way);
    this.refresh();
  }

  async #open(file) {
    let bytes;
    try {
      bytes = new Uint8Array(await file.slice(0, LONGEST_READ).arrayBuffer());
    } catch {
      return tell(`${file.name} cannot be read. Choose it again.`, true);
    }
    const stem = file.name.replace(/\.txt$/i, "");
    const { level, ignored = [], complaint, drawing } = this.#board.checkLevel(bytes, stem);
    if (!level && !drawing.cells) return tell(`${file.name} was not opened: ${complaint}.`, true);
    const kept = this.#draft.replace(level ?? drawing);
    this.refresh();
    if (kept) element("verdict").append(" Your earlier drawing is under Kept levels.");
    for (const [line, text] of ignored) element("verdict").append(` Line ${line} is ignored: “${text}”.`);
  }

  async #share() {
    const link = Object.assign(element("link"), { value: toLink(this.#playable), hidden: false });
    link.focus({ preventScroll: true });
    link.select();
    link.scrollLeft = 0;
    const local = OWN_COMPUTER.includes(location.hostname);
    const note = local ? " It works only on this computer: publish the page to share it." : "";
    try {
      await navigator.clipboard.writeText(link.value);
      tell(`The link is copied.${note}`, false);
    } catch {
      tell(`Copy this link.${note}`, false); // the clipboard needs HTTPS, and permission
      link.scrollIntoView({ block: "nearest" });
    }
  }

  #download() {
    downloadLink(`${fileStem(this.#playable)}.txt`, toFile(this.#playable)).click();
  }
}

function showKept({ kept, keptAt, canUndelete }) {
  const list = element("kept");
  const options = kept.map(({ name }, at) => new Option(`${at + 1}. ${name}`, at));
  list.replaceChildren(list.options[0], ...options);
  list.selectedIndex = 1 + keptAt;
  element("delete-level").disabled = keptAt < 0;
  element("undelete-level").hidden = !canUndelete;
  element("kept-levels").hidden = !kept.length && !canUndelete;
}

function tell(verdict, refused) {
  element("verdict").textContent = verdict;
  element("verdict").classList.toggle("refused", refused);
}

/** "undo", "redo" or null. On a layout without Latin letters, the key's position counts. */
function shortcut({ ctrlKey, metaKey, altKey, shiftKey, key, code }) {
  if (!(ctrlKey || metaKey) || altKey) return null;
  const letter = (/^[ -~]$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" ? "redo" : null;
}
