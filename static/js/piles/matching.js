// Says what each choice of pupil will do, and catches two essays for one pupil.

const form = document.getElementById("matches");
const selects = [...(form?.querySelectorAll("select") ?? [])];
const DOUBLED = "This pupil has another essay in the list. Keep one.";
const essays = (count) => `${count} ${count === 1 ? "essay" : "essays"}`;

function refresh() {
  const claims = new Map();
  for (const { value } of selects) claims.set(value, (claims.get(value) ?? 0) + 1);
  for (const select of selects) {
    const [note, option] = [select.nextElementSibling, select.selectedOptions[0]];
    const isDoubled = Boolean(select.value) && claims.get(select.value) > 1;
    const isAsSuggested = option.defaultSelected || !(select.value || select.querySelector("[selected]"));
    select.ariaInvalid = String(isDoubled);
    select.setCustomValidity(isDoubled ? DOUBLED : "");
    note.textContent = isDoubled ? DOUBLED : `${isAsSuggested ? note.dataset.note : ""} ${option.dataset.effect ?? ""}`;
  }
  const leftOut = claims.get("") ?? 0;
  const button = document.getElementById("confirm-pile");
  button.textContent = `Hand in ${essays(selects.length - leftOut)}`;
  document.getElementById("left-out").textContent = leftOut ? `${essays(leftOut)} will be left out.` : "";
}

/** In a large pile, a list comes with only the pupil who is chosen. It gets the rest when it is first used. */
function fillList({ target }) {
  const select = target.closest("select");
  const everyPupil = document.getElementById("every-pupil").content;
  if (!select || select.length > everyPupil.children.length) return;
  const { value } = select;
  const [, listed] = select.options;
  const options = [...everyPupil.children].map((one) => (one.value === listed?.value ? listed : one.cloneNode(true)));
  select.append(...options);
  select.value = value;
}

if (form) {
  form.addEventListener("pointerdown", fillList);
  form.addEventListener("focusin", fillList);
  form.addEventListener("change", refresh);
  refresh();
}
