"""Checks one sentence. The result depends on nothing else, so it is remembered and a redraft is cheap."""

import json
import math
import threading
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace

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
from scoring.notes import Codec, noted
from scoring.text.pipeline import load_pipeline
from scoring.text.sentences import Span

RULES = (
    set_phrases,
    agreement,
    verb_forms,
    noun_numbers,
    articles,
    tenses,
    missing_words,
    run_ons,
    questions,
    apostrophes,
    extra_capitals,
    doubled_words,
)
# A question to the model costs about 12 ms, so a sentence gets one for so many of its words.
WORDS_A_QUESTION = 6
WORDS_A_LONG_SHOT = 10  # for `misfits`, whose doubts are borne out one time in ten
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

    def as_written(self, span: Span) -> Span:
        return self.starts[span[0]], self.ends[span[1] - 1]


def _unpacked(note: bytes) -> Checked:
    rows, has_clause = json.loads(note)
    findings = (Finding(*row) for row in rows)
    return Checked(tuple(replace(one, suggestions=tuple(one.suggestions)) for one in findings), has_clause)


@noted(Codec(lambda checked: json.dumps(astuple(checked)).encode(), _unpacked), REMEMBERED_SENTENCES)
def check_sentence(sentence: str, slips: tuple[Slip, ...], *, grammar: bool, use_model: bool) -> Checked:
    model = load_masked_model() if use_model else None
    words = len(sentence.split())
    findings, fixes, asked = _spelling(sentence, slips, model, math.ceil(words / WORDS_A_QUESTION))
    taken = [(finding.start, finding.end) for finding in findings if finding.rule == "spelling"]
    if not grammar or len(taken) > MOST_MISSPELT * words + 1:
        return Checked(tuple(findings), is_clause=grammar)
    mended = _mended(sentence, fixes)
    with _parsing:
        doc = load_pipeline()(mended.text)
    judge = _Judge(mended, model, taken, asked)
    findings += judge.upheld((doubt for rule in RULES for doubt in rule(doc)), words / WORDS_A_QUESTION + 1)
    findings += judge.upheld(misfits(doc), words / WORDS_A_LONG_SHOT + 0.5)
    return Checked(tuple(findings), is_clause(doc))


def _spelling(
    sentence: str, slips: tuple[Slip, ...], model: MaskedModel | None, questions: int
) -> tuple[list[Finding], dict[Span, str], set[Span]]:
    """The slips' hints, the word that mends each, and the places that the model was asked about."""
    fixes = {(slip.start, slip.end): best_guess(slip, sentence) for slip in slips if not slip.may_be_right}
    findings: list[Finding] = []
    asked: set[Span] = set()
    for slip in slips:
        span = slip.start, slip.end
        fixes.pop(span, None)
        context = _mended(sentence, fixes)
        before = context.text[: context.starts.index(slip.start)]
        after = context.text[context.ends.index(slip.end) + 1 :]
        doubt, was_asked = resolved(slip, before, after, model if len(asked) < questions else None)
        if was_asked:
            asked.add(span)
        if doubt:
            findings.append(_finding(doubt, sentence))
            fixes[span] = doubt.options[0]
    return findings, fixes, asked


@dataclass
class _Judge:
    """Settles one sentence's doubts, and counts the questions that it puts to the model."""

    mended: Mended
    model: MaskedModel | None
    taken: list[Span]
    asked: set[Span]

    def upheld(self, doubts: Iterable[Doubt], most_questions: float) -> Iterator[Finding]:
        for doubt in sorted(doubts, key=lambda doubt: -doubt.sureness):
            start, end = self.mended.as_written(doubt.span)
            # One mistake makes its neighbours look wrong to the model, so they wait until it is mended.
            reach = 2 if doubt.proof else 0
            if not doubt.options or any(start - reach < b and a < end + reach for a, b in self.taken):
                continue
            verdict = self._verdict(doubt, most_questions) if doubt.proof else doubt
            if verdict and verdict.suggestions(self.mended.text):
                self.taken.append((start, end))
                yield replace(_finding(verdict, self.mended.text), start=start, end=end)

    def _verdict(self, doubt: Doubt, most_questions: float) -> Doubt | None:
        if self.model is None or len(self.asked | {doubt.slot}) > most_questions:
            return None
        self.asked.add(doubt.slot)
        return confirmed(doubt, self.mended.text, self.model)


def _finding(doubt: Doubt, sentence: str) -> Finding:
    fix = cased_like(sentence[slice(*doubt.slot)], doubt.options[0])
    if doubt.slot[0] < doubt.slot[1] and sentence[doubt.slot[1] :].startswith("n't"):
        fix += "n't"
    message = doubt.message.replace("{fix}", fix)
    return Finding(*doubt.span, doubt.rule, message, doubt.suggestions(sentence), doubt.sureness)


def _mended(sentence: str, fixes: dict[Span, str]) -> Mended:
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
