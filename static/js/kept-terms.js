// Adds a suggested term to those that an exercise lets stay.

const field = document.getElementById("id_kept_terms");

document.getElementById("suggested-terms").addEventListener("click", ({ target }) => {
  const button = target.closest("[data-term]");
  if (!button) return;
  const terms = field.value.split(",").map((term) => term.trim());
  field.value = [...new Set([...terms, button.dataset.term])].filter(Boolean).join(", ");
  (button.nextElementSibling ?? field).focus();
  button.remove();
});
