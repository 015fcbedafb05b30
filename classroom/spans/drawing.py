"""A text with its spans, as HTML. `static/js/spans/draw.js` nests them in the same way."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from django.forms.utils import flatatt
from django.utils.html import conditional_escape, escape
from django.utils.safestring import SafeString, mark_safe

from classroom.spans.span import Layer, Span

_DEPTHS = {layer: depth for depth, layer in enumerate(Layer)}
_TAGS = {
    (Layer.TOPIC, "off"): "mark",
    (Layer.RATING, "copied"): "mark",
    (Layer.RATING, "changed"): "mark",
    (Layer.RATING, "missing"): "mark",
    (Layer.RATING, "altered"): "mark",
    (Layer.RATING, "compare"): "mark",
    (Layer.RATING, "grammar"): "mark",
    (Layer.CHANGE, "added"): "ins",
    (Layer.CHANGE, "removed"): "del",
}


@dataclass(frozen=True)
class Extras:
    """What one page adds to a span."""

    attributes: Mapping[str, str] = field(default_factory=dict)
    after: str = ""  # shown after its words, outside every span; escaped unless it is marked safe


def draw(
    text: str, spans: Iterable[Span], extras: Callable[[Span], Extras] = lambda _: Extras()
) -> SafeString:
    """A span that crosses one of an outer layer is cut there, and only its first piece has its `id`."""
    ordered = sorted(
        (span for span in spans if 0 <= span.start < span.end <= len(text)),
        key=lambda span: (_DEPTHS[span.layer], span.start, -span.end),
    )
    added = [extras(span) for span in ordered]
    starting: defaultdict[int, list[int]] = defaultdict(list)
    for number, span in enumerate(ordered):
        starting[span.start].append(number)
    edges = sorted({0, len(text), *starting, *(span.end for span in ordered)})
    html: list[str] = []
    opened: list[int] = []
    waiting: list[str] = []
    for edge, next_edge in zip(edges, [*edges[1:], len(text)], strict=True):
        wanted = sorted([number for number in opened if ordered[number].end > edge] + starting[edge])
        waiting += [conditional_escape(added[number].after) for number in opened if number not in wanted]
        while opened != wanted[: len(opened)]:
            html.append(f"</{_tag(ordered[opened.pop()])}>")
        if not opened:
            html += waiting
            waiting = []
        html += [_opening(ordered[number], added[number], edge) for number in wanted[len(opened) :]]
        html.append(escape(text[edge:next_edge]).replace("\r", "&#13;"))  # or a page's offsets would shift
        opened = wanted
    return mark_safe("".join(html))


def _tag(span: Span) -> str:
    return _TAGS.get((span.layer, span.kind), "span")


def _opening(span: Span, extras: Extras, at: int) -> str:
    attributes = {
        name: value for name, value in extras.attributes.items() if name != "id" or at == span.start
    }
    if _tag(span) in ("ins", "del") or span.layer == Layer.TOPIC:  # the tag says it all
        return f"<{_tag(span)}{flatatt(attributes)}>"
    kind = {"data-kind": span.kind} if span.kind else {}
    return f"<{_tag(span)}{flatatt({'data-layer': span.layer.value, **kind, **attributes})}>"
