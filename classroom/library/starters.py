"""The prompts and exercises that ship with Draftlight. They stay in files until a teacher takes a copy."""

import tomllib
from dataclasses import dataclass
from functools import cache

from django.utils.text import slugify

from accounts.models import User
from classroom.kinds import KINDS, WorkKind
from classroom.library.content import Content
from classroom.models import LibraryItem

AGES = {"9-11": "Ages 9 to 11", "12-14": "Ages 12 to 14", "15-17": "Ages 15 to 17", "adult": "Adults"}
GENRES = ("opinion", "story", "email", "description", "explanation")


@dataclass(frozen=True)
class Starter:
    work_kind: WorkKind
    age: str
    genre: str
    content: Content

    @property
    def title(self) -> str:
        return self.content["title"]

    @property
    def slug(self) -> str:
        return slugify(self.title)

    @property
    def summary(self) -> str:
        return self.content.get("text") or self.content["passage"]

    @property
    def age_label(self) -> str:
        return AGES[self.age]

    def copy_for(self, owner: User) -> LibraryItem:
        return self.work_kind.from_data(owner, self.content)


@cache
def starters() -> dict[str, Starter]:
    """By slug, for the youngest first."""
    found = [
        Starter(kind, entry.pop("age"), entry.pop("genre"), entry)
        for kind in KINDS.values()
        for path in sorted(kind.starters.glob("*.toml"))
        for entry in tomllib.loads(path.read_text(encoding="utf-8"))["starter"]
    ]
    return {one.slug: one for one in sorted(found, key=lambda one: list(AGES).index(one.age))}
