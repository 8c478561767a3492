// Loads the parts of the page that a player does not need.

import { make } from "./element.js";

const DEADLINE_MS = 60_000;

export async function get(file) {
  const response = await fetch(file, { signal: AbortSignal.timeout(DEADLINE_MS) }).catch(() => null);
  if (!response?.ok) throw new Error(`${file} did not load. Check the connection, and reload.`);
  return response;
}

/** Adds NAME.css to the page, and returns the contents of NAME.html and NAME.json. */
export async function loadPart(name) {
  const styled = new Promise((onload, onerror) => {
    document.head.append(make("link", { rel: "stylesheet", href: `${name}.css`, onload, onerror }));
    setTimeout(onerror, DEADLINE_MS);
  });
  const [html, json] = await Promise.all([get(`${name}.html`), get(`${name}.json`), styled]);
  return { html: await html.text(), data: await json.json() };
}
