// The progress and the questions of installing MicroPython.

import { downloadLink, make } from "./element.js";
import { ANSWER_MS } from "./serial-line.js";

export const link = (text, href) => make("a", { textContent: text, href, target: "_blank" });

export class View {
  #kept = make("p", { hidden: true });
  #status = make("p", { role: "status" });
  #controls = make("div", { className: "row" });

  constructor(container) {
    container.replaceChildren(this.#kept, this.#status, this.#controls);
  }

  /** The link to the saved flash stays, whatever is said. */
  say(...parts) {
    this.#status.replaceChildren(...parts);
    this.#controls.replaceChildren();
  }

  /** Returns a function that takes the fraction done. */
  progress(label) {
    const bar = make("progress", { ariaLabel: label });
    this.say(`${label}. Keep the board plugged in.`);
    this.#controls.append(bar);
    return (fraction) => void (bar.value = fraction);
  }

  download(name, bytes) {
    const file = downloadLink(name, bytes);
    this.#kept.replaceChildren("All that was on the board is in your downloads, as ", file,
      ". If the board was used before, keep it private: it may hold Wi-Fi passwords.");
    this.#kept.hidden = false;
    file.click();
  }

  confirm(question, yes) {
    const button = make("button", { type: "button", className: "primary", textContent: yes });
    return this.#ask([question], button, "click");
  }

  async askForFile(...question) {
    const input = make("input", { type: "file", accept: ".bin", ariaLabel: "MicroPython's .bin" });
    await this.#ask(question, input, "change");
    return input.files[0];
  }

  /** Throws unless `control` is used. The focus is on Cancel, so that a stray key erases nothing. */
  #ask(question, control, event) {
    const cancel = make("button", { type: "button", textContent: "Cancel" });
    this.say(...question);
    this.#controls.append(control, cancel);
    cancel.focus();
    let timer;
    return new Promise((resolve, reject) => {
      const refuse = (cause) => reject(new Error(`MicroPython was not installed: ${cause}.`));
      timer = setTimeout(refuse, ANSWER_MS, "the question was not answered");
      control.addEventListener(event, resolve);
      cancel.addEventListener("click", () => refuse("you cancelled"));
    }).finally(() => {
      clearTimeout(timer);
      this.say();
    });
  }
}
