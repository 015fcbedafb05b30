from dataclasses import dataclass


@dataclass(frozen=True)
class Stretch:
    """Code points of the text as given."""

    start: int
    end: int
