"""Finds words that add nothing of the pupil's own: copied, repeated or stuffed in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from documents.words import plain, words
from scoring.relevance.prompt_analysis import analyse_prompt
from scoring.relevance.results import Prompt
from scoring.text.forms import word_forms
from scoring.text.function_words import FUNCTION_WORDS, content_words, word_set
from scoring.text.lexicon import load_lexicon

PHRASE_WORDS = 5  # shorter runs recur by chance: "on the other hand"
LONGEST_HONEST_RUN = 5  # topic words in a row, as in "high school student cell phone"
LONGEST_HONEST_LIST = 11  # the same with commas: a child does list every food on a menu
PASTED_TOPIC_WORDS = 4  # this many in front of a new sentence are no part of it
PASTED_BEYOND_DOUBT = 7  # and this many before the first word of the pupil's own, whatever follows

Phrase = tuple[str, ...]

_SENTENCE_OPENERS = word_set("""
    i i'm my we our he she it it's they there this the a an last yesterday today nowadays once one when many
    some most people dear hi hello
""")
_CONTINUATIONS = word_set("""
    is are was were can could should would will may might must has have had do does did isn't aren't can't
    doesn't don't and or of for with to at in on by from that which because also always often really
    means
""")
_OPENING_PAIRS = frozenset(("in", word) for word in ("my", "this", "today's", "recent"))
# A sentence that the prompt tells pupils to use is not copying.
_GIVEN_SENTENCE = re.compile(
    r"\b(?:(?:begin|start|end|finish)\w*\b[^.:\"]{0,20} with|continue|carry on)\b[^.:\"]{0,30}[:\"']([^\n]*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sources:
    """What a pupil can see while writing, and so can paste."""

    prompt_words: Phrase
    prompt_phrases: frozenset[Phrase]
    passage_phrases: frozenset[Phrase]
    topic_words: frozenset[str]  # the prompt's content words and every form of its top words
    given_sentence: str  # its words, with a space on each side of each
    keywords: frozenset[str]  # the prompt's content words alone

    def gives(self, sentence: Phrase) -> bool:
        return f" {' '.join(sentence)} " in self.given_sentence


@lru_cache(64)
def sources_of(prompt: Prompt) -> Sources:
    text = plain(prompt.text)
    given = _GIVEN_SENTENCE.search(text)
    own_words = set(content_words(text))
    offered = own_words.union(*map(words, (*prompt.words, *analyse_prompt(prompt).top_words)))
    return Sources(
        prompt_words=tuple(words(text)),
        prompt_phrases=frozenset(phrases_in(words(text))),
        passage_phrases=frozenset(phrases_in(words(prompt.passage))),
        topic_words=frozenset(form for word in offered for form in word_forms(word)) - FUNCTION_WORDS,
        given_sentence=f" {' '.join(words(given[1]))} " if given else "",
        keywords=frozenset(own_words),
    )


def phrases_in(tokens: Sequence[str]) -> list[Phrase]:
    return list(zip(*(tokens[offset:] for offset in range(PHRASE_WORDS)), strict=False))


def mark_copied(phrases: Sequence[Phrase], source: frozenset[Phrase], length: int) -> list[bool]:
    """For each of an essay's `length` words, whether it stands in a phrase that the source has."""
    marks = [False] * length
    for at, phrase in enumerate(phrases):
        if phrase in source:
            marks[at : at + PHRASE_WORDS] = [True] * PHRASE_WORDS
    return marks


def mark_repeated(phrases: Sequence[Phrase], length: int) -> list[bool]:
    """For each word, whether it stands in a phrase that the essay has used before."""
    marks = [False] * length
    seen: set[Phrase] = set()
    for at, phrase in enumerate(phrases):
        if phrase in seen:
            marks[at : at + PHRASE_WORDS] = [True] * PHRASE_WORDS
        seen.add(phrase)
    return marks


def longest_run(marks: Sequence[bool]) -> int:
    return max((len(list(run)) for marked, run in groupby(marks) if marked), default=0)


def is_only_topic_words(tokens: Sequence[str], sources: Sources) -> bool:
    return all(word in sources.topic_words or word == "and" for word in tokens)


def is_stuffed(text: str, tokens: Sequence[str], sources: Sources) -> bool:
    """Whether the sentence strings topic words together with no grammar between them."""
    listed = _most_without_grammar(tokens, sources)
    if listed <= LONGEST_HONEST_RUN:
        return False
    unbroken = max(_most_without_grammar(words(item), sources) for item in re.split(r"[,;]", text))
    return unbroken > LONGEST_HONEST_RUN or listed > LONGEST_HONEST_LIST or listed == len(tokens)


def _most_without_grammar(tokens: Sequence[str], sources: Sources) -> int:
    """The most topic words that stand between one function word and the next."""
    stretches = groupby(tokens, key=FUNCTION_WORDS.__contains__)
    return max((sum(word in sources.topic_words for word in stretch) for _, stretch in stretches), default=0)


def pasted_in_front(tokens: Sequence[str], sources: Sources) -> int:
    """How many of an essay's first words are the prompt's, in any order, run on into another sentence."""
    whole = len(sources.prompt_words)
    if tuple(tokens[:whole]) == sources.prompt_words and (
        whole >= PASTED_BEYOND_DOUBT or not _carries_on(tokens[whole : whole + 2])
    ):
        return whole
    in_prompt = set(sources.prompt_words)
    length = topical = 0
    unseen = set(sources.keywords)
    for at, word in enumerate(tokens):
        if word in sources.topic_words:
            length, topical = at + 1, topical + 1
        elif word not in in_prompt:
            break
        if unseen == {word} and not _carries_on(tokens[at + 1 : at + 3]):
            return length  # a whole title, as in "Honesty Students should ..."
        unseen.discard(word)
    starts_anew = length < len(tokens) and tokens[length] in _SENTENCE_OPENERS
    return length if topical >= (PASTED_TOPIC_WORDS if starts_anew else PASTED_BEYOND_DOUBT) else 0


def _carries_on(following: Sequence[str]) -> bool:
    """Whether these words go on from a subject, as in "Honesty is" or "Honesty helps"."""
    word, after = (*following, "", "")[:2]
    if word in _CONTINUATIONS:
        return after not in ("you", "i", "we") and (word, after) not in _OPENING_PAIRS
    lexicon = load_lexicon()
    is_verb = any("verb" in lexicon.entries[headword].kinds for headword in lexicon.headwords_of(word))
    return is_verb and word.endswith(("s", "ed")) and after not in _CONTINUATIONS
