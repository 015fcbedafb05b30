// Larger text, and reading aloud.

import { userId } from "./session.js";

const SIZES = ["normal", "large", "largest"];
const SIZE_KEY = `draftlight:text-size:${userId}`;
const UNREAD = "button, [data-unread], [hidden], .chips";
const root = document.documentElement;
const speech = window.speechSynthesis;

/** Only a voice on the device: an online one would send the pupil's text away. */
function localVoice() {
  const voices = speech?.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en")) ?? [];
  return voices.find((voice) => voice.default) ?? voices[0];
}

function spokenText(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll(".hint-words").forEach((words) => words.replaceWith(`${words.textContent}. `));
  copy.querySelectorAll(UNREAD).forEach((part) => part.remove());
  copy.querySelectorAll("h2, h3, li").forEach((part) => part.append(". "));
  return copy.textContent.replace(/\s+/g, " ").trim();
}

function toggleReading(button) {
  const wasReading = button.getAttribute("aria-pressed") === "true";
  speech.cancel();
  document.querySelectorAll("[data-read]").forEach((other) => other.setAttribute("aria-pressed", "false"));
  if (wasReading) return;
  const utterance = new SpeechSynthesisUtterance(spokenText(document.getElementById(button.dataset.read)));
  Object.assign(utterance, { voice: localVoice(), rate: 0.9, onend: () => button.setAttribute("aria-pressed", "false") });
  button.setAttribute("aria-pressed", "true");
  speech.speak(utterance);
}

function nextSize() {
  root.dataset.textSize = SIZES[(SIZES.indexOf(root.dataset.textSize ?? SIZES[0]) + 1) % SIZES.length];
  localStorage.setItem(SIZE_KEY, root.dataset.textSize);
}

const offerVoice = () => root.classList.toggle("has-voice", Boolean(localVoice()));
offerVoice();
speech?.addEventListener?.("voiceschanged", offerVoice); // Safari 15.4 has its voices at once, and no such method
addEventListener("pagehide", () => speech?.cancel());

document.addEventListener("click", ({ target }) => {
  if (target.dataset.read) toggleReading(target);
  if (target.closest("#text-size")) nextSize();
});
root.dataset.textSize = localStorage.getItem(SIZE_KEY) ?? SIZES[0];
