// The task beside the essay: its checklist, and its fold on a small screen.

import { isOutdated } from "./step.js";

const STATE_WORDS = { answered: "Done", unsure: "Not sure. Is it there?", missing: "Not found yet" };
const byId = (id) => document.getElementById(id);

/** A tick lasts as long as its sentence, and a doubt until the pupil has written more. */
export function updateChecklist(points, follower) {
  for (const item of document.querySelectorAll("[data-point]")) {
    const point = points.find(({ text }) => text === item.dataset.point);
    const holds = point && (point.state === "answered" ? follower.follow(point) : !isOutdated(follower));
    item.dataset.state = holds ? point.state : "";
    item.querySelector("small").textContent = STATE_WORDS[item.dataset.state] ?? "";
  }
}

export function offerWholeTask() {
  const [fold, button] = [byId("task-fold"), byId("unfold-task")];

  function show(isFolded) {
    fold.classList.toggle("is-folded", isFolded);
    const isCut = isFolded && fold.scrollHeight > fold.clientHeight + 1;
    fold.classList.toggle("is-cut", isCut);
    button.hidden = isFolded && !isCut;
    button.textContent = isFolded ? button.dataset.more : "Show less";
    button.setAttribute("aria-expanded", !isFolded);
  }

  const isFolded = () => fold.classList.contains("is-folded");
  button.addEventListener("click", () => {
    show(!isFolded());
    if (isFolded()) button.scrollIntoView({ block: "nearest" });
  });
  // The keyboard can reach a picture that is cut off.
  fold.addEventListener("focusin", ({ target }) => target.matches("a") && fold.matches(".is-cut") && show(false));
  new ResizeObserver(() => requestAnimationFrame(() => show(isFolded()))).observe(fold);
}
