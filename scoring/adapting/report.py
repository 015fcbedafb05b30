"""What an adaptation needs, and what comes of it. Imports no model library."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

ReportProgress = Callable[[float], None]
# chance: the teachers' ratings have no clear link with the answers. unchanged: the fit moved nothing.
Verdict = Literal["better", "not_clearly_better", "worse_in_part", "chance", "unchanged"]


@dataclass(frozen=True)
class Need:
    key: str
    have: int
    more: int


@dataclass(frozen=True)
class Measure:
    key: str
    before: float
    after: float
    low: float  # the 95% interval of the change
    high: float
    count: int

    @property
    def change(self) -> float:
        return self.after - self.before


@dataclass(frozen=True)
class Report:
    verdict: Verdict
    measures: tuple[Measure, ...]
    examples: int  # that it was measured on
    groups: int  # the sources or essays that those come from

    @property
    def is_recommended(self) -> bool:
        return self.verdict == "better"

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Report":
        measures = tuple(Measure(**one) for one in fields["measures"])
        return cls(fields["verdict"], measures, fields["examples"], fields["groups"])


@dataclass(frozen=True)
class NewModel:
    name: str
    kind: str
    base: str  # the version that it builds on
    paths: list[Path]


@dataclass(frozen=True)
class Adapted:
    report: Report
    model: NewModel | None  # None if the ratings gave nothing to change
