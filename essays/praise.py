"""What went well in a checked draft. Each line rests on something that was checked or counted.

None quotes or counts the essay's sentences, which could single out one that tells of harm.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from accounts.prepared import Prepared
from documents import count_words, fold
from essays.advice import BORROWING
from essays.feedback import Feedback, feedback_for
from essays.hints import ShownHint, hints_for
from essays.models import Submission
from scoring import word_forms

MOST_GAINS = 2
MOST_NAMED_WORDS = 3
PARAGRAPH_FROM_WORDS = 20  # a title, a greeting or a line of a list is shorter
# Only those that can hardly be anything else: "so", "since" and "first" often link nothing.
LINKS = (
    *("however", "although", "therefore", "whereas", "on the other hand", "as a result", "for example"),
    *("for instance", "in addition", "in conclusion", "meanwhile", "unless", "because", "after that"),
)
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w*\W*\Z"), re.compile(r"\W*\w*")
_REACH = 40  # characters, in which a hint's neighbour is looked for

_CHECK_BEFORE = Prepared(
    lambda work_id, submission_id, text: (
        Submission.objects.filter(work=work_id, pk__lt=submission_id, results__isnull=False)
        .exclude(text=text)
        .select_related("version")
        .order_by("-id")[:1]
    )
)


@dataclass(frozen=True)
class Praise:
    strength: str = ""
    gains: Sequence[str] = ()  # since the check before


def praise_for(submission: Submission, feedback: Feedback) -> Praise:
    if feedback.verdict == "unscorable" or not BORROWING.isdisjoint(feedback.result.advisories):
        return Praise()
    if last := _CHECK_BEFORE.first(submission.work_id, submission.pk, submission.text):
        last.work = submission.work
    return Praise(
        next(_strengths(feedback, submission.work.assignment.word_level), ""),
        list(islice(_gains(last, feedback), MOST_GAINS)) if last else (),
    )


def _strengths(feedback: Feedback, word_level: str) -> Iterator[str]:
    """The most telling first."""
    version, points = feedback.version, feedback.points
    if _is_on_task(feedback):
        answered = [point for point in points if point.state == "answered"]
        if len(answered) == len(points) > 1:
            yield f"You wrote about {'both' if len(points) == 2 else f'all {len(points)}'} parts of the task."
        on_topic = _spaced(" ".join(one.text for one in feedback.sentences if one.model_label == "on"))
        offered, asked = version.top_words_for(word_level), _spaced(version.text)
        used = [word for word in offered if _uses(on_topic, word) and not _uses(asked, word)]
        if len(used) > 1:
            yield f"You chose words that fit the task: {_named(used)}."
        if answered:
            yield f"You wrote about this part of the task: “{answered[0].text}”"
    whole = _spaced(feedback.text)
    if links := [link for link in LINKS if f" {link} " in whole]:
        yield f"You link your ideas with {_named(links)}."
    paragraphs = sum(count_words(line) >= PARAGRAPH_FROM_WORDS for line in feedback.text.splitlines())
    if paragraphs > 1:
        yield f"You set out your writing in {paragraphs} paragraphs."
    if version.min_words and _fits_length(feedback):
        yield f"Your writing is the right length. The task asks for {version.word_range}."
    if feedback.verdict == "on_topic" and _is_on_task(feedback) and not feedback.highlights:
        yield "You stay with the topic."


def _gains(last: Submission, now: Feedback) -> Iterator[str]:
    before = feedback_for(last, for_pupil=True)
    if before is None:
        return
    # After the teacher's edit, it may be the task that came closer to the text.
    if before.version == now.version and _is_on_task(now):
        yield from _gains_on_task(before, now)
    if "no_full_stops" in before.result.advisories and "no_full_stops" not in now.result.advisories:
        yield "You have put in full stops."
    hints = hints_for(last, for_pupil=True).found
    if mended := sum(_is_mended(hint, before.text, now.text) for hint in hints):
        yield f"You fixed {'one thing' if mended == 1 else f'{mended} things'} from the hints."
    if before.version == now.version and _fits_length(now) and not _fits_length(before):
        yield "It is the right length now."


def _gains_on_task(before: Feedback, now: Feedback) -> Iterator[str]:
    if before.verdict == "off_topic":
        yield "Your writing is closer to the task."
    elif before.misses_task and now.task.answers == "yes":
        yield "You answer the question more clearly."
    elif (fewer := len(before.highlights) - len(now.highlights)) > 0:
        if not now.highlights:
            yield "No sentence is marked now."
        else:
            yield f"{'One sentence' if fewer == 1 else f'{fewer} sentences'} fewer to look at again."
    missed = {point.text for point in before.points if point.state == "missing"}
    if added := [point for point in now.points if point.state == "answered" and point.text in missed]:
        yield f"You added {'one more part' if len(added) == 1 else f'{len(added)} more parts'} of the task."


def _is_on_task(feedback: Feedback) -> bool:
    can_tell = "vague_prompt" not in feedback.result.advisories
    return can_tell and feedback.verdict in ("on_topic", "drifts") and not feedback.misses_task


def _fits_length(feedback: Feedback) -> bool:
    words, version = count_words(feedback.text), feedback.version
    return (version.min_words or 0) <= words <= (version.max_words or words)


def _is_mended(hint: ShownHint, old: str, new: str) -> bool:
    """Whether a suggestion now stands beside the hint's neighbours. Deleting the words mends nothing."""
    left = _WORD_BEFORE.findall(old[max(0, hint.start - _REACH) : hint.start])[0]
    right = _WORD_AFTER.findall(old[hint.end : hint.end + _REACH])[0]
    if new.count(left + hint.words + right) >= old.count(left + hint.words + right):
        return False
    places = [place for fix in hint.suggestions for place in (left + fix + right, left + fix, fix + right)]
    return any(new.count(place) > old.count(place) for place in places)


def _spaced(text: str) -> str:
    words = re.findall(r"\w+", fold(text))
    return f" {' '.join(words)} "


def _uses(spaced_text: str, word: str) -> bool:
    return any(form in spaced_text for form in _spaced_forms(word))


@lru_cache(2048)
def _spaced_forms(word: str) -> frozenset[str]:
    return frozenset(map(_spaced, word_forms(word)))


def _named(words: Sequence[str]) -> str:
    *others, last = [f"“{word}”" for word in words[:MOST_NAMED_WORDS]]
    return f"{', '.join(others)} and {last}" if others else last
