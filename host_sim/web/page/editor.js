// The level editor. It writes a level file; only the firmware reads one, and judges it.

import { BLANK, Maze, WIDTH } from "./maze.js";

const FIELDS = ["name", "target", "edges"];
const FIRST_LEVEL = { name: "MY MAZE", target: "50", edges: "solid", cells: BLANK };
const LONGEST_READ = 65536; // far more than the firmware takes, so it still sees a file as too big
const LINE_NUMBER = /^line \d+: /; // it means nothing to someone who is drawing
const DRAFT = "draft";

const element = (id) => document.getElementById(id);

export class Editor {
  #board;
  #storage;
  #inputs = element("level-form").elements;
  #maze = new Maze(() => this.#inputs.tool.value, () => this.#commit());
  #history = []; // of levels as JSON; the last is the present one

  constructor(board, storage, onPlay) {
    this.#board = board;
    this.#storage = storage;
    const form = element("level-form");
    form.addEventListener("submit", (event) => event.preventDefault());
    element("fields").addEventListener("input", () => this.#commit());
    element("clear").onclick = () => this.#load({ ...this.#level, cells: BLANK });
    element("undo").onclick = () => this.#load(JSON.parse(this.#history.splice(-2)[0]));
    element("play-level").onclick = () => onPlay(this.#file);
    element("download").onclick = () => this.#download();
    element("open-file").onclick = () => element("file").click();
    element("file").onchange = ({ target }) => {
      if (target.files.length) this.#open(target.files[0]);
      target.value = ""; // so that the same file can be chosen again
    };
    this.#load(readDraft(storage.get(DRAFT)));
  }

  get #level() {
    const fields = FIELDS.map((key) => [key, this.#inputs.namedItem(key).value]);
    return { ...Object.fromEntries(fields), cells: this.#maze.cells };
  }

  get #file() {
    const level = this.#level;
    const rows = level.cells.match(new RegExp(`.{${WIDTH}}`, "g"));
    const lines = [...FIELDS.map((key) => `${key}: ${level[key]}`), ...rows];
    return new TextEncoder().encode(`${lines.join("\n")}\n`);
  }

  get #stem() {
    return this.#level.name.toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? "level";
  }

  #load(level) {
    for (const key of FIELDS) this.#inputs.namedItem(key).value = level[key];
    this.#maze.cells = level.cells;
    this.#commit();
  }

  #commit() {
    const draft = JSON.stringify(this.#level);
    if (draft !== this.#history.at(-1)) this.#history.push(draft);
    this.#storage.set(DRAFT, draft);
    element("undo").disabled = this.#history.length < 2;
    const { level, complaint } = this.#board.judgeLevel(this.#file, this.#stem);
    element("play-level").disabled = element("download").disabled = !level;
    if (level) tell(`${level.name} is ready to play: ${level.target} points pass it.`, false);
    else tell(`Not playable yet: ${complaint.replace(LINE_NUMBER, "")}.`, true);
  }

  async #open(file) {
    let bytes;
    try {
      bytes = new Uint8Array(await file.slice(0, LONGEST_READ).arrayBuffer());
    } catch {
      return tell(`${file.name} cannot be read. Choose it again.`, true);
    }
    const { level, complaint } = this.#board.judgeLevel(bytes, file.name.replace(/\.txt$/i, ""));
    if (level) this.#load(level);
    else tell(`${file.name} was not opened: ${complaint}.`, true);
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.#file], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: `${this.#stem}.txt` }).click();
    URL.revokeObjectURL(href);
  }
}

function tell(verdict, refused) {
  element("verdict").textContent = verdict;
  element("verdict").classList.toggle("refused", refused);
}

function readDraft(text) {
  try {
    const draft = { ...FIRST_LEVEL, ...JSON.parse(text) };
    return draft.cells.match(/^[.#^>v<]*$/)[0].length === BLANK.length ? draft : FIRST_LEVEL;
  } catch {
    return FIRST_LEVEL; // there is none, or it is damaged
  }
}
