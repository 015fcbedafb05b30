"""Who sees which layer, and when. The work's teachers see them all."""

from collections.abc import Iterable

from classroom.models import Work
from classroom.spans.span import Layer, Span


def pupil_sees(work: Work, span: Span) -> bool:
    match span.layer, span.kind:
        case Layer.CONCERN, _:
            return False
        case (Layer.COMMENT, _) | (Layer.CORRECTION, "added"):
            return span.shared_at is not None
        case Layer.LANGUAGE, kind:
            return kind in work.assignment.pupils_hint_kinds
        # Dismissing a highlight or answering an objection accuses of nothing new, so it need not wait.
        case Layer.TOPIC | Layer.RATING | Layer.CORRECTION, _:
            return work.shows_feedback
    return True


def seen(work: Work, spans: Iterable[Span], *, by_pupil: bool) -> list[Span]:
    return [span for span in spans if not by_pupil or pupil_sees(work, span)]
