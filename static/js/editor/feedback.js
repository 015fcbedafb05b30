// The feedback card beside the editor, and the highlights that go with it.

import { waitForResult } from "../polling.js";
import { request } from "../session.js";
import { CheckedText } from "./checked.js";
import { updateAdvice } from "./step.js";
import { updateChecklist } from "./task.js";

const SLOW_MS = 8000;
const TOPIC_NOTE = "How does this sentence support your point?";
const byId = (id) => document.getElementById(id);

export class FeedbackPanel {
  #card = byId("feedback-card");
  #state = byId("feedback-state");
  #body = byId("feedback");
  #awaited = null;
  #found = null;

  /** `onChange` asks for a redraw. */
  constructor(onChange) {
    this.onChange = onChange;
    this.#body.addEventListener("click", ({ target }) => target.dataset.objectUrl && this.#object(target.dataset.objectUrl));
  }

  say(message, { waiting = false } = {}) {
    this.#state.hidden = !message;
    this.#state.className = waiting ? "waiting" : "soft small";
    if (this.#state.textContent !== message) this.#state.textContent = message;
  }

  /** Resolves to the feedback once it is shown, or to nothing. */
  async show(url) {
    const ticket = (this.#awaited = {});
    const isWanted = () => this.#awaited === ticket;
    setTimeout(() => isWanted() && this.say("This is taking a while. Your writing is safe, so you can go on.", { waiting: true }), SLOW_MS);
    const reply = await waitForResult(url, isWanted);
    if (!reply) return null;
    this.#awaited = null;
    if (reply.state === "done") return this.#present(reply);
    this.say("I could not check it this time. Your writing is safe. Try again soon.");
    return null;
  }

  /** Call whenever the text changes. Returns the spans of the marked sentences that still stand. */
  update(text, length) {
    if (!this.#found) return [];
    const { checked, highlights, points, checksLeft } = this.#found;
    const follower = checked.into(text);
    const standing = highlights.map((span) => follower.follow(span)).filter(Boolean);
    updateAdvice(this.#body, follower, new Set(standing.map(({ index }) => index)), length);
    updateChecklist(points, follower);
    const changed = `You have changed your writing.${checksLeft === 0 ? "" : " Check it again when you are ready."}`;
    if (!this.#awaited) this.say(text === checked.text ? "" : changed);
    return standing;
  }

  reveal() {
    const side = this.#card.parentElement;
    if (side.scrollHeight > side.clientHeight) side.scrollTop = this.#card.offsetTop; // it is sticky, so it is the offset's origin
    else this.#card.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  #present(reply) {
    const { text, highlights, points, html, checks_left: checksLeft } = reply;
    const checked = new CheckedText(text);
    const marked = checked.spans(highlights).map((span) => ({ ...span, key: `topic-${span.index}`, note: TOPIC_NOTE }));
    byId("checks-left")?.replaceChildren(checksLeft);
    this.#body.innerHTML = html;
    this.#found = { checked, highlights: marked, points: checked.spans(points), checksLeft };
    this.onChange();
    return reply;
  }

  async #object(url) {
    const response = await request(url, { method: "POST" }).catch(() => null);
    if (!response?.ok) return this.say("No connection. Try that again in a moment.");
    this.#present(await response.json());
    this.#card.focus({ preventScroll: true }); // the pressed button is gone
  }
}
