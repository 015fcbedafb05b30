// Draws highlights on a copy of the text that lies behind the textarea. The textarea is never touched.

const SENTENCE_END = /[.!?…]["'’”)]*$/;
const CONTEXT_CHARS = 16;

// What stands next to a sentence on its line; nothing, when a full stop lies between.
function leadIn(text, start) {
  const line = text.slice(Math.max(0, start - CONTEXT_CHARS), start).split("\n").at(-1).trimEnd();
  return SENTENCE_END.test(line) ? "" : line.split(" ").at(-1);
}

function runOn(text, start, end) {
  if (SENTENCE_END.test(text.slice(start, end))) return "";
  return text.slice(end, end + CONTEXT_CHARS).split("\n")[0].trim().split(" ")[0];
}

export class Highlights {
  #sentences = [];
  #checkedLength = 0;

  constructor(layer) {
    this.layer = layer;
  }

  /** The server counts code points, and JavaScript UTF-16 units: an emoji is one there and two here. */
  set(checkedText, spans) {
    const letters = Array.from(checkedText);
    const part = (from, to) => letters.slice(from, to).join("").replace(/\r\n?/g, "\n");
    const whole = part(0);
    this.#checkedLength = whole.length;
    this.#sentences = spans.map(({ index, start: from, end: to }) => {
      const text = part(from, to);
      const start = part(0, from).length;
      return { index, text, start, leadIn: leadIn(whole, start), runOn: runOn(whole, start, start + text.length) };
    });
  }

  /** Marks the sentences that still stand unedited in `text`, and returns their indexes. */
  draw(text) {
    const found = new Map();
    for (const sentence of this.#sentences) {
      const start = this.#locate(sentence, text, found);
      if (start !== undefined) found.set(start, sentence);
    }
    const pieces = [];
    let position = 0;
    for (const [start, sentence] of [...found].sort(([a], [b]) => a - b)) {
      if (start < position) continue;
      pieces.push(text.slice(position, start), Object.assign(document.createElement("mark"), { textContent: sentence.text }));
      position = start + sentence.text.length;
    }
    this.layer.replaceChildren(...pieces, `${text.slice(position)}\n`);
    return new Set([...found.values()].map(({ index }) => index));
  }

  /** Found afresh each time, so undoing an edit brings the highlight back. */
  #locate(sentence, text, taken) {
    const places = [];
    for (let at = text.indexOf(sentence.text); at >= 0; at = text.indexOf(sentence.text, at + 1)) {
      const before = leadIn(text, at);
      const after = runOn(text, at, at + sentence.text.length);
      if (!taken.has(at) && ["", sentence.leadIn].includes(before) && ["", sentence.runOn].includes(after)) places.push(at);
    }
    const shift = text.length - this.#checkedLength;
    const distance = (at) => Math.min(Math.abs(at - sentence.start), Math.abs(at - sentence.start - shift));
    return places.sort((a, b) => distance(a) - distance(b))[0];
  }
}
