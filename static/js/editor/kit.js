// Help that needs no check: top words and sentence starters.

import { phraseFinder } from "../words.js";

const byId = (id) => document.getElementById(id);

export function tickUsedWords(text) {
  const uses = phraseFinder(text);
  for (const chip of document.querySelectorAll(".top-word")) {
    chip.lastElementChild.hidden = !chip.classList.toggle("is-on", chip.dataset.forms.split("|").some(uses));
  }
}

export function offerMeanings() {
  const buttons = [...document.querySelectorAll(".top-word button")];
  const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

  function choose(chosen) {
    const isOpening = chosen.getAttribute("aria-expanded") !== "true";
    for (const button of buttons) button.setAttribute("aria-expanded", isOpening && button === chosen);
    const { meaning, example } = chosen.dataset;
    const parts = [element("strong", chosen.textContent), meaning && `: ${meaning} `, example && element("em", example)];
    byId("word-meaning").replaceChildren(...(isOpening ? parts : []));
    if (isOpening) byId("word-meaning").scrollIntoView({ block: "nearest" });
  }

  for (const button of buttons) button.addEventListener("click", () => choose(button));
}

/** A starter goes in at the cursor, and never over the pupil's words. */
export function offerStarters(textarea) {
  let hasCursor = false;
  textarea.addEventListener("focus", () => (hasCursor = true));

  byId("starters")?.addEventListener("click", ({ target }) => {
    if (!target.matches("button") || textarea.readOnly) return;
    const at = hasCursor ? textarea.selectionEnd : textarea.value.length;
    const gap = /\S/.test(textarea.value[at - 1] ?? "") ? " " : "";
    const words = `${gap}${target.textContent.replace(/\s*(…|\.{2,}|_+)\s*$/, "")} `;
    textarea.focus();
    textarea.setSelectionRange(at, at);
    if (document.execCommand("insertText", false, words)) return; // the only way in that undo knows of
    textarea.setRangeText(words, at, at, "end");
    textarea.dispatchEvent(new Event("input"));
  });
}
