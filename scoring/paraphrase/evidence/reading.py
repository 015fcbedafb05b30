"""A text as it was meant, parsed once, with each word's place in the text as given."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING

from documents.words import plain
from scoring.paraphrase.evidence.tokens import Token
from scoring.text.function_words import FUNCTION_WORDS, word_set
from scoring.text.lexicon import load_lexicon
from scoring.text.number_words import NUMBER_WORDS, SMALL
from scoring.text.pipeline import import_spacy, load_pipeline

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Token as Parsed

ARTICLES = word_set("a an the 's")
_NO_SPACE_BEFORE = word_set(". ? , ; : ) % 's - / °")
_NO_SPACE_AFTER = word_set("( - / $ £ € °")
_NOT_NAMES = word_set("beside beneath despite unlike amid amongst alongside versus via whilst till")
_PARSING = Lock()  # spaCy adds to its shared vocabulary as it parses


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    at: int  # among the words of its text
    text: str  # folded, and spelt as meant
    start: int
    end: int
    stems: frozenset[str]  # two words are forms of one if they share a stem
    parsed: "Parsed"

    @property
    def is_content(self) -> bool:
        return self.text not in FUNCTION_WORDS and self.text != "'s"


@dataclass(frozen=True, eq=False)
class Reading:
    given: str
    doc: "Doc"
    words: tuple[Word, ...]  # without punctuation

    @property
    def text(self) -> str:
        """The cleaned text: the same whatever the capitals, quotation marks, opener and misspellings."""
        return self.doc.text

    @property
    def content(self) -> list[Word]:
        return [word for word in self.words if word.is_content]

    def text_at(self, at: int) -> str:
        return self.words[at].text if 0 <= at < len(self.words) else ""

    def words_of(self, parsed: Collection["Parsed"]) -> list[Word]:
        places = {token.i for token in parsed}
        return [word for word in self.words if word.parsed.i in places]

    def quote(self, words: Sequence[Word]) -> str:
        """From the first of these words to the last, as typed."""
        return plain(self.given[words[0].start : words[-1].end]).replace('"', "")


def read(given: str, tokens: Sequence[Token], names: Collection[str]) -> Reading:
    written = [token.text for token in tokens]
    while written and written[-1] in (",", ";", ":"):
        written.pop()
    if written and written[-1] not in (".", "?"):
        written.append(".")
    shown = [
        text.capitalize() if before in (".", "?") or text == "i" or text in names else text
        for before, text in zip([".", *written], written, strict=False)
    ]
    spaces = [
        bool(after) and after not in _NO_SPACE_BEFORE and text not in _NO_SPACE_AFTER
        for text, after in zip(written, [*written[1:], ""], strict=False)
    ]
    pipeline = load_pipeline()
    with _PARSING:
        doc = pipeline(import_spacy().tokens.Doc(pipeline.vocab, words=shown, spaces=spaces))
    pairs = [(token, parsed) for token, parsed in zip(tokens, doc, strict=False) if token.is_word]
    words = tuple(
        Word(at, token.text, token.start, token.end, _stems(token.text, parsed), parsed)
        for at, (token, parsed) in enumerate(pairs)
    )
    return Reading(given, doc, words)


def names_in(tokens: Sequence[Token]) -> frozenset[str]:
    """The parser needs capitals on names, and may not take them from the writer."""
    lexicon = load_lexicon()
    unknown = {token.text for token in tokens if token.text.isalpha() and token.text not in lexicon}
    return frozenset(word for word in unknown - NUMBER_WORDS - _NOT_NAMES if len(word) > 2)


def _stems(text: str, parsed: "Parsed") -> frozenset[str]:
    lexicon = load_lexicon()
    stems = {text, *lexicon.headwords_of(text)}
    if text in SMALL:
        stems.add(str(SMALL[text]))
    if text not in FUNCTION_WORDS:
        stems.add(parsed.lemma_.lower())
    if text not in lexicon and len(text) > 3 and text.isalpha():
        stems.add(text.removesuffix("s"))
    return frozenset(stems | {"a"} if text == "an" else stems)
