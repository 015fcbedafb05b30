"""The meaning check: is the meaning kept, in a readable sentence, and if not, which words are to blame?"""

from dataclasses import dataclass, replace
from typing import Literal
from weakref import WeakKeyDictionary

from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.meaning.blame import blamed_words, clearest
from scoring.paraphrase.meaning.clues import clues, suspects
from scoring.paraphrase.meaning.comparison import Spellings, compare, word_forms_in
from scoring.paraphrase.meaning.heads import (
    CHANGE_KINDS,
    form_inputs,
    kind_inputs,
    load_heads,
    outcome_inputs,
)
from scoring.paraphrase.meaning.misspellings import misspelt_words, other_spellings
from scoring.paraphrase.meaning.names import name_spellings

# Set from the training pairs, each read by heads that had not seen its source.
KEPT_FROM = 0.65  # the chance that the meaning is kept
MISSPELT_KEPT_FROM = 0.5  # with several misspellings, which lower that chance by themselves
WRONG_BELOW = 0.25  # the same chance; between the two, the pupil hears that we are not sure
BROKEN_FROM = 0.8
SHUFFLED_FROM = 0.5
KIND_FROM = 0.55  # below it the message names no kind of change

Verdict = Literal["kept", "unsure", "changed", "left_out"]
Form = Literal["sound", "broken", "shuffled"]


@dataclass(frozen=True)
class MeaningCheck:
    verdict: Verdict
    chance_kept: float
    change: Change  # the likeliest one, even when the meaning is kept
    is_shorter: bool  # an omission is likelier than a change
    form: Form = "sound"
    fault: tuple[Word, ...] = ()  # the word most likely to break the grammar, with its neighbours
    faulty_word: Word | None = None


# The rating, the advice and every correction that adapting tries all ask about the same evidence.
_CHECKS: WeakKeyDictionary[Evidence, MeaningCheck] = WeakKeyDictionary()


def check_meaning(evidence: Evidence) -> MeaningCheck | None:
    """None for an answer that cannot be read."""
    if evidence.unreadable or not (evidence.attempt.words and evidence.source.words):
        return None
    if evidence not in _CHECKS:
        _CHECKS[evidence] = _best_reading(evidence)
    return _CHECKS[evidence]


def _best_reading(evidence: Evidence) -> MeaningCheck:
    names = name_spellings(evidence)
    check = _checked(evidence, {})
    if (check.verdict, check.form) != ("kept", "sound"):
        spellings = {word: meant for word, meant in other_spellings(evidence).items() if word not in names}
        check = max(check, _checked(evidence, spellings), key=_merit) if spellings else check
    blamed = [word for word in check.change.attempt if word.is_content]
    if check.verdict == "changed" and blamed and set(blamed) <= misspelt_words(evidence) - names.keys():
        return replace(check, verdict="unsure")  # the word that we read may not be the one that was meant
    return check


def _merit(check: MeaningCheck) -> tuple[bool, bool, float]:
    return check.verdict == "kept", check.form == "sound", check.chance_kept


def _checked(evidence: Evidence, spellings: Spellings) -> MeaningCheck:
    heads = load_heads()
    comparison = compare(evidence.source, evidence.attempt, {**name_spellings(evidence), **spellings})
    altered, lost = heads.altered.odds(comparison.attempt_words), heads.lost.odds(comparison.source_words)
    inputs = outcome_inputs(comparison, altered, lost, heads.whole.logits(comparison.whole), clues(evidence))
    kept, changed, left_out = heads.outcome.chances(inputs).tolist()
    kinds = heads.kind.chances(kind_inputs(comparison, altered, lost))
    kind = CHANGE_KINDS[kinds.argmax()] if kinds.max() >= KIND_FROM else "detail"
    change = Change(kind, blamed_words(evidence.source, lost), blamed_words(evidence.attempt, altered))
    found = [suspect for suspect in suspects(evidence) if suspect]
    if changed >= left_out or any(suspect.is_certain for suspect in found):
        change, left_out = clearest(change, found, is_sure=altered.max() > 0), 0.0
    least = MISSPELT_KEPT_FROM if len(misspelt_words(evidence)) > 1 else KEPT_FROM
    wrong: Verdict = "left_out" if left_out > changed else "changed"
    verdict: Verdict = "kept" if kept >= least else wrong if kept < WRONG_BELOW else "unsure"
    if verdict == "kept" and any(suspect.is_certain for suspect in found):
        verdict = "unsure"
    check = MeaningCheck(verdict, kept, change, left_out > changed)
    return check if evidence.is_copy else _with_form(check, evidence.attempt, spellings)


def _with_form(check: MeaningCheck, attempt: Reading, spellings: Spellings) -> MeaningCheck:
    heads, words = load_heads(), word_forms_in(attempt, spellings)
    _, broken, shuffled = heads.form.chances(form_inputs(words)).tolist()
    if shuffled >= SHUFFLED_FROM:
        return replace(check, form="shuffled")
    if broken + shuffled < BROKEN_FROM:
        return check
    at = int(heads.faulty.odds(words).argmax())
    return replace(
        check, form="broken", fault=attempt.words[max(at - 1, 0) : at + 2], faulty_word=attempt.words[at]
    )
