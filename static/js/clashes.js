// A stale form shows both values of what has changed. Choosing one puts it into the form's own control.

function controlsOf(clash) {
  return [...clash.form.elements].filter((control) => control.name === clash.dataset.clash);
}

function fill(clash, controls) {
  const values = JSON.parse(clash.querySelector(":checked")?.dataset.values ?? "null");
  for (const control of values ? controls : []) {
    if (control.matches("[type=checkbox], [type=radio]")) control.checked = values.includes(control.value);
    else control.value = values[0] ?? "";
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** What was typed since the page came stays with its side, so that looking at the other one loses nothing. */
function rememberEdits({ target, isTrusted }) {
  const clashes = [...(target.form?.querySelectorAll("[data-clash]") ?? [])];
  const chosen = clashes.find((clash) => clash.dataset.clash === target.name)?.querySelector(":checked");
  if (!isTrusted || !chosen) return;
  const isTick = target.type === "checkbox";
  const others = isTick ? JSON.parse(chosen.dataset.values).filter((value) => value !== target.value) : [];
  chosen.dataset.values = JSON.stringify(isTick && !target.checked ? others : [...others, target.value]);
}

document.addEventListener("input", rememberEdits);
document.addEventListener("change", ({ target }) => {
  const clash = target.closest("[data-clash]");
  if (clash) fill(clash, controlsOf(clash));
});

// Choosing the other passage of an exercise redraws its ticks, with sentences that were not there to tick.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  for (const clash of document.querySelectorAll("[data-clash]")) {
    fill(clash, controlsOf(clash).filter((control) => control.type === "checkbox" && target.contains(control)));
  }
});
