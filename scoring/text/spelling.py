"""The speller: which word a misspelling stands for.

A trained model must go on reading words as it did in training, so each gives a `Speller` its own word list.
`everyday_readings` uses the words that pupils write, and weighs sound and frequency too.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.lexicon import load_lexicon
from scoring.text.number_words import NUMBER_WORDS
from scoring.text.sounds import sound_of

MENDED_LENGTHS = range(4, 20)  # a shorter word is one edit from too many others
MOST_CANDIDATES = 25

# A reading costs its edits to the letters plus its edits to the sound, less an allowance for being common.
ZIPF_ALLOWANCE = 0.45  # for each tenfold of frequency
USUAL_ZIPF = 4.5
EVERYDAY_ZIPF = 5.5  # for the words that the lexicon does not count
PUPILS_ZIPF = 3.2  # a pupil is unlikely to mean a rarer word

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
SOUNDS_LIKE = {word: group.split("/") for group in _HOMOPHONES.split() for word in group.split("/")}


class Speller:
    """Searches one word list. Of words that are equally near, the earlier in the list comes first."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words

    def near(
        self, word: str, edits: int, *, limit: int = MOST_CANDIDATES, same_initial: bool = False
    ) -> list[tuple[str, int]]:
        """Words with their edits, the nearest first. Two letters that changed places are one edit.

        Learners seldom get the first letter wrong, and changing it turns names into words: `same_initial`.
        """
        among = self._by_initial.get(word[:1], ()) if same_initial else self._words
        found = process.extract(word, among, scorer=OSA.distance, score_cutoff=edits, limit=limit)
        return [(candidate, distance) for candidate, distance, _ in found]

    def sounding_like(self, word: str) -> Sequence[str]:
        return self._by_sound.get(sound_of(word), ())

    def mend(self, word: str, edits: int = 1, *, same_initial: bool = False) -> str:
        """The nearest word, or else the word as it is."""
        if len(word) not in MENDED_LENGTHS:
            return word
        nearest = self.near(word, edits, limit=1, same_initial=same_initial)
        return nearest[0][0] if nearest else word

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        return self._grouped(lambda word: word[:1])

    @cached_property
    def _by_sound(self) -> dict[str, list[str]]:
        return self._grouped(sound_of)

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for word in self._words:
            groups[key(word)].append(word)
        return dict(groups)


@cache
def everyday_speller() -> Speller:
    entries = load_lexicon().entries.items()
    known = {form for word, entry in entries if entry.zipf >= PUPILS_ZIPF for form in (word, *entry.forms)}
    return Speller(sorted(filter(str.isalpha, known | FUNCTION_WORDS | NUMBER_WORDS)))


@lru_cache(8192)
def everyday_readings(word: str, limit: int = 1) -> tuple[tuple[float, str], ...]:
    """The words that a pupil may have meant, each after its cost, the likeliest first."""
    speller, sound = everyday_speller(), sound_of(word)
    near = (candidate for candidate, _ in speller.near(word, 2, same_initial=True))
    readings = []
    for candidate in {*near, *speller.sounding_like(word)}:
        edits, sound_edits = OSA.distance(word, candidate), OSA.distance(sound, sound_of(candidate))
        most_edits = (len(word) + 1) // 2 if sound_edits == 0 else 1 + (len(word) > 8 and sound_edits == 1)
        if len(word) > 2 and edits <= most_edits and (sound_edits == 0 or len(word) > 3):
            allowance = ZIPF_ALLOWANCE * (zipf_of(candidate) - USUAL_ZIPF)
            readings.append((edits + sound_edits - allowance, candidate))
    return tuple(sorted(readings)[:limit])


def over_regular(word: str) -> str:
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


def zipf_of(word: str) -> float:
    if word in FUNCTION_WORDS or word in NUMBER_WORDS:
        return EVERYDAY_ZIPF
    lexicon = load_lexicon()
    entry = lexicon.entries.get(lexicon.headword(word))
    return entry.zipf if entry else 0.0
