// Which words a teacher comments on. Each result looks like a sentence's element: it has an anchor and a quote.

const codePoints = (text) => [...text].length;

function stretch(name, start, quote) {
  return { dataset: { anchor: `${name}:${start}-${start + codePoints(quote)}`, quote } };
}

/** The essay's own words up to a point, without the comments that stand between them. */
function textBefore(essay, node, offset) {
  const range = document.createRange();
  range.setStart(essay, 0);
  range.setEnd(node, offset);
  const copy = range.cloneContents();
  copy.querySelectorAll(".comment").forEach((comment) => comment.remove());
  return copy.textContent;
}

/** What is selected in the essay, or null. */
export function selectedWords() {
  const essay = document.querySelector("[data-text-anchor]");
  const selection = getSelection();
  if (!essay || selection.isCollapsed) return null;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  if (!essay.contains(startContainer) || startContainer.parentElement.closest(".comment")) return null;
  const before = textBefore(essay, startContainer, startOffset);
  const end = essay.contains(endContainer) ? [endContainer, endOffset] : [essay, essay.childNodes.length];
  const words = textBefore(essay, ...end).slice(before.length);
  const start = codePoints(before) + words.length - words.trimStart().length;
  return words.trim() ? stretch(essay.dataset.textAnchor, start, words.trim()) : null;
}

/** Lists the words as buttons, so that keys and fingers can choose a few of them too. */
export function offerWords(source, onChoice) {
  const [, name, start] = source.dataset.anchor.match(/^(\d+):(\d+)-/) ?? [];
  const text = source.dataset.quote ?? source.textContent;
  const words = name ? [...text.matchAll(/\S+/g)] : [];
  let first = null;
  const buttons = words.map(([word], number) => {
    const button = Object.assign(document.createElement("button"), { className: "button small", textContent: word });
    button.setAttribute("aria-pressed", "false");
    button.addEventListener("click", () => {
      const [from, to] = [Math.min(first ?? number, number), Math.max(first ?? number, number)];
      first = first === null ? number : null;
      buttons.forEach((one, at) => one.setAttribute("aria-pressed", String(from <= at && at <= to)));
      const quote = text.slice(words[from].index, words[to].index + words[to][0].length);
      onChoice(stretch(name, Number(start) + codePoints(text.slice(0, words[from].index)), quote));
    });
    return button;
  });
  document.getElementById("comment-words").replaceChildren(...buttons);
  document.getElementById("narrowing").hidden = words.length < 2;
}
