"""An essay's text with whatever its reader may see on it."""

from collections.abc import Sequence

from django import template
from django.template.loader import get_template
from django.urls import reverse
from django.utils.safestring import SafeString

from classroom.models import Comment
from classroom.spans.comments import comments_on
from classroom.spans.drawing import Extras, draw
from classroom.spans.span import Layer, Span
from essays.changes import Change, changes_between
from essays.feedback import Feedback, ShownSentence
from essays.hints import Hints
from essays.models import Submission

register = template.Library()


@register.simple_tag(takes_context=True)
def essay_text(
    context: template.Context,
    feedback: Feedback | None,
    submission: Submission | None,
    comments: Sequence[Comment],
    can_mark: bool = False,
    hints: Hints | None = None,
) -> SafeString:
    """`feedback`, `comments` and `hints` are already cut to what the reader may see."""
    text = feedback.text if feedback else submission.text if submission else ""
    spans = hints.spans if hints else []
    if feedback:
        spans += [Span(one.start, one.end, Layer.SENTENCE, about=one) for one in feedback.sentences]
        spans += feedback.topic_spans
    if submission and comments:
        earlier = submission.work.submissions.filter(
            pk__lte=submission.pk, pk__in=[one.anchor for one in comments if one.anchor.isdecimal()]
        )
        spans += comments_on(text, comments, {str(one.pk): one.text for one in earlier})
    bubble = get_template("classroom/parts/comments_at.html")

    def extras(span: Span) -> Extras:
        if span.layer == Layer.COMMENT:
            shown = {
                "comments": [span.about],
                "anchor": span.about.anchor,
                "user": context["user"],
                "is_print": context.get("is_print"),
            }
            is_earlier = submission is not None and span.about.anchor != str(submission.pk)
            return Extras(after=bubble.render(shown | {"is_earlier": is_earlier}))
        if span.layer == Layer.LANGUAGE:
            return Extras({"title": span.about.message})
        if span.layer != Layer.SENTENCE:
            return Extras()
        controls = _controls(span.about, submission) if can_mark and submission else {}
        return Extras({"id": f"sentence-{span.about.index}", **controls})

    return draw(text, spans, extras)


def _controls(sentence: ShownSentence, submission: Submission) -> dict[str, str]:
    url = reverse("correct_highlight", args=[submission.pk, sentence.index])
    return {
        "class": "sentence is-dismissed" if sentence.correction is False else "sentence",
        "role": "button",
        "tabindex": "0",
        "aria-haspopup": "dialog",
        "data-anchor": sentence.anchor,
        "data-correct-url": f"{url}?at={sentence.offsets}",
    }


@register.filter
def drawn_changes(changes: Sequence[Change]) -> SafeString:
    spans, start = [], 0
    for change in changes:
        if change.kind != "same":
            spans.append(Span(start, start + len(change.text), Layer.CHANGE, change.kind))
        start += len(change.text)
    return draw("".join(change.text for change in changes), spans)


@register.filter
def changed_from(text: str, earlier: str) -> SafeString:
    return drawn_changes(changes_between(earlier, text))


@register.filter
def drawn_sentence(sentence: ShownSentence) -> SafeString:
    whole = Span(0, len(sentence.text), Layer.TOPIC, "off")
    return draw(sentence.text, [whole] if sentence.is_highlighted else [])
