from dataclasses import dataclass

from scoring.paraphrase.evidence.reading import Word


@dataclass(frozen=True)
class Change:
    """A change of meaning, with the words of each text that show it.

    A certain one overrules the model. Any other only explains a meaning that the model has rated low.
    """

    kind: str
    source: tuple[Word, ...]
    attempt: tuple[Word, ...]
    is_certain: bool = False
