// A note under the words that the cursor is in, so that nobody has to look for it on a small screen.

const MOVING_KEYS = /^(Arrow|Home|End|Page)/;
const SPARE_LETTERS = 3; // that a word may grow by while it is retyped
const POINTER_INSET_PX = 14;
const TITLES = { comment: "Your teacher: " };

export class Bubble {
  #spans = [];
  #shown = null;

  /** `layer` is the copy of the text on which the spans are drawn. */
  constructor(element, textarea, layer) {
    Object.assign(this, { element, textarea, layer });
    textarea.addEventListener("click", () => this.open());
    textarea.addEventListener("keyup", ({ key }) => MOVING_KEYS.test(key) && this.open());
    textarea.addEventListener("keydown", ({ key }) => key === "Escape" && this.#show(null));
    textarea.addEventListener("blur", () => this.#show(null));
    addEventListener("resize", () => this.#place());
  }

  /** The shortest span at the cursor: a hint rather than the sentence around it. */
  open() {
    const here = this.#spans.filter((span) => span.note && this.#hasCursor(span));
    this.#show(here.sort((a, b) => a.end - a.start - (b.end - b.start))[0] ?? (this.#isMending() ? this.#shown : null));
  }

  /** Call when the spans have been drawn anew. */
  update(spans) {
    this.#spans = spans;
    const same = spans.find(({ key }) => key === this.#shown?.key);
    if (same) this.#show(this.#hasCursor(same) && same.layer !== "topic" ? same : null);
    else if (!this.#isMending()) this.#show(null);
  }

  #hasCursor({ start, end }) {
    return start <= this.textarea.selectionEnd && this.textarea.selectionEnd <= end;
  }

  /** A hint goes at the first key, but a child who is copying its spelling still needs to see it. */
  #isMending() {
    if (!this.#shown?.suggestions?.length) return false;
    const { start, end, suggestions } = this.#shown;
    const longest = Math.max(end - start, ...suggestions.map(({ length }) => length));
    const isMended = suggestions.some((words) => this.textarea.value.startsWith(words, start));
    return !isMended && this.#hasCursor({ start, end: start + longest + SPARE_LETTERS });
  }

  #show(span) {
    const words = span ? `${TITLES[span.layer] ?? ""}${span.note}` : "";
    this.#shown = span;
    if (this.element.textContent !== words) this.element.textContent = words;
    this.#place();
  }

  #place() {
    const piece = [...this.layer.querySelectorAll(`[data-key="${this.#shown?.key}"]`)].pop();
    const line = piece && [...piece.getClientRects()].pop();
    if (!line) return;
    const paper = this.element.parentElement.getBoundingClientRect();
    const { style } = this.element;
    style.top = `${line.bottom - paper.top}px`;
    style.left = "0"; // so that it takes its natural width
    const start = line.left - paper.left;
    const left = Math.max(0, Math.min(start - POINTER_INSET_PX, paper.width - this.element.offsetWidth));
    style.left = `${left}px`;
    style.setProperty("--pointer", `${start - left}px`);
  }
}
