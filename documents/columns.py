"""Finding the wanted columns under the headings that people give them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from documents.errors import BadInput
from documents.words import fold

OTHER_HEADINGS: Mapping[str, Sequence[str]] = {
    "id": ("essay id", "pair id", "text id"),
    "essay_id": ("id",),
    "prompt": ("prompt text", "essay prompt", "question", "task"),
    "text": ("essay", "essay text", "full text", "response", "answer"),
    "source": ("source sentence", "source text", "original", "original sentence"),
    "first_name": ("given name", "forename", "first"),
    "last_name": ("family name", "surname", "last"),
}
_REMARK = re.compile(r"\(.*?\)|\[.*?\]")  # "Text (required)"


def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, fold(heading[:100])))


@dataclass(frozen=True)
class Columns:
    required: Sequence[str]
    optional: Sequence[str] = ()
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.required, *self.optional)

    def find(self, headings: Sequence[str]) -> dict[str, list[int]]:
        """Where each column is. Its own name wins over an alias; several places mean a repeated heading."""
        exact = [_key(heading) for heading in headings]
        loose = [_key(_REMARK.sub("", heading[:100])) for heading in headings]
        spellings = [(name, name) for name in self.names] + [
            (name, alias)
            for name in self.names
            for alias in (*self.aliases.get(name, ()), *OTHER_HEADINGS.get(name, ()))
        ]
        found: dict[str, list[int]] = {}
        for name, spelling in spellings:
            taken = {place for places in found.values() for place in places}
            wanted = _key(spelling)
            for keys in (exact, loose):
                if places := [
                    place for place, key in enumerate(keys) if key == wanted and place not in taken
                ]:
                    found.setdefault(name, places)
        return found

    def complete(self, found: Mapping[str, object]) -> bool:
        return bool(found) and all(name in found for name in self.required)

    def pick(self, found: Mapping[str, list[int]], cells: Sequence[str], where: str) -> dict[str, str]:
        row = {}
        for name in self.names:
            values = {cells[place] for place in found.get(name, ()) if place < len(cells)} - {""}
            if len(values) > 1:
                raise BadInput(f"{where}: two columns are called {name}, and they differ. Rename one.")
            row[name] = values.pop() if values else ""
        return row

    def missing_error(self, where: str, headings: Sequence[str]) -> BadInput:
        found = self.find(headings)
        missing = " or ".join(name for name in self.required or self.optional if name not in found)
        seen = ", ".join(repr(heading[:30]) for heading in headings[:12] if heading.strip()) or "nothing"
        return BadInput(
            f"{where} has no column called {missing}; found {seen}. "
            f"Head the columns {', '.join(self.required or self.optional)}."
        )
