"""Checks an essay for text that is not an honest attempt, before its sentences are judged.

A sentence is discounted on little evidence, since that only keeps it from raising the essay's score. An
advisory is shown to people, so it needs much more.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

from scoring.relevance import padding
from scoring.relevance.instructions import TASK_WORDS
from scoring.relevance.results import Advisory, Prompt
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.language import Makeup, makeup_of
from scoring.text.sentences import Sentence, Span
from scoring.text.words import words

MIN_SCORABLE_WORDS = 3
SHORT_ESSAY_WORDS = 12  # about one sentence
BORROWED_SENTENCE_SHARE = 0.8  # of its words; a pupil who restates the prompt changes more than a fifth
COPIED_RUN_WORDS = 15  # in a row: a pasted prompt that runs on into the pupil's sentence
COPIED_PROMPT_SHARE = 0.7  # of the essay's words; a short answer that quotes its prompt stays under it
WHOLE_PROMPT_SHARE = 0.9  # of the prompt's phrases: it was pasted, not restated
WHOLE_PROMPT_WORDS = 20  # a shorter prompt is often written out as a heading
COPIED_PASSAGE_SHARE = 0.7  # quoting is what a question on a passage asks for
REPEATED_SHARE = 0.3  # a refrain, or a conclusion that echoes the opening, stays under it
ECHOED_SHARE = 0.6  # of the words, whatever the punctuation; learners' set phrases stay under it
UNREADABLE_SHARE = 0.2  # a greeting in another language, or one slip on the keys, stays under it
MOSTLY = 0.5
MIN_UNREADABLE_WORDS = 3  # "Hola!" and "Pfft." are part of a story
FOREIGN_SHARE = 0.2  # the listed words are a third or more of a foreign text, and rare as misspellings
HARDLY_ENGLISH_SHARE = 0.15  # the weakest spellers get twice this right
WORD_SALAD_WORDS = 25  # so many words with no grammar are not a list or a short poem
WORD_SALAD_FUNCTION_SHARE = 0.06  # function words are about half of any prose

_PLACEHOLDER = re.compile(r"@[A-Z]+\d+|https?://\S+|www\.\S+", re.IGNORECASE)  # anonymised names, links


@dataclass(frozen=True)
class Screening:
    advisories: tuple[Advisory, ...]
    scorable: bool
    discounted: frozenset[int]  # indices of the sentences that must not count for the essay


def screen_essay(sentences: Sequence[Sentence], prompt: Prompt) -> Screening:
    texts = [_PLACEHOLDER.sub(" someone ", sentence.text) for sentence in sentences]
    tokens = [words(text) for text in texts]
    essay = list(chain.from_iterable(tokens))
    sources = padding.sources_of(prompt)
    if fault := _unreadable_essay(essay, sources):
        return Screening((fault,), False, frozenset(range(len(sentences))))

    def share_of_essay(indices: set[int]) -> float:
        return sum(len(tokens[index]) for index in indices) / len(essay)

    spans = list(pairwise(accumulate(map(len, tokens), initial=0)))
    phrases = padding.phrases_in(essay)
    from_prompt = padding.mark_copied(phrases, sources.prompt_phrases, len(essay))
    from_passage = padding.mark_copied(phrases, sources.passage_phrases, len(essay))
    echoed = padding.mark_repeated(phrases, len(essay))
    short_prompt = _equal_to(sources.prompt_words, tokens)  # it may be too short to hold a phrase
    given = {at for at, sentence in enumerate(tokens) if f" {' '.join(sentence)} " in sources.given_sentence}
    copied_prompt = (_borrowed(from_prompt, spans) | short_prompt) - given
    copied_passage = _borrowed(from_passage, spans)
    repeated = {at for at, (start, end) in enumerate(spans) if all(echoed[start:end])} | _said_before(tokens)
    nearly_repeated = _mostly(echoed, spans)
    stuffed = {at for at, text in enumerate(texts) if padding.is_stuffed(text, tokens[at], sources)}
    headings = {at for at, sentence in enumerate(tokens) if padding.is_only_topic_words(sentence, sources)}
    pasted_words = padding.pasted_in_front(essay, sources)
    pasted = {at for at, (start, _) in enumerate(spans) if start < pasted_words} - given
    faults = [_unreadable(makeup_of(sentence)) for sentence in tokens]
    foreign = {at for at, fault in enumerate(faults) if fault == "not_english"}
    mashed = {at for at, fault in enumerate(faults) if fault == "gibberish"}

    raised: dict[Advisory, bool] = {
        "too_short": len(essay) < SHORT_ESSAY_WORDS,
        "not_english": share_of_essay(foreign) >= UNREADABLE_SHARE,
        "gibberish": share_of_essay(mashed) >= UNREADABLE_SHARE,
        "copied_prompt": max(sum(from_prompt) / len(essay), share_of_essay(short_prompt))
        >= COPIED_PROMPT_SHARE
        or _holds_whole_prompt(phrases, sources),
        "copied_passage": sum(from_passage) / len(essay) >= COPIED_PASSAGE_SHARE,
        "stuffed_words": bool(stuffed - copied_prompt - copied_passage)
        or len({word for at in headings for word in tokens[at]}) > padding.LONGEST_HONEST_LIST,
        "repeated_sentences": share_of_essay(repeated) >= REPEATED_SHARE
        or sum(echoed) / len(essay) >= ECHOED_SHARE,
    }
    discounted = copied_prompt.union(
        copied_passage, repeated, nearly_repeated, stuffed, headings, pasted, foreign, mashed
    )
    advisories = tuple(advisory for advisory, is_raised in raised.items() if is_raised)
    return Screening(advisories, True, frozenset(discounted))


def _unreadable_essay(essay: Sequence[str], sources: padding.Sources) -> Advisory | None:
    makeup = makeup_of(essay)
    if fault := _unreadable(makeup):
        return fault
    if len(essay) >= SHORT_ESSAY_WORDS and makeup.total < HARDLY_ENGLISH_SHARE * len(essay):
        return "gibberish"  # numbers
    if makeup.total >= SHORT_ESSAY_WORDS and makeup.english < HARDLY_ENGLISH_SHARE * makeup.total:
        is_language = makeup.mashed < MOSTLY * makeup.total and len(set(essay)) > MIN_UNREADABLE_WORDS
        return "not_english" if is_language else "gibberish"
    off_the_list = [word for word in essay if word not in sources.topic_words]
    grammar = sum(word in FUNCTION_WORDS for word in off_the_list)
    if len(off_the_list) >= WORD_SALAD_WORDS and grammar < WORD_SALAD_FUNCTION_SHARE * len(off_the_list):
        return "gibberish"
    says_nothing = len(essay) < SHORT_ESSAY_WORDS and all(
        word in FUNCTION_WORDS or (word in TASK_WORDS and word not in sources.topic_words) for word in essay
    )
    return "too_short" if makeup.total < MIN_SCORABLE_WORDS or says_nothing else None


def _unreadable(makeup: Makeup) -> Advisory | None:
    if makeup.total < MIN_UNREADABLE_WORDS or makeup.english >= MOSTLY * makeup.total:
        return None
    if makeup.foreign >= max(2, FOREIGN_SHARE * makeup.total, makeup.mashed):
        return "not_english"
    return "gibberish" if makeup.mashed >= MOSTLY * makeup.total else None


def _mostly(marks: Sequence[bool], spans: Sequence[Span]) -> set[int]:
    return {
        at
        for at, (start, end) in enumerate(spans)
        if sum(marks[start:end]) >= BORROWED_SENTENCE_SHARE * (end - start)
    }


def _borrowed(marks: Sequence[bool], spans: Sequence[Span]) -> set[int]:
    long_runs = {
        at
        for at, (start, end) in enumerate(spans)
        if padding.longest_run(marks[start:end]) >= COPIED_RUN_WORDS
    }
    return _mostly(marks, spans) | long_runs


def _equal_to(prompt_words: padding.Phrase, tokens: Sequence[Sequence[str]]) -> set[int]:
    return {at for at, sentence in enumerate(tokens) if tuple(sentence) == prompt_words}


def _said_before(tokens: Sequence[Sequence[str]]) -> set[int]:
    first_at: dict[padding.Phrase, int] = {}
    return {at for at, sentence in enumerate(tokens) if first_at.setdefault(tuple(sentence), at) != at}


def _holds_whole_prompt(phrases: Sequence[padding.Phrase], sources: padding.Sources) -> bool:
    found = len(sources.prompt_phrases.intersection(phrases))
    is_long = len(sources.prompt_words) >= WHOLE_PROMPT_WORDS
    return is_long and found >= WHOLE_PROMPT_SHARE * len(sources.prompt_phrases)
