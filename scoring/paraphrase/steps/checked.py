"""The next step when the meaning check finds a change or an omission, or is not sure."""

from collections.abc import Sequence

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.ideas import trimmed
from scoring.paraphrase.evidence.reading import Word
from scoring.paraphrase.meaning.check import MeaningCheck
from scoring.paraphrase.steps.step import LONGEST_IDEA, Step

FRAGMENT = 0.4  # of the source's words; adding one idea would not mend a shorter attempt

_MESSAGES = {"quantity": "amount", "roles": "who_does_what", "cause": "why", "negation": "opposite"}


def checked_step(evidence: Evidence, check: MeaningCheck) -> Step:
    if check.verdict == "changed":
        return _changed(evidence, check.change)
    if check.verdict == "left_out":
        if len(evidence.attempt.words) < FRAGMENT * len(evidence.source.words):
            return Step("too_short")
        idea = _idea_around(evidence, check.change.source)
        return Step("missing_idea", (evidence.source.quote(idea),), "missing", idea)
    return unsure_step(evidence, check)


def unsure_step(evidence: Evidence, check: MeaningCheck) -> Step:
    change = check.change
    if check.is_shorter:
        idea = _idea_around(evidence, change.source)
        return Step("find_idea", (evidence.source.quote(idea),), "compare", idea)
    theirs, ours = evidence.source.quote(change.source), evidence.attempt.quote(change.attempt)
    if theirs.casefold() == ours.casefold():
        return Step("compare_place", (theirs,), "compare", (*change.source, *change.attempt))
    return Step("compare", (theirs, ours), "compare", (*change.source, *change.attempt))


def _changed(evidence: Evidence, change: Change) -> Step:
    theirs, ours = evidence.source.quote(change.source), evidence.attempt.quote(change.attempt)
    if change.kind == "added":
        return Step("added", (ours,), marked=change.attempt)
    message = _MESSAGES.get(change.kind, change.kind)
    # "It says A, but you wrote B" makes no sense when both texts have A and B.
    has_moved = all(word in evidence.alignment.same for word in (*change.source, *change.attempt))
    if change.kind not in ("roles", "cause") and (has_moved or theirs.casefold() == ours.casefold()):
        message = "misplaced"
    return Step(message, (theirs, ours), marked=(*change.source, *change.attempt))


def _idea_around(evidence: Evidence, words: Sequence[Word]) -> tuple[Word, ...]:
    """A lone word is quoted with its clause or phrase."""
    ideas = [idea.words for idea in evidence.ideas if not set(words).isdisjoint(idea.words)]
    idea = max(ideas, key=lambda idea: len(set(words) & set(idea)), default=tuple(words))
    return trimmed(
        idea if len(words) <= len(idea) <= LONGEST_IDEA and len(evidence.ideas) > 1 else tuple(words)
    )
