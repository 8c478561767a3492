// Offers to install MicroPython on a board that has none, after saving all its flash.
// The steps are those of tools/board/blank/offer.py.
/* global md5 */

import "./blank-md5.js";
import { checkImage, hasStrandedFiles, ImageError, startsMicroPython } from "./blank-image.js";
import { LostError, ROM_BAUD } from "./blank-line.js";
import { FAST_BAUD, Loader, TransferError } from "./blank-loader.js";
import { link, View } from "./blank-view.js";
import { SerialLine } from "./serial-line.js";

const BY_HAND_MS = 30_000;
const FIRST_BOOT_MS = 8000;
const PROMPT_POLL_MS = 250;
const DOWNLOAD_MS = 120_000;
const MB = 2 ** 20;
const LARGEST_IMAGE = 32 * MB; // an image is about 2 MB

const BUTTONS = "On the board, hold BOOT, press and release RESET (or EN), then let go of BOOT. " +
  "On the MatriXDeck S3, BOOT is BT8 and RESET is BT7.";
const UNCHANGED = "Nothing on the board was changed.";
const UNFINISHED = "The board may be erased or half written, which does it no harm. Installing again " +
  "finishes it. Keep the first flash that was downloaded: it holds what the board had.";

/**
 * Takes a closed Web Serial port, and an element for its questions and progress. Resolves once
 * MicroPython is written, verified and at its prompt. Otherwise it throws an Error that gives the
 * cause and advice. Either way the port is closed, and the element keeps a link to the saved flash.
 */
export async function installMicroPython(port, container) {
  const view = new View(container);
  try {
    await new Installation(port, view).run();
    await awaitPrompt(port, view);
  } finally {
    view.say();
  }
}

class Installation {
  #port;
  #view;
  #loader;
  #baud = FAST_BAUD;

  constructor(port, view) {
    this.#port = port;
    this.#view = view;
  }

  async run() {
    let outcome = UNCHANGED;
    try {
      const board = await this.#connect();
      await refuseIfMicroPython(await this.#saveFlash(board), board.chip);
      const image = await findImage(board, this.#view);
      await this.#view.confirm(
        "Snake needs MicroPython, which a new board does not have yet. Installing it erases everything " +
          `on this ${board.chip.name}. If the board holds anything of yours, check first that the ` +
          "copy was downloaded.",
        "Yes, erase the board",
      );
      outcome = UNFINISHED;
      await this.#transfer("Erasing, then writing MicroPython", (onProgress) =>
        this.#loader.eraseAndWrite(board.chip.offset, image, onProgress));
    } catch (cause) {
      throw new Error(`${cause.message} ${outcome}`, { cause });
    } finally {
      await this.#loader.close();
    }
  }

  async #connect() {
    this.#view.say("Looking for an ESP32.");
    this.#loader = new Loader(this.#port, this.#baud);
    if (await this.#findLoader()) return this.#loader.start();
    throw new Error(`No ESP32 answers on that port. Check the cable. ${BUTTONS} Then install ` +
      "again, and choose the board's port, which may have a new name.");
  }

  async #findLoader() {
    try {
      for (const deadline = Date.now() + BY_HAND_MS; Date.now() < deadline; ) {
        if (await this.#loader.connect()) return true;
        this.#view.say(`No answer yet. ${BUTTONS}`);
      }
    } catch (error) {
      // A native USB port goes when the chip restarts, and some programs take no bytes from it.
      if (!(error instanceof LostError)) throw error;
    }
    return false;
  }

  async #saveFlash({ flashSize }) {
    const label = `First, making a copy of the board's ${flashSize / MB} MB, so that nothing is lost. ` +
      "That can take a few minutes";
    const flash = await this.#transfer(label, (onProgress) => this.#loader.readFlash(flashSize, onProgress));
    const date = new Date().toISOString().slice(0, 10);
    this.#view.download(`flash-${date}-${md5(flash).slice(0, 8)}.bin`, flash);
    return flash;
  }

  async #transfer(label, job) {
    try {
      return await job(this.#view.progress(label));
    } catch (error) {
      if (!(error instanceof TransferError) || this.#baud === ROM_BAUD) throw error;
    }
    this.#baud = ROM_BAUD;
    await this.#loader.close();
    await this.#connect();
    return job(this.#view.progress(`${label}. Trying again at a lower speed`));
  }
}

/** The site's image if it has one that suits this board, or else the visitor's. */
async function findImage(board, view) {
  const { name, build, image } = board.chip;
  let problem = "";
  if (image && !board.isSingleCore) {
    view.say("Fetching MicroPython.");
    try {
      return await checked(await fetchImage(image), board);
    } catch (error) {
      problem = `This site's MicroPython cannot be used: ${error.message}. `;
    }
  }
  const variant = board.isSingleCore ? "UNICORE " : "";
  for (;;) {
    const file = await view.askForFile(
      `${problem}This ${name} needs MicroPython. Download the newest ${variant}.bin from `,
      link("micropython.org", `https://micropython.org/download/${build}/`),
      ", and choose that file here.",
    );
    try {
      return await checked(file, board);
    } catch (error) {
      problem = `${file.name} cannot go on this board: ${error.message}. `;
    }
  }
}

async function fetchImage(name) {
  const response = await fetch(new URL(name, import.meta.url), { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!response.ok) throw new ImageError(`the site answers ${response.status}`);
  return response.blob();
}

async function checked(file, { chip, flashSize }) {
  if (file.size > LARGEST_IMAGE) throw new ImageError("it is far too large");
  const image = new Uint8Array(await file.arrayBuffer());
  const needed = await checkImage(image, chip);
  if (needed > flashSize) {
    throw new ImageError(`it needs ${needed / MB} MB of flash, and the board has ${flashSize / MB}`);
  }
  return image;
}

async function refuseIfMicroPython(flash, chip) {
  if (await startsMicroPython(flash, chip)) {
    throw new Error("This board does have MicroPython, but it did not answer. It was asleep, or runs a " +
      "program that ignores Ctrl-C. Press RESET and install again at once. If that does not help, see " +
      "“MicroPython that does not answer” in docs/micropython.md.");
  }
  if (await hasStrandedFiles(flash, chip)) {
    throw new Error("This board has files, and a MicroPython that is damaged. “By hand” in " +
      "docs/micropython.md says how to write a new one and keep the files.");
  }
}

async function awaitPrompt(port, view) {
  const line = new SerialLine(port);
  try {
    view.say("MicroPython is written. Waiting for it to start.");
    await line.open();
    if (await promptsWithin(line, FIRST_BOOT_MS)) return;
    view.say("MicroPython is written. Now press RESET (or EN) on the board, without BOOT.");
    if (await promptsWithin(line, BY_HAND_MS)) return;
  } catch {
    // A native USB port goes when the chip restarts. The advice is the same.
  } finally {
    await line.close().catch(() => {});
  }
  throw new Error("MicroPython is written, but does not answer on this port. Press RESET on the " +
    "board, without BOOT. Then install again, and choose its port, which may have a new name.");
}

/** It sends no Ctrl-C, since a first boot is making the file system. */
async function promptsWithin(line, ms) {
  for (const deadline = Date.now() + ms; Date.now() < deadline; ) {
    await line.write("\r");
    if ((await line.listen(">>> ", PROMPT_POLL_MS)).found) return true;
  }
  return false;
}
