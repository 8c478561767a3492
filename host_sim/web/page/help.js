// Fills in the help's lists, so that their words are those of the hint and of the window.

import { element, make } from "./element.js";

export function fillInHelp(guide) {
  for (const [list, entries] of Object.entries(guide)) {
    const table = element(list);
    for (const [name, meaning] of entries) {
      const row = table.insertRow();
      row.append(make("th", { scope: "row", textContent: name }));
      row.insertCell().textContent = meaning;
    }
  }
}
