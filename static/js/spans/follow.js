// Finds a span's words again after the text was edited, by the rules of classroom/spans/following.py.
// Offsets here count UTF-16 units; `fromServer` converts.

const WORD = /[\p{L}\p{N}]+/gu;
const PUNCTUATION = /^[^\p{L}\p{N}\s]*/u;
const SENTENCE_BREAK = /[.!?\n]/;
const KEPT_SHARE = 2 / 3;
const LONGEST_GAP = 3;
const MOVABLE_FROM = 3;
const MOST_PAIRS = 4000000;

/** The server counts code points and keeps line ends as sent; a text box counts units and has only "\n". */
export function fromServer(text, spans) {
  const units = [0];
  let previous = "";
  for (const letter of text) {
    units.push(units[units.length - 1] + (previous === "\r" && letter === "\n" ? 0 : letter.length));
    previous = letter;
  }
  return {
    text: text.replace(/\r\n?/g, "\n"),
    spans: spans.map((span) => ({ ...span, start: units[span.start], end: units[span.end] })),
  };
}

class Words {
  constructor(text) {
    const found = [...text.matchAll(WORD)];
    this.text = text;
    this.keys = found.map((word) => word[0].toLowerCase());
    this.starts = found.map((word) => word.index);
    this.ends = found.map((word) => word.index + word[0].length);
  }

  places(keys) {
    const places = [];
    for (let at = this.keys.indexOf(keys[0]); at >= 0; at = this.keys.indexOf(keys[0], at + 1)) {
      if (keys.every((key, step) => this.keys[at + step] === key)) places.push(at);
    }
    return places;
  }

  /** Words `first` to `stop` as they are written, with their neighbours in the sentence. */
  inSetting(first, stop) {
    const from = this.runsOn(first - 1) ? this.starts[first - 1] : (this.ends[first - 1] ?? 0);
    const to = this.runsOn(stop - 1) ? this.ends[stop] : (this.starts[stop] ?? this.text.length);
    return this.text.slice(from, to).trim();
  }

  runsOn(at) {
    return at >= 0 && at < this.keys.length - 1 && !SENTENCE_BREAK.test(this.text.slice(this.ends[at], this.starts[at + 1]));
  }
}

/** The pairs of a longest common subsequence. */
function commonWords(old, now) {
  const width = now.length + 1;
  const lengths = new Uint16Array((old.length + 1) * width);
  for (let was = old.length - 1; was >= 0; was--) {
    for (let at = now.length - 1; at >= 0; at--) {
      const cell = was * width + at;
      lengths[cell] = old[was] === now[at] ? lengths[cell + width + 1] + 1 : Math.max(lengths[cell + width], lengths[cell + 1]);
    }
  }
  const pairs = [];
  for (let was = 0, at = 0; was < old.length && at < now.length; ) {
    if (old[was] === now[at]) pairs.push([was++, at++]);
    else if (lengths[(was + 1) * width + at] >= lengths[was * width + at + 1]) was++;
    else at++;
  }
  return pairs;
}

function align(old, now) {
  const landings = new Map();
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  for (; head < shorter && old[head] === now[head]; head++) landings.set(head, head);
  for (; tail < shorter - head && old[old.length - 1 - tail] === now[now.length - 1 - tail]; tail++) {
    landings.set(old.length - 1 - tail, now.length - 1 - tail);
  }
  const [removed, added] = [old, now].map((keys) => keys.slice(head, keys.length - tail));
  if (removed.length * added.length <= MOST_PAIRS) {
    for (const [was, at] of commonWords(removed, added)) landings.set(head + was, head + at);
  }
  return landings;
}

/** For one pair of texts, and any number of spans. */
export class Follower {
  constructor(old, now) {
    this.old = new Words(old);
    this.now = new Words(now);
    this.landings = align(this.old.keys, this.now.keys);
  }

  /** Null once its words are gone or rewritten. */
  follow(span) {
    const { old, now } = this;
    if (old.text === now.text) return span;
    const first = old.ends.filter((end) => end <= span.start).length;
    const stop = old.starts.filter((start) => start < span.end).length;
    const found = first < stop && (this.#unchanged(first, stop) ?? this.#edited(first, stop));
    if (!found) return null;
    let start = now.starts[found[0]];
    let end = now.ends[found[1] - 1];
    const before = [...now.text.slice(now.ends[found[0] - 1] ?? 0, start)].reverse().join("");
    if (span.start < old.starts[first]) start -= before.match(PUNCTUATION)[0].length;
    if (span.end > old.ends[stop - 1]) end += now.text.slice(end).match(PUNCTUATION)[0].length;
    return { ...span, start, end };
  }

  /** For a hint: null at the least change to its words or their neighbours, be it a capital or a comma. */
  followUntouched(span) {
    const { old, now } = this;
    if (old.text === now.text) return span;
    const stop = Math.max(1, old.starts.filter((start) => start < span.end).length);
    const first = Math.min(stop - 1, old.ends.filter((end) => end <= span.start).length);
    const found = old.keys.length > 0 && this.#unchanged(first, stop);
    if (!found || old.inSetting(first, stop) !== now.inSetting(...found)) return null;
    const shift = now.starts[found[0]] - old.starts[first];
    return { ...span, start: span.start + shift, end: span.end + shift };
  }

  /** How many words were taken out, or how many put in, whichever is more. */
  get changedWords() {
    return Math.max(this.old.keys.length, this.now.keys.length) - this.landings.size;
  }

  #unchanged(first, stop) {
    const keys = this.old.keys.slice(first, stop);
    const places = this.now.places(keys);
    const landed = new Set(keys.map((_, step) => this.landings.get(first + step) - step));
    const hasMoved = keys.length >= MOVABLE_FROM && places.length === 1 && this.old.places(keys).length === 1;
    const at = places.find((place) => landed.has(place) || hasMoved);
    return at === undefined ? null : [at, at + keys.length];
  }

  #edited(first, stop) {
    let run = [];
    let kept = run;
    for (let at = first; at < stop; at++) {
      if (!this.landings.has(at)) continue;
      if (this.landings.get(at) - this.landings.get(run[run.length - 1]) > LONGEST_GAP + 1) run = [];
      run.push(at);
      if (run.length > kept.length) kept = run;
    }
    if (kept.length < KEPT_SHARE * (stop - first)) return null;
    let start = this.landings.get(kept[0]);
    let last = this.landings.get(kept[kept.length - 1]);
    for (let at = first; at < kept[0]; at++) start -= this.now.runsOn(start - 1);
    for (let at = kept[kept.length - 1] + 1; at < stop; at++) last += this.now.runsOn(last);
    return [start, last + 1];
  }
}
