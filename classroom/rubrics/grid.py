"""A rubric as plain data, and the levels that someone chose on it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Any
from zlib import crc32

from classroom.errors import Refused
from classroom.scales import Scale

MAX_CRITERIA = 12
MAX_LEVELS = 9  # each has a key
MAX_NAME_CHARS = 200
MAX_DESCRIPTOR_CHARS = 600
MAX_POINTS = 1000


@dataclass(frozen=True)
class Level:
    name: str
    points: float | None = None


@dataclass(frozen=True)
class Criterion:
    name: str
    descriptors: tuple[str, ...] = ()  # one for each level
    weight: float = 1


@dataclass(frozen=True)
class Judgement:
    """One criterion of one work. It holds all that it means, so no later edit of the rubric changes it."""

    criterion: str
    level: str
    descriptor: str
    share: float  # 0 to 1
    points: float | None
    most: float | None


_TICKS = (Level("Not yet", 0), Level("Met", 1))


@dataclass(frozen=True)
class Grid:
    title: str
    levels: tuple[Level, ...]  # the weakest first; none in a plain list of success criteria
    criteria: tuple[Criterion, ...]

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Grid":
        criteria = (
            Criterion(**one | {"descriptors": tuple(one.get("descriptors", ()))}) for one in data["criteria"]
        )
        return cls(data["title"], tuple(Level(**one) for one in data.get("levels", ())), tuple(criteria))

    def to_data(self) -> dict[str, Any]:
        criteria = [asdict(one) | {"descriptors": list(one.descriptors)} for one in self.criteria]
        return {"title": self.title, "levels": list(map(asdict, self.levels)), "criteria": criteria}

    def checked(self) -> "Grid":
        """Itself, or a refusal that says what to mend."""
        if not 0 < len(self.criteria) <= MAX_CRITERIA:
            raise Refused(f"A rubric has from 1 to {MAX_CRITERIA} criteria; this has {len(self.criteria)}.")
        if len(self.levels) == 1 or len(self.levels) > MAX_LEVELS:
            raise Refused(f"A rubric has from 2 to {MAX_LEVELS} levels, or none if it is a plain list.")
        for noun, parts in (("level", self.levels), ("criterion", self.criteria)):
            names = [part.name for part in parts]
            if not all(0 < len(name) <= MAX_NAME_CHARS for name in names):
                raise Refused(f"Give each {noun} a name of up to {MAX_NAME_CHARS} characters.")
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise Refused(f"“{twice}” is there twice. Give each {noun} its own name.")
        for criterion in self.criteria:
            if any(len(text) > MAX_DESCRIPTOR_CHARS for text in criterion.descriptors):
                raise Refused(
                    f"A description under “{criterion.name}” is over {MAX_DESCRIPTOR_CHARS} characters."
                )
        points = [level.points for level in self.levels if level.points is not None]
        if points and (len(points) < len(self.levels) or points != sorted(set(points))):
            raise Refused("Give points to every level or to none, rising from the first level to the last.")
        if max(points, default=0) > MAX_POINTS or not all(
            0 < one.weight <= MAX_POINTS for one in self.criteria
        ):
            raise Refused(f"Points go up to {MAX_POINTS:,}, and so does a weight, which must be more than 0.")
        return self

    def options(self, criterion: Criterion) -> list[Judgement]:
        levels = self.levels or _TICKS
        top = levels[-1].points
        descriptors = (*criterion.descriptors, *[""] * len(levels))
        return [
            Judgement(
                criterion.name,
                level.name,
                descriptors[number],
                share=(level.points or 0) / top if top else (number + 1) / len(levels),
                points=(level.points or 0) * criterion.weight if top else None,
                most=top * criterion.weight if top else None,
            )
            for number, level in enumerate(levels)
        ]

    def judge(self, chosen: Mapping[str, str]) -> list[Judgement]:
        """`chosen` has a level's name by control, and may leave criteria open."""
        judged = []
        for criterion in self.criteria:
            if name := chosen.get(control_of(criterion.name)):
                option = next((one for one in self.options(criterion) if one.level == name), None)
                if option is None:
                    raise Refused(f"The rubric has changed: “{criterion.name}” has no level “{name}” now.")
                judged.append(option)
        return judged

    def total(self, judged: Sequence[Judgement], scale: Scale) -> str:
        """The mark that follows once every criterion has points. Grades are for the teacher to choose."""
        if len(judged) != len(self.criteria) or scale.grades or not all(one.most for one in judged):
            return ""
        points = sum(Decimal(str(one.points)) for one in judged)
        most = sum(Decimal(str(one.most)) for one in judged)
        return (scale if scale.top else Scale(top=Decimal(most))).mark_for(Decimal(points) / most)


def control_of(criterion: str) -> str:
    """By its name, so that a stale form never gives a level to another criterion."""
    return f"level-{crc32(criterion.encode()):x}"


def chosen_in(levels: Sequence[Mapping[str, Any]]) -> dict[str, str]:
    return {control_of(one["criterion"]): one["level"] for one in levels}


@dataclass(frozen=True)
class Row:
    """A criterion as a page draws it."""

    name: str
    control: str
    options: list[Judgement]
    chosen: str


def rows_of(grid: Grid, chosen: Mapping[str, str]) -> list[Row]:
    return [
        Row(one.name, control_of(one.name), grid.options(one), chosen.get(control_of(one.name), ""))
        for one in grid.criteria
    ]
