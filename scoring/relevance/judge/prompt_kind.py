"""How far a good answer may stray from a prompt's own words."""

import re
from typing import Literal

from scoring.relevance.instructions import MENTIONS_READING
from scoring.relevance.results import Prompt
from scoring.text.words import count_words, fold

PromptKind = Literal["stated", "open", "title"]

MAX_TITLE_WORDS = 8

_OPEN_ENDED = re.compile(
    r"\b(?:story|stories|tale|narrative|diary|poem|imagine|pretend|(?:a|the) (?:time|day|moment)"
    r" (?:when|that|you)|an? (?:experience|occasion|memory)|from the essay)\b"
)
_SETS_A_TASK = re.compile(
    r"\?|\b(?:write|describe|explain|tell|discuss|compare|give|review|should|why|how)\b"
)


def kind_of(prompt: Prompt) -> PromptKind:
    """An open prompt asks for a story or about a missing reading; a title may just name a spoken task."""
    text = fold(prompt.text)
    if count_words(prompt.passage):
        return "stated"
    if count_words(text) <= MAX_TITLE_WORDS and not _SETS_A_TASK.search(text):
        return "title"
    return "open" if _OPEN_ENDED.search(text) or MENTIONS_READING.search(text) else "stated"
