"""From the evidence and a model's four ratings to one next step, and ratings that agree with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.ideas import coverage_of, trimmed
from scoring.paraphrase.evidence.marks import marks_of
from scoring.paraphrase.evidence.reading import Word
from scoring.paraphrase.evidence.stance import is_personal
from scoring.paraphrase.evidence.suspects import find_suspect, is_jumble
from scoring.paraphrase.messages import MESSAGES
from scoring.paraphrase.results import HIGH_FROM, QUALITY_HIGH_ABOVE, Dimension, Mark

WRONG_MEANING = 3.0  # the rubric's meaning for one wrong fact
WRONG_QUALITY = 2.0  # the rubric's quality for a near copy or a wrong meaning
MID_QUALITY = 4.0
COPIED_FORM = 5.0  # the rubric's wording and structure for "all but a word or two"
UNRELATED_BELOW = 2.0  # meaning
HALF_MEANING = 2.5  # below it, adding one idea would not mend the attempt
COMPLETE_FROM = 4.8  # meaning; from here no idea is called missing, however few words are shared
OFF_TOPIC_COVERAGE = 0.2
SAME_CLAIM_COVERAGE = 0.5  # of both texts; below it a "not" is probably about something else
MISSING_COVERAGE = 0.4
SHORTER = 0.8  # of the source's words; a longer attempt may carry an idea in words that we cannot match
LONGEST_QUOTE = 6  # words of a copied phrase: few enough to reword in one go
LONGEST_IDEA = 14  # words

_FINDINGS = dict.fromkeys(("opposite", "added_not", "lost_not"), "negation") | dict.fromkeys(
    ("roles", "cause", "order", "moved"), "swapped"
)
WRONG_MEANINGS = ("negation", "swapped", "number", "opinion", "unrelated", "stuck")


@dataclass(frozen=True)
class Advice:
    scores: dict[Dimension, float]
    finding: str
    feedback: tuple[str, ...]
    hint: str
    source_marks: tuple[Mark, ...]
    paraphrase_marks: tuple[Mark, ...]


@dataclass(frozen=True)
class _Step:
    message: str  # a key of MESSAGES
    quotes: tuple[str, ...] = ()
    missing: tuple[Word, ...] = ()


def advise(evidence: Evidence, scores: Mapping[Dimension, float], copies_model: bool = False) -> Advice:
    step = (
        (_Step("copied_model") if copies_model else None)
        or _not_an_attempt(evidence, scores)
        or _meaning_step(evidence, scores)
        or _form_step(evidence, scores)
    )
    finding = _FINDINGS.get(step.message, step.message)
    feedback, hint = (text.format(*step.quotes) for text in MESSAGES[step.message])
    marks = marks_of(evidence, evidence.source, step.missing)
    return Advice(
        _capped(evidence, finding, scores), finding, (feedback,), hint, marks, evidence.paraphrase_marks
    )


def _not_an_attempt(evidence: Evidence, scores: Mapping[Dimension, float]) -> _Step | None:
    if evidence.unreadable and not evidence.is_copy:
        return _Step(evidence.unreadable)
    if scores["semantic"] >= HIGH_FROM or evidence.is_copy:
        return None
    if is_jumble(evidence) and not any(change.is_certain for change in evidence.changes):
        return _Step("garbage")
    covered = coverage_of(evidence.source.content, evidence.likeness)
    is_off_topic = covered < OFF_TOPIC_COVERAGE and not evidence.shared_share(evidence.source)
    if evidence.is_stuck:
        first = evidence.ideas[0].words if evidence.ideas else evidence.source.words
        return _Step("stuck", (evidence.source.quote(first[:LONGEST_IDEA]),))
    if evidence.opinion > 1 or (evidence.opinion and covered < SAME_CLAIM_COVERAGE):
        return _Step("opinion")
    if is_off_topic and scores["semantic"] < UNRELATED_BELOW:
        return _Step("unrelated")
    is_remark = scores["semantic"] < HALF_MEANING and is_personal(evidence.source, evidence.attempt)
    return (
        _Step("opinion")
        if is_remark and evidence.shared_share(evidence.source) <= SAME_CLAIM_COVERAGE
        else None
    )


def _meaning_step(evidence: Evidence, scores: Mapping[Dimension, float]) -> _Step | None:
    meaning = scores["semantic"]
    for change in evidence.changes:
        if change.is_certain or (meaning < HIGH_FROM and _explains(evidence, change)):
            return _Step(change.kind, _quotes(evidence, change))
    if meaning < HIGH_FROM and (suspect := find_suspect(evidence)):
        return _Step(suspect.kind, _quotes(evidence, suspect))
    if meaning >= COMPLETE_FROM or (scores["quality"] > QUALITY_HIGH_ABOVE and meaning >= HIGH_FROM):
        return None
    if evidence.is_copy and (meaning >= HIGH_FROM or evidence.shared_share(evidence.attempt) == 1):
        return None if meaning >= HIGH_FROM or _is_unchanged(evidence) else _Step("meaning")
    is_shorter = len(evidence.attempt.words) <= SHORTER * len(evidence.source.words)
    is_faithful = coverage_of(evidence.attempt.content, evidence.likeness) >= MISSING_COVERAGE
    if is_shorter and (is_faithful or meaning >= HIGH_FROM):
        if meaning < HALF_MEANING:
            return _Step("too_short")
        lost = [idea for idea in evidence.ideas if idea.coverage < MISSING_COVERAGE]
        if 0 < len(lost) < len(evidence.ideas):
            idea = max(lost, key=lambda idea: (1 - 2 * idea.coverage) * sum(w.is_content for w in idea.words))
            return _Step(
                "missing_idea", (evidence.source.quote(trimmed(idea.words[:LONGEST_IDEA])),), idea.words
            )
        return _Step("too_short")
    return _Step("meaning") if meaning < HIGH_FROM else None


def _is_unchanged(evidence: Evidence) -> bool:
    return all(word in evidence.alignment.same for word in evidence.source.words)


def _explains(evidence: Evidence, change: Change) -> bool:
    """A "not" or an opposite is to blame only if the two texts otherwise make the same claim."""
    if _FINDINGS.get(change.kind) != "negation":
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


def _quotes(evidence: Evidence, change: Change) -> tuple[str, ...]:
    """The attempt is quoted as it was meant, so its capitals and misspellings are not shown back."""
    if change.kind == "roles":
        return tuple(evidence.source.quote([word]) for word in change.source)
    theirs = [evidence.source.quote(change.source)] if change.source else []
    ours = " ".join(word.text for word in change.attempt).replace(" %", "%").replace("can not", "cannot")
    return (*theirs, ours) if ours else tuple(theirs)


def _form_step(evidence: Evidence, scores: Mapping[Dimension, float]) -> _Step:
    phrase = _still_copied(evidence)
    if evidence.is_copy:
        return _Step("copy", (evidence.source.quote(phrase or evidence.source.words[:LONGEST_QUOTE]),))
    same_words, same_shape = scores["lexical"] >= HIGH_FROM, scores["syntactic"] >= HIGH_FROM
    if scores["quality"] > QUALITY_HIGH_ABOVE and not (same_shape or (same_words and evidence.copied)):
        return _Step("good")
    if same_words and phrase:
        return _Step("own_words", (evidence.source.quote(phrase),))
    if same_shape:
        last = evidence.ideas[-1].words if len(evidence.ideas) > 1 else evidence.source.words[-3:]
        return _Step("new_shape", (evidence.source.quote(trimmed(last[:LONGEST_IDEA])),))
    return _Step("nearly")


def _still_copied(evidence: Evidence) -> Sequence[Word]:
    """The copied stretch with most words that have an everyday equal: not names, numbers or kept terms."""

    def is_changeable(word: Word) -> bool:
        is_named = any(part.dep_ == "compound" and part.is_title for part in word.parsed.lefts)
        is_fixed = is_named or word.parsed.pos_ in ("PROPN", "NUM") or word in evidence.kept
        return word.is_content and not is_fixed

    stretches = [
        run.source[start:end]
        for run in evidence.alignment.runs
        for start in range(len(run.source))
        for end in range(start + 1, min(start + LONGEST_QUOTE, len(run.source)) + 1)
        if run.source[start].is_content and is_changeable(run.source[end - 1])
    ]

    def worth(words: Sequence[Word]) -> tuple[bool, float]:
        places = range(words[0].parsed.i, words[-1].parsed.i + 1)
        loose_ends = sum(word.parsed.head.i not in places or word.parsed.dep_ == "ROOT" for word in words)
        is_cut = words[-1].parsed.head.i > places[-1] or words[-1].parsed.n_rights > 0
        return evidence.kept.isdisjoint(words), sum(map(is_changeable, words)) - 2 * loose_ends - 2 * is_cut

    return max(stretches, key=worth, default=())


def _capped(evidence: Evidence, finding: str, scores: Mapping[Dimension, float]) -> dict[Dimension, float]:
    if finding in ("empty", "garbage", "other_language"):
        return dict.fromkeys(scores, 1.0)
    capped = dict(scores)
    if finding in WRONG_MEANINGS:
        capped["semantic"] = min(scores["semantic"], WRONG_MEANING)
    if finding in WRONG_MEANINGS or finding == "copied_model" or evidence.is_copy:
        capped["quality"] = min(scores["quality"], WRONG_QUALITY)
    elif finding != "good" and scores["quality"] > QUALITY_HIGH_ABOVE:
        capped["quality"] = MID_QUALITY
    if evidence.is_copy:
        capped["lexical"] = max(scores["lexical"], COPIED_FORM)
        capped["syntactic"] = max(scores["syntactic"], COPIED_FORM)
    if finding == "copy" and _is_unchanged(evidence):
        capped["semantic"] = max(scores["semantic"], COPIED_FORM)
    return capped
