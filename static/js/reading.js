// The teacher's dialog for one sentence of an essay.

function openDialog(sentence) {
  const dialog = document.getElementById("sentence-dialog");
  const isHighlighted = Boolean(sentence.querySelector("mark"));
  dialog.querySelector("form").action = `${sentence.dataset.correctUrl}#${sentence.id}`;
  dialog.querySelector("q").textContent = sentence.textContent;
  dialog.querySelector("[value=on]").hidden = !isHighlighted;
  dialog.querySelector("[value=off]").hidden = isHighlighted;
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const sentence = target.closest(".sentence");
  if (sentence && getSelection().isCollapsed) openDialog(sentence);
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches(".sentence") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    openDialog(event.target);
  }
});
