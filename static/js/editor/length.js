// The word count, against the task's limits.

import { countWords } from "../words.js";

const byId = (id) => document.getElementById(id);
const inWords = (count) => `${count} ${count === 1 ? "word" : "words"}`;

export function showLength(text, { minWords, maxWords }) {
  const words = countWords(text);
  const over = Number(maxWords) ? Math.max(0, words - maxWords) : 0;
  const isShort = words < Number(minWords);
  byId("word-count").textContent = inWords(words) + (over ? `, ${over} too many` : "");
  byId("word-count").classList.toggle("is-over", over > 0);
  byId("too-few-words").hidden = !isShort;
  byId("too-many-words").hidden = !over;
  byId("words-over").textContent = inWords(over);
  return { words, isShort, over };
}
