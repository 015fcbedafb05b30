"""Checks one sentence. The result depends on nothing else, so it is remembered and a redraft is cheap."""

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from scoring.language.doubts import Doubt, cased_like, confirmed
from scoring.language.masked.model import MaskedModel, load_masked_model
from scoring.language.rules.agreement import agreement
from scoring.language.rules.clauses import is_clause, missing_words, questions, run_ons
from scoring.language.rules.fit import misfits
from scoring.language.rules.marks import apostrophes, doubled_words, extra_capitals
from scoring.language.rules.nouns import articles, noun_numbers
from scoring.language.rules.phrases import set_phrases
from scoring.language.rules.verbs import tenses, verb_forms
from scoring.language.spelling.ranking import best_guess, resolved
from scoring.language.spelling.slips import Slip
from scoring.text.pipeline import load_pipeline

RULES = (
    set_phrases,
    agreement,
    verb_forms,
    noun_numbers,
    articles,
    tenses,
    missing_words,
    misfits,
    run_ons,
    questions,
    apostrophes,
    extra_capitals,
    doubled_words,
)
WORDS_A_QUESTION = 10  # a question to the model costs about 12 ms, so a sentence gets one for so many words
MOST_MISSPELT = 0.34  # of a sentence's words; past it the parse is a guess, and spelling is the lesson
REMEMBERED_SENTENCES = 10_000  # under 20 MB: a lesson's drafts

_parsing = threading.Lock()  # spaCy's vocabulary is shared


@dataclass(frozen=True)
class Finding:
    start: int
    end: int
    rule: str
    message: str
    suggestions: tuple[str, ...]
    sureness: float


@dataclass(frozen=True)
class Checked:
    findings: tuple[Finding, ...]  # they may overlap
    is_clause: bool  # it has a subject and a verb


@dataclass(frozen=True)
class Mended:
    """A sentence with its slips put right, so that the parser and the model can read it."""

    text: str
    starts: list[int]  # for each of its characters, where that began in the sentence as written
    ends: list[int]

    def as_written(self, span: tuple[int, int]) -> tuple[int, int]:
        return self.starts[span[0]], self.ends[span[1] - 1]


@lru_cache(REMEMBERED_SENTENCES)
def check_sentence(sentence: str, slips: tuple[Slip, ...], *, grammar: bool, use_model: bool) -> Checked:
    model = load_masked_model() if use_model else None
    words = len(sentence.split())
    questions_left = math.ceil(words / WORDS_A_QUESTION)
    guesses = {(slip.start, slip.end): best_guess(slip, sentence) for slip in slips if not slip.may_be_right}
    findings = []
    for slip in slips:
        span = slip.start, slip.end
        guesses.pop(span, None)
        context = _mended(sentence, guesses)
        before, after = (
            context.text[: context.starts.index(slip.start)],
            context.text[context.ends.index(slip.end) + 1 :],
        )
        doubt, asked = resolved(slip, before, after, model if questions_left else None)
        questions_left -= asked
        if doubt:
            findings.append(_finding(doubt, sentence))
            guesses[span] = doubt.options[0]
    if not grammar or sum(finding.rule == "spelling" for finding in findings) > MOST_MISSPELT * words + 1:
        return Checked(tuple(findings), is_clause=grammar)
    mended = _mended(sentence, guesses)
    with _parsing:
        doc = load_pipeline()(mended.text)
    taken = [(finding.start, finding.end) for finding in findings if finding.rule == "spelling"]
    doubts = [doubt for rule in RULES for doubt in rule(doc) if doubt.options]
    for doubt in _upheld(doubts, mended, taken, model, max(questions_left, 1)):
        start, end = mended.as_written(doubt.span)
        findings.append(replace(_finding(doubt, mended.text), start=start, end=end))
    return Checked(tuple(findings), is_clause(doc))


def _upheld(
    doubts: list[Doubt],
    mended: Mended,
    taken: list[tuple[int, int]],
    model: MaskedModel | None,
    questions: int,
) -> Iterable[Doubt]:
    """The surest first. One mistake makes its neighbours look wrong, so they are left until it is mended."""
    asked = set()
    for doubt in sorted(doubts, key=lambda doubt: -doubt.sureness):
        start, end = mended.as_written(doubt.span)
        reach = 2 if doubt.proof else 0  # a space, and the next word's first letter
        if any(start - reach < other_end and other_start < end + reach for other_start, other_end in taken):
            continue
        verdict: Doubt | None = doubt
        if doubt.proof:
            if model is None or (len(asked) >= questions and doubt.slot not in asked):
                continue
            asked.add(doubt.slot)
            verdict = confirmed(doubt, mended.text, model)
        if verdict and verdict.suggestions(mended.text):
            taken = [*taken, (start, end)]
            yield verdict


def _finding(doubt: Doubt, sentence: str) -> Finding:
    fix = cased_like(sentence[slice(*doubt.slot)], doubt.options[0])
    if doubt.slot[0] < doubt.slot[1] and sentence[doubt.slot[1] :].startswith("n't"):
        fix += "n't"
    message = doubt.message.replace("{fix}", fix)
    return Finding(*doubt.span, doubt.rule, message, doubt.suggestions(sentence), doubt.sureness)


def _mended(sentence: str, fixes: dict[tuple[int, int], str]) -> Mended:
    text, starts, ends = "", [], []
    at = 0
    for (start, end), fix in [*sorted(fixes.items()), ((len(sentence), len(sentence)), "")]:
        for place in range(at, start):
            if sentence[place] != " " or not text.endswith(" "):
                text += sentence[place]
                starts.append(place)
                ends.append(place + 1)
        text += cased_like(sentence[start:end], fix) if fix else ""
        starts += [start] * len(fix)
        ends += [end] * len(fix)
        at = end
    return Mended(text, starts, ends)
