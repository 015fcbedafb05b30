const WORDS = { saving: "Saving…", saved: "Saved", unsaved: "Not saved yet", over: "" };

/** Shows an autosave's state. "Not saved yet" stays up while the pupil types, until a save gets through. */
export function showSaveState(element, state) {
  if (state === "saving" && element.dataset.saveState === "unsaved") return;
  const shown = state === "pending" ? "saving" : state;
  element.dataset.saveState = shown === "saving" && !navigator.onLine ? "unsaved" : shown;
  element.textContent = WORDS[element.dataset.saveState];
}
