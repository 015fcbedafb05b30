"""Hints on spelling, punctuation and grammar, as people see them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.db import transaction

from accounts.prepared import Prepared
from classroom import work as works
from classroom.errors import Refused
from classroom.spans.following import Follower
from classroom.spans.span import Layer, Span
from classroom.spans.visibility import seen
from essays.background import FIND_HINTS
from essays.models import HintList, IgnoredHint, Submission
from essays.queueing import enqueue_for
from jobs.models import Priority
from jobs.queue import has_failed
from scoring import RULE_NAMES

REPEAT_BONUS = 0.1  # of sureness, for each further time that a rule is broken
MOST_COUNTED_REPEATS = 3
AT_A_TIME = 3  # more, and a weak writer sees a page of red

_STORED = Prepared(lambda submission_id: HintList.objects.filter(submission=submission_id))
_IGNORED = Prepared(
    lambda work_id: IgnoredHint.objects.filter(submission__work=work_id).select_related("submission")
)


@dataclass(frozen=True)
class ShownHint:
    start: int
    end: int
    kind: str
    rule: str
    message: str
    suggestions: Sequence[str]
    sureness: float
    words: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end, Layer.LANGUAGE, self.kind, self)

    @property
    def rule_name(self) -> str:
        return rule_name(self.rule)

    @property
    def unsaid_suggestions(self) -> Sequence[str]:
        """None if the message names one already."""
        return () if any(f"“{one}”" in self.message for one in self.suggestions) else self.suggestions[:3]

    @property
    def habit(self) -> tuple[str, str]:
        """Two hints with the same are the same mistake. Each misspelt word is one of its own."""
        return self.rule, self.words.casefold() if self.kind == "spelling" else ""


@dataclass(frozen=True)
class Hints:
    state: Literal["waiting", "done", "failed"]
    found: Sequence[ShownHint] = ()  # the surest and most repeated first

    @property
    def spans(self) -> list[Span]:
        return [hint.span for hint in self.found]

    @property
    def first_few(self) -> "Hints":
        """One of each habit. The editor chooses in the same way, as the pupil types."""
        firsts: dict[tuple[str, str], ShownHint] = {}
        for hint in self.found:
            firsts.setdefault(hint.habit, hint)
        return Hints(self.state, list(firsts.values())[:AT_A_TIME])

    @property
    def by_rule(self) -> list[tuple[str, list[ShownHint]]]:
        """The commonest first."""
        counts = Counter(hint.rule_name for hint in self.found)
        return [
            (name, [one for one in self.found if one.rule_name == name]) for name, _ in counts.most_common()
        ]


def rule_name(rule: str) -> str:
    return RULE_NAMES.get(rule, rule.replace("_", " ").capitalize())  # a stored rule may since have gone


def offers_hints(submission: Submission) -> bool:
    """To its pupil. In another language, every word would be a mistake."""
    result = submission.latest_result()
    is_english = result is not None and "not_english" not in result.advisories
    return is_english and bool(submission.work.assignment.pupils_hint_kinds)


def hints_for(submission: Submission, *, for_pupil: bool = False) -> Hints:
    """Asks for them if nobody has, as for a text from before there were hints."""
    work = submission.work
    if for_pupil and not work.assignment.pupils_hint_kinds:
        return Hints("done")
    stored = _STORED.first(submission.pk)
    if stored is None:
        if submission.latest_result():
            enqueue_for(FIND_HINTS.name, submission, Priority.HANDED_IN)
        return Hints("failed" if has_failed(FIND_HINTS.name, submission.pk) else "waiting")
    every = [ShownHint(**one, words=submission.text[one["start"] : one["end"]]) for one in stored.hints]
    found = [span.about for span in seen(work, (hint.span for hint in every), by_pupil=for_pupil)]
    if for_pupil:
        found = _not_ignored(submission, found)
    repeats = Counter(hint.habit for hint in found)
    found.sort(
        key=lambda one: -one.sureness - REPEAT_BONUS * min(repeats[one.habit] - 1, MOST_COUNTED_REPEATS)
    )
    return Hints("done", found)


def _not_ignored(submission: Submission, hints: list[ShownHint]) -> list[ShownHint]:
    """An ignored spelling is ignored throughout the work; any other hint only where its words went."""
    followers: dict[int, Follower] = {}
    for ignored in _IGNORED.all(submission.work_id):
        follower = followers.setdefault(
            ignored.submission_id, Follower(ignored.submission.text, submission.text)
        )
        now = follower.follow(Span(ignored.start, ignored.end, Layer.LANGUAGE))
        hints = [
            hint
            for hint in hints
            if hint.habit != (ignored.rule, ignored.sentence.casefold())
            and not (hint.rule == ignored.rule and now and now.covers(hint.start, hint.end))
        ]
    return hints


@transaction.atomic
def ignore_hint(submission: Submission, start: int) -> None:
    """Asking twice does it once."""
    works.lock(submission.work)
    stored = HintList.objects.filter(submission=submission).values_list("hints", flat=True).first() or []
    hint = next((one for one in stored if one["start"] == start), None)
    if hint is None:
        raise Refused("That hint is not in this text.")
    words = submission.text[start : hint["end"]]
    IgnoredHint.objects.get_or_create(
        submission=submission, start=start, end=hint["end"], sentence=words, rule=hint["rule"]
    )
