// A Web Serial port on which every wait has a deadline.

const PATIENCE_MS = 10_000;
export const ANSWER_MS = 15 * 60_000; // for a question to the visitor, while the port is held
const PULSE_MS = 100;
const NATIVE_USB = 0x303a; // Espressif's vendor number
export const LINE_ERRORS = ["BreakError", "BufferOverrunError", "FramingError", "ParityError"];

const NO_PORT = "No port was chosen. If none is listed, try another USB cable.";
const BUSY = "The port cannot be opened. Close any program or tab that uses it, such as Thonny. " +
  "On Linux, you must be in the dialout group.";
const UNPLUGGED = "The connection was lost. Check the cable and try again.";
const STALLED = "The deck takes no input. Press A, or unplug it and plug it in, and try again.";
const LATE = Symbol("late");

/** Call it before any question: a click's permission to list the ports lasts only seconds. */
export function choosePort() {
  return navigator.serial.requestPort().catch((cause) => {
    throw new Error(NO_PORT, { cause });
  });
}

export class SerialLine {
  #port;
  #reader;
  #writer;
  #reading = null; // a read that outlives its deadline is taken up by the next wait
  #heard = ""; // one character a byte
  isStalled = false; // native USB takes only what its program reads

  constructor(port) {
    this.#port = port;
  }

  async open() {
    const opening = this.#port.open({ baudRate: 115200, bufferSize: 4096 });
    if ((await inTime(opening, BUSY)) === LATE) {
      opening.then(() => this.#port.close()).catch(() => {});
      throw new Error(BUSY);
    }
    this.#reader = this.#port.readable.getReader();
    this.#writer = this.#port.writable.getWriter();
  }

  async close() {
    const endings = [this.#reader.cancel(), this.#writer.abort()];
    this.#reader.releaseLock();
    this.#writer.releaseLock();
    await inTime(Promise.allSettled(endings), UNPLUGGED);
    await inTime(this.#port.close(), UNPLUGGED);
  }

  /** @param {string | Uint8Array} data */
  async write(data) {
    await this.offer(data);
    if (this.isStalled) throw new Error(STALLED);
  }

  /** Writes, unless the other end takes no input. */
  async offer(data) {
    if (this.isStalled) return;
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    this.isStalled = (await inTime(this.#writer.write(bytes), UNPLUGGED)) === LATE;
  }

  /**
   * Reads to the end of the first match of a regular expression. Returns what it `heard`, and
   * whether it `found` one in time. Other output does not put off the deadline.
   */
  async listen(pattern, ms) {
    const deadline = Date.now() + ms;
    const mark = new RegExp(pattern);
    while (!mark.test(this.#heard) && Date.now() < deadline) await this.#read(deadline);
    const match = mark.exec(this.#heard);
    const heard = match ? this.#heard.slice(0, match.index + match[0].length) : this.#heard;
    this.#heard = this.#heard.slice(heard.length);
    return { heard, found: Boolean(match) };
  }

  /** Resets a board whose RTS is wired to its reset pin, as on most. */
  async pulseReset() {
    if (this.#port.getInfo().usbVendorId === NATIVE_USB) return; // it would only mute the console
    const set = (signals) => inTime(this.#port.setSignals(signals), UNPLUGGED).catch(() => {});
    for (const requestToSend of [true, false]) {
      await set({ dataTerminalReady: false, requestToSend });
      await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
    }
  }

  async #read(deadline) {
    this.#reading ??= this.#reader.read().catch((error) => this.#renewReader(error));
    const result = await inTime(this.#reading, UNPLUGGED, deadline - Date.now());
    if (result === LATE) return;
    this.#reading = null;
    if (result.done) throw new Error(UNPLUGGED);
    this.#heard += String.fromCharCode(...result.value);
  }

  /** Noise, as from a board that resets, ends the stream. The port then has a new one. */
  #renewReader(error) {
    if (!LINE_ERRORS.includes(error.name)) throw error;
    this.#reader.releaseLock();
    this.#reader = this.#port.readable.getReader();
    return { value: [] };
  }
}

/** Waits for the port, and returns its result or LATE. If it fails, the message is `failure`. */
function inTime(promise, failure, ms = PATIENCE_MS) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, LATE);
    promise
      .then(resolve, (cause) => reject(new Error(failure, { cause })))
      .finally(() => clearTimeout(timer));
  });
}
