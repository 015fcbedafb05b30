"""From the evidence and the model's scores to caps, a finding and one next step."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.marks import marks_of
from scoring.paraphrase.results import HIGH_FROM, QUALITY_HIGH_ABOVE, Dimension, Mark

UNRELATED_BELOW = 1.7
WRONG_BELOW = 2.7  # a doubtful change of meaning is named only when the model agrees this firmly
MISSING_COVERAGE = 0.5

NEXT_STEPS = {
    "garbage": "I could not read that. Write one full sentence with real words.",
    "other_language": "Please write your sentence in English.",
    "stuck": "Read the sentence again, slowly. Who or what is it about? Start there.",
    "copy": "This is almost the same as the sentence. Cover it up, and say it your own way.",
    "opinion": "That is what you think. Now say only what the sentence tells us.",
    "unrelated": "Your answer is about something else. Read the sentence again. What is it about?",
    "negation": "Your sentence may say the opposite. Check this part: “{}”.",
    "swapped": "Two things may have changed places. Check who does what here: “{}”.",
    "number": "Check the number. The sentence says “{}”.",
    "missing_idea": "One idea seems to be missing: “{}”. Add it in your own words.",
    "meaning": "Your sentence may not mean quite the same. Read both again, and check each part.",
    "own_words": "You kept the meaning. Now find your own words for “{}”.",
    "new_shape": "You used your own words. Now change the shape: start with a different part.",
    "nearly": "Nearly there! Read both sentences again, and check that every part matches.",
    "good": "Well done! Same meaning, your own words.",
}
CHANGE_FINDINGS = {
    "number": "number",
    "opposite": "negation",
    "added_not": "negation",
    "lost_not": "negation",
}
CAPS: dict[str, dict[Dimension, float]] = {
    **{name: {"semantic": 1, "quality": 1} for name in ("garbage", "other_language", "stuck")},
    **{name: {"semantic": 2.5, "quality": 2} for name in ("opinion", "unrelated", "negation", "swapped")},
    "number": {"semantic": 3, "quality": 2},
    "copy": {"quality": 2},
    **{name: {"quality": 4.3} for name in ("missing_idea", "meaning", "own_words", "new_shape")},
}


@dataclass(frozen=True)
class Advice:
    scores: Mapping[Dimension, float]
    finding: str
    feedback: tuple[str, ...]
    hint: str
    source_marks: tuple[Mark, ...]
    paraphrase_marks: tuple[Mark, ...]


def advise(evidence: Evidence, scores: Mapping[Dimension, float]) -> Advice:
    finding, quoted = _wrong_meaning(evidence, scores["semantic"]) or _wording(evidence, scores)
    caps = CAPS.get(finding, {})
    missing = min(evidence.ideas, key=lambda idea: idea.coverage).words if finding == "missing_idea" else ()
    ideas = [f"“{evidence.source.quote(idea.words)}”" for idea in evidence.ideas if idea.words]
    return Advice(
        {dimension: min(score, caps.get(dimension, score)) for dimension, score in scores.items()},
        finding,
        (NEXT_STEPS[finding].format(quoted),),
        f"Say each part your own way, and try the last part first: {', '.join(ideas)}.",
        marks_of(evidence, evidence.source, missing),
        evidence.paraphrase_marks,
    )


def _wrong_meaning(evidence: Evidence, meaning: float) -> tuple[str, str] | None:
    if evidence.unreadable:
        return "other_language" if evidence.unreadable == "other_language" else "garbage", ""
    if evidence.is_stuck and meaning < HIGH_FROM:
        return "stuck", ""
    if evidence.opinion and meaning < WRONG_BELOW:
        return "opinion", ""
    if meaning < UNRELATED_BELOW and not evidence.shared_share(evidence.source):
        return "unrelated", ""
    for change in evidence.changes:
        if change.is_certain or meaning < (HIGH_FROM if change.kind == "number" else WRONG_BELOW):
            text, words = (
                (evidence.source, change.source) if change.source else (evidence.attempt, change.attempt)
            )
            return CHANGE_FINDINGS.get(change.kind, "swapped"), text.quote(words)
    if meaning >= HIGH_FROM:
        return None
    weakest = min(evidence.ideas, key=lambda idea: idea.coverage, default=None)
    if weakest and weakest.words and weakest.coverage < MISSING_COVERAGE:
        return "missing_idea", evidence.source.quote(weakest.words)
    return "meaning", ""


def _wording(evidence: Evidence, scores: Mapping[Dimension, float]) -> tuple[str, str]:
    if evidence.is_copy:
        return "copy", ""
    shared = [(word,) for word in evidence.free_words(evidence.source) if evidence.alignment.is_shared(word)]
    copied = max([run.source for run in evidence.copied] + shared, key=len, default=None)
    if scores["lexical"] >= HIGH_FROM and copied:
        return "own_words", evidence.source.quote(copied)
    if scores["syntactic"] >= HIGH_FROM:
        return "new_shape", ""
    return "good" if scores["quality"] > QUALITY_HIGH_ABOVE else "nearly", ""
