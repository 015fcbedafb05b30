"""The next step when the meaning is kept: grammar, words, shape, or praise."""

from collections.abc import Mapping

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.ideas import trimmed
from scoring.paraphrase.meaning.check import MeaningCheck
from scoring.paraphrase.results import HIGH_FROM, QUALITY_HIGH_ABOVE, Dimension
from scoring.paraphrase.steps.step import LONGEST_IDEA, Step
from scoring.paraphrase.wording import still_copied

_GRAMMAR = dict.fromkeys(("VERB", "AUX"), "grammar_verb") | dict.fromkeys(
    ("ADP", "PART", "DET", "PRON", "SCONJ"), "grammar_small_word"
)


def form_step(evidence: Evidence, scores: Mapping[Dimension, float], check: MeaningCheck | None) -> Step:
    phrase = still_copied(evidence)
    quotes = (evidence.source.quote(phrase),) if phrase else ()
    if evidence.is_copy:
        return Step("copy", quotes) if phrase else Step("copy_of_terms")
    if check and check.faulty_word:
        message = _GRAMMAR.get(check.faulty_word.parsed.pos_, "grammar")
        return Step(message, (evidence.attempt.quote(check.fault),), "grammar", check.fault)
    same_words, same_shape = scores["lexical"] >= HIGH_FROM, scores["syntactic"] >= HIGH_FROM
    if scores["quality"] > QUALITY_HIGH_ABOVE and not (same_shape or (same_words and evidence.copied)):
        return Step("good")
    if phrase and (same_words or not same_shape):
        return Step("own_words", quotes)
    last = evidence.ideas[-1].words if len(evidence.ideas) > 1 else evidence.source.words[-3:]
    opening = evidence.source.quote(trimmed(last[:LONGEST_IDEA]))
    return Step("new_shape" if same_shape and not same_words else "nearly", (opening,))
