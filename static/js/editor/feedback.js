// The feedback card beside the editor, and the highlights that go with it.

import { waitForResult } from "../polling.js";
import { request } from "../session.js";
import { Highlights } from "./highlights.js";

const SLOW_MS = 8000;
const byId = (id) => document.getElementById(id);

export class FeedbackPanel {
  #highlights = new Highlights(byId("highlights"));
  #card = byId("feedback-card");
  #state = byId("feedback-state");
  #body = byId("feedback");
  #awaited = null;
  #checkedText = null;

  constructor(textarea) {
    this.textarea = textarea;
    this.#body.addEventListener("click", ({ target }) => target.dataset.objectUrl && this.#object(target.dataset.objectUrl));
  }

  say(message, { waiting = false } = {}) {
    this.#state.hidden = !message;
    this.#state.className = waiting ? "waiting" : "soft small";
    if (this.#state.textContent !== message) this.#state.textContent = message;
  }

  async show(url) {
    const ticket = (this.#awaited = {});
    const isWanted = () => this.#awaited === ticket;
    setTimeout(() => isWanted() && this.say("This is taking a while. Your writing is safe, so you can go on.", { waiting: true }), SLOW_MS);
    const reply = await waitForResult(url, isWanted);
    if (!reply) return;
    this.#awaited = null;
    if (reply.state === "done") this.#present(reply);
    else this.say("I could not check it this time. Your writing is safe. Try again soon.");
  }

  /** Call whenever the text changes. */
  redraw() {
    const standing = this.#highlights.draw(this.textarea.value);
    for (const note of this.#body.querySelectorAll("[data-sentence]")) note.hidden = !standing.has(Number(note.dataset.sentence));
    if (this.#checkedText === null || this.#awaited) return;
    this.say(this.textarea.value === this.#checkedText ? "" : "You have changed your writing. Check it again when you are ready.");
  }

  reveal() {
    this.#card.scrollIntoView({ block: "nearest" });
  }

  #present({ text, highlights, html, checks_left: checksLeft }) {
    byId("checks-left")?.replaceChildren(checksLeft);
    this.#body.innerHTML = html;
    this.#checkedText = text.replace(/\r\n?/g, "\n");
    this.#highlights.set(text, highlights);
    this.redraw();
  }

  async #object(url) {
    const response = await request(url, { method: "POST" }).catch(() => null);
    if (!response?.ok) return this.say("No connection. Try that again in a moment.");
    this.#present(await response.json());
    this.#card.focus({ preventScroll: true }); // the pressed button is gone
  }
}
