// The writing page.

import { request } from "../session.js";
import { countWords, phraseFinder } from "../words.js";
import { Autosave } from "./autosave.js";
import { FeedbackPanel } from "./feedback.js";
import { showSaveState } from "./save-state.js";
import { offerUpload } from "./upload.js";

const byId = (id) => document.getElementById(id);
const { saveUrl, checkUrl, handInUrl, feedbackUrl, minWords } = byId("writing").dataset;
const [textarea, problem, saveState] = ["essay", "editor-problem", "save-state"].map(byId);
const NO_CONNECTION = "No connection. Your writing is still here. Try again in a moment.";

const panel = new FeedbackPanel(textarea);
const autosave = new Autosave(saveUrl, JSON.parse(byId("draft").textContent), {
  state: (state) => showSaveState(saveState, state),
  conflict: chooseText,
  refusal: ({ error }) => showProblem(error),
});

function showProblem(message) {
  problem.textContent = message;
  problem.hidden = !message;
  if (message) problem.scrollIntoView({ block: "nearest" });
}

function refresh() {
  const words = countWords(textarea.value);
  byId("word-count").textContent = `${words} ${words === 1 ? "word" : "words"}`;
  byId("too-few-words").hidden = words >= Number(minWords);
  const uses = phraseFinder(textarea.value);
  for (const chip of document.querySelectorAll(".top-word")) {
    chip.lastElementChild.hidden = !chip.classList.toggle("is-on", chip.dataset.forms.split("|").some(uses));
  }
  panel.redraw();
}

function chooseText(elsewhere) {
  const dialog = byId("conflict-dialog");
  byId("text-here").textContent = textarea.value;
  byId("text-elsewhere").textContent = elsewhere;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (!dialog.returnValue) return dialog.showModal();
      if (dialog.returnValue === "elsewhere") replaceText(elsewhere);
      resolve(textarea.value);
    };
  });
}

function replaceText(text) {
  textarea.value = text;
  textarea.dispatchEvent(new Event("input"));
  textarea.focus();
}

/** Resolves to the address of the feedback, or to nothing after saying what went wrong. */
async function submit(url) {
  const reply = await autosave.save(url);
  showProblem(reply ? (reply.error ?? "") : NO_CONNECTION);
  return reply?.feedback_url;
}

textarea.addEventListener("input", () => {
  autosave.change(textarea.value);
  refresh();
});

byId("check").addEventListener("click", async () => {
  panel.say("Reading your writing…", { waiting: true });
  const url = await submit(checkUrl);
  if (!url) return panel.say("");
  await panel.show(url);
  if (document.activeElement !== textarea) panel.reveal();
});

byId("hand-in").addEventListener("click", () => byId("hand-in-dialog").showModal());
byId("confirm-hand-in").addEventListener("click", async () => {
  textarea.readOnly = true;
  if (await submit(handInUrl)) location.reload();
  else textarea.readOnly = false;
});

byId("history").addEventListener("click", async ({ target }) => {
  if (!target.dataset.restoreUrl) return;
  const response = await request(target.dataset.restoreUrl).catch(() => null);
  byId("history-dialog").close();
  if (!response?.ok) return showProblem(NO_CONNECTION);
  const restored = await response.text();
  await autosave.save(); // so that what is replaced becomes a version too
  replaceText(restored);
});

offerUpload(textarea, { replaceText, showProblem });

textarea.value = autosave.text;
textarea.readOnly = false;
if (autosave.isSaved && autosave.text) showSaveState(saveState, "saved");
refresh();
if (feedbackUrl) panel.show(feedbackUrl);
