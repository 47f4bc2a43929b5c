// Picks the wording for the page's language. The page is built again when that changes.

/** @param {string} english @param {string} japanese */
export function say(english, japanese) {
  return document.documentElement.lang === "ja" ? japanese : english;
}

/** @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}
