// Makes file names of what people type. The deck's font has only plain Latin letters.

// Unicode does not take these apart into a letter and an accent.
const SPELT = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i" };

/** "Kim’s Café – 2" gives kims, cafe and 2. */
export function plainWords(text) {
  const unaccented = text.normalize("NFKD").toLowerCase().replace(/[\p{Mark}'’]/gu, "");
  const spelt = Array.from(unaccented, (letter) => SPELT[letter] ?? letter).join("");
  return spelt.match(/[a-z0-9]+/g) ?? [];
}
