// What counts as a word: the same rule as scoring/text/words.py.

const LETTERS = String.raw`[\p{L}\p{N}][\p{L}\p{N}\u0300-\u036f\u00ad]*`;
const JOINER = String.raw`['’‘ʼ\x60´\-‐‑]|(?<=[0-9])[.,:](?=[0-9])`;
const WORD = new RegExp(`${LETTERS}(?:(?:${JOINER})${LETTERS})*`, "gu");

export function countWords(text) {
  return text.match(WORD)?.length ?? 0;
}

/** Returns a test of whether the text uses a word or phrase, whatever its capitals, hyphens and quotes. */
export function phraseFinder(text) {
  const spaced = (any) => ` ${any.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const whole = spaced(text);
  return (phrase) => whole.includes(spaced(phrase));
}
