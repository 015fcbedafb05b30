"""Reads a misspelling as the word that was meant, trying the source's words first."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from scoring.paraphrase.evidence.tokens import Token, respelt
from scoring.text import spelling
from scoring.text.forms import word_forms
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.language import LONGEST_WORD
from scoring.text.lexicon import load_lexicon, load_rare_words
from scoring.text.number_words import NUMBER_WORDS
from scoring.text.sounds import sound_of
from scoring.text.spelling import PUPILS_ZIPF, SOUNDS_LIKE, everyday_readings, over_regular, zipf_of

# A reading costs its edits to the letters plus its edits to the sound, less these allowances.
SOURCE_ALLOWANCE = 1.6  # the pupil has just read the source
IN_PLACE_ALLOWANCE = 1.0  # for each neighbour that the word also has in the source
SURE_COST = 0.7  # one silent slip in a very common word: "untill", "realy"


class SourceWords:
    """Knows one source's words and their neighbours."""

    def __init__(self, source: Sequence[Token]) -> None:
        written = [token.text for token in source if token.is_word]
        self._pairs = set(zip(["", *written], [*written, ""], strict=True))
        self._words = set(written)
        lexicon = load_lexicon()
        forms = {form for word in self._words for form in word_forms(word) if form in lexicon}
        self._forms = spelling.Speller(sorted(form for form in forms | self._words if form.isalpha()))
        self._apart = {f"{first}{second}": f"{first} {second}" for first, second in self._pairs}

    def correct(self, attempt: Sequence[Token]) -> list[Token]:
        tokens = self._join_split_words(attempt)
        places = [at for at, token in enumerate(tokens) if token.is_word]
        written = ["", *(tokens[at].text for at in places), ""]
        # Twice, because in a misspelt copy a word's neighbours are misspelt too.
        meant = written
        for _ in range(2):
            inner = zip(written[1:], meant, meant[2:], strict=False)
            meant = ["", *(self._meant(word, before, after) for word, before, after in inner), ""]
        respellings = dict(zip(places, meant[1:], strict=False))
        return [new for at, old in enumerate(tokens) for new in respelt(old, respellings.get(at, old.text))]

    def _join_split_words(self, attempt: Sequence[Token]) -> list[Token]:
        """ "Light house" is the source's "lighthouse"."""
        tokens: list[Token] = []
        for token in attempt:
            last = tokens[-1] if tokens else token
            whole = last.text + token.text
            is_split = tokens and whole in self._words and whole.isalpha() and len(whole) > 3
            if is_split and (last.text, token.text) not in self._pairs:
                tokens[-1] = Token(whole, last.start, token.end)
            else:
                tokens.append(token)
        return tokens

    def _meant(self, word: str, before: str, after: str) -> str:
        if word in self._words or not word.isalpha() or not 1 < len(word) <= LONGEST_WORD:
            return word

        def in_place(reading: str) -> int:
            return ((before, reading) in self._pairs) + ((reading, after) in self._pairs)

        for twin in SOUNDS_LIKE.get(word, ()):
            if twin in NUMBER_WORDS and after in ("hundred", "thousand") and twin in self._words:
                return twin
            if in_place(twin) >= (2 if word in FUNCTION_WORDS and twin in FUNCTION_WORDS else 1):
                return twin
        if zipf_of(word) >= PUPILS_ZIPF:
            return word
        if word in self._apart:
            return self._apart[word]
        if regular := over_regular(word):
            return regular
        is_known = word in load_lexicon() or word in load_rare_words()
        readings = [
            (cost, reading)
            for cost, reading in everyday_readings(word)
            if not is_known or (cost < SURE_COST and sound_of(reading) == sound_of(word) and len(word) > 3)
        ]
        for form, edits in self._forms.near(word, len(word) // 2 + 1, limit=8):
            sound_edits = OSA.distance(sound_of(word), sound_of(form))
            if _could_mean(word, is_known, edits, sound_edits, in_place(form)):
                allowance = SOURCE_ALLOWANCE + IN_PLACE_ALLOWANCE * in_place(form) + (form in self._words) / 4
                readings.append((edits + sound_edits - allowance, form))
        return min(readings)[1] if readings else word


def _could_mean(word: str, is_known: bool, edits: int, sound_edits: int, neighbours: int) -> bool:
    if is_known:
        return sound_edits == 0 and (edits <= 1 or (neighbours == 2 and edits <= 2))
    if sound_edits == 0 or edits <= 1:
        return len(word) > 2 or neighbours > 0
    return sound_edits <= 1 + (len(word) > 8) and edits <= (len(word) + 2 * neighbours) // 3
