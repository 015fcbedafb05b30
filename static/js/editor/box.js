// A text box that is saved by the draft protocol: an essay, or the answer to one sentence.

import { request } from "../session.js";
import { Autosave } from "./autosave.js";
import { showSaveState } from "./save-state.js";

const byId = (id) => document.getElementById(id);
const NO_CONNECTION = "No connection. Your writing is still here. Try again in a moment.";
const MAIN_BOX = { draft: "draft", state: "save-state" };

let lastQuestion = Promise.resolve(); // two boxes share the conflict dialog

export class Box {
  #problemEnds = null;

  /**
   * The page has the conflict dialog, and the elements that `ids` names: the server's draft, and where to
   * say whether it is saved. `problem` shows what went wrong. Earlier versions go into the page's main box.
   */
  constructor(textarea, saveUrl, problem, ids = MAIN_BOX) {
    Object.assign(this, { textarea, problem });
    this.autosave = new Autosave(saveUrl, JSON.parse(byId(ids.draft).textContent), {
      state: (state) => {
        showSaveState(byId(ids.state), state);
        if (state === "saved") this.#endProblem("saving");
      },
      conflict: (elsewhere) => (lastQuestion = lastQuestion.then(() => this.#choose(elsewhere))),
      refusal: ({ error }) => this.showProblem(error, "saving"),
      over: () => (textarea.readOnly = true),
    });
    textarea.addEventListener("input", () => {
      this.#endProblem("typing");
      this.autosave.change(textarea.value);
    });
    addEventListener("online", () => problem.textContent === NO_CONNECTION && this.showProblem(""));
    if (ids === MAIN_BOX) {
      document.addEventListener("click", ({ target }) => target.dataset.restoreUrl && this.#restore(target));
    }
    textarea.value = this.autosave.text;
    textarea.readOnly = false;
    if (this.autosave.isSaved && textarea.value) showSaveState(byId(ids.state), "saved");
  }

  /** It goes by itself when the pupil types, or with `endedBy` "saving" when a save gets through. */
  showProblem(message, endedBy = message === NO_CONNECTION ? "saving" : "typing") {
    this.#problemEnds = message ? endedBy : null;
    this.problem.textContent = message;
    this.problem.hidden = !message;
    if (message) this.problem.scrollIntoView({ block: "nearest" });
  }

  #endProblem(event) {
    if (this.#problemEnds === event) this.showProblem("");
  }

  /** What was in the box becomes an earlier version. */
  replaceText(text) {
    this.autosave.keepVersion();
    this.textarea.value = text;
    this.textarea.dispatchEvent(new Event("input"));
    this.textarea.focus();
  }

  /** Resolves to the address of the feedback, or to nothing after saying what went wrong. */
  async submit(url) {
    const reply = await this.autosave.save(url);
    this.showProblem(reply ? (reply.error ?? "") : NO_CONNECTION);
    return reply?.feedback_url;
  }

  async #restore(button) {
    const response = await request(button.dataset.restoreUrl).catch(() => null);
    button.closest("dialog")?.close();
    if (!response?.ok) return this.showProblem(NO_CONNECTION);
    this.replaceText(await response.text());
    button.closest("#late-words")?.remove();
  }

  #choose(elsewhere) {
    const dialog = byId("conflict-dialog");
    byId("text-here").textContent = this.textarea.value;
    byId("text-elsewhere").textContent = elsewhere;
    dialog.returnValue = "";
    dialog.showModal();
    byId("text-here").focus(); // not a button, which the next typed space would press
    return new Promise((resolve) => {
      dialog.onclose = () => {
        if (!dialog.returnValue) return dialog.showModal();
        if (dialog.returnValue === "elsewhere") this.replaceText(elsewhere);
        resolve(this.textarea.value);
      };
    });
  }
}
