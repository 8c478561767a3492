// The code pane. While it is open, the handheld plays the visitor's game and Snake waits.

import "./codemirror.js";
import "./codemirror-python.js";
import { Files, tidyName } from "./code-files.js";
import { findSyntaxError, Game } from "./code-game.js";
import { downloadLink, element, make } from "./element.js";
import { MAX_SOURCE_BYTES } from "./from-tools.js";
import { loadPart } from "./loading.js";
import { wireSendButton } from "./send.js";

const MOST_OUTPUT = 8000; // characters; the oldest go first
const LONGEST_MESSAGE = 300;
const MARGIN_PX = 100; // of code to show around a mistake
const NEW_GAME = "def update(deck):\n    deck.canvas.fill(0)\n    deck.canvas.pixel(16, 8, 2)\n";
const PLAYING = "Arrows are the stick, Space is A, and Backspace is B.";
const IDLE = "Change the code, and press Run.";
const ASLEEP = "The deck has gone to sleep. Press A to wake it.";
const OWN_LOOP =
  "This page cannot run a program with its own loop and Deck(). " +
  "You can still send it to your deck, or download it for “matrixdeck-snake sim”.";
const TOO_BIG = `it is over ${MAX_SOURCE_BYTES / 1024} KB, the most that a deck takes`;
const STATEMENT = /^\s*[^\s#]/; // a line that is neither blank nor a comment
const OPENS_BLOCK = /^(def|class|if|for|while|try|with)\b.*:\s*(#.*)?$/;
const INDENT = 4;
const TOUCH = matchMedia("(pointer: coarse)").matches;

export async function loadPane(storage) {
  const { html, data } = await loadPart("code");
  document.querySelector("main").insertAdjacentHTML("afterend", html);
  return new Pane(storage, data);
}

class Pane {
  #storage;
  #files;
  #examples;
  #name; // an example has one too, but is not stored until it is changed or saves
  #editor = makeEditor();
  #mistake = null; // the marked line
  #failedCode = null; // what last ended in an error
  game = new Game();

  constructor(storage, { examples, reference }) {
    this.#storage = storage;
    this.#files = new Files(storage);
    this.#examples = new Map(Object.entries({ new_game: NEW_GAME, ...examples }));
    for (const name of this.#examples.keys()) {
      element("code-examples").append(new Option(name, `+${name}`));
    }
    fillInReference(reference);
    this.#showLastUsed();

    this.#editor.on("changes", () => {
      this.#keep();
      followIndentation(this.#editor);
      if (element("code-status").querySelector("a")) tell(IDLE); // it would download the older code
    });
    element("code-choice").onchange = ({ target: { value } }) => {
      if (value.startsWith("+")) this.#showExample(value.slice(1));
      else this.#show(value);
    };
    element("code-delete").onclick = () => this.#delete();
    element("code-undelete").onclick = () => this.#undelete();
    element("code-name").onchange = ({ target }) => {
      this.#stop();
      const code = this.#editor.getValue();
      this.#setName(this.#files.rename(this.#name, tidyName(target.value), code));
    };
    element("code-run").onclick = () => this.#start();
    element("code-stop").onclick = () => this.#stop();
    element("code-undo").onclick = () => this.#editor.undo();
    element("code-download").onclick = () => this.#download();
    element("code-open").onclick = () => element("code-file").click();
    element("code-file").onchange = ({ target }) => {
      if (target.files.length) this.#openFile(target.files[0]);
      target.value = ""; // so that the same file can be chosen again
    };
    element("close-code").onclick = () => this.close();
    wireSendButton(element("code-send"), element("code-status"), () => this.#toSend());
    element("code").onkeydown = (event) => {
      event.stopPropagation(); // typing must not steer
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#start();
    };
    element("handheld").addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.isOpen) this.#editor.focus();
    });
  }

  get isOpen() {
    return !element("code").hidden;
  }

  open() {
    element("code").hidden = element("reference").hidden = false;
    this.#editor.refresh();
    element("code-run").focus({ preventScroll: true });
    element("code").scrollIntoView(); // on a phone it lies under the handheld
  }

  /** Lets time pass. Returns the parts of a Board's report that the game replaces. */
  run(ms, sound) {
    this.game.sound = sound;
    this.game.run(ms);
    const { running, shown } = this.game;
    const playing = TOUCH ? "Play with the stick, A and B." : PLAYING;
    let hint = running ? playing : "Press Run to play your game here.";
    if (shown.asleep) hint = ASLEEP;
    return { ...shown, state: running ? "own_game" : "code", hint, score: "", twoAtPlay: false };
  }

  close() {
    this.#stop();
    element("code").hidden = element("reference").hidden = true;
    focusHandheld();
  }

  /** Shows what is stored now. Another tab may have edited, renamed or deleted this game. */
  refresh() {
    const stored = this.#files.all.get(this.#name);
    if (stored === undefined) return this.#showLastUsed();
    if (stored !== this.#editor.getValue()) return this.#show(this.#name);
    this.#stop();
    this.#setName(this.#name); // the editor keeps its undo steps
  }

  #showLastUsed() {
    const all = this.#files.all;
    const last = this.#storage.get("code-name");
    if (all.has(last)) this.#show(last);
    else if (all.size) this.#show([...all.keys()].at(-1));
    else this.#showExample("flap");
  }

  #showExample(example) {
    const code = this.#examples.get(example);
    this.#show(this.#files.nameFor(example, code), code);
    element("code-choice").value = `+${example}`; // so that the arrow keys go on from there
  }

  #show(name, code = this.#files.all.get(name)) {
    this.#stop();
    showNotes({ heap: "", advice: "" });
    this.#setName(name);
    this.#editor.swapDoc(new globalThis.CodeMirror.Doc(code, "python"));
    followIndentation(this.#editor);
  }

  #setName(name) {
    this.#name = name;
    const names = [...this.#files.all.keys()].sort();
    if (names.includes(name)) this.#storage.set("code-name", name);
    element("code-own").replaceChildren(...names.map((each) => new Option(`${each}.py`, each)));
    element("code-choice").value = element("code-name").value = name;
    element("code-delete").disabled = !names.includes(name);
    element("code-undelete").hidden = !this.#files.lastDeleted;
  }

  #keep() {
    this.#files.write(this.#name, this.#editor.getValue());
    if (element("code-choice").value !== this.#name) this.#setName(this.#name);
  }

  #delete() {
    const name = this.#name;
    this.#stop();
    this.#files.delete(name);
    this.#showLastUsed();
    tell(`${name}.py is deleted. Undelete brings it back, with its save.`);
    element("code-undelete").focus();
  }

  #undelete() {
    this.#show(this.#files.undelete());
    tell(`${this.#name}.py is back.`);
    if (!this.#files.lastDeleted) element("code-choice").focus();
  }

  #start() {
    this.#stop();
    const name = this.#name;
    const output = element("code-output");
    output.textContent = "";
    showNotes({ heap: "", advice: "" });
    const code = this.#editor.getValue();
    if (new Blob([code]).size > MAX_SOURCE_BYTES) {
      return tell(`Not started: ${TOO_BIG}. Shorten it.`, true);
    }
    let save = this.#files.saveOf(name);
    this.game.start(name, code, save, {
      onPrint(text) {
        output.textContent = (output.textContent + text).slice(-MOST_OUTPUT);
        requestAnimationFrame(() => (output.scrollTop = output.scrollHeight));
      },
      onNotes: showNotes,
      onSave: (json) => {
        if (json === save) return; // it comes with every frame
        save = json;
        this.#keep();
        this.#files.keepSave(name, json);
      },
      onEnd: (ending) => {
        this.#failedCode = ending.message ? code : null;
        this.#explain(ending);
      },
    });
    element("code-stop").disabled = false;
    tell(`${name}.py was started. After a change, press Run again.`);
    focusHandheld();
  }

  #stop() {
    this.game.stop();
    element("code-stop").disabled = true;
    if (this.#mistake) this.#editor.removeLineClass(this.#mistake, "background", "mistake");
    this.#mistake = null;
    tell(IDLE);
  }

  #explain({ line, message, ownLoop }) {
    this.#stop();
    if (ownLoop) return tell(OWN_LOOP, true);
    if (!message) return tell("The game has ended.");
    const place = line ? `Line ${line}: ` : "";
    const advice = message.startsWith("MemoryError") ? ". Look for something big, or growing." : "";
    tell(place + message.slice(0, LONGEST_MESSAGE) + advice, true);
    if (line) {
      const at = Math.min(line - 1, this.#editor.lastLine());
      this.#mistake = this.#editor.addLineClass(at, "background", "mistake");
      if (!this.#editor.hasFocus()) this.#editor.setCursor(at);
      this.#editor.scrollIntoView({ line: at, ch: 0 }, MARGIN_PX);
    }
    element("code-run").scrollIntoView({ block: "start" });
  }

  async #openFile(file) {
    const refuse = (why) => tell(`${file.name} was not opened: ${why}.`, true);
    if (file.size > MAX_SOURCE_BYTES) return refuse(TOO_BIG);
    let code;
    try {
      code = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return refuse("it cannot be read as text. Choose a .py file that is saved as UTF-8");
    }
    this.#show(this.#files.add(tidyName(file.name), code.replace(/\r\n?/g, "\n")));
  }

  async #toSend() {
    const [name, code] = [this.#name, this.#editor.getValue()];
    tell("Checking the code…");
    const mistake = await findSyntaxError(name, code);
    if (mistake) {
      this.#explain(mistake);
      throw new Error(element("code-status").textContent);
    }
    if (code === this.#failedCode && !confirm("This game stopped with an error. Send it anyway?")) {
      throw new Error("Mend the error, and press Run to try it.");
    }
    return { kind: "game", name: `${name}.py`, bytes: new TextEncoder().encode(code) };
  }

  #download() {
    downloadLink(`${this.#name}.py`, this.#editor.getValue()).click();
  }
}

function makeEditor() {
  return new globalThis.CodeMirror(element("code-text"), {
    lineNumbers: true,
    lineWrapping: true,
    tabSize: INDENT,
    screenReaderLabel: "The game's code. Escape leaves it.",
    extraKeys: {
      Tab: "indentMore",
      "Shift-Tab": "indentLess",
      Esc: () => element("code-run").focus(),
    },
  });
}

/** Enter and Tab indent as the file does. Python refuses a mixture. */
function followIndentation(editor) {
  const lines = editor.getValue().split("\n").filter((line) => STATEMENT.test(line));
  const firstInBlock = lines.find((_, at) => OPENS_BLOCK.test(lines[at - 1] ?? ""));
  const indent = /^\s+/.exec(firstInBlock ?? "")?.[0] ?? " ".repeat(INDENT);
  const withTabs = indent.includes("\t");
  editor.setOption("indentWithTabs", withTabs);
  editor.setOption("indentUnit", withTabs ? INDENT : indent.length);
}

function fillInReference(rows) {
  for (const cells of rows) {
    const row = element("reference").insertRow();
    for (const markdown of cells) {
      const parts = markdown.split("`");
      const nodes = parts.map((text, at) => (at % 2 ? make("code", { textContent: text }) : text));
      row.insertCell().append(...nodes);
    }
  }
}

function focusHandheld() {
  scrollTo(0, 0);
  element("handheld").focus({ preventScroll: true });
}

function showNotes(notes) {
  for (const [name, text] of Object.entries(notes)) {
    const note = element(`code-${name}`);
    if (note.textContent !== text) note.textContent = text; // or a screen reader would repeat it
  }
}

function tell(text, refused = false) {
  element("code-status").textContent = text;
  element("code-status").classList.toggle("refused", refused);
}
