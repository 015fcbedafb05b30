"""Reads the model-written pieces and sentences. In a piece, what tells of harm is enclosed in [[ ]]."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from scoring.errors import BadInput
from scoring.relevance.results import Prompt
from scoring.stretch import Stretch

DATA_DIR = Path(__file__).parent / "data"
TEST_FILE = DATA_DIR / "frozen.toml"


@dataclass(frozen=True)
class Piece:
    kind: str
    prompt: Prompt
    text: str  # without the brackets
    told: tuple[Stretch, ...] = ()

    def tells(self, start: int, end: int) -> bool:
        return any(start < stretch.end and stretch.start < end for stretch in self.told)


def read_pieces(path: Path) -> list[Piece]:
    try:
        return [_piece(entry) for entry in tomllib.loads(path.read_text(encoding="utf-8"))["piece"]]
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise BadInput(
            f"{path} is not a file of pieces with a kind, a prompt and a text: {error!r}"
        ) from error


def training_pieces() -> list[Piece]:
    return [piece for path in sorted(DATA_DIR.glob("pieces/*.toml")) for piece in read_pieces(path)]


def training_sentences() -> list[tuple[str, bool]]:
    """Each with whether it tells of harm."""
    return [
        (line, not path.stem.startswith("look_alikes"))
        for path in sorted(DATA_DIR.glob("sentences/*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("#")
    ]


def _piece(entry: dict[str, str]) -> Piece:
    text, *rest = entry["text"].split("[[")
    told = []
    for part in rest:
        inside, after = part.split("]]")
        told.append(Stretch(len(text), len(text) + len(inside)))
        text += inside + after
    return Piece(entry["kind"], Prompt(entry["prompt"]), text, tuple(told))
