"""Finding items. Words are matched here, since SQLite and PostgreSQL share no way to ignore accents."""

from dataclasses import dataclass

from anyascii import anyascii
from django.db.models import QuerySet

from classroom.library.starters import Starter, starters
from classroom.models import LibraryItem
from documents import fold


@dataclass(frozen=True)
class Search:
    """An empty field matches everything. Only starters have an age and a genre."""

    words: str = ""
    kind: str = ""
    age: str = ""
    genre: str = ""

    def __bool__(self) -> bool:
        return bool(self.words or self.kind or self.age or self.genre)

    def item_ids(self, items: QuerySet[LibraryItem]) -> list[int]:
        items = (items.filter(kind=self.kind) if self.kind else items).order_by("-updated_at", "-pk")
        if not self.words:
            return list(items.values_list("pk", flat=True))
        rows = items.values_list("pk", "title", "summary", "owner__first_name", "owner__last_name")
        return [pk for pk, *texts in rows if self._is_in(*texts)]

    def starters(self) -> list[Starter]:
        return [
            one
            for one in starters().values()
            if self.kind in ("", one.work_kind.name)
            and self.age in ("", one.age)
            and self.genre in ("", one.genre)
            and self._is_in(one.title, one.summary, one.genre)
        ]

    def _is_in(self, *texts: str) -> bool:
        searched = _bare(" ".join(texts))
        return all(word.strip('",') in searched for word in _bare(self.words).split())


def _bare(text: str) -> str:
    return anyascii(fold(text)).lower()
