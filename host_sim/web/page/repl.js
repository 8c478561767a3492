// MicroPython's raw REPL, over a Web Serial port. Every wait has a deadline.

const [RAW, FRIENDLY, INTERRUPT, END] = ["\x01", "\x02", "\x03", "\x04"];
const RAW_PROMPT = "raw REPL; CTRL-B to exit\r\n>";
const PATIENCE_MS = 10_000;
const KNOCKS = 5; // opening the port may reset the board, which is then deaf for a while
const KNOCK_MS = 2500; // a second Ctrl-C must not cut short the game's saving and going dark
const BURST = 256; // the board's input buffer holds little more
const BURST_GAP_MS = 10;

const BUSY = "The port cannot be opened. Close any program or tab that uses it, such as Thonny. " +
  "On Linux, you must be in the dialout group.";
const NO_MICROPYTHON = "No MicroPython answers on that port. Choose the deck's port, " +
  "or install the game with “matrixdeck-snake flash”.";
const SILENT = "The deck stopped answering. Unplug it, plug it in and send again.";
const UNPLUGGED = "The connection was lost. Check the cable and send again.";
const FULL = "The deck's flash is full. Remove some of its files, with Thonny or mpremote.";

export class Repl {
  #port;
  #reader;
  #writer;
  #reading = null; // a read that outlives its deadline is taken up by the next wait
  #decoder = new TextDecoder();
  #heard = "";
  #answering = false;

  constructor(port) {
    this.#port = port;
  }

  /** Stops the board's program, calls `work`, and restarts the board. The port ends up closed. */
  async use(work) {
    await inTime(this.#port.open({ baudRate: 115200 }), BUSY);
    try {
      this.#reader = this.#port.readable.getReader();
      this.#writer = this.#port.writable.getWriter();
      await this.#enter();
      return await work();
    } finally {
      // What became of the work matters more than a failure from here on.
      if (this.#answering) await this.#restart().catch(() => {});
      await inTime(this.#close(), UNPLUGGED).catch(() => {});
    }
  }

  /** Runs Python, and returns what it printed. */
  async run(code) {
    await this.#write(code + END);
    await this.#readTo("OK");
    const printed = await this.#readTo(END);
    const fault = (await this.#readTo(`${END}>`)).trim().split("\n").at(-1);
    if (/^OSError.*\b(28|ENOSPC)\b/.test(fault)) throw new Error(FULL);
    if (fault) throw new Error(`The deck says “${fault}”. “matrixdeck-snake doctor” gives advice.`);
    return printed;
  }

  async #enter() {
    for (let knock = 1; !this.#answering; knock++) {
      await this.#write(`\r${INTERRUPT}\r${RAW}`);
      try {
        await this.#readTo(RAW_PROMPT, KNOCK_MS);
      } catch (error) {
        if (error.message !== SILENT) throw error;
        if (knock === KNOCKS) throw new Error(NO_MICROPYTHON, { cause: error });
      }
    }
    await this.#write(END); // frees the game's memory; in the raw REPL, main.py is skipped
    await this.#readTo("soft reboot");
    await this.#readTo(RAW_PROMPT);
  }

  async #restart() {
    await this.#write(FRIENDLY);
    await this.#readTo(">>> ");
    await this.#write(END);
    await this.#readTo("soft reboot");
  }

  async #close() {
    const endings = [this.#reader?.cancel(), this.#writer?.abort()];
    this.#reader?.releaseLock();
    this.#writer?.releaseLock();
    await Promise.allSettled(endings);
    await this.#port.close();
  }

  async #write(text) {
    const bytes = new TextEncoder().encode(text);
    for (let at = 0; at < bytes.length; at += BURST) {
      if (at) await new Promise((resolve) => setTimeout(resolve, BURST_GAP_MS));
      await inTime(this.#writer.write(bytes.slice(at, at + BURST)), UNPLUGGED);
    }
  }

  /** Returns what comes before `mark`. Other output does not put off the deadline. */
  async #readTo(mark, ms = PATIENCE_MS) {
    const deadline = Date.now() + ms;
    this.#answering = false;
    while (!this.#heard.includes(mark)) {
      if (Date.now() > deadline) throw new Error(SILENT);
      this.#reading ??= this.#reader.read();
      const { value, done } = await inTime(this.#reading, UNPLUGGED, deadline - Date.now());
      this.#reading = null;
      if (done) throw new Error(UNPLUGGED);
      this.#heard += this.#decoder.decode(value, { stream: true });
    }
    this.#answering = true;
    const [before] = this.#heard.split(mark, 1);
    this.#heard = this.#heard.slice(before.length + mark.length);
    return before;
  }
}

/** Waits for the port. If it fails, the error's message is `failure`; if it is late, SILENT. */
function inTime(promise, failure, ms = PATIENCE_MS) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(SILENT)), ms);
    promise
      .then(resolve, (cause) => reject(new Error(failure, { cause })))
      .finally(() => clearTimeout(timer));
  });
}
