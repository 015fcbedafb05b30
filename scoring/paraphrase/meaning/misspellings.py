"""A second reading of an attempt's misspellings.

The evidence respells a word by its letters and sound alone, as the trees were trained, and may take
"skool" for "skill". The spelling hints weigh the sentence too, at a higher cost.
"""

from documents.words import fold
from scoring.language.hints import find_hints
from scoring.paraphrase.evidence import Evidence
from scoring.paraphrase.evidence.reading import Word
from scoring.text.lexicon import load_lexicon, load_rare_words


def other_spellings(evidence: Evidence) -> dict[Word, str]:
    """Where the hints read one of the pupil's own words otherwise."""
    lowered = "".join(letter.lower()[0] for letter in evidence.attempt.given)  # capitals change no rating
    hints = find_hints(lowered, passage=evidence.source.given, kinds=["spelling"])
    meant = {(hint.start, hint.end): hint.suggestions[0] for hint in hints if hint.suggestions}
    places = [(word.start, word.end) for word in evidence.attempt.words]
    return {
        word: meant[place]
        for word, place in zip(evidence.attempt.words, places, strict=True)
        if place in meant
        and places.count(place) == 1  # not a part of "dont"
        and word not in evidence.alignment.same
        and fold(meant[place]) != word.text
    }


def misspelt_words(evidence: Evidence) -> set[Word]:
    """The pupil's own words that are neither English nor a known name as they were typed."""
    typed = {word: fold(evidence.attempt.given[word.start : word.end]) for word in evidence.attempt.content}
    return {
        word
        for word, text in typed.items()
        if text.isalpha()
        and text not in load_lexicon()
        and text not in load_rare_words()
        and word not in evidence.alignment.same
    }
