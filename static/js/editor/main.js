// The writing page.

import { draw } from "../spans/draw.js";
import { reloadFromTop } from "../stranded.js";
import { Box } from "./box.js";
import { Bubble } from "./bubble.js";
import { CheckedText } from "./checked.js";
import { FeedbackPanel } from "./feedback.js";
import { HintPanel } from "./hints.js";
import { offerMeanings, offerStarters, tickUsedWords } from "./kit.js";
import { showLength } from "./length.js";
import { offerWholeTask } from "./task.js";
import { offerUpload } from "./upload.js";

const byId = (id) => document.getElementById(id);
const { saveUrl, checkUrl, handInUrl, feedbackUrl } = byId("writing").dataset;
const textarea = byId("essay");

const box = new Box(textarea, saveUrl, byId("editor-problem"));
const plan = new Box(byId("plan"), byId("plan").dataset.saveUrl, byId("plan-problem"), { draft: "plan-draft", state: "plan-state" });
const panel = new FeedbackPanel(refresh);
const hints = new HintPanel({ change: refresh, find: putCursor });
const bubble = new Bubble(byId("bubble"), textarea, byId("highlights"));

const sent = JSON.parse(byId("comment-spans").textContent);
const commented = new CheckedText(sent.text);
const comments = commented.spans(sent.spans);

// The spans are drawn on a copy of the text that lies behind the textarea, which is never touched.
function refresh() {
  const text = textarea.value;
  const length = showLength(text, byId("writing").dataset);
  const standingComments = comments.map((span) => commented.into(text).follow(span)).filter(Boolean);
  const spans = [...standingComments, ...panel.update(text, length), ...hints.update(text)];
  byId("highlights").replaceChildren(draw(text, spans), "\n");
  byId("comment-cue")?.classList.toggle("is-spent", !standingComments.length);
  bubble.update(spans);
  tickUsedWords(text);
}

function putCursor(at) {
  textarea.focus({ preventScroll: true });
  textarea.setSelectionRange(at, at);
  bubble.open();
  byId("bubble").scrollIntoView({ block: "nearest" });
}

async function showFeedback(url) {
  const feedback = await panel.show(url);
  if (!feedback) return;
  hints.show(feedback.hints_url);
  refresh(); // without the last check's hints
}

textarea.addEventListener("input", refresh);

byId("check").addEventListener("click", async () => {
  panel.say("Reading your writing…", { waiting: true });
  byId("check").classList.add("waiting"); // on a phone the feedback card is out of sight
  const url = await box.submit(checkUrl);
  if (url) await showFeedback(url);
  else panel.say("");
  byId("check").classList.remove("waiting");
  if (url && !document.activeElement.matches("textarea")) panel.reveal();
});

byId("hand-in").addEventListener("click", () => byId("hand-in-dialog").showModal());
byId("confirm-hand-in").addEventListener("click", async () => {
  textarea.readOnly = true;
  await plan.autosave.save();
  if (await box.submit(handInUrl)) reloadFromTop();
  else textarea.readOnly = false;
});

offerUpload(textarea, { replaceText: (text) => box.replaceText(text), showProblem: (message) => box.showProblem(message) });
offerWholeTask();
offerMeanings();
offerStarters(textarea);

refresh();
if (byId("plan").value) byId("plan").closest("details").open = true;
if (feedbackUrl) showFeedback(feedbackUrl);
