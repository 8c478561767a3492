// MicroPython's raw REPL, over a Web Serial port. As in tools/board/link.py, each step waits for
// its own mark, skips all else, and notices a reset on the way.

import { fromCharacters, toBase64 } from "./bytes.js";
import { SerialLine } from "./serial-line.js";

const [RAW, FRIENDLY, INTERRUPT, END, PASTE] = ["\x01", "\x02", "\x03", "\x04", "\x05A\x01"];
const RAW_PROMPT = "raw REPL; CTRL-B to exit\r\n";
const PROMPT = "\n>>> ";
const RESET_SIGNS =
  /(boot:0x[0-9a-f]+ \([\w/()]+\)|Rebooting\.\.\.|Brownout detector was triggered)\r?\n/;
const MICROPYTHON = /MicroPython|>>> |raw REPL|MPY:|Traceback|KeyboardInterrupt|MatriXDeck/;
const REPLY_MS = 10_000;
const WORK_MS = 120_000; // hashing or importing the whole game says nothing for long
const BOOT_MS = 30_000;
const KNOCKS = 5; // opening the port may reset the board, which is then deaf for a while
const KNOCK_MS = 2500; // a second Ctrl-C must not cut short the game's saving and going dark
const KNOCKS_BEFORE_RESET = 2;
const CTRL_C_REPEATS = 30;
const INPUT_BUFFER = 256; // a board drops what does not fit

// A watchdog outlives Ctrl-C and cannot be stopped. It is set to a day, until the final reset.
const POSTPONE_WATCHDOG = "import esp32, machine; machine.WDT(timeout=86400000)";
// Threads, timers and the system's log could print in the middle of a reply.
const QUIETEN = `import builtins,_thread,machine
def _say(*a,i=_thread.get_ident,m=_thread.get_ident(),p=print,**k):
 if i()==m:p(*a,**k)
builtins.print=_say
for n in range(4):machine.Timer(n).deinit()
import esp;esp.osdebug(None)`;
// The wait lets the board acknowledge the command before its port can vanish.
const RESET = "import machine, time; time.sleep_ms(100); machine.reset()";

const NO_MICROPYTHON = "No MicroPython answers on that port. If the deck sleeps, press A and " +
  "try again. If the board is new, press Install on the main page.";
const NO_PROMPT = "MicroPython is there, but gives no prompt: its program ignores Ctrl-C or " +
  "keeps restarting. Try again, and press the board's reset button as it starts.";
const ENDLESS_BOOT = "The board's boot.py never ends, and ignores Ctrl-C. Give it what it " +
  "waits for, such as its network, and try again.";
const SILENT = "The deck stopped answering. Unplug it, plug it in and try again.";
const GARBLED = "The deck's answer was damaged on its way. Try again, or try another cable.";
const FULL = "The deck's flash is full. Remove some of its files, with Thonny or mpremote.";

/** The port opened, and nothing on it showed any sign of MicroPython. */
export class NoMicroPythonError extends Error {}

/** Python raised an exception on the board. */
export class BoardError extends Error {
  constructor(traceback) {
    const fault = traceback.split("\n").at(-1);
    super(/^OSError.*\b(28|ENOSPC)\b/.test(fault) ? FULL : `The deck says “${fault}”.`);
    this.traceback = traceback;
  }
}

export class Repl {
  #line;
  #inRawRepl = false;

  constructor(port) {
    this.#line = new SerialLine(port);
  }

  /** Stops the board's program, calls `work`, and resets the board. The port ends up closed. */
  async use(work) {
    await this.#line.open();
    try {
      await this.#enter();
      return await work();
    } finally {
      // What became of the work matters more than a failure from here on.
      if (this.#inRawRepl) await this.#start(RESET).catch(() => {});
      await this.#line.close().catch(() => {});
    }
  }

  /** Runs Python, and returns what it printed. */
  async run(code) {
    const { printed, traceback } = await this.#execute(code);
    if (traceback) throw new BoardError(traceback);
    return printed;
  }

  /** Calls a function on the board. As Base64, no text can be taken for Python or a control key. */
  async call(name, ...values) {
    const encoded = toBase64(new TextEncoder().encode(JSON.stringify(values)));
    return this.evaluate(`${name}(*json.loads(binascii.a2b_base64("${encoded}")))`);
  }

  /** The value of an expression. It comes between two marks, which JSON never holds. */
  async evaluate(expression) {
    const printed = await this.run(`print("\\x02%s\\x03" % json.dumps(${expression}))`);
    try {
      return JSON.parse(printed.split("\x02").at(-1).split("\x03")[0]);
    } catch (cause) {
      throw new Error(GARBLED, { cause });
    }
  }

  /**
   * Lets boot.py and main.py run until they print a match of `pattern` or end. If they do
   * neither in time, they are `interrupted`, and the traceback in `printed` shows where.
   */
  async watchBoot(pattern) {
    this.#inRawRepl = false;
    await this.#line.write(FRIENDLY);
    await this.#expect(PROMPT);
    await this.#line.write(END);
    await this.#line.listen("soft reboot", REPLY_MS);
    const boot = await this.#line.listen(`${pattern.source}|${PROMPT}`, BOOT_MS);
    const interrupted = !boot.found;
    let heard = boot.heard;
    if (interrupted) {
      await this.#line.write(INTERRUPT);
      heard += (await this.#line.listen(PROMPT, KNOCK_MS)).heard;
    }
    checkForReset(heard);
    await this.#interrupt().catch(() => {}); // for the reset, which alone stops a watchdog
    return { printed: toText(heard), interrupted };
  }

  async #enter() {
    await this.#interrupt();
    await this.#execute(POSTPONE_WATCHDOG); // unlike run, this ignores a build that lacks something
    await this.#softReset();
    await this.#execute(POSTPONE_WATCHDOG); // boot.py may have set it again
    await this.#execute(QUIETEN);
    await this.run("import binascii, json, os, sys");
  }

  async #interrupt() {
    let said = "";
    for (let knock = 0; knock < KNOCKS && !this.#line.isStalled; knock++) {
      if (knock === KNOCKS_BEFORE_RESET) {
        await this.#line.pulseReset(); // wakes a deck that sleeps
        said += await this.#repeatCtrlC();
      }
      await this.#line.offer(`\r${INTERRUPT}\r${RAW}`);
      const { heard, found } = await this.#line.listen(`${RAW_PROMPT}>`, KNOCK_MS);
      this.#inRawRepl = found;
      if (found) return;
      said += heard;
    }
    throw MICROPYTHON.test(said) ? new Error(NO_PROMPT) : new NoMicroPythonError(NO_MICROPYTHON);
  }

  /** Catches a program that soon goes into deep sleep. Returns what the board said. */
  async #repeatCtrlC() {
    let said = "";
    for (let count = 0; count < CTRL_C_REPEATS && !said.includes(PROMPT); count++) {
      await this.#line.offer(INTERRUPT);
      said += (await this.#line.listen(PROMPT, KNOCK_MS / CTRL_C_REPEATS)).heard;
    }
    return said;
  }

  /** Frees the game's memory, and runs boot.py. In the raw REPL, main.py is skipped. */
  async #softReset() {
    await this.#line.write(END);
    await this.#expect("soft reboot");
    for (let knock = 0; knock < KNOCKS; knock++) {
      const { heard, found } = await this.#line.listen(RAW_PROMPT, KNOCK_MS);
      checkForReset(heard);
      if (found) return;
      await this.#line.write(INTERRUPT + RAW);
    }
    this.#inRawRepl = false;
    throw new Error(ENDLESS_BOOT);
  }

  async #execute(code) {
    await this.#start(code);
    const printed = toText((await this.#expect(END, WORK_MS)).slice(0, -1));
    return { printed, traceback: toText((await this.#expect(END)).slice(0, -1)).trim() };
  }

  async #start(code) {
    if (!this.#inRawRepl) throw new Error(SILENT);
    const bytes = new TextEncoder().encode(code);
    if (bytes.length >= INPUT_BUFFER) return this.#paste(bytes);
    await this.#line.write(code + END);
    await this.#expect("OK");
  }

  /** Raw-paste mode: the board names a window's size, and sends a 1 for each further one. */
  async #paste(bytes) {
    await this.#line.write(PASTE);
    const size = (await this.#expect("R\x01[^]{2}\x01")).slice(-3);
    const window = size.charCodeAt(0) + 256 * size.charCodeAt(1);
    for (let at = 0; at < bytes.length; at += window) {
      const isGranted = at < 2 * window; // by the size itself, and by the 1 that came with it
      if (!isGranted && (await this.#expect(`\x01|${END}`)).endsWith(END)) {
        return this.#line.write(END); // it has met an error, which it prints next
      }
      await this.#line.write(bytes.slice(at, at + window));
    }
    await this.#line.write(END);
    await this.#expect(END);
  }

  /** Like the line's `listen`, but silence is an error, and so at once is a reset. */
  async #expect(pattern, ms = REPLY_MS) {
    const wasInRawRepl = this.#inRawRepl;
    this.#inRawRepl = false;
    const { heard, found } = await this.#line.listen(`${pattern}|${RESET_SIGNS.source}`, ms);
    checkForReset(heard);
    if (!found) throw new Error(SILENT);
    this.#inRawRepl = wasInRawRepl;
    return heard;
  }
}

function checkForReset(heard) {
  if (!RESET_SIGNS.test(heard)) return;
  const cause = heard.includes("Brownout")
    ? "Its supply is too weak: unplug the panel, or use another cable or USB socket."
    : "Check its supply, and see what its boot.py starts.";
  throw new Error(`The board restarted. ${cause} Then try again.`);
}

function toText(heard) {
  return new TextDecoder().decode(fromCharacters(heard)).replaceAll("\r", "");
}
