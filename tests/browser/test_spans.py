from classroom.spans.drawing import Extras, draw
from classroom.spans.span import Layer, Span
from tests.spans import EDITS, ESSAY, SENTENCE, random_spans

FOLLOW = """async ([old, span, texts]) => {
  const { Follower, fromServer } = await import("/static/js/spans/follow.js");
  const checked = fromServer(old, [span]);
  return texts.map((text) => {
    const found = new Follower(checked.text, text).follow(checked.spans[0]);
    return found && text.slice(found.start, found.end);
  });
}"""
IS_DRAWN_ALIKE = """async ([text, spans, html]) => {
  const { fromServer } = await import("/static/js/spans/follow.js");
  const { draw } = await import("/static/js/spans/draw.js");
  const [ours, servers] = [document.createElement("div"), document.createElement("div")];
  ours.append(draw(text, fromServer(text, spans).spans));
  ours.normalize();
  servers.innerHTML = html;
  return ours.isEqualNode(servers);
}"""


def test_the_browser_follows_and_draws_spans_as_the_server_does(new_device):
    page = new_device()
    page.goto("/sign-in/")
    span = Span(start := ESSAY.index(SENTENCE), start + len(SENTENCE), Layer.TOPIC).as_json()
    texts, expected = zip(*EDITS.values(), strict=True)
    assert page.evaluate(FOLLOW, [ESSAY, span, list(texts)]) == list(expected)
    for seed in range(20):
        text, spans = random_spans(seed)
        html = draw(text, spans, lambda span: Extras({"data-key": str(span.about)}))
        sent = [span.as_json() | {"key": span.about} for span in spans]
        assert page.evaluate(IS_DRAWN_ALIKE, [text, sent, str(html)]), seed
