// One sentence of a paraphrase exercise.

import { Box } from "./editor/box.js";
import { waitForResult } from "./polling.js";
import { request } from "./session.js";

const byId = (id) => document.getElementById(id);
const { saveUrl, attemptUrl, feedbackUrl, waiting } = byId("practice").dataset;
const [form, answer, outcome, problem] = ["answer-form", "answer", "outcome", "answer-problem"].map(byId);
const NO_CONNECTION = "No connection. Your answer is still here. Try again in a moment.";
const SLOW_AFTER_MS = 8000;
const LEAVING_WAIT_MS = 2000;

const box = new Box(answer, saveUrl, problem);
let waits = 0;

function present(reply) {
  if (reply.state !== "done") return location.reload();
  outcome.innerHTML = reply.outcome;
  byId("steps").innerHTML = reply.steps;
  form.hidden = !reply.may_try;
  if (form.hidden) outcome.querySelector(".primary")?.focus({ preventScroll: true });
  byId("rated")?.scrollIntoView({ block: "nearest" });
}

async function awaitFeedback() {
  const mine = ++waits;
  byId("tries-given")?.remove();
  byId("checking").hidden = false;
  const timer = setTimeout(() => mine === waits && saySlow(), SLOW_AFTER_MS);
  const reply = await waitForResult(feedbackUrl, () => mine === waits);
  clearTimeout(timer);
  if (!reply) return; // a newer answer is being checked
  byId("checking").hidden = byId("slow").hidden = true;
  present(reply);
}

function saySlow() {
  outcome.replaceChildren(); // it is about an earlier try
  byId("checking").hidden = true;
  byId("slow").hidden = false;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await box.submit(attemptUrl)) await awaitFeedback();
});

// The next page lists what is saved, so the last words typed must get there first.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || box.autosave.isSaved || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await Promise.race([box.autosave.save(), new Promise((resolve) => setTimeout(resolve, LEAVING_WAIT_MS))]);
  if (!document.querySelector("dialog[open]")) location.assign(link.href);
});

outcome.addEventListener("click", async ({ target }) => {
  if ("tryAgain" in target.dataset) answer.focus();
  if (!target.dataset.choice) return;
  const body = new URLSearchParams({ choice: target.dataset.choice });
  const reply = await request(feedbackUrl, { method: "POST", body }).then((response) => response.json()).catch(() => null);
  if (reply) present(reply);
  else box.showProblem(NO_CONNECTION);
});

if (waiting !== undefined) awaitFeedback();
