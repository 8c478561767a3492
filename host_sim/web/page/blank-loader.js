// Talks to the loader in an ESP32's ROM, through esptool-js.
/* global md5 */

import { ESPLoader } from "./blank-esptool.js";
import "./blank-md5.js";
import { CHIPS } from "./blank-from-tools.js";
import { Line, LostError, PATIENCE_MS, PortError, ROM_BAUD } from "./blank-line.js";

export const FAST_BAUD = 460800;
const ATTEMPTS = 4; // each takes about a second; esptool-js alternates between ways to reset a board
const PIECE = 0x10000; // esptool-js copies all that it has read at every packet
const RESET = "D0|R1|W100|R0"; // its own "hard_reset" never asserts RTS
const QUIET = { clean() {}, write() {}, writeLine() {} };

/** The board answered wrongly, or not at all. */
export class TransferError extends Error {
  constructor(cause) {
    super(`The transfer failed (${cause.message.replace(/[.!]$/, "")}). Try again; if that fails ` +
      "too, try another USB socket or a shorter cable.", { cause });
  }
}

/** One connection to a board's loader. Whatever happens, call `close`. */
export class Loader {
  #line;
  #esp;

  constructor(port, baudrate) {
    this.#line = new Line(port);
    this.#esp = new ESPLoader({ transport: this.#line, baudrate, terminal: QUIET });
    this.#esp.FLASH_READ_TIMEOUT = PATIENCE_MS;
  }

  /** False if no loader answers. */
  async connect() {
    try {
      await this.#run((esp) => esp.detectChip("default_reset", ATTEMPTS));
      return true;
    } catch (error) {
      if (!error.cause?.message?.startsWith("Failed to connect")) throw error;
      await this.#line.disconnect();
      return false;
    }
  }

  /** Starts esptool's flasher on the board, and describes the board. */
  async start() {
    const name = this.#esp.chip.CHIP_NAME;
    if (!CHIPS[name]) {
      throw new Error(`This board has an ${name}. The game needs an ESP32 or an ESP32-S3.`);
    }
    if (await this.#run(isLocked)) {
      throw new Error("This board has secure boot or an encrypted flash, and would never start again " +
        "if it were erased. Use another board.");
    }
    const { features, size } = await this.#run(async (esp) => {
      const features = await esp.chip.getChipFeatures(esp);
      await esp.chip.postConnect?.(esp);
      await esp.runStub();
      if (esp.baudrate !== ROM_BAUD) await esp.changeBaud();
      return { features, size: await esp.detectFlashSize() };
    });
    if (!size) {
      throw new Error("The board's flash chip does not tell its size, so it cannot be saved. " +
        "Unplug whatever is wired to the board's pins, and try again.");
    }
    const isSingleCore = features.join().includes("Single Core");
    return { chip: CHIPS[name], flashSize: this.#esp.flashSizeBytes(size), isSingleCore };
  }

  readFlash(size, onProgress) {
    return this.#run(async (esp) => {
      const flash = new Uint8Array(size);
      for (let at = 0; at < size; at += PIECE) {
        const piece = await esp.readFlash(at, PIECE);
        // The flasher ends a read with its MD5, which esptool-js leaves unread.
        const digest = esp.toHex(await this.#line.read(PATIENCE_MS));
        if (digest !== md5(piece)) throw new Error("what was read has the wrong checksum");
        flash.set(piece, at);
        onProgress((at + PIECE) / size);
      }
      return flash;
    });
  }

  /** It also verifies what was written. */
  eraseAndWrite(address, data, onProgress) {
    return this.#run(async (esp) => {
      await esp.readFlashId(); // if the board was reset meanwhile, an erase would wait two minutes
      await esp.writeFlash({
        fileArray: [{ address, data }],
        flashSize: "keep",
        flashMode: "keep",
        flashFreq: "keep",
        eraseAll: true,
        compress: true,
        calculateMD5Hash: md5,
        reportProgress: (_, done, total) => onProgress(done / total),
      });
    });
  }

  /** Restarts the board, if its port is wired for that, and closes the port. It never fails. */
  async close() {
    const ignore = () => {};
    if (this.#line.isOpen) {
      if (this.#line.baudrate !== ROM_BAUD) await this.#slowDown().catch(ignore);
      await this.#esp.after("custom_reset", false, RESET).catch(ignore);
    }
    await this.#line.disconnect();
  }

  /** On a board that does not restart, the next connection then needs no buttons. */
  #slowDown() {
    const rates = new Uint8Array(Uint32Array.of(ROM_BAUD, this.#line.baudrate).buffer);
    return this.#esp.command(this.#esp.ESP_CHANGE_BAUDRATE, rates, 0, true, 500);
  }

  async #run(job) {
    try {
      return await job(this.#esp);
    } catch (error) {
      if (this.#line.isLost) throw new LostError();
      throw error instanceof PortError ? error : new TransferError(error);
    }
  }
}

/** esptool makes this check before it erases, and esptool-js does not. */
async function isLocked(esp) {
  const hasOddBits = (number) => number.toString(2).replaceAll("0", "").length % 2 === 1;
  if (esp.chip.CHIP_NAME === "ESP32") {
    const cryptCount = ((await esp.chip.readEfuse(esp, 0)) >> 20) & 0x7f;
    const secureBoot = (await esp.chip.readEfuse(esp, 6)) & 0x30;
    return hasOddBits(cryptCount) || secureBoot !== 0;
  }
  const { parsedFlags, flashCryptCnt } = await esp.getSecurityInfo();
  return hasOddBits(flashCryptCnt) || parsedFlags.SECURE_BOOT_EN || esp.secureDownloadMode;
}
