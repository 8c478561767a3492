// "Send to my deck": puts a game or a level on a board, by the rules of `flash --add`.

import { Repl } from "./repl.js";

/** @typedef {{kind: "game" | "level", name: string, bytes: Uint8Array}} Sendable */

const MAX_FILES = 50;
const SHIPPED_LEVELS = 12;
const MAX_GAME_BYTES = 16384;
const FIRST_WITH_GAMES = "1.2.0";
const CHUNK = 768;
const FLASH = "“matrixdeck-snake flash”";

const ON_BOARD = `
import binascii, hashlib, json, os
decode = binascii.a2b_base64

def names(folder):
    try:
        return os.listdir(folder)
    except OSError:
        return []

def release():
    home = "/matrixdeck-snake/"
    if "game.pack" in names(home):
        if "snake" not in names("/game"):  # boot.py may have mounted it
            launcher = {"__name__": "launcher"}
            execfile(home + "launcher.py", launcher)
            launcher["mount_game"](home + "game.pack")
    elif any(name.isdigit() for name in names(home)):
        return "1.0.0"
    elif "snake" not in names("/") + names("/lib"):
        return None
    return __import__("snake").VERSION

def digest(path):
    sha = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(512):
            sha.update(chunk)
    return list(sha.digest())
`;

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} status
 * @param {() => Sendable | null | Promise<Sendable | null>} getFile
 */
export function wireSendButton(button, status, getFile) {
  const tell = (...parts) => status.replaceChildren(...parts);
  let sending = false; // a disabled button would lose the keyboard's focus
  button.addEventListener("click", async () => {
    if (sending) return;
    sending = true;
    try {
      const file = await getFile();
      if (file && navigator.serial) tell(await send(file, tell));
      else if (file) tell(...offerDownload(file));
    } catch (error) {
      tell(`Not sent. ${error.message}`);
    } finally {
      sending = false;
    }
  });
}

function offerDownload({ name, bytes }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "text/plain" }));
  link.download = name;
  link.textContent = `download ${name}`;
  const cause = "This browser has no Web Serial here. Use Chrome or Edge on a computer, over HTTPS; or ";
  return [cause, link, " and add it with “matrixdeck-snake flash --add”."];
}

/** Returns what to tell the visitor. */
async function send(file, tell) {
  if (/^\.|[/\\]/.test(file.name)) {
    throw new Error("A name cannot start with a dot or hold a slash. Rename it.");
  }
  if (file.bytes.length > MAX_GAME_BYTES) {
    throw new Error(`It is over ${MAX_GAME_BYTES} bytes. Shorten it.`);
  }
  const port = await navigator.serial.requestPort().catch((cause) => {
    throw new Error("No port was chosen. If none is listed, try another USB cable.", { cause });
  });
  tell("Connecting to the deck…");
  const repl = new Repl(port);
  return repl.use(() => install(repl, file, tell));
}

async function install(repl, { kind, name, bytes }, tell) {
  await repl.run(ON_BOARD);
  const release = await ask(repl, "release()");
  if (!release) throw new Error(`This board has no Snake. Install it with ${FLASH}.`);
  const hasGames = release.localeCompare(FIRST_WITH_GAMES, "en", { numeric: true }) >= 0;
  if (kind === "game" && !hasGames) {
    throw new Error(`The deck has release ${release}, and games need ${FIRST_WITH_GAMES}. Update it with ${FLASH}.`);
  }
  const old = await findNamesake(repl, kind, name.toLowerCase());
  const path = `/${kind}s/${old ?? name.toLowerCase()}`;
  if (!old || !(await holds(repl, path, bytes))) {
    if (old && !confirm(`The deck has a different ${old}. Replace it?`)) {
      return `Not sent. The deck keeps its ${old}.`;
    }
    await upload(repl, `/${kind}s`, path, bytes, tell);
  }
  const title = name.replace(/\.\w+$/, "").toUpperCase();
  const way = hasGames ? `press up on the title and choose ${title}` : "find it in the Levels mode";
  return `Sent as ${path}. On the deck, ${way}.`;
}

/** The board's spelling of `name`, if it has such a file. If not, there must be room for one more. */
async function findNamesake(repl, kind, name) {
  const suffix = name.slice(name.lastIndexOf("."));
  const all = await ask(repl, `names("/${kind}s")`);
  const listed = all.filter((other) => other.toLowerCase().endsWith(suffix) && !other.startsWith("."));
  const namesake = listed.findLast((other) => other.toLowerCase() === name);
  // After a plain copy of the firmware, Snake's levels lie among the player's.
  const shared = kind === "level" && (await ask(repl, `"snake" in names("/")`));
  if (!namesake && listed.length >= MAX_FILES + (shared ? SHIPPED_LEVELS : 0)) {
    throw new Error(`The deck reads only ${MAX_FILES} ${kind}s. Remove one from /${kind}s, with Thonny or mpremote.`);
  }
  return namesake;
}

/** Whenever this is cut short, `path` holds the old file or the new one. */
async function upload(repl, folder, path, bytes, tell) {
  const incoming = `${folder}/.incoming`; // the firmware skips hidden files
  if (!(await ask(repl, `"${folder.slice(1)}" in names("/")`))) await repl.run(`os.mkdir("${folder}")`);
  await repl.run(`file = open("${incoming}", "wb")`);
  try {
    for (let at = 0; at < bytes.length; at += CHUNK) {
      tell(`Sending: ${Math.round((100 * at) / bytes.length)}%`);
      await repl.run(`file.write(${asBytes(bytes.slice(at, at + CHUNK))})`);
    }
    await repl.run("file.close()");
    if (!(await holds(repl, incoming, bytes))) throw new Error("It was damaged on its way. Send it again.");
    await repl.run(`os.rename("${incoming}", ${asText(path)})`);
  } catch (error) {
    // If the deck is gone, the next upload takes the leftover's place.
    await repl.run(`try: file.close()\nfinally: os.remove("${incoming}")`).catch(() => {});
    throw error;
  }
}

async function holds(repl, path, bytes) {
  const wanted = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return (await ask(repl, `digest(${asText(path)})`)).join() === wanted.join();
}

async function ask(repl, expression) {
  return JSON.parse(await repl.run(`print(json.dumps(${expression}))`));
}

// As Base64, no name or text can be taken for Python or for a control key.
const asBytes = (bytes) => `decode("${btoa(String.fromCharCode(...bytes))}")`;
const asText = (text) => `${asBytes(new TextEncoder().encode(text))}.decode()`;
