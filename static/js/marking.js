// The marking screen: its keys, and the dialog for one sentence.

const byId = (id) => document.getElementById(id);

function openDialog(source) {
  const dialog = byId("comment-dialog");
  const correction = byId("correction");
  const isHighlighted = Boolean(source.querySelector("mark"));
  dialog.querySelector("q").textContent = source.dataset.quote ?? source.textContent;
  dialog.querySelector("[name=anchor]").value = source.dataset.anchor;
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
