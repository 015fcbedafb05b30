"""Checks an essay for text that is not an honest attempt, before its sentences are judged.

A sentence is discounted on little evidence, since that only keeps it from raising the essay's score. An
advisory is shown to people, so it needs much more.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from documents.words import words
from scoring.relevance import padding
from scoring.relevance.instructions import TASK_WORDS
from scoring.relevance.results import Advisory, Prompt
from scoring.text.function_words import FUNCTION_WORDS
from scoring.text.language import Makeup, makeup_of
from scoring.text.sentences import Sentence
from scoring.text.starters import starter_marks

MIN_SCORABLE_WORDS = 3
SHORT_ESSAY_WORDS = 12  # about one sentence
BORROWED_SENTENCE_SHARE = 0.8  # of its words; a pupil who restates the prompt changes more than a fifth
COPIED_RUN_WORDS = 15  # in a row: a pasted prompt that runs on into the pupil's sentence
COPIED_PROMPT_SHARE = 0.7  # of the essay's words; a short answer that quotes its prompt stays under it
WHOLE_PROMPT_SHARE = 0.9  # of the prompt's phrases: it was pasted, not restated
WHOLE_PROMPT_WORDS = 20  # a shorter prompt is often written out as a heading
COPIED_PASSAGE_SHARE = 0.7  # quoting is what a question on a passage asks for
REPEATED_SHARE = 0.3  # a refrain, or a conclusion that echoes the opening, stays under it
LONGEST_REFRAIN = 4  # times for one sentence
ECHOED_SHARE = 0.6  # of the words, whatever the punctuation; learners' set phrases stay under it
UNREADABLE_SHARE = 0.2  # a greeting in another language, or one slip on the keys, stays under it
MOSTLY = 0.5
MIN_UNREADABLE_WORDS = 3  # "Hola!" and "Pfft." are part of a story
FOREIGN_SHARE = 0.2  # the listed words are a third or more of a foreign text, and rare as misspellings
HARDLY_ENGLISH_SHARE = 0.15  # the weakest spellers get twice this right
WORD_SALAD_WORDS = 25  # so many words with no grammar are not a list or a short poem
WORD_SALAD_FUNCTION_SHARE = 0.06  # function words are about half of any prose
UNSTOPPED_WORDS = 30  # with no stop at all; fewer may be one sentence that is not finished yet
WORDS_TO_A_STOP = 80  # long-winded writers stay under half of this
SHORTEST_PROSE_LINE = 8  # words on average; shorter lines are verse or a list

_STOP = re.compile(r"[.!?…。！？]\W*$")
_NEEDS_NO_STOPS = re.compile(
    r"\b(?:an?|your|some)(?: [\w-]+){0,2} (?:poems?|haikus?|rap|song|list|notes)\b|\bfree verse",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"@[A-Z]+\d+|https?://\S+|www\.\S+", re.IGNORECASE)  # anonymised names, links


@dataclass(frozen=True)
class Screening:
    advisories: tuple[Advisory, ...]
    scorable: bool
    discounted: frozenset[int]  # indices of the sentences that must not count for the essay


class _Essay:
    """The essay's words, by sentence and in one run: pasting pays no heed to where sentences end."""

    def __init__(self, sentences: Sequence[Sentence], starters: tuple[str, ...]) -> None:
        self.texts = [_PLACEHOLDER.sub(" someone ", sentence.text) for sentence in sentences]
        self.sentences = [tuple(words(text)) for text in self.texts]
        self.words = list(chain.from_iterable(self.sentences))
        self.spans = list(pairwise(accumulate(map(len, self.sentences), initial=0)))
        self.phrases = padding.phrases_in(self.words)
        self.in_starter = starter_marks(self.words, starters)

    def outside_starters(self, marks: Sequence[bool]) -> list[bool]:
        return [mark and not is_given for mark, is_given in zip(marks, self.in_starter, strict=True)]

    def share(self, indices: set[int]) -> float:
        return sum(len(self.sentences[index]) for index in indices) / len(self.words)

    def where(self, test: Callable[[padding.Phrase], bool]) -> set[int]:
        return {at for at, sentence in enumerate(self.sentences) if test(sentence)}

    def marked(self, marks: Sequence[bool], share: float) -> set[int]:
        """The sentences with at least this share of their words marked."""
        return {
            at for at, (start, end) in enumerate(self.spans) if sum(marks[start:end]) >= share * (end - start)
        }

    def borrowed(self, marks: Sequence[bool]) -> set[int]:
        runs = (padding.longest_run(marks[start:end]) for start, end in self.spans)
        long_runs = {at for at, run in enumerate(runs) if run >= COPIED_RUN_WORDS}
        return self.marked(marks, BORROWED_SENTENCE_SHARE) | long_runs


class _Finding(NamedTuple):
    discounted: set[int]
    is_advised: bool


def screen_essay(sentences: Sequence[Sentence], prompt: Prompt) -> Screening:
    essay, sources = _Essay(sentences, prompt.starters), padding.sources_of(prompt)
    if fault := _unreadable_essay(essay.words, sources):
        return Screening((fault,), False, frozenset(range(len(sentences))))
    faults = [_unreadable(makeup_of(sentence)) for sentence in essay.sentences]
    copied_prompt, copied_passage = _copied_prompt(essay, sources), _copied_passage(essay, sources)
    findings: dict[Advisory, _Finding] = {
        "too_short": _Finding(essay.marked(essay.in_starter, 1), len(essay.words) < SHORT_ESSAY_WORDS),
        "not_english": _unreadable_part(essay, faults, "not_english"),
        "gibberish": _unreadable_part(essay, faults, "gibberish"),
        "copied_prompt": copied_prompt,
        "copied_passage": copied_passage,
        "stuffed_words": _stuffed(essay, sources, copied_prompt.discounted | copied_passage.discounted),
        "repeated_sentences": _repeated(essay),
    }
    # Full stops would not mend a list of pasted words, so that is not what its writer is asked for.
    if not any(finding.is_advised for finding in findings.values()):
        findings["no_full_stops"] = _Finding(set(), _lacks_full_stops(essay, prompt))
    discounted = frozenset(chain.from_iterable(finding.discounted for finding in findings.values()))
    return Screening(
        tuple(name for name, finding in findings.items() if finding.is_advised), True, discounted
    )


def _copied_prompt(essay: _Essay, sources: padding.Sources) -> _Finding:
    marks = essay.outside_starters(
        padding.mark_copied(essay.phrases, sources.prompt_phrases, len(essay.words))
    )
    titles = essay.where(sources.prompt_words.__eq__)  # a short prompt holds no phrase
    given = essay.where(sources.gives)
    phrases_found = len(sources.prompt_phrases.intersection(essay.phrases))
    is_long = len(sources.prompt_words) >= WHOLE_PROMPT_WORDS
    is_whole = is_long and any(marks) and phrases_found >= WHOLE_PROMPT_SHARE * len(sources.prompt_phrases)
    share = max(sum(marks) / len(marks), essay.share(titles))
    return _Finding((essay.borrowed(marks) | titles) - given, is_whole or share >= COPIED_PROMPT_SHARE)


def _copied_passage(essay: _Essay, sources: padding.Sources) -> _Finding:
    marks = essay.outside_starters(
        padding.mark_copied(essay.phrases, sources.passage_phrases, len(essay.words))
    )
    return _Finding(essay.borrowed(marks), sum(marks) >= COPIED_PASSAGE_SHARE * len(marks))


def _stuffed(essay: _Essay, sources: padding.Sources, copied: set[int]) -> _Finding:
    stuffed = {
        at for at, text in enumerate(essay.texts) if padding.is_stuffed(text, essay.sentences[at], sources)
    }
    headings = essay.where(lambda sentence: padding.is_only_topic_words(sentence, sources))
    pasted_words = 0 if essay.in_starter[0] else padding.pasted_in_front(essay.words, sources)
    pasted = {at for at, (start, _) in enumerate(essay.spans) if start < pasted_words}
    in_headings = {word for at in headings for word in essay.sentences[at]}
    is_advised = bool(stuffed - copied) or len(in_headings) > padding.LONGEST_HONEST_LIST
    given = essay.where(sources.gives)
    return _Finding((stuffed | headings | pasted) - given, is_advised)


def _repeated(essay: _Essay) -> _Finding:
    marks = essay.outside_starters(padding.mark_repeated(essay.phrases, len(essay.words)))
    first_at: dict[padding.Phrase, int] = {}
    again = {at for at, sentence in enumerate(essay.sentences) if first_at.setdefault(sentence, at) != at}
    times = Counter(sentence for sentence in essay.sentences if len(sentence) >= padding.PHRASE_WORDS)
    is_advised = (
        essay.share(again | essay.marked(marks, 1)) >= REPEATED_SHARE
        or sum(marks) >= ECHOED_SHARE * len(marks)
        or max(times.values(), default=0) > LONGEST_REFRAIN
    )
    return _Finding(again | essay.marked(marks, BORROWED_SENTENCE_SHARE), is_advised)


def _lacks_full_stops(essay: _Essay, prompt: Prompt) -> bool:
    length, stops = len(essay.words), sum(bool(_STOP.search(text)) for text in essay.texts)
    is_prose = length >= SHORTEST_PROSE_LINE * len(essay.texts) and not _NEEDS_NO_STOPS.search(prompt.text)
    return is_prose and length >= max(UNSTOPPED_WORDS, WORDS_TO_A_STOP * stops)


def _unreadable_part(essay: _Essay, faults: Sequence[Advisory | None], kind: Advisory) -> _Finding:
    found = {at for at, fault in enumerate(faults) if fault == kind}
    return _Finding(found, essay.share(found) >= UNREADABLE_SHARE)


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
