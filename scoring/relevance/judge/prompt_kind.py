"""What sort of writing a prompt asks for, which says how far a good answer may stray from its words."""

import re
from typing import Literal

from documents.words import count_words, fold
from scoring.relevance.instructions import MENTIONS_READING
from scoring.relevance.results import Prompt
from scoring.relevance.topic import topic_sentences

# "reading" asks about a text that is not given; a bare "title" may just name a task that was set aloud.
PromptKind = Literal["title", "story", "reading", "argument", "other"]

MAX_TITLE_WORDS = 8

_SETS_A_TASK = re.compile(
    r"\?|\b(?:write|describe|explain|tell|discuss|compare|give|review|should|why|how)\b"
)
_ASKS_FOR_STORY = re.compile(
    r"\b(?:(?:a|an|your)(?: [\w-]+){0,2} (?:story|tale|narrative|diary|poem)"
    r"|(?:continue|finish|complete) (?:the|this) story|(?:a|the) (?:time|day|moment) (?:when|that|you)"
    r"|an? (?:experience|occasion|memory)|pretend)\b|^imagine\b"
)
_CITES_READING = re.compile(r"\b(?:from|in|to) the (?:essay|novel|play|book|speech)\b")
_ASKS_FOR_ARGUMENT = re.compile(
    r"\b(?:(?:dis)?agree|opinions?|views?|discuss|persua\w+|argue[sd]?|debate|should|(?:dis)?advantages?"
    r"|benefits?|drawbacks?|causes?|effects?|solutions?|measures|reasons for|positive or|do you think"
    r"|people (?:think|believe|say)|why is (?:this|it)|problems)\b"
)


def kind_of(prompt: Prompt) -> PromptKind:
    text = fold(prompt.text)
    if _ASKS_FOR_STORY.search(text):
        return "story"
    if count_words(prompt.passage):
        return "other"
    if prompt.pictures and not topic_sentences(prompt.text):
        return "story"  # a picture is a starting point, and its description says little of it
    if count_words(text) <= MAX_TITLE_WORDS and not _SETS_A_TASK.search(text):
        return "title"
    if MENTIONS_READING.search(text) or _CITES_READING.search(text):
        return "reading"
    return "argument" if _ASKS_FOR_ARGUMENT.search(text) else "other"
