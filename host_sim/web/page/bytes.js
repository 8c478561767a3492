// Bytes in the forms that the scripts on a board take and give.

export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

export const fromBase64 = (text) => fromCharacters(atob(text));

/** From text that has one character for each byte. */
export function fromCharacters(text) {
  const bytes = new Uint8Array(text.length); // far quicker than Uint8Array.from, over the whole firmware
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

export const sha256 = async (bytes) => toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
