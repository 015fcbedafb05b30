"""All that a teacher is shown about a prompt while authoring it."""

from functools import lru_cache

from scoring.relevance.points import find_points
from scoring.relevance.results import Prompt, PromptAnalysis
from scoring.relevance.top_words import find_top_words
from scoring.relevance.topic import REMEMBERED_PROMPTS, has_topic


@lru_cache(REMEMBERED_PROMPTS)
def analyse_prompt(prompt: Prompt) -> PromptAnalysis:
    """The teacher's own words are not merged into the top words; the page that edits them does that."""
    return PromptAnalysis(find_top_words(prompt), find_points(prompt), has_topic(prompt))
