// Reads MicroPython's .bin, and a board's flash: a bootloader, a partition table and a program.
// The rules are those of tools/board/blank/image.py.
/* global md5 */

import "./blank-md5.js";
import { CHIP_NAMES, OLDEST_MICROPYTHON } from "./blank-from-tools.js";
import { fromCharacters, sha256, toHex } from "./bytes.js";

const MAGIC = "\xe9";
const APP_DESCRIPTOR = "\x32\x54\xcd\xab"; // begins the first segment of an application
const [HEADER_SIZE, SEGMENT_HEADER_SIZE, DIGEST_SIZE] = [24, 8, 32];
const [TABLE, TABLE_SIZE, ENTRY_SIZE] = [0x8000, 0xc00, 32];
const SECTOR = 0x1000;
const CUT_OFF = "it is cut off";
const DAMAGED = "it is damaged: a checksum in it is wrong";

/** Says what is wrong with an image. */
export class ImageError extends Error {}

/** Accepts only a whole MicroPython for this chip. Returns the size of flash that it needs. */
export async function checkImage(image, chip) {
  if (!image.length) throw new ImageError("it is empty");
  if (asText(image.subarray(0, 256)).trim().startsWith("<")) throw new ImageError("it is a web page");
  if (!hasAt(image, 0, MAGIC)) throw new ImageError("it is not a .bin for an ESP32");
  const [firstSegment] = await segmentsOf(image);
  const name = CHIP_NAMES[numbersIn(image).getUint16(12, true)] ?? "ESP chip of another kind";
  if (name !== chip.name) throw new ImageError(`it is for an ${name}`);
  if (hasAt(firstSegment, 0, APP_DESCRIPTOR)) {
    throw new ImageError("it is an .app-bin, which has no bootloader");
  }
  const flash = new Uint8Array(chip.offset + image.length);
  flash.set(image, chip.offset);
  const partitions = partitionsOf(flash);
  const first = partitions.find(({ isApp }) => isApp);
  if (!first) throw new ImageError("its partition table has no application");
  const app = await applicationIn(flash, first);
  if (!isMicroPython(app)) throw new ImageError("it is not MicroPython");
  checkVersion(app);
  // ESP-IDF does not start on a flash that is smaller than the bootloader's header says.
  return Math.max(2 ** (20 + (image[3] >> 4)), ...partitions.map(({ end }) => end));
}

export async function startsMicroPython(flash, chip) {
  return (await bootableApps(flash, chip)).some(isMicroPython);
}

/** Whether a MicroPython that no longer starts has left its files behind. */
export async function hasStrandedFiles(flash, chip) {
  if ((await bootableApps(flash, chip)).length || !isMicroPython(asText(flash))) return false;
  for (let start = 0; start < flash.length; start += SECTOR) {
    if (hasAt(flash, start + 8, "littlefs") || hasAt(flash, start + 54, "FAT1")) return true;
  }
  return false;
}

function checkVersion(app) {
  const [version, major, minor] = app.match(/MicroPython v(\d+)\.(\d+)/) ?? [];
  const [oldestMajor, oldestMinor] = OLDEST_MICROPYTHON;
  if (version && (major - oldestMajor || minor - oldestMinor) < 0) {
    throw new ImageError(`it is ${version}, and the game needs ${oldestMajor}.${oldestMinor} or newer`);
  }
}

// Other firmware may mention the name, but has no raw REPL.
const isMicroPython = (code) => code.includes("MicroPython") && code.includes("raw REPL");

async function bootableApps(flash, chip) {
  // The bootloader's digest is no guide here: flashing tools edit the header that it covers.
  if (!hasAt(flash, chip.offset, MAGIC)) return [];
  const partitions = (await unlessUnsound(() => partitionsOf(flash))) ?? [];
  const slots = partitions.filter(({ isApp }) => isApp);
  const apps = slots.map((slot) => unlessUnsound(() => applicationIn(flash, slot)));
  return (await Promise.all(apps)).filter(Boolean); // a slot for updates may well be empty
}

async function unlessUnsound(read) {
  try {
    return await read();
  } catch (error) {
    if (error instanceof ImageError) return null;
    throw error;
  }
}

function partitionsOf(flash) {
  const table = flash.subarray(TABLE, TABLE + TABLE_SIZE);
  if (table.length < TABLE_SIZE) throw new ImageError(CUT_OFF);
  const partitions = [];
  for (let at = 0; at < TABLE_SIZE; at += ENTRY_SIZE) {
    if (hasAt(table, at, "\xeb\xeb")) {
      if (!hasBytesAt(table, at + 16, md5.array(table.subarray(0, at)))) throw new ImageError(DAMAGED);
    }
    if (!hasAt(table, at, "\xaa\x50")) break;
    const start = numbersIn(table).getUint32(at + 4, true);
    const size = numbersIn(table).getUint32(at + 8, true);
    partitions.push({ isApp: table[at + 2] === 0, start, end: start + size });
  }
  if (!partitions.length) throw new ImageError("it has no partition table");
  return partitions;
}

/** Its code, verified, as text to search. */
async function applicationIn(flash, { start, end }) {
  return (await segmentsOf(flash.subarray(start, end))).map(asText).join("");
}

/** The segments of the bootloader or application that `data` begins with, verified. */
async function segmentsOf(data) {
  if (data.length && !hasAt(data, 0, MAGIC)) throw new ImageError("a part of it is missing");
  if (data.length < HEADER_SIZE) throw new ImageError(CUT_OFF);
  const [segmentCount, hasDigest] = [data[1], data[HEADER_SIZE - 1] === 1];
  if (!segmentCount) throw new ImageError(DAMAGED);
  const segments = [];
  let end = HEADER_SIZE;
  while (segments.length < segmentCount) {
    const start = end + SEGMENT_HEADER_SIZE;
    if (start > data.length) throw new ImageError(CUT_OFF);
    end = start + numbersIn(data).getUint32(start - 4, true);
    segments.push(data.subarray(start, end));
  }
  end += 16 - (end % 16); // padding, whose last byte is the checksum
  if (end + (hasDigest ? DIGEST_SIZE : 0) > data.length) throw new ImageError(CUT_OFF);
  const isSound = hasDigest
    ? toHex(data.subarray(end, end + DIGEST_SIZE)) === (await sha256(data.subarray(0, end)))
    : data[end - 1] === segments.reduce((sum, segment) => segment.reduce(xor, sum), 0xef);
  if (!isSound) throw new ImageError(DAMAGED);
  return segments;
}

const xor = (a, b) => a ^ b;
const numbersIn = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const asText = (bytes) => new TextDecoder("latin1").decode(bytes);
const hasBytesAt = (bytes, at, wanted) => wanted.every((byte, index) => bytes[at + index] === byte);
const hasAt = (bytes, at, text) => hasBytesAt(bytes, at, fromCharacters(text));
