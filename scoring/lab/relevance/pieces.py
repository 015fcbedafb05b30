"""Reads the model-labelled pieces: short texts whose off-topic sentences are enclosed in [[ ]]."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from scoring.errors import BadInput
from scoring.relevance.results import Prompt
from scoring.text.sentences import Sentence, Span, split_sentences

PIECES_DIR = Path(__file__).parent / "data" / "pieces"
ESSAYS_DIR = Path(__file__).parent / "data" / "essays"  # longer texts, for training only
EVIDENCE_DIR = Path(__file__).parent / "data" / "evidence"  # for the second opinion; new to the networks

Split = Literal["train", "test"]

_TANGENT = re.compile(r"\[\[(.*?)\]\]", re.DOTALL)


@dataclass(frozen=True)
class Piece:
    prompt_id: str
    prompt: Prompt
    genre: str
    writer: str
    text: str  # without the brackets
    tangents: tuple[Span, ...]
    kind: str = ""  # in the frozen sets

    def is_off(self, start: int, end: int) -> bool:
        """Whether most of this stretch lies in a tangent; a run-on can straddle one's edge."""
        inside = sum(max(0, min(end, last) - max(start, first)) for first, last in self.tangents)
        return 2 * inside > end - start

    def labelled_sentences(self) -> list[tuple[Sentence, bool]]:
        return [(found, self.is_off(found.start, found.end)) for found in split_sentences(self.text)]


def split_of(prompt_id: str) -> Split:
    """A prompt whose number divides by three is kept for testing."""
    return "train" if int(prompt_id.rpartition("-")[2]) % 3 else "test"


def read_pieces(split: Split | None, folder: Path = PIECES_DIR) -> list[Piece]:
    """The pieces of one split, or with None all of them. `folder` may be one file."""
    pieces = []
    for path in [folder] if folder.is_file() else sorted(folder.glob("*.toml")):
        try:
            for entry in tomllib.loads(path.read_text(encoding="utf-8"))["prompt"]:
                if split is None or split_of(entry["id"]) == split:
                    pieces += [_piece(entry, piece) for piece in entry["piece"]]
        except (KeyError, ValueError) as error:
            raise BadInput(f"{path} is not a file of labelled pieces: {error!r}") from error
    if not pieces:
        raise BadInput(f"{folder} has no labelled pieces to use. Name a folder of .toml files.")
    return pieces


def _piece(entry: dict[str, Any], piece: dict[str, str]) -> Piece:
    text, tangents = "", []
    for index, part in enumerate(_TANGENT.split(piece["text"])):
        if index % 2:
            tangents.append((len(text), len(text) + len(part)))
        text += part
    if "[[" in text or "]]" in text:
        raise ValueError(f"the brackets of a piece on {entry['id']} do not pair up")
    prompt = Prompt(entry["text"].strip(), entry.get("passage", "").strip())
    return Piece(
        entry["id"], prompt, entry["genre"], piece["writer"], text, tuple(tangents), piece.get("kind", "")
    )
