"""Essays that teachers have read, as evidence about highlights. Imports no model library."""

from collections.abc import Mapping
from dataclasses import dataclass

from scoring.adapting.report import Need
from scoring.relevance.results import Prompt

MIN_ESSAYS = 20
MIN_CORRECTIONS = 15  # in those essays

Span = tuple[int, int]


@dataclass(frozen=True)
class ReadEssay:
    """In a marked essay, a label that the teacher left alone counts as accepted. In any other it does not."""

    text: str
    prompt: Prompt
    corrected: Mapping[Span, bool]  # whether the sentence is off topic
    accepted: Mapping[Span, bool]
    is_marked: bool


def needs(marked_essays: int, corrections: int) -> list[Need]:
    return [
        Need("essays", marked_essays, max(0, MIN_ESSAYS - marked_essays)),
        Need("corrections", corrections, max(0, MIN_CORRECTIONS - corrections)),
    ]
