"""The next step that the words themselves show, or that explains a model's low rating of the meaning."""

from collections.abc import Mapping

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.ideas import coverage_of, trimmed
from scoring.paraphrase.evidence.stance import is_personal
from scoring.paraphrase.evidence.suspects import find_suspect, is_jumble
from scoring.paraphrase.results import HIGH_FROM, QUALITY_HIGH_ABOVE, Dimension
from scoring.paraphrase.steps.step import LONGEST_IDEA, Step

UNRELATED_BELOW = 2.0  # meaning
HALF_MEANING = 2.5  # below it, adding one idea would not mend the attempt
COMPLETE_FROM = 4.8  # meaning; from here no idea is called missing, however few words are shared
OFF_TOPIC_COVERAGE = 0.2
SAME_CLAIM_COVERAGE = 0.5  # of both texts; below it a "not" is probably about something else
MISSING_COVERAGE = 0.4
SHORTER = 0.8  # of the source's words; a longer attempt may carry an idea in words that we cannot match


def not_an_attempt(evidence: Evidence, scores: Mapping[Dimension, float]) -> Step | None:
    if evidence.unreadable and not evidence.is_copy:
        return Step(evidence.unreadable)
    if scores["semantic"] >= HIGH_FROM or evidence.is_copy:
        return None
    if is_jumble(evidence) and not any(change.is_certain for change in evidence.changes):
        return Step("garbage")
    covered = coverage_of(evidence.source.content, evidence.likeness)
    is_off_topic = covered < OFF_TOPIC_COVERAGE and not evidence.shared_share(evidence.source)
    if evidence.is_stuck:
        first = evidence.ideas[0].words if evidence.ideas else evidence.source.words
        return Step("stuck", (evidence.source.quote(first[:LONGEST_IDEA]),))
    if evidence.opinion > 1 or (evidence.opinion and covered < SAME_CLAIM_COVERAGE):
        return Step("opinion")
    if is_off_topic and scores["semantic"] < UNRELATED_BELOW:
        return Step("unrelated")
    is_remark = scores["semantic"] < HALF_MEANING and is_personal(evidence.source, evidence.attempt)
    return (
        Step("opinion")
        if is_remark and evidence.shared_share(evidence.source) <= SAME_CLAIM_COVERAGE
        else None
    )


def certain_step(evidence: Evidence) -> Step | None:
    return next((_step_for(evidence, change) for change in evidence.changes if change.is_certain), None)


def rated_step(evidence: Evidence, scores: Mapping[Dimension, float]) -> Step | None:
    meaning = scores["semantic"]
    for change in evidence.changes:
        if meaning < HIGH_FROM and _explains(evidence, change):
            return _step_for(evidence, change)
    if meaning < HIGH_FROM and (suspect := find_suspect(evidence)):
        return _step_for(evidence, suspect)
    if meaning >= COMPLETE_FROM or (scores["quality"] > QUALITY_HIGH_ABOVE and meaning >= HIGH_FROM):
        return None
    if evidence.is_copy and (meaning >= HIGH_FROM or evidence.shared_share(evidence.attempt) == 1):
        return None if meaning >= HIGH_FROM or is_unchanged(evidence) else Step("meaning")
    is_shorter = len(evidence.attempt.words) <= SHORTER * len(evidence.source.words)
    is_faithful = coverage_of(evidence.attempt.content, evidence.likeness) >= MISSING_COVERAGE
    if is_shorter and (is_faithful or meaning >= HIGH_FROM):
        if meaning < HALF_MEANING:
            return Step("too_short")
        lost = [idea for idea in evidence.ideas if idea.coverage < MISSING_COVERAGE]
        if 0 < len(lost) < len(evidence.ideas):
            idea = max(lost, key=lambda idea: (1 - 2 * idea.coverage) * sum(w.is_content for w in idea.words))
            quote = evidence.source.quote(trimmed(idea.words[:LONGEST_IDEA]))
            return Step("missing_idea", (quote,), "missing", idea.words)
        return Step("too_short")
    return Step("meaning") if meaning < HIGH_FROM else None


def is_unchanged(evidence: Evidence) -> bool:
    return all(word in evidence.alignment.same for word in evidence.source.words)


def _explains(evidence: Evidence, change: Change) -> bool:
    """A "not" or an opposite is to blame only if the two texts otherwise make the same claim."""
    if change.kind not in ("opposite", "added_not", "lost_not"):
        return True
    covered = min(
        coverage_of(text.content, evidence.likeness) for text in (evidence.source, evidence.attempt)
    )
    if change.kind == "opposite":
        return covered >= OFF_TOPIC_COVERAGE
    denied = (*change.source, *change.attempt)[-1]
    return covered >= (
        MISSING_COVERAGE if denied in evidence.alignment.partner else SAME_CLAIM_COVERAGE
    ) and (change.kind == "added_not" or denied in evidence.alignment.partner)


def _step_for(evidence: Evidence, change: Change) -> Step:
    """Where the change names only the source's words, their twins in the attempt are to blame."""
    partner = evidence.alignment.partner
    ours = change.attempt or [partner[word] for word in change.source if word in partner]
    return Step(change.kind, _quotes(evidence, change), marked=(*change.source, *ours))


def _quotes(evidence: Evidence, change: Change) -> tuple[str, ...]:
    """The attempt is quoted as it was meant, so its capitals and misspellings are not shown back."""
    if change.kind == "roles":
        return tuple(evidence.source.quote([word]) for word in change.source)
    theirs = [evidence.source.quote(change.source)] if change.source else []
    ours = " ".join(word.text for word in change.attempt).replace(" %", "%").replace("can not", "cannot")
    return (*theirs, ours) if ours else tuple(theirs)
