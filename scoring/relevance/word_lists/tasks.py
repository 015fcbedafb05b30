"""What kind of writing a prompt asks for, and the words that go with it. Imports no model library."""

import re
from functools import cache

from documents.words import fold
from scoring.relevance.results import Prompt
from scoring.relevance.word_lists.glossary import DATA_DIR, Topic, lines_of, terms_of

LITERARY = frozenset({"poem", "play", "fiction"})

_ANALYSES = re.compile(
    r"\b(?:how (?:far |effectively )?(?:does|do|is|are|did)|analy[sz]e|explore|compare|discuss|examine"
    r"|evaluate|comment on|in what ways?|to what extent|explain|what (?:does|do|is|are)|why|who)\b"
)
_CREATES = re.compile(
    r"\b(?:write|compose|tell|continue|finish)(?: \w+){0,3} (?:story|poem|play|diary|tale)\b"
)
_PRESENTS = r"(?:present|portray|depict|convey|characteri[sz]e)s?(?:ed|d)?"
_OF_TEXTS = {
    "poem": r"poems?|poets?|poetry|sonnets?|stanzas?",
    "play": r"(?:the|this|a) play|playwright|shakespeare|dramatist|act (?:\d|one|two|three)|soliloquy",
    "rhetoric": r"rhetoric\w*|(?:author|writer|speaker|speech)(?: \w+){0,4} (?:persuade|convince|argument)s?",
    "fiction": r"novel|novella|short story|narrator|protagonist|(?:the|a|main) character|literary|the theme"
    r"|(?:writer|author)(?: \w+)? (?:use|show|create|build)s?"
    rf"|how (?:does|do|is|are)(?: \S+){{1,4}} {_PRESENTS}",
}
_OF_THE_WORLD = {
    "source": r"sources? [a-f1-9]"
    r"|(?:useful|reliable|convincing|trust)\w*(?: \w+){0,5} (?:source|interpretation)s?"
    r"|historians?|(?:primary|this) source",
    "experiment": r"(?:plan|design|describe|write up|your|our|an)(?: \w+)? "
    r"(?:experiment|investigation)|fair test|lab report",
    "instructions": r"instructions|step-by-step|recipe for",
    "discussion": r"both (?:views|sides|these views)|advantages|outweigh|pros and cons|for and against",
    "persuasion": r"persua\w+|convince|argu(?:e|ing)|agree|^should",
}
_ASKS_FOR_CAUSES = re.compile(
    r"\b(?:why|causes?d?|reasons?|consequences?|significan\w+|how far|what extent|impact)\b"
)
_PLAYS = frozenset({"stage directions", "soliloquy", "dramatic irony"})
_POEMS = frozenset({"speaker", "stanza", "sonnet", "rhyme"})


def task_of(prompt: Prompt, topic: Topic | None) -> str:
    """A kind in tasks.txt, or empty."""
    text = fold(prompt.text)
    if _CREATES.search(text):
        return ""
    subject = topic.subject if topic else ""
    if subject != "history" and (_ANALYSES.search(text) or subject == "literature"):
        kind = _first_found(_OF_TEXTS, text)
        if topic and subject == "literature" and topic.needs_naming and kind in ("", "fiction"):
            return "poem" if _POEMS & set(topic.terms) else "play" if _PLAYS & set(topic.terms) else "fiction"
        if kind:
            return kind
    kind = _first_found(_OF_THE_WORLD, text)
    if subject == "history" and kind != "source":
        return _first_found(_OF_TEXTS, text) or ("cause" if _ASKS_FOR_CAUSES.search(text) else "")
    return kind or ("reading" if prompt.passage else "")


def task_terms(kind: str) -> tuple[str, ...]:
    return _tasks().get(kind, ())


def _first_found(patterns: dict[str, str], text: str) -> str:
    return next((kind for kind, pattern in patterns.items() if re.search(rf"\b(?:{pattern})\b", text)), "")


@cache
def _tasks() -> dict[str, tuple[str, ...]]:
    parts = (line.partition(": ") for line in lines_of(DATA_DIR / "tasks.txt"))
    return {kind: terms_of(listed) for kind, _, listed in parts}
