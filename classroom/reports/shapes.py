"""What a kind of work tells the reports. Imports no model, so `classroom.kinds` can name these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, QuerySet


@dataclass(frozen=True)
class Entry:
    """One piece of work behind a bar."""

    work_id: int
    note: str
    needs_help: bool = False


@dataclass(frozen=True)
class Bar:
    key: str  # names it in an address
    label: str
    share: float  # its length, 0 to 1
    figure: str  # its length in words: "12 of 28"
    entries: Sequence[Entry]
    tone: str = "good"  # good, attention, bad or plain
    detail: str = ""


@dataclass(frozen=True)
class Chart:
    key: str
    title: str
    explanation: str
    bars: Sequence[Bar]
    when_empty: str


@dataclass(frozen=True)
class Outcome:
    """How one work turned out. It may be shown to its pupil, so it holds nothing like a mark."""

    words: int | None = None
    praise: str = ""
    has_improved: bool = False
    skills: Mapping[str, bool] = field(default_factory=dict)  # whether each one that it called for was shown


@dataclass(frozen=True)
class Weekly:
    """Rows to be counted by week: all of them, or the share that is of interest."""

    key: str
    title: str
    explanation: str
    rows: QuerySet[Any]
    moment: str = "created_at"
    of_interest: Q | None = None


@dataclass(frozen=True)
class Usage:
    volume: Weekly
    overruled: Weekly  # how often teachers disagreed with the model


def tally(groups: Mapping[str, tuple[str, str]], entries: Mapping[str, Sequence[Entry]]) -> list[Bar]:
    """A bar for each group, given as (label, tone), as long as its share of all entries."""
    total = sum(map(len, entries.values()))
    return [
        Bar(key, label, len(found) / total, f"{len(found)} of {total}", found, tone)
        for key, (label, tone) in (groups.items() if total else ())
        for found in [entries.get(key, ())]
    ]
