// What counts as a word: the same rule as documents/words.py.

const LETTERS = String.raw`[\p{L}\p{N}][\p{L}\p{N}\u0300-\u036f\u00ad]*`;
const JOINER = String.raw`['’‘ʼ\x60´\-‐‑]`;
const INSIDE_NUMBER = /([0-9])[.,:](?=[0-9])/g;
const WORD = new RegExp(`${LETTERS}(?:(?:${JOINER})${LETTERS})*`, "gu");

export function countWords(text) {
  return text.replace(INSIDE_NUMBER, "$1").match(WORD)?.length ?? 0;
}

/** Returns a test of whether the text uses a word or phrase, whatever its capitals, hyphens and quotes. */
export function phraseFinder(text) {
  const spaced = (any) => ` ${any.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const whole = spaced(text);
  return (phrase) => whole.includes(spaced(phrase));
}
