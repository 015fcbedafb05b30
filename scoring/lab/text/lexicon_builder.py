"""Rebuilds the word lists in `scoring/text/data` from LemmInflect, breame and wordfreq."""

import gzip
from collections import defaultdict
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from documents.known_words import KNOWN_WORDS_FILE
from scoring.errors import ModelUnavailable
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.lexicon import FOREIGN_WORDS_FILE, FORMAT_LINE, LEXICON_FILE, RARE_WORDS_FILE

MIN_ZIPF = 2.0  # once in ten million words; rarer entries are mostly medical terms
LATIN_SCRIPT_LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv ms nb nl pl pt ro sh sk sl sv tr vi"
COMMONEST_FOREIGN_WORDS = 300  # of each language: about half of any text in it
FOREIGN_ZIPF_MARGIN = 1.5  # thirty times commoner there than in English, so not a loan from English
MIN_RARE_ZIPF = 2.7  # below this, wordfreq's list fills with common misspellings
MIN_SHORT_RARE_ZIPF = 3.8  # nearly any three letters abbreviate something
SEARCHED_WORDS = 80_000  # reaches below MIN_RARE_ZIPF


def build_word_lists(folder: Path) -> None:
    try:
        inflections = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
        rows = _lexicon_rows(Path(str(inflections)))
    except (ImportError, PackageNotFoundError) as error:
        raise ModelUnavailable(
            f"The word lists' sources are not installed ({error}): pip install wordfreq lemminflect breame"
        ) from error
    english = {word for row in rows for word in (row[0], *row[3].split())} | FUNCTION_WORDS
    folder.mkdir(parents=True, exist_ok=True)
    write_word_list(folder / LEXICON_FILE.name, ["\t".join(row) for row in rows])
    write_word_list(folder / FOREIGN_WORDS_FILE.name, sorted(_common_foreign_words() - english))
    write_word_list(folder / RARE_WORDS_FILE.name, sorted(_names_and_terms() - english))
    # The PDF reader has a plain copy of its own, since `documents` lies below `scoring`.
    copy = (
        KNOWN_WORDS_FILE
        if folder.resolve() == LEXICON_FILE.parent.resolve()
        else folder / KNOWN_WORDS_FILE.name
    )
    write_word_list(copy, sorted(english))


def _lexicon_rows(inflections: Path) -> list[tuple[str, str, str, str]]:
    from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS
    from wordfreq import zipf_frequency

    other_spelling = BRITISH_ENGLISH_SPELLINGS | {us: uk for uk, us in BRITISH_ENGLISH_SPELLINGS.items()}
    kinds: dict[str, set[str]] = defaultdict(set)
    forms: dict[str, set[str]] = defaultdict(set)
    for line in gzip.decompress(inflections.read_bytes()).decode().splitlines():
        headword, kind, *slots = line.split(",")
        if headword.islower() and zipf_frequency(headword, "en") >= MIN_ZIPF:
            kinds[headword].add(kind)
            forms[headword].update(form for slot in slots for form in slot.split("/") if form.islower())
    rows = []
    for headword in sorted(kinds):
        family = forms[headword] | forms.get(other_spelling.get(headword, ""), set()) | {headword}
        family |= {other_spelling[form] for form in family if form in other_spelling}
        zipf = f"{zipf_frequency(headword, 'en'):.1f}"
        rows.append(
            (headword, " ".join(sorted(kinds[headword])), zipf, " ".join(sorted(family - {headword})))
        )
    return rows


def _common_foreign_words() -> set[str]:
    from wordfreq import top_n_list, zipf_frequency

    return {
        word
        for language in LATIN_SCRIPT_LANGUAGES.split()
        for word in top_n_list(language, COMMONEST_FOREIGN_WORDS)
        if len(word) > 1
        and word.isalpha()
        and zipf_frequency(word, language) - zipf_frequency(word, "en") >= FOREIGN_ZIPF_MARGIN
    }


def _names_and_terms() -> set[str]:
    from wordfreq import top_n_list, zipf_frequency

    return {
        word
        for word in top_n_list("en", SEARCHED_WORDS)
        if word.isalpha()
        and zipf_frequency(word, "en") >= (MIN_RARE_ZIPF if len(word) > 3 else MIN_SHORT_RARE_ZIPF)
    }


def write_word_list(path: Path, lines: list[str]) -> None:
    path.write_bytes(gzip.compress("\n".join([FORMAT_LINE, *lines]).encode(), mtime=0))
