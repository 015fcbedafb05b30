"""An exercise as a parent would read it, in a pupil's exported data."""

from collections.abc import Iterator

from classroom.models import Work
from classroom.templatetags.classroom import when
from paraphrase.drafts import versions_of
from paraphrase.progress import Progress, progress_of


def record_of(work: Work) -> list[tuple[str, str]]:
    return [part for progress in progress_of(work) for part in _parts(progress)]


def _parts(progress: Progress) -> Iterator[tuple[str, str]]:
    name = "A sentence that the teacher removed" if progress.is_removed else f"Sentence {progress.number}"
    source = progress.attempts[0].source if progress.attempts else progress.sentence.text
    yield f"{name}, to say in other words", source
    for number, attempt in enumerate(progress.attempts, 1):
        if attempt.source != source:
            yield "The sentence, as the teacher reworded it", (source := attempt.source)
        handed_in = " (handed in)" if attempt.hand_in_id else ""
        yield f"Try {number}, on {when(attempt.made_at)}{handed_in}", attempt.text
    tried = [attempt.text for attempt in progress.attempts]
    for version in versions_of(progress.work, progress.sentence).order_by("id"):
        if version.text.strip() not in tried:
            yield f"Saved on {when(version.created_at)}", version.text
    if progress.untried_text:
        yield "Typed, but not checked", progress.untried_text
