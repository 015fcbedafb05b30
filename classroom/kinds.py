"""All that `classroom` knows about a kind of work. Each kind's app registers one when it is ready."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from django.db.models import Model, QuerySet

from accounts.models import User
from classroom.library.content import Content, Table
from classroom.reports.shapes import Chart, Outcome, Usage
from classroom.spans.span import Place
from jobs.models import Priority

# The models ask for their kind, so this module cannot import them.
Work = TypeVar("Work", bound=Model)
LibraryItem = TypeVar("LibraryItem", bound=Model)


@dataclass(frozen=True)
class Snapshot:
    """How one work stands now, for lists and the live grid."""

    progress: str  # "84 words", "2 of 5 sentences"
    is_drifting: bool = False
    is_stuck: bool = False
    has_objection: bool = False  # the pupil disagrees with the feedback, and awaits the teacher
    concern: float = 0  # 0 to 1: how much it needs the teacher's attention
    detail: Any = None  # for the kind's own templates
    has_late_words: bool = False  # the pupil typed on after it was collected or handed in
    is_finished: bool = False  # nothing seems left to do but hand in


@dataclass(frozen=True)
class Traces:
    """Where a pupil's words may lie that no relation leads to. Erasure follows the relations by itself."""

    writing: Sequence[type[Model]]  # the pupil's own rows that have a `text`
    trials: Sequence[type[Model]]  # rows with a `text` into which a teacher may have pasted it
    jobs: Mapping[type[Model], Sequence[str]]  # the kinds of job that name such a row by a bare number


class WorkKind(Protocol[Work, LibraryItem]):  # type: ignore[misc]  # mypy would have Work contravariant
    name: str
    label: str  # as pupils read it
    noun: str  # what a teacher calls its library items
    try_noun: str  # what `Assignment.try_limit` counts
    # URL names
    new_item_page: str
    item_page: str  # takes a library item's id
    pupil_page: str  # takes an assignment's id
    # A folder with the templates that the class's table and the marking screen include: actions,
    # overview_head, overview_cells, overview_foot, marking and marking_aside. The library includes preview.
    templates: str
    starters: Path  # a folder of TOML files with the items that ship
    table: Table | None  # if its items can come from a spreadsheet
    traces: Traces
    gives_hints: bool = False  # on spelling and grammar; such a kind also has top words

    def snapshots(self, works: Sequence[Work]) -> dict[int, Snapshot]:
        """By work id, for works on one assignment, in a fixed number of queries."""

    def overview_context(self, item: LibraryItem, snapshots: Mapping[int, Snapshot]) -> dict[str, Any]:
        """For the kind's columns in the class's table."""

    def marking_context(self, work: Work, query: Mapping[str, str]) -> dict[str, Any]: ...

    def charts(self, works: QuerySet[Work]) -> list[Chart]:
        """For the class report, in a fixed number of queries."""

    def outcomes(self, works: QuerySet[Work]) -> dict[int, Outcome]:
        """By work id, in a fixed number of queries. A work with nothing to tell may be left out."""

    def place(self, work: Work, anchor: str) -> Place | None:
        """The words that a page's anchor names, if this work has them."""

    def quote(self, work: Work, anchor: str) -> str | None:
        return place.quote if (place := self.place(work, anchor)) else None

    def teacher_remarks(self, work: Work) -> Sequence[QuerySet[Any]]:
        """Rows with a `shared_at`, which are passed on to the pupil with the comments."""
        return ()

    def to_data(self, items: Sequence[LibraryItem]) -> dict[int, Content]:
        """All that a teacher has put into each item, by its id, in a fixed number of queries."""

    def from_data(self, owner: User, content: Content, priority: Priority = ...) -> LibraryItem:
        """A new item, or a refusal that names the field. `priority` is for any job that it starts."""

    def hand_in(self, work: Work) -> object:
        """Hands in the work as it stands. Asking twice does it once."""

    def handed_in_text(self, work: Work, anchor: str) -> tuple[str, Sequence[str]] | None:
        """A hand-in's text and what the task gave, if it is to be compared with other hand-ins."""
        return None

    def asking(self, works: QuerySet[Work]) -> Collection[int]:
        """The ids of those whose pupil disagrees with the feedback and awaits the teacher."""
        return ()

    def record(self, work: Work) -> Sequence[tuple[str, str]]:
        """The questions and all that the pupil wrote, under headings that a parent can follow."""
        return ()

    def usage(self) -> Usage:
        """For the admin's charts of the whole school."""

    def uploads_at_stake(self, pupil: User, is_named: Callable[[str], bool]) -> Sequence[Any]:
        """Files that wait to be matched to pupils and may hold this one's work. Each has an `assignment`."""
        return ()

    def discard_upload(self, upload: Any) -> None:
        """One of `uploads_at_stake`."""
        upload.delete()


KINDS: dict[str, WorkKind[Any, Any]] = {}


def register(kind: WorkKind[Any, Any]) -> None:
    KINDS[kind.name] = kind
