"""Which of the glossary's topics a prompt is about, by name and by meaning."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from scoring.downloads.cache import CachedModel
from scoring.errors import ModelUnavailable
from scoring.relevance.vocabulary import unit
from scoring.relevance.word_lists.glossary import GLOSSARY_FILES, Mentions, Topic, phrase_of, read_glossary
from scoring.text.encoder import ENCODER, Vectors, load_encoder

# Cosines of a topic and the prompt. A name is evidence, so a topic that is named need not be so near.
NEAR_FOR_PROPER_NAME = 0.17
NEAR_FOR_COMMON_NAME = 0.3
NEAR_FOR_AMBIGUOUS_NAME = 0.36
NEAR_FOR_PASSAGE_NAME = 0.45  # a passage mentions much that it is not about
NEAR_UNNAMED = 0.6
NEAR_UNNAMED_EVERYDAY = 0.52  # its words suit neighbouring questions too, as a science topic's do not

NAME_BONUS = 0.12
NAMED_WORD_BONUS = 0.03  # for each word of the prompt that names it: "Berlin Wall" says more than "wall"
MOST_NAMED_WORDS = 5
RIVAL_WITHIN = 0.06  # of the best score, for a second topic with no name of its own
SECOND_WITHIN = 0.25  # and for one that other words of the prompt name
MOST_TOPICS = 3


@dataclass(frozen=True)
class Match:
    topic: Topic
    score: float
    named_at: frozenset[int]


def match_topics(
    asked: Mentions, passage: Mentions, meaning: Vectors, subjects: frozenset[str]
) -> list[Match]:
    """The best first, and often none."""
    matches = [
        match
        for topic, nearness in zip(read_glossary(), (_topic_vectors() @ meaning).tolist(), strict=True)
        if topic.subject in subjects and (match := _match(topic, nearness, asked, passage))
    ]
    matches.sort(key=lambda match: -match.score)
    chosen = matches[:1]
    for match in matches[1:]:
        taken = frozenset().union(*(other.named_at for other in chosen))
        is_named_apart = bool(match.named_at) and match.named_at.isdisjoint(taken)
        if chosen[0].score - match.score <= (SECOND_WITHIN if is_named_apart else RIVAL_WITHIN):
            chosen.append(match)
    return chosen[:MOST_TOPICS]


def _match(topic: Topic, nearness: float, asked: Mentions, passage: Mentions) -> Match | None:
    if nearness < NEAR_FOR_PROPER_NAME:
        return None
    needed = NEAR_FOR_PROPER_NAME if topic.needs_naming else NEAR_FOR_COMMON_NAME
    names = [
        name for name in topic.names if nearness >= (NEAR_FOR_AMBIGUOUS_NAME if name.is_ambiguous else needed)
    ]
    if named_at := frozenset().union(*map(asked.of_name, names)):
        bonus = NAME_BONUS + NAMED_WORD_BONUS * min(len(named_at), MOST_NAMED_WORDS)
        return Match(topic, nearness + bonus, named_at)
    is_in_passage = nearness >= NEAR_FOR_PASSAGE_NAME and any(map(passage.of_name, names))
    unnamed = NEAR_UNNAMED_EVERYDAY if topic.subject == "everyday" else NEAR_UNNAMED
    if is_in_passage or (nearness >= unnamed and not topic.needs_naming):
        return Match(topic, nearness, frozenset())
    return None


@cache
def _topic_vectors() -> Vectors:
    folder = GLOSSARY_VECTORS.path()
    try:
        return np.load(folder / "topics.npy")
    except (OSError, ValueError, EOFError) as error:
        raise ModelUnavailable(
            f"The glossary's vectors in {folder} are damaged. Delete that folder."
        ) from error


def _encode_glossary(folder: Path) -> None:
    encode, topics = load_encoder().encode, read_glossary()
    titles = encode([topic.title for topic in topics])
    np.save(folder / "topics.npy", unit(titles + encode([_described(topic) for topic in topics])))


def _described(topic: Topic) -> str:
    names = [" ".join(word for phrase in name.phrases for word in phrase) for name in topic.names]
    return ", ".join(dict.fromkeys([*names, *(" ".join(phrase_of(term)) for term in topic.terms)]))


def _fingerprint() -> str:
    source = b"".join([ENCODER.folder_name.encode(), *(path.read_bytes() for path in GLOSSARY_FILES)])
    return hashlib.sha256(source).hexdigest()[:12]


GLOSSARY_VECTORS = CachedModel(
    f"glossary-vectors-{_fingerprint()}", "the glossary's vectors (computed here)", _encode_glossary
)
