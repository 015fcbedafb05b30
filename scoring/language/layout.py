"""Hints that depend on a sentence's place in the text: its capital, its full stop, the space after it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from documents.words import WORD, count_words
from scoring.language.dictionary import load_dictionary
from scoring.language.sentence import Finding
from scoring.text.function_words import word_set
from scoring.text.sentences import Sentence

HEADING_WORDS = 12  # the most in a title, a name line or a greeting at the top
HEADING_LINES = 5
LEAST_SENTENCE_WORDS = 6  # a shorter line with no stop may be a label or a sign-off
EVERYDAY_ZIPF = 4.5
MOST_SPACES = 200
VERSE_LINES = 3  # so many short lines in a row without stops are a poem or a list

_LINE = re.compile(r"[^\n]*\S[^\n]*")
_ENDED = re.compile(r"[.!?…][\"')\]]* *$")
_SURELY_ENDED = re.compile(
    r"(?:(?<![.\w])(?!etc\.)\w{3,}|\b(?:it|me|us|do|go|so|is|be|up|on|to|in)) ?[.!?] *$", re.I
)
_JOINING = word_set("and but so then i we he she they")
_STARTS_LOWER = re.compile(r"\W*[a-z]")
_LIST_ITEM = re.compile(r" *(?:[-*•]|\w{1,2}[.)]) ")
_SIGN_OFF = re.compile(
    r"\b(?:yours|regards|wishes|sincerely|faithfully|love|dear|subject|to:|from:)", re.IGNORECASE
)
_NO_SPACE = re.compile(
    r"(?<![\w.@/'-])([A-Za-z][a-z]+)(?:,([A-Za-z][a-z]+|I)|[.!?]([A-Z][a-z]+|I))(?![\w@/'-]|\.\w)"
)


@dataclass(frozen=True)
class Line:
    start: int
    end: int
    is_heading: bool  # a title, a name or a greeting, which gets no hint
    is_prose: bool  # it should start with a capital and end with a stop


def read_lines(text: str) -> list[Line]:
    found = list(_LINE.finditer(text))
    is_open = [count_words(line[0]) <= HEADING_WORDS and not _ENDED.search(line[0][-40:]) for line in found]
    lines: list[Line] = []
    for at, line in enumerate(found):
        is_at_top = at < min(HEADING_LINES, len(found) - 1) and all(earlier.is_heading for earlier in lines)
        looks_titled = not _STARTS_LOWER.match(line[0]) or count_words(line[0]) <= 3
        is_heading = is_at_top and is_open[at] and looks_titled and not re.search(r"\w\w\w[.!?] ", line[0])
        is_verse = any(
            is_open[first : first + VERSE_LINES] == [True] * VERSE_LINES
            for first in range(max(at - VERSE_LINES + 1, 0), at + 1)
        )
        is_label = is_open[at] and (count_words(line[0]) < LEAST_SENTENCE_WORDS or _SIGN_OFF.match(line[0]))
        is_prose = not (is_heading or is_verse or _LIST_ITEM.match(line[0]) or (is_label and len(found) > 1))
        lines.append(Line(*line.span(), is_heading, is_prose))
    return lines


def missing_capital(text: str, sentence: Sentence) -> Iterator[Finding]:
    first = WORD.search(text, sentence.start, sentence.end)
    before = text[max(sentence.start - 60, 0) : sentence.start].replace("\n", " ")
    if (
        first is None
        or not first[0].islower()
        or not first[0][0].isalpha()
        or text[first.end() :][:2] in (".c", ") ")
    ):
        return
    if before[-1:].strip() and load_dictionary().zipf(first[0]) < EVERYDAY_ZIPF:
        return  # a file's name or an address
    if not text[sentence.start : first.start()].strip('"') and (
        not before.strip() or _SURELY_ENDED.search(before)
    ):
        message = "Does a sentence start here? Does it need a capital letter?"
        yield Finding(*first.span(), "capital", message, (first[0][0].upper() + first[0][1:],), 0.94)


def missing_stop(text: str, sentence: Sentence, line: Line) -> Iterator[Finding]:
    """For a sentence with a subject and a verb that ends its line."""
    *_, last = WORD.finditer(text, sentence.start, sentence.end)
    # From a writer who uses capitals, a next line without one goes on with the same sentence.
    goes_on = text[line.end : line.end + 20].lstrip()[:1].islower() and sentence.text[0].isupper()
    is_sign_off = _SIGN_OFF.search(text, max(sentence.start, sentence.end - 40), sentence.end)
    if (
        last.end() == sentence.end
        and not text[sentence.end : line.end].strip()
        and not (goes_on or is_sign_off)
    ):
        message = "Does your sentence end here? Does it need a full stop?"
        yield Finding(*last.span(), "full_stop", message, (f"{last[0]}.",), 0.86)


def endless_sentence(text: str, piece: Sentence) -> Iterator[Finding]:
    """Where the splitter had to cut a run of over sixty words, and the writer gave no comma either."""
    first = WORD.match(text, piece.start)
    before = text[max(piece.start - 100, 0) : piece.start]
    if first and first[0].lower() in _JOINING and len(before) == 100 and not re.search(r"[.,;:!?\n]", before):
        message = "This sentence is very long. Could you end it near here and start a new one?"
        yield Finding(*first.span(), "run_on", message, (), 0.72)


def missing_spaces(text: str, end: int) -> Iterator[Finding]:
    dictionary = load_dictionary()
    for found in islice(_NO_SPACE.finditer(text, 0, end), MOST_SPACES):
        second = found[2] or found[3]
        if found[1].lower() in dictionary and second.lower() in dictionary and len(found[1] + second) > 4:
            spaced = f"{found[0].removesuffix(second)} {second}"
            yield Finding(*found.span(), "spacing", "Does a space go after this mark?", (spaced,), 0.7)
