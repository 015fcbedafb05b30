// Takes away each part of the feedback when it stops being true. `NextStep.until` names the conditions.

const SENTENCE_WORDS = 12;
const LONGEST_SENTENCE_WORDS = 40;
const NOTES_AT_A_TIME = 3;

/** Whether so much has changed that only a new check can say how things stand. */
export function isOutdated(follower) {
  return follower.changedWords >= Math.min(SENTENCE_WORDS, Math.max(1, follower.old.keys.length / 2));
}

/** `standing` has the indexes of the marked sentences that are still there; `length` is from length.js. */
export function updateAdvice(body, follower, standing, length) {
  const notes = [...body.querySelectorAll("[data-sentence]")];
  const left = notes.filter((note) => standing.has(Number(note.dataset.sentence)));
  const open = left.filter((note) => !("objected" in note.dataset));
  for (const note of notes) note.hidden = !left.includes(note) || open.indexOf(note) >= NOTES_AT_A_TIME;

  const stops = ({ text }) => text.match(/[.!?]+/g)?.length ?? 0;
  const isOver = {
    edited: isOutdated(follower),
    unmarked: open.length === 0,
    punctuated: stops(follower.now) > stops(follower.old) && length.words <= LONGEST_SENTENCE_WORDS * stops(follower.now),
    long_enough: !length.isShort,
    short_enough: !length.over,
  };
  for (const part of body.querySelectorAll("[data-until]")) part.hidden = isOver[part.dataset.until];

  const heading = body.querySelector("[data-until=unmarked] h2");
  const words = `Look at ${open.length === 1 ? "one sentence" : `${open.length} sentences`} again`;
  if (heading && heading.textContent !== words) heading.textContent = words;
}
