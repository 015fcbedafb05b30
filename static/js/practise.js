// One sentence of a paraphrase exercise.

import { Autosave } from "./editor/autosave.js";
import { showSaveState } from "./editor/save-state.js";
import { waitForResult } from "./polling.js";
import { request } from "./session.js";

const byId = (id) => document.getElementById(id);
const { saveUrl, attemptUrl, feedbackUrl, waiting } = byId("practice").dataset;
const [form, answer, outcome, problem] = ["answer-form", "answer", "outcome", "answer-problem"].map(byId);
const NO_CONNECTION = "No connection. Your answer is still here. Try again in a moment.";

const autosave = new Autosave(saveUrl, JSON.parse(byId("draft").textContent), {
  state: (state) => showSaveState(byId("save-state"), state),
  over: () => (answer.readOnly = true),
  refusal: ({ error }) => showProblem(error),
});

function showProblem(message) {
  problem.textContent = message;
  problem.hidden = !message;
}

function present(reply) {
  if (reply.state !== "done") return location.reload();
  outcome.innerHTML = reply.outcome;
  byId("steps").innerHTML = reply.steps;
  form.hidden = !reply.may_try;
  if (form.hidden) outcome.querySelector(".primary")?.focus({ preventScroll: true });
  byId("rated")?.scrollIntoView({ block: "nearest" });
}

async function awaitFeedback() {
  byId("checking").hidden = false;
  present(await waitForResult(feedbackUrl));
  byId("checking").hidden = true;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const reply = await autosave.save(attemptUrl);
  showProblem(reply ? (reply.error ?? "") : NO_CONNECTION);
  if (reply?.feedback_url) await awaitFeedback();
});

answer.addEventListener("input", () => autosave.change(answer.value));

outcome.addEventListener("click", async ({ target }) => {
  if ("tryAgain" in target.dataset) answer.focus();
  if (!target.dataset.choice) return;
  const body = new URLSearchParams({ choice: target.dataset.choice });
  const reply = await request(feedbackUrl, { method: "POST", body }).then((response) => response.json()).catch(() => null);
  if (reply) present(reply);
  else showProblem(NO_CONNECTION);
});

answer.value = autosave.text;
answer.readOnly = false;
if (waiting !== undefined) awaitFeedback();
