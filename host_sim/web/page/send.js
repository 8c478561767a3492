// "Send to my deck": carries a game or a level to the script that `flash --add` uses too.

import { sha256, toBase64 } from "./bytes.js";
import { downloadLink } from "./element.js";
import { ADDONS_SCRIPT, MAX_SOURCE_BYTES, RELEASE } from "./from-tools.js";
import { Repl } from "./repl.js";
import { choosePort } from "./serial-line.js";

/** @typedef {{kind: "game" | "level", name: string, bytes: Uint8Array}} Sendable */

const CHUNK = 768;
const HOW = "press Install on the main page";

const ON_BOARD = `
import binascii, json, os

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
        return "0"  # from before there was a pack
    elif "snake" not in names("/") + names("/lib"):
        return None
    return __import__("snake").VERSION
`;

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLElement} status
 * @param {() => Sendable | Promise<Sendable>} getFile throws if there is a reason not to send
 */
export function wireSendButton(button, status, getFile) {
  function show(parts, refused) {
    status.replaceChildren(...parts);
    status.classList.toggle("refused", refused);
    status.scrollIntoView({ block: "nearest" });
  }

  const tell = (text) => show([text], false);
  let sending = false; // a disabled button would lose the keyboard's focus
  button.addEventListener("click", async () => {
    if (sending) return;
    sending = true;
    try {
      const port = navigator.serial && (await choosePort());
      const file = await getFile();
      if (port) tell(await send(port, file, tell));
      else show(offerDownload(file), true);
    } catch (error) {
      show([`Not sent. ${error.message}`], true);
    } finally {
      sending = false;
    }
  });
}

function offerDownload({ name, bytes }) {
  const link = downloadLink(name, bytes, `download ${name}`);
  const cause = "This browser has no Web Serial here. Use Chrome or Edge on a computer, over HTTPS; or ";
  return [cause, link, " and add it with “matrixdeck-snake flash --add”."];
}

/** Returns what to tell the visitor. */
async function send(port, file, tell) {
  if (file.bytes.length > MAX_SOURCE_BYTES) {
    throw new Error(`It is over ${MAX_SOURCE_BYTES / 1024} KB. Shorten it.`);
  }
  tell("Connecting to the deck…");
  const repl = new Repl(port);
  return repl.use(() => install(repl, file, tell));
}

async function install(repl, { kind, name, bytes }, tell) {
  await checkRelease(repl);
  await repl.run(ADDONS_SCRIPT);
  const path = name.toLowerCase();
  const stem = path.slice(0, path.lastIndexOf("."));
  const refusal = await repl.call("addon_refusal", kind, [path]);
  if (refusal) throw new Error(refusal);

  const digests = { [path]: await sha256(bytes) };
  let [stored] = await repl.call("addon_files", kind, stem);
  if (!(await repl.call("addon_is_there", kind, digests))) {
    if (stored && !confirm(`The deck has a different ${kind} called ${stem}. Replace it?`)) {
      throw new Error(`The deck keeps its ${stem}.`);
    }
    stored = await upload(repl, kind, path, bytes, digests, tell);
  }
  const wayIn = `When the deck shows SNAKE, press up and choose ${stem.toUpperCase()}.`;
  const wayOut = kind === "game" ? " To leave your game, hold A and down for two seconds." : "";
  return `Sent as ${stored}. ${wayIn}${wayOut}`;
}

async function checkRelease(repl) {
  await repl.run(ON_BOARD);
  const release = await repl.call("release");
  if (!release) throw new Error(`This board has no Snake. Install it first: ${HOW}.`);
  if (release.localeCompare(RELEASE, "en", { numeric: true }) < 0) {
    throw new Error(`The deck's release is older than this page's. Install it again: ${HOW}.`);
  }
}

/** Returns the file's path on the deck. */
async function upload(repl, kind, path, bytes, digests, tell) {
  try {
    await repl.call("addon_clear", kind);
    await repl.call("addon_open", kind, path);
    for (let at = 0; at < bytes.length; at += CHUNK) {
      tell(`Sending: ${Math.round((100 * at) / bytes.length)}%`);
      await repl.run(`addon_write("${toBase64(bytes.slice(at, at + CHUNK))}")`);
    }
    const stored = await repl.call("addon_finish", kind, digests);
    if (!stored) throw new Error("It was damaged on its way. Send it again.");
    return stored;
  } catch (error) {
    // If the deck is gone, the next upload clears what is left.
    await repl.call("addon_clear", kind).catch(() => {});
    throw error;
  }
}
