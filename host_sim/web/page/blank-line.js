// The serial port, for esptool-js. Its own Transport waits for ever on a port that has gone, and
// cannot close it after that. It also polls with a timer, which a hidden tab runs once a second.

import { Transport } from "./blank-esptool.js";
import { LINE_ERRORS } from "./serial-line.js";

export const ROM_BAUD = 115200;
export const PATIENCE_MS = 5000;
const BUFFER_SIZE = 0x10000; // the browser's default of 255 bytes would overrun

/** The port itself failed, so trying again at a lower speed is of no use. */
export class PortError extends Error {}

export class LostError extends PortError {
  constructor() {
    super("The connection was lost. Check the cable, plug the board in and install again.");
  }
}

export class Line extends Transport {
  isOpen = false;
  isLost = false;
  #reading;
  #onChange = () => {};

  trace() {}

  async connect(baudRate) {
    await rejectIfLate(this.device.open({ baudRate, bufferSize: BUFFER_SIZE })).catch((cause) => {
      throw new PortError("The port cannot be opened. Check the cable, and close any program or " +
        "tab that uses the port, such as Thonny.", { cause });
    });
    this.baudrate = baudRate;
    this.isOpen = true;
  }

  /** It never fails. */
  async disconnect() {
    if (!this.isOpen) return;
    this.isOpen = false;
    // Without the abort, closing would wait for bytes that a board does not take.
    const released = [this.reader?.cancel(), this.#reading, this.device.writable?.abort()];
    await Promise.allSettled(released.map(rejectIfLate));
    await rejectIfLate(this.device.close()).catch(() => {});
  }

  readLoop() {
    this.#reading = this.#readUntilClosed();
  }

  async #readUntilClosed() {
    while (this.isOpen && !this.isLost) {
      try {
        this.reader = this.device.readable.getReader();
        const { value, done } = await this.reader.read();
        if (done) this.isLost = this.isOpen;
        else this.buffer = this.appendArray(this.buffer, value);
      } catch (error) {
        if (!LINE_ERRORS.includes(error.name)) this.isLost = true;
      }
      this.reader?.releaseLock();
      this.#onChange();
    }
  }

  async read(timeout) {
    if (await this.#waitUntil(() => this.#hasPacketOrNoise(), timeout)) return super.read(timeout);
    throw new Error("the board stopped answering");
  }

  #hasPacketOrNoise() {
    const { buffer, SLIP_END } = this;
    return buffer.length > 0 && (buffer[0] !== SLIP_END || buffer.includes(SLIP_END, 1));
  }

  #waitUntil(condition, ms) {
    let timer;
    return new Promise((resolve, reject) => {
      timer = setTimeout(resolve, ms, false);
      this.#onChange = () => {
        if (this.isLost) reject(new LostError());
        else if (condition()) resolve(true);
      };
      this.#onChange();
    }).finally(() => clearTimeout(timer));
  }

  async write(packet) {
    let writer;
    await this.#use(() => {
      writer = this.device.writable.getWriter();
      return writer.write(this.slipWriter(packet));
    }).finally(() => writer?.releaseLock());
  }

  setSignals(dtr, rts) {
    return this.#use(() => super.setSignals(dtr, rts));
  }

  setDTR(state) {
    return this.#use(() => super.setDTR(state));
  }

  setRTS(state) {
    return this.#use(() => super.setRTS(state));
  }

  /** After one failure all fail at once, since esptool-js tries most things many times. */
  async #use(action) {
    try {
      if (!this.isLost) await rejectIfLate(action());
    } catch {
      this.isLost = true;
    }
    if (this.isLost) throw new LostError();
  }
}

function rejectIfLate(promise) {
  let timer;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, PATIENCE_MS, new Error("the port does not respond"));
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}
