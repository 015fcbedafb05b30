"""A "not" that came or went, or a word turned into its opposite."""

from scoring.paraphrase.evidence.alignment import Alignment
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.reading import Reading, Word
from scoring.paraphrase.evidence.thesaurus import negated_roots
from scoring.text.function_words import word_set
from scoring.text.lexicon import load_lexicon

NEGATIVES = word_set("not no never none nobody nothing nowhere neither")
# These can carry a "not" of their own, or cancel one: "did not leave until" is "left only when".
HIDDEN_NEGATIVES = word_set("""
    without hardly barely scarcely rarely seldom few little only until till unless except instead rather
    nor lack fail refuse stop prevent avoid block deny forbid ban miss lose forget impossible unable too zero
    ignore quit free off than alone empty absent
""")
REACH = 3  # words after a negative that it usually denies
_DENIES_NOTHING = {("not", "only"), ("not", "just"), ("no", "matter"), ("no", "doubt"), ("no", "wonder")}
# "More" for "less" is certain only in the same slot; elsewhere these words mean too many things.
_SLIPPERY = word_set("""
    up down over under back away right left well like keep take give come go let lot much all every light
    last first close cut drop mean kind live stay great top most many more before after later leave
""")


def negatives(text: Reading) -> list[Word]:
    return [
        word
        for word in text.words
        if word.text in NEGATIVES
        and (word.text, text.text_at(word.at + 1)) not in _DENIES_NOTHING
        and (text.text_at(word.at - 1), word.text) != ("or", "not")
    ]


def hidden_negatives(text: Reading) -> list[Word]:
    lexicon = load_lexicon()
    return [
        word
        for word in text.words
        if word.stems & HIDDEN_NEGATIVES
        or word.text.endswith("less")
        or any(root in lexicon for root in negated_roots(word.stems))
    ]


def find_reversal(source: Reading, attempt: Reading, alignment: Alignment) -> Change | None:
    theirs, ours = negatives(source), negatives(attempt)
    hidden = [word for text in (source, attempt) for word in hidden_negatives(text)]
    hidden = [word for word in hidden if word not in alignment.same]
    excused = set()
    flips = []
    for word, other in alignment.opposites:
        denials = _denying(word, theirs) + _denying(other, ours)
        if len(denials) == 1:
            excused.add(denials[0])  # "not cold" for "warm"
        elif _in_same_slot(source, attempt, word, other) or not (word.stems | other.stems) & _SLIPPERY:
            flips.append((word, other))
    theirs, ours = ([word for word in found if word not in excused] for found in (theirs, ours))
    unshared = [word for word in (*source.content, *attempt.content) if not alignment.is_shared(word)]
    if flips:
        word, other = max(flips, key=lambda pair: _in_same_slot(source, attempt, *pair))
        is_certain = (
            len(alignment.opposites) == 1
            and len(theirs) == len(ours)
            and _in_same_slot(source, attempt, word, other)
            and _keeps_order(alignment)
            and not (word.stems & _SLIPPERY and other.stems & _SLIPPERY and word.parsed.pos_ == "VERB")
            and {*hidden} <= {word, other}
            and all(each in alignment.partner for each in {*unshared} - {word, other})
        )
        if is_certain or len(theirs) == len(ours) or _in_same_slot(source, attempt, word, other):
            return Change("opposite", (word,), (other,), is_certain)
    if len(theirs) == len(ours):
        return None
    text, found = (attempt, ours) if len(ours) > len(theirs) else (source, theirs)
    negative = max(found, key=lambda word: (word not in alignment.same, _is_echoed(text, word, alignment)))
    is_certain = (
        abs(len(theirs) - len(ours)) == 1
        and not (hidden or alignment.opposites)
        and _is_echoed(text, negative, alignment)
        and sum(word not in alignment.partner for word in unshared) <= 1
        and not (len(found) == 2 and found[1].at - found[0].at <= REACH)  # "do not have no", "not nothing"
        and "?" not in attempt.text
    )
    phrase = phrase_around(text, negative)
    if text is attempt:
        return Change("added_not", (), phrase, is_certain)
    return Change("lost_not", phrase, (), is_certain)


def _denying(word: Word, found: list[Word]) -> list[Word]:
    return [
        negative
        for negative in found
        if 0 < word.at - negative.at <= REACH
        or (negative.at < word.at and negative.parsed.head in (word.parsed, word.parsed.head))
    ][:1]


def _in_same_slot(source: Reading, attempt: Reading, word: Word, other: Word) -> bool:
    def neighbours(text: Reading, at: int) -> list[str]:
        return [text.text_at(at + step).replace("an", "a") for step in (-1, 1)]

    return neighbours(source, word.at) == neighbours(attempt, other.at)


def _keeps_order(alignment: Alignment) -> bool:
    """ "B is smaller than A" may stand for "A is bigger than B"."""
    places = [run.source[0].at for run in alignment.runs if any(word.is_content for word in run.source)]
    return places == sorted(places)


def _is_echoed(text: Reading, negative: Word, alignment: Alignment) -> bool:
    """Whether the other text has the very word that this negative denies."""
    denied = next((word for word in text.words[negative.at + 1 :] if word.is_content), None)
    return denied in alignment.same


def phrase_around(text: Reading, negative: Word) -> tuple[Word, ...]:
    """The negative with its verb: "could not find"."""
    leans_back = negative.text == "not" and negative.at and text.words[negative.at - 1].parsed.pos_ == "AUX"
    following = text.words[negative.at + 1 : negative.at + 2 + REACH]
    last = next((word.at for word in following if word.is_content), negative.at)
    return text.words[negative.at - bool(leans_back) : last + 1]
