// Hints on spelling, punctuation and grammar, a few at a time. The pupil makes every change.

import { waitForResult } from "../polling.js";
import { request } from "../session.js";
import { CheckedText } from "./checked.js";

const byId = (id) => document.getElementById(id);

export class HintPanel {
  #section = byId("hints");
  #list = byId("hint-list");
  #state = byId("hints-state");
  #awaited = null;
  #found = null;
  #shown = [];

  /** `on.change` asks for a redraw, and `on.find` for the cursor to go to an offset. */
  constructor(on) {
    this.on = on;
    this.#list.addEventListener("click", ({ target }) => {
      const hint = this.#shown.find(({ card }) => card.contains(target));
      const ignoreUrl = target.closest("[data-ignore-url]")?.dataset.ignoreUrl;
      if (ignoreUrl) this.#ignore(ignoreUrl);
      else if (hint) on.find(hint.end);
    });
  }

  /** They come from a job of their own. With no `url`, this check has none. */
  async show(url) {
    const ticket = (this.#awaited = {});
    this.#found = null;
    this.#list.replaceChildren();
    this.#section.hidden = !url;
    if (!url) return;
    this.#say("Looking for hints…", "waiting");
    const reply = await waitForResult(url, () => this.#awaited === ticket);
    if (reply?.state === "done") this.#present(reply);
    else if (reply) this.#say("I could not look for hints this time.");
  }

  /** Shows the first few that still stand in `text`, one of each habit, and returns their spans. */
  update(text) {
    if (!this.#found) return (this.#shown = []);
    const { checked, hints, atATime } = this.#found;
    const standing = hints.map((hint) => checked.into(text).followUntouched(hint)).filter(Boolean);
    const firsts = standing.filter((hint, at) => standing.findIndex(({ habit }) => habit === hint.habit) === at);
    this.#shown = firsts.slice(0, atATime);
    for (const { key, card } of hints) card.hidden = !this.#shown.some((hint) => hint.key === key);
    if (standing.length > this.#shown.length) this.#say("More will come as you work on these.", "soft");
    else if (standing.length) this.#say("");
    else this.#say(hints.length ? "No hints are left from this check." : "I have no hints for this check.");
    return this.#shown;
  }

  #say(message, look = "") {
    this.#state.className = `small ${look}`;
    if (this.#state.textContent !== message) this.#state.textContent = message;
  }

  #present({ text, hints, html, at_a_time: atATime }) {
    const checked = new CheckedText(text);
    this.#list.innerHTML = html;
    const withCards = checked.spans(hints).map((hint) => {
      const card = this.#list.querySelector(`[data-hint="${hint.key}"]`);
      return { ...hint, card, note: card.querySelector(".hint-message").textContent.replace(/\s+/g, " ").trim() };
    });
    this.#found = { checked, hints: withCards, atATime };
    this.on.change();
  }

  async #ignore(url) {
    const ticket = (this.#awaited = {});
    const response = await request(url, { method: "POST" }).catch(() => null);
    const reply = response?.ok && (await response.json().catch(() => null));
    if (this.#awaited !== ticket) return;
    if (!reply) return this.#say("No connection. Try that again in a moment.");
    const hadFocus = this.#list.contains(document.activeElement);
    this.#present(reply);
    if (hadFocus) this.#section.focus({ preventScroll: true }); // the pressed button is gone
  }
}
