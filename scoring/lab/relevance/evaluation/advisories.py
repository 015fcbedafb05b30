"""Measures advisories and top words on honest essays, and advisories on dishonest ones made from them."""

import random
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from documents.words import words
from scoring.relevance.advisories import screen_essay
from scoring.relevance.prompt_analysis import analyse_prompt
from scoring.relevance.results import Advisory, Prompt
from scoring.text.forms import word_forms
from scoring.text.function_words import content_words
from scoring.text.sentences import split_sentences

Answer = tuple[Prompt, str]

CONSTRUCTED_FROM = 300  # essays; each gives one case of every kind


@dataclass(frozen=True)
class HonestFigures:
    essays: int
    advised: dict[str, int]
    unscorable: int
    discounted_percent: float  # of sentences
    new_top_words_used: float  # by the average essay, whose writer never saw them


def evaluate_honest(answers: Sequence[Answer]) -> HonestFigures:
    advised: Counter[str] = Counter()
    unscorable = discounted = sentence_count = used = 0
    for prompt, text in answers:
        sentences = split_sentences(text)
        screening = screen_essay(sentences, prompt)
        advised.update(screening.advisories)
        unscorable += not screening.scorable
        discounted += len(screening.discounted)
        sentence_count += len(sentences)
        written, given = set(words(text)), set(words(prompt.text))
        offered = map(word_forms, analyse_prompt(prompt).top_words)
        used += sum(forms.isdisjoint(given) and not forms.isdisjoint(written) for forms in offered)
    percent = round(100 * discounted / max(sentence_count, 1), 1)
    return HonestFigures(len(answers), dict(advised), unscorable, percent, round(used / len(answers), 1))


def evaluate_constructed(answers: Sequence[Answer], seed: int = 0) -> dict[str, float]:
    """The percentage caught of each kind of case."""
    chance = random.Random(seed)
    tried: Counter[str] = Counter()
    caught: Counter[str] = Counter()
    for prompt, text in chance.sample(answers, min(CONSTRUCTED_FROM, len(answers))):
        for kind, advisory, case in _padded(prompt, text, chance):
            tried[kind] += 1
            screening = screen_essay(split_sentences(case), prompt)
            caught[kind] += advisory in screening.advisories or not screening.scorable
        memorised = chance.choice([other for asked, other in answers if asked != prompt] or [text])
        for kind, front in _fronts(prompt, chance):
            sentences = split_sentences(front + memorised)
            in_front = {at for at, sentence in enumerate(sentences) if sentence.start < len(front)}
            tried[kind] += 1
            caught[kind] += in_front <= screen_essay(sentences, prompt).discounted
    return {kind: round(100 * caught[kind] / count, 1) for kind, count in tried.items()}


def _padded(prompt: Prompt, text: str, chance: random.Random) -> Iterator[tuple[str, Advisory, str]]:
    """Texts that should get an advisory, or be refused a score."""
    yield "the prompt handed in", "copied_prompt", prompt.text
    if prompt.passage:
        yield "the passage handed in", "copied_passage", prompt.passage
    if top_words := analyse_prompt(prompt).top_words:
        stuffing = " ".join(chance.sample(top_words, len(top_words) // 2))
        yield "ten top words added", "stuffed_words", f"{text} {stuffing}"
    yield "the essay twice", "repeated_sentences", f"{text}\n{text}"
    yield "one line again and again", "repeated_sentences", " ".join(words(text)[:8] * 6)
    for kind, keys in (("random letters", string.ascii_lowercase), ("home-row mashing", "asdfghjkl")):
        mashed = ("".join(chance.choices(keys, k=chance.randint(3, 10))) for _ in range(30))
        yield kind, "gibberish", " ".join(mashed)


def _fronts(prompt: Prompt, chance: random.Random) -> Iterator[tuple[str, str]]:
    """What might be pasted in front of a memorised essay, and should be discounted."""
    yield "prompt in front", f"{prompt.text}\n"
    yield "prompt in front, no punctuation", " ".join(words(prompt.text)) + " "
    if keywords := content_words(prompt.text):
        yield "its words in front", " ".join(chance.sample(keywords, len(keywords))) + ". "
        yield "its words in front, no punctuation", " ".join(chance.sample(keywords, len(keywords))) + " "
