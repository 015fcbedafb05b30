// A stale form shows both values of what has changed. Choosing one puts it into the form's own control.

function fill(control, values) {
  if (control.matches("[type=checkbox], [type=radio]")) control.checked = values.includes(control.value);
  else control.value = values[0] ?? "";
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

function controlsOf(clash) {
  return [...clash.form.elements].filter((control) => control.name === clash.dataset.clash);
}

/** What was typed since the page came stays with its side, so that looking at the other one loses nothing. */
function rememberEdits({ target, isTrusted }) {
  if (!isTrusted || !target.matches("textarea, input:not([type=checkbox], [type=radio])")) return;
  const clashes = [...(target.form?.querySelectorAll("[data-clash]") ?? [])];
  const chosen = clashes.find((clash) => clash.dataset.clash === target.name)?.querySelector(":checked");
  if (chosen) chosen.dataset.values = JSON.stringify([target.value]);
}

document.addEventListener("input", rememberEdits);
document.addEventListener("change", ({ target }) => {
  const clash = target.closest("[data-clash]");
  if (clash) controlsOf(clash).forEach((control) => fill(control, JSON.parse(target.dataset.values)));
});
