"""What is not the pupil's to mend: the task's words, names, quotations, addresses and foreign phrases."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from documents.words import WORD, words
from scoring.language.dictionary import load_dictionary
from scoring.language.results import Spelling
from scoring.language.spelling.vocabulary import Vocabulary
from scoring.text.language import word_kind
from scoring.text.lexicon import load_foreign_words
from scoring.text.spelling import Speller

COPIED_WORDS = 5  # so many of the task's words in a row are a quotation, with or without marks
FOREIGN_WORDS = 2
REPEATED_USES = 3
REMEMBERED_TASKS = 16

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")
_QUOTED = re.compile(r'"([^"\n]{1,600})"|(?<!\w)\'([^"\n]{1,600}?)\'(?!\w)')
_ADDRESS = re.compile(
    r"(?<!\S)\S{0,80}?(?:://|www\.|\w@\w|\.(?:com|org|net|edu|gov|co\.uk)\b)\S*", re.IGNORECASE
)


class Given:
    """One task's words."""

    def __init__(self, task: str) -> None:
        running = words(task)
        self._running = f" {' '.join(running)} "
        self._runs = set(zip(*(running[at:] for at in range(COPIED_WORDS)), strict=False))
        parts = {part.removesuffix("'s") for word in running for part in word.split("-")}
        dictionary = load_dictionary()
        # Only words that the dictionary cannot vouch for: "english" still needs its capital.
        lowered = {found[0] for found in WORD.finditer(task) if found[0].islower()}
        own = {word for word in parts if word not in dictionary}
        self._accepted = frozenset(
            {*own, *(word + ending for word in own for ending in ("s", "es"))}
            | {word for word in parts - own if word in lowered or dictionary.words[word].written.islower()}
        )
        self._speller = Speller(sorted(word for word in parts if word.isalpha() and len(word) > 3))

    def vocabulary(self, text: str, spelling: Spelling) -> Vocabulary:
        """An unknown word that has a capital in mid-sentence is a name at a sentence's start too."""
        dictionary = load_dictionary()
        uses = Counter(word for word in words(text) if word not in dictionary)
        names = {name.lower() for name in _NAME.findall(text) if uses[name.lower()] > 1}
        repeated = frozenset(word for word, count in uses.items() if count >= REPEATED_USES)
        return Vocabulary(self._accepted | names, repeated, self._speller, spelling)

    def spans_to_leave(self, text: str) -> Iterator[tuple[int, int]]:
        yield from (address.span() for address in _ADDRESS.finditer(text))
        for quoted in _QUOTED.finditer(text):
            pieces = [" ".join(words(piece)) for piece in re.split(r"\.\.\.|…|\[[^\]]*\]", quoted[0][1:-1])]
            if any(pieces) and all(f" {piece} " in self._running for piece in pieces if piece):
                yield quoted.span()
        found = list(WORD.finditer(text))
        yield from _foreign_phrases(found)
        if self._runs:
            lowered = [word[0].lower() for word in found]
            for at in range(len(found) - COPIED_WORDS + 1):
                if tuple(lowered[at : at + COPIED_WORDS]) in self._runs:
                    yield found[at].start(), found[at + COPIED_WORDS - 1].end()


def _foreign_phrases(found: list[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """A run of words that are not English, of which several are common in another language."""
    for is_english, group in groupby(found, key=lambda word: word_kind(word[0].lower()) == "english"):
        run = list(group)
        is_foreign = (word[0].lower() in load_foreign_words() for word in run)
        if not is_english and len(run) > FOREIGN_WORDS and sum(is_foreign) >= FOREIGN_WORDS:
            yield run[0].start(), run[-1].end()


@lru_cache(REMEMBERED_TASKS)
def given_by(task: str) -> Given:
    return Given(task)
