"""Measures the hints against people's corrections, on edited text, and for cost."""

import gzip
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from documents import count_words
from scoring.errors import BadInput
from scoring.lab.language.corrections import CorrectedSentence, read_childrens_spelling, read_corrections
from scoring.language.hints import find_hints, hints_version
from scoring.language.results import Hint

COSTED_WORDS = 400
WARM_UP = "My frend go to skool."  # loads every model and list, so that loading is not counted as checking


@dataclass(frozen=True)
class Accuracy:
    """A share is None where there was nothing to count."""

    hints: int
    right: float | None  # any of the people changed that word, or the gap beside it
    right_by_one: float | None  # the same for one person alone, on average: closer to a marked exam
    found: float | None  # of each person's edits of this sort


@dataclass(frozen=True)
class OnCorrections:
    spelling: Accuracy
    first_suggestion_right: float | None  # of the misspellings found
    grammar_and_punctuation: Accuracy
    seconds_for_400_words: float


@dataclass(frozen=True)
class OnEditedText:
    words: int
    spelling_in_1000_words: float
    grammar_and_punctuation_in_1000_words: float
    seconds_for_400_words: float


@dataclass(frozen=True)
class HintFigures:
    version: str
    childrens_spelling: OnCorrections
    corrections: OnCorrections | None
    edited_text: OnEditedText | None


def evaluate_hints(
    corrections: Path | None, split: str | None, edited: Path | None, every: int
) -> HintFigures:
    sentences = read_corrections(corrections, split) if corrections else []
    documents = _read_documents(edited)[every - 1 :: every] if edited else []
    find_hints(WARM_UP)
    return HintFigures(
        hints_version(),
        on_corrections(read_childrens_spelling()),
        on_corrections(sentences) if sentences else None,
        on_edited_text(documents) if documents else None,
    )


def on_corrections(sentences: Sequence[CorrectedSentence]) -> OnCorrections:
    hints, seconds = _timed([sentence.text for sentence in sentences])
    checked = list(zip(sentences, hints, strict=True))
    first_right = [
        hint.suggestions[0].lower() in fixes
        for sentence, found in checked
        for hint in found
        if hint.kind == "spelling" and (fixes := _respellings(sentence, hint))
    ]
    return OnCorrections(_accuracy(checked, True), _share(first_right), _accuracy(checked, False), seconds)


def on_edited_text(documents: Sequence[str]) -> OnEditedText:
    hints, seconds = _timed(documents)
    words = sum(map(count_words, documents))
    counts = Counter(hint.kind == "spelling" for found in hints for hint in found)
    spelling, others = (round(1000 * counts[is_spelling] / max(words, 1), 2) for is_spelling in (True, False))
    return OnEditedText(words, spelling, others, seconds)


def _timed(texts: Sequence[str]) -> tuple[list[tuple[Hint, ...]], float]:
    started = time.process_time()
    hints = [find_hints(text) for text in texts]
    seconds = time.process_time() - started
    return hints, round(seconds * COSTED_WORDS / max(sum(map(count_words, texts)), 1), 2)


def _accuracy(checked: Sequence[tuple[CorrectedSentence, Sequence[Hint]]], spelling: bool) -> Accuracy:
    agreed, found = [], []
    for sentence, every_hint in checked:
        hints = [hint for hint in every_hint if (hint.kind == "spelling") == spelling]
        for hint in hints:
            agreed.append([any(edit.touches(hint) for edit in edits) for edits in sentence.corrections])
        for edits in sentence.corrections:
            found += [any(map(edit.touches, hints)) for edit in edits if edit.is_misspelling == spelling]
    by_any, by_one = _share([any(people) for people in agreed]), _share([fmean(people) for people in agreed])
    return Accuracy(len(agreed), by_any, by_one, _share(found))


def _respellings(sentence: CorrectedSentence, hint: Hint) -> set[str]:
    edits = (edit for edits in sentence.corrections for edit in edits)
    return {edit.fix.lower() for edit in edits if edit.is_misspelling and edit.touches(hint)}


def _share(outcomes: Sequence[float]) -> float | None:
    return round(fmean(outcomes), 3) if outcomes else None


def _read_documents(path: Path) -> list[str]:
    try:
        data = path.read_bytes()
        text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise BadInput(f"{path} cannot be read as UTF-8 text, plain or gzipped: {error}") from error
    return [document for document in "\n".join(text.splitlines()).split("\n\n") if document.strip()]
