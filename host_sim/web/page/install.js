// The install view: the choice of a build, and what the visitor sees while Snake is installed.

import { downloadLink, element, make } from "./element.js";
import { installSnake } from "./install-steps.js";
import { get, loadPart } from "./loading.js";
import { NoMicroPythonError } from "./repl.js";
import { ANSWER_MS, choosePort } from "./serial-line.js";

const NO_WEB_SERIAL = "This browser has no Web Serial here. Use Chrome or Edge on a computer, " +
  "over HTTPS; or install with “matrixdeck-snake flash”.";
const NEW_OR_ASLEEP = "No MicroPython answers on that port. If the deck sleeps, press A and try " +
  "again. If the board is new, choose what is wired to it, and MicroPython is installed too.";

/**
 * Adds the view to the page, and returns its dialog.
 * @param {(bytes: Uint8Array, chip: string) => string} findFault says what is wrong with a deck.json
 */
export async function loadInstaller(findFault) {
  const { html, data } = await loadPart("install");
  document.body.insertAdjacentHTML("beforeend", html);
  return new Installer(data, findFault).dialog;
}

class Installer {
  dialog = element("install");
  #kit;
  #findFault;
  #busy = false;

  constructor(kit, findFault) {
    this.#kit = kit;
    this.#findFault = findFault;
    const choices = kit.builds.map(({ name }, value) => {
      const label = make("label", { className: "button" });
      label.append(make("input", { type: "radio", name: "build", value }), ` ${name}`);
      return label;
    });
    element("install-builds").lastElementChild.before(...choices);
    element("install-builds").onchange = () => this.#showWiring();
    element("install-start").onclick = () => this.#start();
    element("close-install").onclick = element("install-done").onclick = () => this.dialog.close();
    // A browser lets a second Escape close any dialog, and this one may have a question to ask.
    this.dialog.oncancel = (event) => this.#busy && event.preventDefault();
    this.dialog.addEventListener("close", () => {
      if (this.#busy) this.dialog.showModal();
      else this.#offer("install-start");
    });
    addEventListener("beforeunload", (event) => this.#busy && event.preventDefault());
    if (!navigator.serial) {
      tell(NO_WEB_SERIAL, { failed: true });
      element("install-start").disabled = true;
    }
  }

  get #choice() {
    return element("install-builds").querySelector(":checked").value;
  }

  #showWiring() {
    const { name, picture, notes = [] } = this.#kit.builds[this.#choice] ?? {};
    const parts = notes.map((textContent) => make("p", { textContent }));
    if (picture) parts.push(make("img", { src: picture, alt: `Wiring on an ESP32: ${name}` }));
    element("install-wiring").replaceChildren(...parts);
    element("install-file").hidden = this.#choice !== "file";
  }

  async #start() {
    this.#offer(null);
    try {
      tell(await this.#install());
      this.#offer("install-done");
    } catch (error) {
      tell(error.message, { failed: true });
      this.#offer("install-start");
    }
  }

  /** Shows one of the two main buttons, or neither while the work goes on. */
  #offer(button) {
    this.#busy = !button;
    element("close-install").disabled = this.#busy;
    element("install-choices").hidden = button !== "install-start";
    for (const id of ["install-start", "install-done"]) element(id).hidden = id !== button;
    if (button) element(button).focus();
  }

  /** Returns what to tell the visitor. */
  async #install() {
    const wiringFor = await this.#readChoice();
    const port = await choosePort();
    const job = { kit: this.#kit, getPack, wiringFor, putAside, show: showStep };
    try {
      return await installSnake(port, job);
    } catch (error) {
      if (!(error instanceof NoMicroPythonError)) throw error;
      if (!wiringFor) throw new Error(NEW_OR_ASLEEP, { cause: error });
    }
    tell("");
    const { installMicroPython } = await import("./blank.js").catch((cause) => {
      throw new Error("A part of the page did not load. Check the connection, and reload.", { cause });
    });
    await installMicroPython(port, element("install-blank"));
    return installSnake(port, job);
  }

  /** A function from the board's chip to its new deck.json, or null if it keeps its own. */
  async #readChoice() {
    if (this.#choice === "keep") return null;
    if (this.#choice === "file") return this.#readFile();
    const { name, files } = this.#kit.builds[this.#choice];
    return (chip) => {
      if (files[chip]) return new TextEncoder().encode(files[chip]);
      throw new Error(`This board is an ${chip}, so it is no ${name}. Choose another build.`);
    };
  }

  async #readFile() {
    const [file] = element("install-file").files;
    if (!file) throw new Error("Open your deck.json first, or choose one of the builds.");
    // One byte past the limit is enough for the reader to refuse it.
    const content = await file.slice(0, this.#kit.maxDeckBytes + 1).arrayBuffer().catch((cause) => {
      throw new Error(`${file.name} has changed or gone. Open it again.`, { cause });
    });
    const bytes = new Uint8Array(content);
    const wiringFor = (chip) => {
      const fault = this.#findFault(bytes, chip);
      if (fault) throw new Error(`${file.name}: ${fault}. Mend the file, and open it again.`);
      return bytes;
    };
    const { chips } = this.#kit;
    if (chips.every((chip) => this.#findFault(bytes, chip))) wiringFor(chips[0]); // no need to connect
    return wiringFor;
  }
}

function tell(text, { failed = false } = {}) {
  element("install-status").textContent = text;
  element("install-status").classList.toggle("failed", failed);
  element("install-progress").hidden = true;
}

/** Without `fraction`, the bar only shows that work goes on. */
function showStep(text, fraction) {
  if (element("install-status").textContent !== text) tell(text); // a screen reader says it once
  const bar = element("install-progress");
  bar.hidden = false;
  if (fraction === undefined) bar.removeAttribute("value");
  else bar.value = fraction;
}

async function getPack(name) {
  return new Uint8Array(await (await get(name)).arrayBuffer());
}

/** Downloads files. A page cannot see whether the browser saved them, so it asks. */
async function putAside(files) {
  const links = files.map(({ name, bytes }) => downloadLink(name, bytes));
  element("install-downloads").replaceChildren(...links);
  for (const link of links) link.click();
  const paths = files.map(({ path }) => path).join(" and ");
  tell(`Installing replaces the board's ${paths}. See that these copies are in your downloads:`);
  const [yes, no] = [element("install-go-on"), element("install-cancel")];
  yes.hidden = no.hidden = false;
  yes.focus();
  const agreed = await new Promise((resolve) => {
    yes.onclick = () => resolve(true);
    no.onclick = () => resolve(false);
    setTimeout(no.onclick, ANSWER_MS);
  });
  yes.hidden = no.hidden = true;
  if (!agreed) throw new Error("Cancelled. The board keeps what it had.");
}
