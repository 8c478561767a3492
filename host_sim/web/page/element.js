export const element = (id) => document.getElementById(id);

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A link that saves `content`, text or bytes, as a file. */
export function downloadLink(name, content, text = name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  return make("a", { href, download: name, textContent: text });
}
