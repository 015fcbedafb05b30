"""What a prompt is about, once its instructions are taken away. Imports no model library."""

import re
from functools import lru_cache

from documents.words import plain, words
from scoring.relevance.instructions import (
    FREE_CHOICE,
    INSTRUCTION_PHRASES,
    LABEL_WORDS,
    MENTIONS_READING,
    READING_WORDS,
    TASK_WORDS,
    mend_lost_breaks,
)
from scoring.relevance.results import Prompt
from scoring.text.function_words import content_words
from scoring.text.sentences import split_sentences

REMEMBERED_PROMPTS = 1024
TITLE_WORDS = 5
MIN_PASSAGE_WORDS = 5  # content words; fewer is a note such as "see page 12", not a passage
MIN_TEACHER_WORDS = 3  # one or two words may be spellings to practise, not a subject

# "Support your answer with ..." is an instruction whatever it goes on to ask for.
_ADVICE = re.compile(
    r"(?:support|back up|justify) your (?:answer|position|opinion|ideas?|views?|response|argument)"
    r"|(?:check|proofread|edit) your (?:work|writing|spelling)"
    r"|hand (?:it |this )?in\b|due (?:on |by )?\w+day",
    re.IGNORECASE,
)
_CLAUSE_THAT_ASKS = re.compile(r"(?:and )?(?:discuss|explain|giv|us|why|what|includ|say)\w*", re.IGNORECASE)


def topic_text(prompt_text: str) -> str:
    """The prompt without its instructions; a prompt that is nothing else comes back whole."""
    return " ".join(topic_sentences(prompt_text)) or plain(prompt_text)


@lru_cache(REMEMBERED_PROMPTS)
def topic_sentences(prompt_text: str) -> tuple[str, ...]:
    """What is left of each sentence that names a subject."""
    if _is_title(plain(prompt_text)):
        return (plain(prompt_text),)
    ignored = TASK_WORDS | READING_WORDS if MENTIONS_READING.search(plain(prompt_text)) else TASK_WORDS
    sentences = [plain(sentence.text) for sentence in split_sentences(mend_lost_breaks(prompt_text))]
    stripped = (_without_instructions(text) for text in sentences if not _ADVICE.match(text))
    return tuple(text for text in stripped if not ignored.issuperset(content_words(text)))


@lru_cache(REMEMBERED_PROMPTS)
def has_topic(prompt: Prompt) -> bool:
    """Whether the prompt names enough of a subject for anything to be off it."""
    if FREE_CHOICE.search(plain(prompt.text)):
        return False
    return (
        bool(topic_sentences(prompt.text))
        or len(content_words(prompt.passage)) >= MIN_PASSAGE_WORDS
        or len(prompt.words) >= MIN_TEACHER_WORDS
    )


def _is_title(text: str) -> bool:
    tokens = words(text)
    instructions = (MENTIONS_READING, _ADVICE, *INSTRUCTION_PHRASES)
    if len(tokens) > TITLE_WORDS or any(phrase.search(text) for phrase in instructions):
        return False
    names_a_thing = (
        len(tokens) == 2 and tokens[0] == "the" and tokens[1] in ("letter", "message", "note", "postcard")
    )
    return names_a_thing or (
        LABEL_WORDS.isdisjoint(tokens) and (bool(content_words(text)) or len(tokens) > 2)
    )


def _without_instructions(sentence: str) -> str:
    for phrase in INSTRUCTION_PHRASES:
        sentence = " ".join(phrase.sub(" ", sentence).split()).lstrip(",:;-*•. ")
    head, _, last_clause = sentence.rpartition(", ")
    if head and _CLAUSE_THAT_ASKS.match(last_clause) and TASK_WORDS.issuperset(content_words(last_clause)):
        sentence = head
    sentence = re.sub(r" (?=[,.?!])", "", sentence).rstrip(",; ")
    return sentence if sentence.endswith((".", "?", "!", ":", '"')) else f"{sentence}."
