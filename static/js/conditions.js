// The clock of a timed task, and the noting of large pastes. The server alone ends the time.

import { send } from "./session.js";
import { countWords } from "./words.js";

const LARGE_PASTE_WORDS = 30;
const RETRY_MS = 5000;
const WARN_FROM_MINUTES = 5;
const COLLECTED_WITHIN_MS = 25000; // a little more than GRACE in classroom/own_work/timing.py

function runClock(clock) {
  // From the server's count, since this device's own time may be wrong.
  const endsAt = Date.now() + 1000 * clock.dataset.seconds;
  const warning = document.getElementById("time-warning");
  const tick = () => {
    const minutes = Math.ceil((endsAt - Date.now()) / 60000);
    clock.textContent = minutes > 0 ? `${minutes} minute${minutes === 1 ? "" : "s"} left` : "Time is up";
    const advice = minutes > WARN_FROM_MINUTES ? "" : minutes > 0 ? "Time to finish off." : "Your work is safe.";
    if (warning.textContent !== advice) warning.textContent = advice;
    const isJustOver = clock.dataset.seconds > -COLLECTED_WITHIN_MS / 1000 && Date.now() > endsAt + COLLECTED_WITHIN_MS;
    if (isJustOver && navigator.onLine) location.reload();
    else setTimeout(tick, 1000);
  };
  tick();
}

function notePastes(url) {
  let ownWords = "";
  const note = async (body) => {
    const response = await send(url, { method: "POST", body }).catch(() => null);
    if (!response || response.status >= 500) setTimeout(() => note(body), RETRY_MS);
  };
  const arrive = (text, target) => {
    const words = countWords(text);
    const isOwn = text.replace(/\r\n?/g, "\n") === ownWords;
    if (!target.matches("textarea") || words < LARGE_PASTE_WORDS || isOwn) return;
    note(new URLSearchParams({ words, key: `${Date.now()}-${Math.random()}` }));
  };
  // Moving one's own paragraph is no paste from elsewhere.
  for (const type of ["copy", "cut", "dragstart"]) {
    document.addEventListener(type, () => {
      const box = document.activeElement;
      if (box.matches("textarea")) ownWords = box.value.slice(box.selectionStart, box.selectionEnd);
    });
  }
  document.addEventListener("paste", ({ clipboardData, target }) => arrive(clipboardData.getData("text"), target));
  document.addEventListener("drop", ({ dataTransfer, target }) => arrive(dataTransfer.getData("text"), target));
}

const clock = document.getElementById("time-left");
const { pasteUrl } = document.getElementById("conditions").dataset;
if (clock) runClock(clock);
if (pasteUrl) notePastes(pasteUrl);
