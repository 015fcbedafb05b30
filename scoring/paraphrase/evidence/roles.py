"""Two things that changed places: who does what to whom, or a cause and its effect."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from scoring.paraphrase.evidence.alignment import Alignment
from scoring.paraphrase.evidence.changes import Change
from scoring.paraphrase.evidence.reading import ARTICLES, Reading, Word
from scoring.text.function_words import word_set

LOOSE_GAP = 3  # small words between the phrases; with more, the sentence was rebuilt
MOST_ROLES = 24  # words compared in pairs; more than any one sentence has

# With these, either order means the same: "Ann met Tom", "Paris is the capital".
_MUTUAL = word_set("""
    and or nor with be meet marry equal resemble match join touch border next near beside opposite like as
    similar same different differ between versus friend neighbour neighbor brother sister cousin call name
    know mean mix combine collide connect link attract repel share play fight face relate
""")
_ONE_WAY = word_set("than into from to before after above below under over inside around behind by")
_ORDERING = word_set("because so before after if therefore")
_CAUSE_FOLLOWS = word_set("because since due thanks")
_EFFECT_FOLLOWS = word_set("so therefore thus why")
_CAUSING = word_set("cause make lead result produce create")
_CLAUSE_JOINS = word_set("and but while whereas or")
_NOUNS = ("NOUN", "PROPN")

Words = tuple[Word, ...]


def find_swap(source: Reading, attempt: Reading, alignment: Alignment) -> Change | None:
    found = [
        *_exchanged_phrases(source, attempt, alignment),
        *_exchanged_cause(source, attempt, alignment),
        *_exchanged_roles(source, attempt, alignment),
    ]
    return max(found, key=lambda change: change.is_certain, default=None)


def _exchanged_phrases(source: Reading, attempt: Reading, alignment: Alignment) -> Iterator[Change]:
    """The source's A-link-B written as B-link-A. Needs no parse of the attempt, which may be broken."""
    blocks = _blocks(attempt, alignment)
    for second, link, first in zip(blocks, blocks[1:], blocks[2:], strict=False):
        if not (first[-1].at < link[0].at and link[-1].at < second[0].at):
            continue
        ours = [alignment.partner[word] for word in (second[-1], link[0], link[-1], first[0])]
        gaps = (
            *source.words[first[-1].at + 1 : link[0].at],
            *source.words[link[-1].at + 1 : second[0].at],
            *attempt.words[ours[0].at + 1 : ours[1].at],
            *attempt.words[ours[2].at + 1 : ours[3].at],
        )
        if not all(any(word.is_content for word in part) for part in (first, second)):
            continue
        is_exact = all(word.text in ARTICLES for word in gaps) and not alignment.opposites
        is_exact &= all(word in alignment.same and alignment.same[word].text == word.text for word in link)
        if len(link) == 1 and link[0].text in _ORDERING:
            kind = "order" if link[0].text in ("before", "after") else "cause"
            yield Change(
                kind, (*first, *link, *second), (), is_exact and _has_verb(first) and _has_verb(second)
            )
        elif _is_one_way(link) and _are_rivals(first, second):
            is_clean = not (_has_verb(first) or _has_verb(second)) and "ADP" not in (
                first[0].parsed.pos_,
                second[0].parsed.pos_,
            )
            if (
                is_clean
                and (is_exact or sum(not word.is_content for word in gaps) <= LOOSE_GAP)
                and not _turns_round(gaps)
            ):
                heads = (_head(first[::-1]), _head(second))
                yield Change("roles", heads, (), is_exact and is_clean and _is_unmixed(link))


def _turns_round(gaps: Words) -> bool:
    """A passive or a new preposition rightly puts the two sides in the other order."""
    return any(word.parsed.pos_ in ("ADP", "AUX", "SCONJ") for word in gaps)


def _blocks(attempt: Reading, alignment: Alignment) -> list[Words]:
    """The source's words in the attempt's order, cut wherever the source's order is broken."""
    blocks: list[list[Word]] = []
    for word in attempt.words:
        twin = alignment.partner.get(word)
        if twin is None or twin.text in ARTICLES:
            continue
        last = blocks[-1][-1] if blocks else twin
        between = twin.parsed.doc[last.parsed.i + 1 : twin.parsed.i] if last.at < twin.at else None
        if between is not None and all(token.is_punct or token.lower_ in ARTICLES for token in between):
            blocks[-1].append(twin)
        else:
            blocks.append([twin])
    return [tuple(block) for block in blocks]


def _has_verb(words: Sequence[Word]) -> bool:
    return any(word.parsed.pos_ in ("VERB", "AUX") and word.parsed.dep_ != "amod" for word in words)


def _is_one_way(link: Words) -> bool:
    return any(
        word.text in _ONE_WAY or (word.parsed.pos_ == "VERB" and not word.stems & _MUTUAL) for word in link
    )


def _is_unmixed(link: Words) -> bool:
    """No word in the link that would let its two sides change places."""
    if any(word.text == "than" for word in link):
        return True
    return not any(word.stems & _MUTUAL - {"be", "with", "and", "as"} for word in link) and _has_verb(link)


def _are_rivals(first: Words, second: Words) -> bool:
    """Of a kind to fill each other's slot, and not two items of one list."""
    one, other = _head(first[::-1]).parsed, _head(second).parsed
    kinds = {"NOUN" if token.pos_ in _NOUNS else token.pos_ for token in (one, other)}
    return other not in one.conjuncts and (len(kinds) == 1 or len(first) == len(second) == 1)


def _head(words: Words) -> Word:
    content = [word for word in words if word.is_content]
    places = {word.parsed.i for word in words}
    nouns = [word for word in content if word.parsed.pos_ in _NOUNS and word.parsed.dep_ != "compound"]
    return next((word for word in nouns if word.parsed.head.i not in places), (nouns or content)[0])


def _exchanged_cause(source: Reading, attempt: Reading, alignment: Alignment) -> Iterator[Change]:
    theirs, ours = _cause_and_effect(source), _cause_and_effect(attempt)
    if not theirs or not ours:
        return

    def shared(side: int, other_side: int) -> int:
        return sum(
            alignment.partner.get(word) in ours[other_side] for word in theirs[side] if word.is_content
        )

    if shared(0, 1) and shared(1, 0) and shared(0, 1) + shared(1, 0) > 2 * (shared(0, 0) + shared(1, 1)):
        yield Change("cause", theirs[0], ())


def _cause_and_effect(text: Reading) -> tuple[Words, Words] | None:
    for word in text.words:
        before, after = text.words[: word.at], text.words[word.at + 1 :]
        if word.text in _CAUSE_FOLLOWS or (word.text == "cause" and word.parsed.pos_ != "VERB"):
            if before:
                return after, before
            clause = text.words_of(list(word.parsed.head.subtree))
            return tuple(clause[1:]), after[len(clause) - 1 :]
        is_degree = word.text == "so" and word.parsed.head.pos_ in ("ADJ", "ADV")
        if before and word.text in _EFFECT_FOLLOWS and not is_degree:
            return before, after
    for word in text.words[1:]:
        if word.stems & _CAUSING and word.parsed.pos_ == "VERB":
            before, after = text.words[: word.at], text.words[word.at + 1 :]
            return (after, before) if text.text_at(word.at + 1) in ("by", "from", "of") else (before, after)
    return None


def _exchanged_roles(source: Reading, attempt: Reading, alignment: Alignment) -> Iterator[Change]:
    """By the parse: the doer became the thing done to, and the other way round."""
    nouns = [word for word in source.content if word in alignment.partner and _role(word)][:MOST_ROLES]
    for one, other in combinations(nouns, 2):
        ours = alignment.partner[one], alignment.partner[other]
        if {"doer", "receiver"} == {_role(one), _role(other)} and (_role(one), _role(other)) == (
            _role(ours[1]),
            _role(ours[0]),
        ):
            verbs = {_verb(word) for word in (one, other)}, {_verb(word) for word in ours}
            if len(verbs[0]) == len(verbs[1]) == 1 and not alignment.opposites:
                yield Change("roles", (one, other), ())


def _verb(word: Word) -> int:
    """Where the verb stands whose clause has this word."""
    heads = (token for token in word.parsed.ancestors if token.pos_ in ("VERB", "AUX"))
    return next((token.i for token in heads), -1)


def _role(word: Word) -> str:
    token = word.parsed
    if token.dep_ == "nsubj" or (token.dep_ == "pobj" and token.head.dep_ == "agent"):
        return "doer"
    is_compared = token.dep_ == "pobj" and token.head.lower_ in _ONE_WAY
    return "receiver" if is_compared or token.dep_ in ("dobj", "nsubjpass", "dative") else ""
