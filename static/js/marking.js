// The marking screen: its keys, and the dialog for one sentence.

const byId = (id) => document.getElementById(id);

// A comment that was begun and put aside, by its sentence.
const begun = new Map();

function openDialog(source) {
  const dialog = byId("comment-dialog");
  const correction = byId("correction");
  const isHighlighted = Boolean(source.querySelector("mark"));
  dialog.querySelector("q").textContent = source.dataset.quote ?? source.textContent;
  const anchor = dialog.querySelector("[name=anchor]");
  begun.set(anchor.value, byId("comment-text").value);
  anchor.value = source.dataset.anchor;
  byId("comment-text").value = begun.get(anchor.value) ?? "";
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
  const isTyped = [byId("mark"), byId("note")].some((box) => box.value !== box.defaultValue);
  if (!isSending && (isTyped || byId("comment-dialog").open && byId("comment-text").value)) event.preventDefault();
  isSending = false;
});

document.addEventListener("click", ({ target }) => {
  const source = target.closest("[data-anchor]");
  if (source) openDialog(source);
});

const SHORTCUTS = {
  ArrowLeft: () => byId("previous").click(),
  ArrowRight: () => byId("next").click(),
  m: () => byId("mark").select(),
};

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  let act;
  if (key === "Enter" && isModified && target.form) act = () => target.form.querySelector(".primary").click();
  else if (target.matches(".sentence") && ["Enter", " "].includes(key)) act = () => openDialog(target);
  else if (!isModified && !target.closest("input, textarea, dialog")) act = SHORTCUTS[key];
  if (!act) return;
  event.preventDefault();
  act();
});
