// A text with its spans, nested as classroom/spans/drawing.py nests them.

const LAYERS = ["sentence", "comment", "concern", "objection", "correction", "topic", "rating", "language", "change"];

function elementFor({ layer, kind, key }) {
  const element = document.createElement(layer === "topic" || layer === "rating" ? "mark" : "span");
  if (layer !== "topic") Object.assign(element.dataset, kind ? { layer, kind } : { layer });
  if (key !== undefined) element.dataset.key = key;
  return element;
}

/** Returns a fragment. A span may have a `key`, by which the page can find its pieces. */
export function draw(text, spans) {
  const ordered = spans
    .filter(({ start, end }) => start >= 0 && start < end && end <= text.length)
    .sort((a, b) => LAYERS.indexOf(a.layer) - LAYERS.indexOf(b.layer) || a.start - b.start || b.end - a.end);
  const edges = [...new Set([0, text.length, ...ordered.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  const parents = [document.createDocumentFragment()];
  let opened = [];
  edges.slice(0, -1).forEach((edge, number) => {
    const wanted = ordered.filter(({ start, end }) => start <= edge && edge < end);
    let depth = 0;
    while (depth < opened.length && opened[depth] === wanted[depth]) depth++;
    parents.length = depth + 1;
    for (const span of wanted.slice(depth)) parents.push(parents[parents.length - 1].appendChild(elementFor(span)));
    parents[parents.length - 1].append(text.slice(edge, edges[number + 1]));
    opened = wanted;
  });
  return parents[0];
}
