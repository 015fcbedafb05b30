"""Reads a misspelling as the word that was meant, trying the source's words first."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scoring.paraphrase.evidence.number_words import NUMBER_WORDS
from scoring.paraphrase.evidence.sounds import sound_of
from scoring.paraphrase.evidence.tokens import Token, respelt
from scoring.text.forms import word_forms
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.language import LONGEST_WORD
from scoring.text.lexicon import load_lexicon, load_rare_words

# A reading costs its edits to the letters plus its edits to the sound, less these allowances.
SOURCE_ALLOWANCE = 1.6  # the pupil has just read the source
IN_PLACE_ALLOWANCE = 1.0  # for each neighbour that the word also has in the source
ZIPF_ALLOWANCE = 0.45  # for each tenfold of frequency
USUAL_ZIPF = 4.5
EVERYDAY_ZIPF = 5.5  # for the words that the lexicon does not count
PUPILS_ZIPF = 3.2  # a pupil is unlikely to mean a rarer word that the source lacks
SURE_COST = 0.7  # one silent slip in a very common word: "untill", "realy"
MOST_CANDIDATES = 25

_HOMOPHONES = (
    "there/their to/too/two no/know new/knew hole/whole then/than of/off were/where/wear hear/here "
    "piece/peace pieces/peaces weather/whether/wether write/right threw/through by/buy/bye sea/see son/sun "
    "one/won which/witch would/wood eight/ate for/four hour/our meat/meet week/weak tail/tale plain/plane "
    "flour/flower blue/blew night/knight lose/loose quiet/quite desert/dessert affect/effect whit/with "
    "breath/breathe cloths/clothes form/from pray/prey break/brake made/maid bare/bear hair/hare "
    "road/rode sail/sale sell/cell sells/cells steal/steel wait/weight way/weigh hi/high past/passed "
    "root/route rain/reign heard/herd pole/poll poor/pour sum/some wile/while wen/when wale/whale "
    "wales/whales beach/beech bee/be aloud/allowed board/bored principal/principle dose/does"
)
_SOUNDS_LIKE = {word: group.split("/") for group in _HOMOPHONES.split() for word in group.split("/")}


class Speller:
    """Knows one source's words and their neighbours."""

    def __init__(self, source: Sequence[Token]) -> None:
        written = [token.text for token in source if token.is_word]
        self._pairs = set(zip(["", *written], [*written, ""], strict=True))
        self._words = set(written)
        lexicon = load_lexicon()
        forms = {form for word in self._words for form in word_forms(word) if form in lexicon}
        self._forms = sorted(form for form in forms | self._words if form.isalpha())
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
        spelling = dict(zip(places, meant[1:], strict=False))
        return [new for at, old in enumerate(tokens) for new in respelt(old, spelling.get(at, old.text))]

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

        for twin in _SOUNDS_LIKE.get(word, ()):
            if twin in NUMBER_WORDS and after in ("hundred", "thousand") and twin in self._words:
                return twin
            if in_place(twin) >= (2 if word in FUNCTION_WORDS and twin in FUNCTION_WORDS else 1):
                return twin
        if _zipf(word) >= PUPILS_ZIPF:
            return word
        if word in self._apart:
            return self._apart[word]
        if regular := _over_regular(word):
            return regular
        is_known = word in load_lexicon() or word in load_rare_words()
        readings = [
            (cost, reading)
            for cost, reading in _everyday_readings(word)
            if not is_known or (cost < SURE_COST and sound_of(reading) == sound_of(word) and len(word) > 3)
        ]
        near = process.extract(
            word, self._forms, scorer=OSA.distance, score_cutoff=len(word) // 2 + 1, limit=8
        )
        for form, edits, _ in near:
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


def _over_regular(word: str) -> str:
    """A learner's "flys" is "flies", and "growed" is a form of "grow"."""
    lexicon = load_lexicon()
    if word in lexicon:
        return ""
    if (
        word.endswith(("ys", "yed"))
        and (mended := word.replace("ys", "ies").replace("yed", "ied")) in lexicon
    ):
        return mended
    entry = lexicon.entries.get(word.removesuffix("ed"))
    is_irregular = entry and "verb" in entry.kinds and not any(form.endswith("ed") for form in entry.forms)
    return word.removesuffix("ed") if is_irregular else ""


def _zipf(word: str) -> float:
    if word in FUNCTION_WORDS or word in NUMBER_WORDS:
        return EVERYDAY_ZIPF
    lexicon = load_lexicon()
    entry = lexicon.entries.get(lexicon.headword(word))
    return entry.zipf if entry else 0.0


@lru_cache(8192)
def _everyday_readings(word: str) -> tuple[tuple[float, str], ...]:
    by_initial, by_sound = _everyday_words()
    sound = sound_of(word)
    near = process.extract(
        word, by_initial.get(word[0], ()), scorer=OSA.distance, score_cutoff=2, limit=MOST_CANDIDATES
    )
    readings = []
    for candidate in {*(found[0] for found in near), *by_sound.get(sound, ())}:
        edits, sound_edits = OSA.distance(word, candidate), OSA.distance(sound, sound_of(candidate))
        most_edits = (len(word) + 1) // 2 if sound_edits == 0 else 1 + (len(word) > 8 and sound_edits == 1)
        if len(word) > 2 and edits <= most_edits and (sound_edits == 0 or len(word) > 3):
            readings.append(
                (edits + sound_edits - ZIPF_ALLOWANCE * (_zipf(candidate) - USUAL_ZIPF), candidate)
            )
    return tuple(sorted(readings)[:1])


@cache
def _everyday_words() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """By first letter, and by sound."""
    entries = load_lexicon().entries.items()
    known = {form for word, entry in entries if entry.zipf >= PUPILS_ZIPF for form in (word, *entry.forms)}
    by_initial, by_sound = defaultdict(list), defaultdict(list)
    for word in sorted(filter(str.isalpha, known | FUNCTION_WORDS | NUMBER_WORDS)):
        by_initial[word[0]].append(word)
        by_sound[sound_of(word)].append(word)
    return dict(by_initial), dict(by_sound)
