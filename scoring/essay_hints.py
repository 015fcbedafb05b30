"""Hints for an essay as a pupil gets them."""

from scoring.concerns.finder import find_concerns
from scoring.language.hints import find_hints
from scoring.language.results import Hint, Spelling
from scoring.limits import MAX_ESSAY_CHARS
from scoring.relevance.results import Prompt
from scoring.text.starters import starter_spans


def hints_for_essay(text: str, prompt: Prompt, *, spelling: Spelling = "any") -> tuple[Hint, ...]:
    """The task's own words are left alone, and so is a child's telling of harm."""
    if len(text) > MAX_ESSAY_CHARS:
        return ()
    sheltered = [(one.start, one.end) for one in find_concerns(text, prompt).sheltered]
    return find_hints(
        text,
        prompt=" ".join((prompt.text, *prompt.pictures)),
        passage=prompt.passage,
        words=prompt.words,
        spelling=spelling,
        skip=sheltered + starter_spans(text, prompt.starters),
    )
