// The marking screen: its keys, and the dialog for one sentence.

import { offerWords, selectedWords } from "./selecting.js";

const byId = (id) => document.getElementById(id);

// A comment that was begun and put aside, by its sentence.
const begun = new Map();

/** `source` is a sentence, a button for a whole answer, or selected words. */
function openDialog(source) {
  const dialog = byId("comment-dialog");
  const correction = byId("correction");
  const isHighlighted = Boolean(source.querySelector?.("mark"));
  dialog.querySelector("q").textContent = source.dataset.quote ?? source.textContent;
  const anchor = dialog.querySelector("[name=anchor]");
  begun.set(anchor.value, byId("comment-text").value);
  anchor.value = source.dataset.anchor;
  byId("comment-text").value = begun.get(anchor.value) ?? "";
  offerWords(source, (words) => {
    anchor.value = words.dataset.anchor;
    dialog.querySelector("q").textContent = words.dataset.quote;
  });
  correction.hidden = !source.dataset.correctUrl;
  correction.dataset.url = source.dataset.correctUrl;
  correction.querySelector("[value=on]").hidden = !isHighlighted;
  correction.querySelector("[value=off]").hidden = isHighlighted;
  dialog.showModal();
  // The work is redrawn afterwards; keyboard users go on from the same sentence.
  document.addEventListener(
    "htmx:afterSettle",
    () => document.querySelector(`[data-anchor="${source.dataset.anchor}"]`)?.focus(),
    { once: true },
  );
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "correction") detail.path = detail.elt.dataset.url;
  if (detail.verb === "get") detail.parameters.delete("shown");
});

document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, shouldSwap } }) => {
  if (!shouldSwap || !requestConfig.elt.closest("#comment-dialog") || requestConfig.parameters.has("forget")) return;
  byId("comment-form").reset();
  byId("comment-dialog").close();
});

// The page's own buttons save first. Any other way out asks, if something is typed.
let isSending = false;
byId("mark-form").addEventListener("formdata", () => (isSending = true));
addEventListener("beforeunload", (event) => {
  const isTyped = [...byId("mark-form").querySelectorAll("input, textarea")].some(
    (box) => (box.type === "radio" ? box.checked !== box.defaultChecked : box.type !== "checkbox" && box.value !== box.defaultValue),
  );
  if (!isSending && (isTyped || byId("comment-dialog").open && byId("comment-text").value)) event.preventDefault();
  isSending = false;
});

document.addEventListener("click", ({ target }) => {
  const source = target.closest("[data-anchor]");
  if (source && !selectedWords()) openDialog(source);
});

// A button and not the dialog at once, so that selected words can still be copied, or their handles dragged.
const offer = Object.assign(document.createElement("button"), { className: "button primary comment-offer", hidden: true });
let selected = null;
offer.textContent = "Comment on these words";
document.querySelector("main").append(offer);
document.addEventListener("selectionchange", () => {
  const now = selectedWords();
  offer.hidden = !now && !offer.matches(":active");
  if (!now) return;
  selected = now;
  const { left, bottom } = getSelection().getRangeAt(0).getBoundingClientRect();
  offer.style.left = `${scrollX + Math.min(left, document.documentElement.clientWidth - offer.offsetWidth - 8)}px`;
  offer.style.top = `${scrollY + bottom + 12}px`;
});
offer.addEventListener("mousedown", (event) => event.preventDefault());
offer.addEventListener("click", () => {
  offer.hidden = true;
  openDialog(selected);
});

byId("saved-note")?.addEventListener("change", ({ target }) => {
  byId("note").value = [byId("note").value.trim(), target.value].filter(Boolean).join("\n");
  target.value = "";
  byId("note").focus();
});

const SHORTCUTS = {
  ArrowLeft: () => byId("previous").click(),
  ArrowRight: () => byId("next").click(),
  m: () => byId("mark").select(),
  c: () => selectedWords() && offer.click(),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  let act;
  if (key === "Enter" && isModified && target.form) act = () => target.form.querySelector(".primary").click();
  else if (target.matches(".sentence") && ["Enter", " "].includes(key)) act = () => openDialog(target);
  else if (!isModified && !target.closest("input:not([type=radio]), textarea, select, dialog")) act = SHORTCUTS[key] ?? SHORTCUTS[key.toLowerCase()];
  if (target.matches("[type=radio]") && key.startsWith("Arrow")) return;
  if (!act) return;
  event.preventDefault();
  act();
});
