// Sends a draft to the server as it changes. Until the server confirms, a copy stays in the browser.

import { beforeLeaving, request, send } from "../session.js";
import { isFinal, readReply, showStranded } from "../stranded.js";
import { forget, keep, leftovers, sendLeftovers } from "../unsent.js";

const PAUSE_MS = 800;
const LONGEST_WAIT_MS = 3000;
const RETRY_MS = 3000;
const BIG_DELETION_CHARS = 60;
const MAX_DELETED_TEXTS = 5;

export class Autosave {
  #editor = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #sequence = 0;
  #confirmed = 0;
  #deletedTexts = [];
  #hasLocalCopy = true;
  #queue = Promise.resolve();
  #timer;
  #isOver = false;
  #waitingSince = null;

  /**
   * `draft` is the server's text, revision and last editor. `on.state` hears "saving", "saved" or
   * "unsaved"; `on.conflict` gets the other text and resolves to the one to keep; `on.refusal` gets a reply;
   * `on.over` hears that the work was handed in or withdrawn elsewhere, so that typing must stop.
   */
  constructor(url, draft, on) {
    Object.assign(this, { url, on, text: draft.text.replace(/\r\n?/g, "\n"), revision: draft.revision });
    this.#adoptLeftover(draft);
    beforeLeaving.push(() => this.#saveOnTheWayOut());
    addEventListener("online", () => this.save());
    addEventListener("pagehide", () => this.#saveOnTheWayOut());
    addEventListener("beforeunload", (event) => this.isSaved || this.#hasLocalCopy || event.preventDefault());
  }

  get isSaved() {
    return this.#confirmed === this.#sequence;
  }

  /** Call before the text is replaced as a whole, however small the difference. */
  keepVersion() {
    this.#deletedTexts = [...this.#deletedTexts, this.text].sort((a, b) => a.length - b.length).slice(-MAX_DELETED_TEXTS);
  }

  change(text) {
    if (!this.isSaved && this.text.length - text.length >= Math.min(BIG_DELETION_CHARS, this.text.length / 2)) {
      this.keepVersion();
    }
    this.text = text;
    this.#sequence++;
    this.#hasLocalCopy = keep(this.url, this.#edit());
    this.#waitingSince ??= Date.now();
    this.on.state("saving");
    this.#saveIn(Math.min(PAUSE_MS, this.#waitingSince + LONGEST_WAIT_MS - Date.now()));
  }

  /** Saves, through `url` if something is to be done with the saved text. Resolves to the reply, or null. */
  save(url = this.url) {
    this.#queue = this.#queue.then(() => (this.#isOver || (url === this.url && this.isSaved) ? {} : this.#post(url)));
    return this.#queue;
  }

  #edit() {
    const { text, revision } = this;
    return { text, base_revision: revision, editor: this.#editor, sequence: this.#sequence, deleted_texts: this.#deletedTexts };
  }

  #saveIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), milliseconds);
  }

  async #post(url) {
    const edit = this.#edit();
    this.#waitingSince = null;
    const reply = await request(url, { method: "POST", body: JSON.stringify(edit) })
      .then(readReply)
      .catch(() => null);
    if (reply?.outcome === "conflict") {
      const chosen = await this.on.conflict(reply.text);
      this.revision = reply.revision;
      this.change(chosen);
      if (url !== this.url) return this.#post(url); // the check or hand-in that was asked for
    } else if (isFinal(reply)) {
      return this.#end(edit, reply);
    } else if (reply?.outcome === "saved") {
      this.#confirm(edit, reply.revision);
    } else if (reply?.outcome) {
      this.on.state("unsaved");
      this.on.refusal(reply);
    } else {
      if (!this.isSaved) this.on.state("unsaved");
      this.#saveIn(RETRY_MS);
      return null;
    }
    return reply;
  }

  /** Words that were typed while the last save was under way are sent before the pupil is told. */
  #end(edit, reply) {
    this.on.over();
    if (reply.outcome !== "gone" && edit.sequence !== this.#sequence) return this.#post(this.url);
    this.#isOver = true;
    this.#confirmed = this.#sequence;
    this.on.state("over");
    showStranded(reply, this.text, () => forget(this.#editor), { leavesPage: true });
    return {};
  }

  #confirm(edit, revision) {
    this.revision = revision;
    this.#confirmed = edit.sequence;
    this.#deletedTexts = this.#deletedTexts.filter((text) => !edit.deleted_texts.includes(text));
    if (this.isSaved) forget(this.#editor);
    this.on.state(this.isSaved ? "saved" : "pending");
  }

  async #saveOnTheWayOut() {
    clearTimeout(this.#timer);
    if (this.isSaved) return;
    const edit = this.#edit();
    const response = await send(this.url, { method: "POST", body: JSON.stringify(edit), keepalive: true }).catch(() => null);
    if (response?.ok) this.#confirm(edit, (await response.json()).revision);
  }

  /** Goes on from the newest text that a closed tab could not send. */
  #adoptLeftover(draft) {
    const entries = leftovers();
    const newest = entries.findLast(({ url }) => url === this.url);
    // Another box of this page adopts its own, and the first box sends those of other pages.
    const boxes = [...document.querySelectorAll("[data-save-url]")].map(({ dataset }) => dataset.saveUrl);
    const isMine = ({ url }) => url === this.url || (!boxes.includes(url) && boxes.indexOf(this.url) < 1);
    sendLeftovers(entries.filter((entry) => entry !== newest && isMine(entry)));
    if (!newest) return;
    const { edit } = newest;
    if (draft.editor !== edit.editor && edit.text !== this.text) this.revision = edit.base_revision;
    this.#deletedTexts = edit.deleted_texts;
    this.change(edit.text);
    if (this.#hasLocalCopy) forget(edit.editor);
  }
}
