from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import template
from django.utils.safestring import SafeString

from classroom.spans.drawing import Extras, draw
from classroom.spans.span import Span
from paraphrase.models import Sentence
from paraphrase.progress import Progress
from paraphrase.ratings import MARK_NAMES

register = template.Library()


@register.filter
def with_marks(text: str, spans: Iterable[Span]) -> SafeString:
    return draw(
        text, spans, lambda span: Extras({"class": span.kind, "title": MARK_NAMES.get(span.kind, "")})
    )


@register.filter
def in_columns(row: Sequence[Progress] | None, columns: Iterable[Sentence]) -> list[Progress | None]:
    by_sentence = {progress.newest.pk: progress for progress in row or ()}
    return [by_sentence.get(sentence.pk) for sentence in columns]


@register.filter
def in_box_of(by_box: Mapping[int, Any], progress: Progress) -> Any:
    return by_box.get(progress.state.pk)
