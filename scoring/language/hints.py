"""Finds an essay's hints. `docs/model-cards/hints.md` has the design and its figures."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from documents.words import count_words
from documents.words import words as words_of
from scoring.errors import BadInput
from scoring.language.given import given_by
from scoring.language.layout import (
    endless_sentence,
    missing_capital,
    missing_spaces,
    missing_stop,
    read_lines,
)
from scoring.language.masked.model import MASKED_MODEL
from scoring.language.results import HINT_KINDS, MOST_WORDS, RULE_KINDS, Hint, HintKind, Spelling
from scoring.language.sentence import Finding, check_sentence
from scoring.language.spelling.slips import Slip, find_slips
from scoring.language.spelling.vocabulary import Vocabulary
from scoring.language.unsuitable import is_unsuitable
from scoring.text.language import makeup_of
from scoring.text.sentences import REMEMBERED_SENTENCES, split_sentences

# A very long text gets less and less work, so that one essay cannot hold up a class.
MODEL_WORDS = 2_000  # past these, only hints that need no masked model
CHECKED_WORDS = 20_000
MOST_SLIPS = 1_000
LONGEST_SENTENCE = 1_000  # characters; the splitter cuts at sixty words, so a longer one is not prose
LEAST_ENGLISH = 0.3  # of a text's words: the weakest speller gets more right, another language fewer
CAPITALS_SHARE = 0.8
LONGEST_MESSAGE = 110  # characters; one that quotes a monstrous word is dropped

_PLAIN = str.maketrans(
    dict.fromkeys("’‘‚‛ʼ`´′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "\u00ad")
)
_BLANK = re.compile(r"[^\S\n]|[\x00-\x09\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_ABOUT_CAPITALS = ("capital", "capital_i", "capital_name", "extra_capital")


def find_hints(
    text: str,
    *,
    prompt: str = "",
    passage: str = "",
    words: Iterable[str] = (),
    kinds: Collection[HintKind] = HINT_KINDS,
    spelling: Spelling = "any",
    skip: Iterable[tuple[int, int]] = (),
) -> tuple[Hint, ...]:
    """Hints in order, none overlapping another or a span of `skip`. `words` are the teacher's own."""
    if not set(kinds) <= set(HINT_KINDS):
        raise BadInput(f"The kinds of hint are {', '.join(HINT_KINDS)}.")
    if spelling not in ("any", "british", "american"):
        raise BadInput("The spelling is one of any, british and american.")
    plain = _plain(text)
    makeup = makeup_of(words_of(plain))
    if (
        not kinds
        or not makeup.english
        or (makeup.total > 8 and makeup.english < LEAST_ENGLISH * makeup.total)
    ):
        return ()
    given = given_by("\n".join((prompt, passage, *words)))
    taken, given_away = bytearray(len(text)), bytearray(len(text))
    for start, end in skip:
        _mark(taken, start, end)
    for start, end in given.spans_to_leave(plain):
        _mark(given_away, start, end)
    findings = _findings(plain, given.vocabulary(plain, spelling), grammar=set(kinds) != {"spelling"})
    hints = []
    for finding in sorted(findings, key=lambda finding: (-finding.sureness, finding.start)):
        start, end, kind = finding.start, finding.end, RULE_KINDS[finding.rule]
        is_free = not any(taken[start:end]) and not all(given_away[start:end])
        if kind in kinds and is_free and _can_be_shown(finding, text):
            _mark(taken, start, end)
            hints.append(
                Hint(start, end, kind, finding.message, finding.suggestions, finding.rule, finding.sureness)
            )
    return tuple(sorted(hints, key=lambda hint: hint.start))


@cache
def hints_version() -> str:
    """Changes whenever a rule, a list or the model does."""
    digest = hashlib.sha256(MASKED_MODEL.folder_name.encode())
    for path in sorted(Path(__file__).parent.rglob("*.*")):
        if path.suffix in (".py", ".toml", ".gz", ".npz"):
            digest.update(path.read_bytes())
    return f"hints-{digest.hexdigest()[:12]}"


def _plain(text: str) -> str:
    """Straight quotes and plain spaces, one character for one, so that offsets hold."""
    return _BLANK.sub(" ", text.replace("\r\n", " \n").translate(_PLAIN))


def _mark(places: bytearray, start: int, end: int) -> None:
    start = max(start, 0)
    places[start:end] = b"\1" * len(places[start:end])


def _can_be_shown(finding: Finding, text: str) -> bool:
    covered = text[finding.start : finding.end]
    said = " ".join((finding.message, *finding.suggestions))
    return (
        max(count_words(covered), len(covered.split())) <= MOST_WORDS
        and len(finding.message) <= LONGEST_MESSAGE
        and not is_unsuitable(said)
    )


def _findings(text: str, vocabulary: Vocabulary, *, grammar: bool) -> Iterator[Finding]:
    lines = read_lines(text)
    line_starts = [line.start for line in lines]
    words_read = slips_found = checked_to = 0
    for sentence in split_sentences(text):
        if words_read > CHECKED_WORDS or slips_found > MOST_SLIPS:
            break
        first_line, last_line = (
            lines[bisect_right(line_starts, at) - 1] for at in (sentence.start, sentence.end - 1)
        )
        if last_line.is_heading or len(sentence.text) > LONGEST_SENTENCE or not _is_english(sentence.text):
            continue
        in_capitals = _is_in_capitals(sentence.text)
        written = (_lowered(sentence.text) if in_capitals else sentence.text).replace("\n", " ")
        slips = _slips_in(written, vocabulary, in_capitals)
        is_read_closely = grammar and (first_line.is_prose or count_words(written) > MOST_WORDS)
        checked = check_sentence(written, slips, grammar=is_read_closely, use_model=words_read < MODEL_WORDS)
        findings = [
            replace(finding, start=finding.start + sentence.start, end=finding.end + sentence.start)
            for finding in checked.findings
            if first_line.is_prose or written[finding.start].islower() or finding.rule != "spelling"
        ]
        if first_line.is_prose:
            findings += [*missing_capital(text, sentence), *endless_sentence(text, sentence)]
        if checked.is_clause and (last_line.is_prose or first_line.is_prose):
            findings += missing_stop(text, sentence, last_line)
        yield from map(_in_capitals, _beyond_capitals(findings)) if in_capitals else findings
        words_read += count_words(written)
        slips_found += len(slips)
        checked_to = sentence.end
    yield from missing_spaces(text, checked_to)


@lru_cache(REMEMBERED_SENTENCES)
def _slips_in(sentence: str, vocabulary: Vocabulary, in_capitals: bool) -> tuple[Slip, ...]:
    return tuple(find_slips(sentence, vocabulary, in_capitals=in_capitals))


@lru_cache(REMEMBERED_SENTENCES)
def _is_english(sentence: str) -> bool:
    makeup = makeup_of(words_of(sentence))
    return makeup.foreign + makeup.mashed <= makeup.english / 2 + (makeup.english > 0)


def _is_in_capitals(sentence: str) -> bool:
    capitals = sum(map(str.isupper, sentence))
    return capitals > 3 and capitals >= CAPITALS_SHARE * sum(map(str.isalpha, sentence))


def _lowered(sentence: str) -> str:
    # Only ASCII: "İ" is two characters in lower case.
    return re.sub(r"(?<=.)[A-Z]", lambda letter: letter[0].lower(), sentence)


def _beyond_capitals(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.rule not in _ABOUT_CAPITALS]


def _in_capitals(finding: Finding) -> Finding:
    return replace(finding, suggestions=tuple(dict.fromkeys(map(str.upper, finding.suggestions))))
