"""The names in a pair. The evidence folds every capital, and the NLI model hardly notices "sam" for "tom"."""

from os.path import commonprefix

from documents.words import fold
from scoring.language.dictionary import load_dictionary
from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.terms import is_rewordable

SAME_ROOT = 3  # letters: "Spain" and "Spanish"
COMMON_ZIPF = 3.0  # a rarer name in small letters is more likely a misspelling: "wen", "les"


def name_spellings(evidence: Evidence) -> dict[Word, str]:
    """The source's names with their capitals, in both texts, and any that stands in place of one."""
    theirs = {word.text for word in _names_in(evidence.source)}
    words = (*evidence.source.words, *evidence.attempt.words)
    spellings = {word: word.text.capitalize() for word in words if word.text in theirs}
    if change := other_name(evidence):
        spellings |= {word: _typed(evidence.attempt, word).capitalize() for word in change.attempt}
    return spellings


def other_name(evidence: Evidence) -> Change | None:
    """One of the source's names went, and another came."""
    theirs, ours = _names_in(evidence.source), _names_in(evidence.attempt)
    lost = [word for word in theirs if not _is_echoed(word, evidence.attempt)]
    lost = lost or [word for word in evidence.source.words[:1] if _may_be_name(word, evidence)]
    new = [word for word in ours if not _is_echoed(word, evidence.source)]
    return Change("thing", tuple(lost[:1]), tuple(new[:1]), is_certain=True) if lost and new else None


def _names_in(text: Reading) -> list[Word]:
    has_case = not (text.given.isupper() or text.given.istitle())
    dictionary = load_dictionary()

    def is_name(word: Word) -> bool:
        typed = _typed(text, word)
        entry = dictionary.words.get(fold(typed))
        if entry and entry.written.istitle() and entry.zipf >= COMMON_ZIPF:
            return True
        opens = not word.at or word.parsed.nbor(-1).text in (".", "?", ":")
        return has_case and typed.istitle() and (not opens or (not entry and fold(typed) == word.text))

    return [word for word in text.content if _typed(text, word).isalpha() and is_name(word)]


def _may_be_name(word: Word, evidence: Evidence) -> bool:
    """A sentence's first word has a capital anyway: "Tom", "Grace"."""
    is_noun = word.parsed.pos_ == "PROPN" and not is_rewordable(word.text)
    return is_noun and not _is_echoed(word, evidence.attempt)


def _is_echoed(name: Word, other: Reading) -> bool:
    least = min(SAME_ROOT, len(name.text))
    return any(len(commonprefix([name.text, word.text])) >= least for word in other.content)


def _typed(text: Reading, word: Word) -> str:
    return text.given[word.start : word.end].replace("’", "'").removesuffix("'s")
