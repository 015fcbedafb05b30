"""Likely causes of a meaning that the model has rated low, for when no surer evidence names one."""

from scoring.paraphrase.evidence.alignment import crossed_share
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.evidence import Evidence
from scoring.paraphrase.evidence.ideas import coverage_of
from scoring.paraphrase.evidence.polarity import hidden_negatives, negatives, phrase_around

SAME_WORDS_SHARE = 0.75  # of each text's content words
SAME_IDEAS_COVERAGE = 0.7
MOVED_SHARE = 0.3  # of all pairs of matched words: any rewording moves a few
JUMBLE_WORDS = 5  # fewer can lose all their neighbours in a fair reordering
JUMBLE_RUN_SHARE = 0.8  # runs for each word: 1 when no two words are still neighbours
MOST_ORDERED = 60  # words compared in pairs


def find_suspect(evidence: Evidence) -> Change | None:
    texts = evidence.source, evidence.attempt
    shared, crossed = min(map(evidence.shared_share, texts)), _crossed_share(evidence)
    covered = min(coverage_of(text.content, evidence.likeness) for text in texts)
    if (crossed and shared == 1) or (crossed >= MOVED_SHARE and covered >= SAME_IDEAS_COVERAGE):
        return Change("moved", (), ())
    return _stray_negative(evidence) if shared >= SAME_WORDS_SHARE else None


def is_jumble(evidence: Evidence) -> bool:
    """Only the source's words, and hardly two of them still side by side."""
    runs = evidence.alignment.runs
    matched = sum(len(run.attempt) for run in runs)
    is_borrowed = matched >= JUMBLE_WORDS and evidence.shared_share(evidence.attempt) == 1
    return is_borrowed and len(runs) >= JUMBLE_RUN_SHARE * matched and _crossed_share(evidence) >= MOVED_SHARE


def _crossed_share(evidence: Evidence) -> float:
    partner = evidence.alignment.partner
    places = [partner[word].at for word in evidence.attempt.content if word in partner][:MOST_ORDERED]
    return crossed_share(places)


def _stray_negative(evidence: Evidence) -> Change | None:
    """In texts that are nearly the same: a "without" that went, or a "not" that moved."""
    phrases = [run for run in evidence.alignment.runs if len(run.source) > 1]
    in_phrases = {word for run in phrases for word in (*run.source, *run.attempt)}
    for text in (evidence.attempt, evidence.source):
        for word in (*negatives(text), *hidden_negatives(text)):
            if word not in in_phrases:
                phrase = phrase_around(text, word)
                return (
                    Change("added_not", (), phrase)
                    if text is evidence.attempt
                    else Change("lost_not", phrase, ())
                )
    return None
