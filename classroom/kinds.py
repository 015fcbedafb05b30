"""All that `classroom` knows about a kind of work. Each kind's app registers one when it is ready."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WorkKind:
    name: str
    label: str
    pupil_page: str  # a URL name that takes an assignment's id
    class_page: str  # the same, for the teacher


KINDS: dict[str, WorkKind] = {}


def register(kind: WorkKind) -> None:
    KINDS[kind.name] = kind
