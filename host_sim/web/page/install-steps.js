// Carries Snake to tools/board/scripts/install.py, which has the steps, and watches the game start.

import { fromBase64, sha256, toBase64 } from "./bytes.js";
import { BoardError, Repl } from "./repl.js";

const CHUNK = 1536;
const RUNNING = /MatriXDeck Snake (\S+) is running: (\w+)\r?\n/; // firmware/main.py prints this
const NO_DISPLAY = "The display does not answer"; // and this
const TRACEBACK = /Traceback \(most recent call last\):\n(?: {2}.*\n)+.*/g;

const NO_DECK_JSON = "This board has no deck.json, so nothing was changed. Choose what is " +
  "wired to it. If it has run Snake without one, it is wired as a MatriXDeck.";

/**
 * @typedef {object} Job
 * @property {object} kit install.json, from tools/web/installer.py
 * @property {(name: string) => Promise<Uint8Array>} getPack
 * @property {((chip: string) => Uint8Array) | null} wiringFor null keeps the board's deck.json
 * @property {(files: {path: string, name: string, bytes: Uint8Array}[]) => Promise} putAside
 * @property {(text: string, fraction?: number) => void} show
 */

/**
 * Returns what to tell the visitor. The port is given closed, and ends up so.
 * @param {Job} job
 */
export function installSnake(port, job) {
  job.show("Looking for MicroPython on the board. That can take 15 seconds…");
  const repl = new Repl(port);
  return repl.use(async () => {
    await repl.run(job.kit.script);
    const { parts, manifest, modules } = await gather(await repl.call("install_facts"), job);
    const plan = await repl.call("install_plan", manifest);
    refuse(plan.refusal);
    await putAside(repl, plan.put_aside, job);
    refuse(await repl.call("install_begin"));
    for (const part of plan.send) await send(repl, part, parts[part], job.show);
    job.show("Checking the files…");
    await check(repl, modules);
    const notes = await repl.call("install_switch");
    job.show("Starting Snake. Let go of the controls: a held A opens the hardware test.");
    return [await start(repl), ...notes].join(" ");
  });
}

function refuse(refusal) {
  if (refusal) throw new Error(refusal);
}

/** What suits this board. */
async function gather(facts, { kit, getPack, wiringFor }) {
  refuse(facts.refusal);
  if (!wiringFor && !facts.deck_json) throw new Error(NO_DECK_JSON);
  const pack = kit.packs.find(({ bytecode }) => [facts.bytecode, null].includes(bytecode));
  const parts = { launcher: fromBase64(kit.launcher), lib_deck: fromBase64(kit.libDeck) };
  const manifest = { ...pack.manifest };
  if (wiringFor) {
    parts.deck_json = wiringFor(facts.chip);
    manifest.deck_json = [parts.deck_json.length, await sha256(parts.deck_json)];
  }
  parts.pack = await getPack(pack.file);
  return { parts, manifest, modules: kit.modules };
}

async function putAside(repl, digests, job) {
  const files = [];
  for (const [path, digest] of Object.entries(digests)) {
    job.show(`Reading the board's ${path}…`);
    const bytes = await read(repl, path);
    if ((await sha256(bytes)) !== digest) {
      throw new Error(`${path} was damaged on its way here, so nothing was changed. Try again.`);
    }
    // `restore` takes a file of such a name. Any other than deck.json is, or was, a main.py.
    const tag = digest.slice(0, 8);
    files.push({ path, bytes, name: path === "/deck.json" ? `deck-${tag}.json` : `main-${tag}.py` });
  }
  if (files.length) await job.putAside(files);
}

async function read(repl, path) {
  const bytes = [];
  for (;;) {
    const text = await repl.call("install_read", path, bytes.length);
    if (!text) return Uint8Array.from(bytes);
    bytes.push(...fromBase64(text));
  }
}

async function send(repl, part, bytes, show) {
  await repl.call("install_open", part);
  for (let at = 0; at < bytes.length; at += CHUNK) {
    if (part === "pack") show(`Sending Snake, ${bytes.length >> 10} KB…`, at / bytes.length);
    await repl.run(`install_write("${toBase64(bytes.slice(at, at + CHUNK))}")`);
  }
}

async function check(repl, modules) {
  try {
    refuse(await repl.call("install_check", modules));
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    const finding = "The game does not import on the board, which keeps what it had.";
    throw new Error(`${finding} See what its boot.py starts.\n${error.traceback}`, { cause: error });
  }
}

async function start(repl) {
  const boot = await repl.watchBoot(RUNNING).catch((cause) => {
    throw new Error(`Snake is installed, but was not seen to start. ${cause.message}`, { cause });
  });
  const [, version, scene] = RUNNING.exec(boot.printed) ?? [];
  if (!version || ["fault", "no_memory"].includes(scene)) {
    throw new Error(`Snake is installed, but is not running. ${whyNotRunning(boot)}`);
  }
  const complaint = /deck\.json: .*/.exec(boot.printed);
  const running = `Snake ${version} is running on the board.`;
  if (complaint) return `${running} But it says “${complaint[0]}”. Choose a build, and install again.`;
  if (boot.printed.includes(NO_DISPLAY)) return `${running} But no OLED answers: check its wires.`;
  return `${running} To write a game for it, press Done, and then Code.`;
}

/** What to do, and the board's own words. */
function whyNotRunning({ printed, interrupted }) {
  const words = printed.match(TRACEBACK)?.at(-1) ?? printed.split("\nMicroPython ")[0].trim();
  let advice = "Check the wiring that you chose, and install again.";
  if (words.includes('File "boot.py"')) {
    advice = `Its boot.py ${interrupted ? "never ends" : "fails"}: mend or rename it, with Thonny.`;
  } else if (words.includes("MemoryError")) {
    advice = "Too little memory is left: see what its boot.py starts.";
  }
  return `${advice} The board says:\n${words.slice(-1000) || "nothing"}`;
}
