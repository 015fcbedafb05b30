// The writing page.

import { countWords, phraseFinder } from "../words.js";
import { Box } from "./box.js";
import { FeedbackPanel } from "./feedback.js";
import { offerUpload } from "./upload.js";

const byId = (id) => document.getElementById(id);
const { saveUrl, checkUrl, handInUrl, feedbackUrl, minWords } = byId("writing").dataset;
const textarea = byId("essay");

const panel = new FeedbackPanel(textarea);
const box = new Box(textarea, saveUrl, byId("editor-problem"));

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

textarea.addEventListener("input", refresh);

byId("check").addEventListener("click", async () => {
  panel.say("Reading your writing…", { waiting: true });
  const url = await box.submit(checkUrl);
  if (!url) return panel.say("");
  await panel.show(url);
  if (document.activeElement !== textarea) panel.reveal();
});

byId("hand-in").addEventListener("click", () => byId("hand-in-dialog").showModal());
byId("confirm-hand-in").addEventListener("click", async () => {
  textarea.readOnly = true;
  if (await box.submit(handInUrl)) location.reload();
  else textarea.readOnly = false;
});

offerUpload(textarea, { replaceText: (text) => box.replaceText(text), showProblem: (message) => box.showProblem(message) });

refresh();
if (feedbackUrl) panel.show(feedbackUrl);
