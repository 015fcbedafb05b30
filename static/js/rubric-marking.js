// Marking by a rubric: a digit chooses a level and moves on, and the total fills the mark until she overrules it.

const rubric = document.getElementById("rubric");
const mark = document.getElementById("mark");
const criteria = [...(rubric?.querySelectorAll(".criterion") ?? [])];
const chosenIn = (criterion) => criterion.querySelector(":checked");

/** As `Grid.total` in classroom/rubrics/grid.py, which has the last word if this gives none. */
function total() {
  const chosen = criteria.map(chosenIn);
  if (!chosen.every((level) => level?.dataset.most)) return null;
  const sum = (name) => chosen.reduce((all, level) => all + Number(level.dataset[name]), 0);
  const [points, most] = [sum("points"), sum("most")];
  const scaled = Math.round((10 * points * Number(rubric.dataset.top || most)) / most + 1e-9) / 10;
  return { points, most, mark: "hasGrades" in rubric.dataset ? "" : String(scaled) };
}

function show() {
  for (const criterion of criteria) {
    criterion.querySelector(".descriptor").textContent = chosenIn(criterion)?.dataset.descriptor ?? "";
  }
  const now = total();
  const isOverruled = now?.mark && mark.value && Number(mark.value) !== Number(now.mark);
  const points = now ? `${Number(now.points.toFixed(2))} of ${Number(now.most.toFixed(2))} points` : "";
  document.getElementById("rubric-total").textContent = isOverruled ? `${points}; you gave another mark` : points;
}

function chooseByKey(event) {
  const isTyping = event.target.closest("input:not([type=radio]), textarea, select, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !/^[1-9]$/.test(event.key)) return;
  const criterion = event.target.closest(".criterion") ?? criteria.find((one) => !chosenIn(one)) ?? criteria[0];
  const level = criterion.querySelectorAll("input")[event.key - 1];
  if (!level) return;
  event.preventDefault();
  level.click();
  const next = criteria[criteria.indexOf(criterion) + 1];
  // Not the mark box, where one digit too many would change the total.
  (next ? (chosenIn(next) ?? next.querySelector("input")) : document.getElementById("save-next")).focus();
}

if (rubric) {
  let workedOut = total()?.mark ?? "";
  rubric.addEventListener("input", () => {
    const isUntouched = mark.value === "" || mark.value === workedOut;
    workedOut = total()?.mark ?? "";
    if (isUntouched && workedOut) mark.value = workedOut;
    show();
  });
  mark.addEventListener("input", show);
  document.addEventListener("keydown", chooseByKey);
  show();
}
