"""Labelled pairs from the corpus, a teacher's export, the ULPC workbook, or STS- and MSRP-style files."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from documents.tables import read_rows
from scoring.errors import BadInput
from scoring.limits import MAX_PARAPHRASE_CHARS
from scoring.paraphrase.columns import TEXT_HEADINGS, split_terms
from scoring.paraphrase.results import DIMENSIONS, Dimension

CORPUS = Path(__file__).parent / "data" / "corpus"
CORPUS_FILES = (CORPUS / "teenagers.csv", CORPUS / "children.csv")
CONTRASTS_FILE = CORPUS / "contrasts.csv"  # for training only: good and reversed attempts in like words

LABEL_HEADINGS = {
    "semantic": ("Semantic_Completeness",),
    "lexical": ("Lexical_Similarity",),
    "syntactic": ("Syntactic_Similarity",),
    "quality": ("Paraphrase_Quality",),
    "is_paraphrase": ("label",),
    "similarity_0_5": ("similarity",),
}
YES_OR_NO = dict.fromkeys(("1", "1.0", "yes", "true"), True) | dict.fromkeys(
    ("0", "0.0", "no", "false"), False
)
LEVEL_SCORES = {"low": 2.0, "mid": 3.5, "high": 5.0}  # for ratings given as levels: the middle of each


@dataclass(frozen=True)
class LabelledPair:
    source: str
    paraphrase: str
    ratings: Mapping[Dimension, float] = field(default_factory=dict)  # 1 to 6; any may be absent
    similarity: float | None = None  # 0 to 5, as in STS
    is_paraphrase: bool | None = None
    kept_terms: tuple[str, ...] = ()
    split: str = ""
    kind: str = ""  # of attempt, or the subset of a public corpus

    @property
    def is_test(self) -> bool:
        return self.split.startswith("test")


def read_labelled_files(paths: Iterable[Path | str]) -> list[LabelledPair]:
    return [pair for path in paths for pair in read_labelled_pairs(path)]


def read_labelled_pairs(path: Path | str) -> list[LabelledPair]:
    """Rows without any label are left out."""
    optional = [*LABEL_HEADINGS, "kept_terms", "split", "kind"]
    aliases = {**TEXT_HEADINGS, **LABEL_HEADINGS, "kind": ("subset",)}
    rows = read_rows(path, list(TEXT_HEADINGS), optional, aliases=aliases)
    if _is_msrp_layout(rows):
        rows = [row | {"is_paraphrase": row["quality"], "quality": ""} for row in rows]
    pairs = [
        _pair(row, f"{Path(path).name}, pair {number}")
        for number, row in enumerate(rows, start=1)
        if any(row[name].strip() for name in LABEL_HEADINGS)
    ]
    if not pairs:
        raise BadInput(
            f"{Path(path).name} has no labelled pair. Add the columns {', '.join(DIMENSIONS)} (1 to 6), "
            "or is_paraphrase (1 or 0)."
        )
    return pairs


def _is_msrp_layout(rows: list[dict[str, str]]) -> bool:
    """MSRP as published heads its yes/no column `Quality`."""
    others = (row[name] for row in rows for name in LABEL_HEADINGS if name != "quality")
    return not any(others) and {row["quality"].strip() for row in rows} <= {"0", "1"}


def _pair(row: Mapping[str, str], where: str) -> LabelledPair:
    if not row["source"].strip():
        raise BadInput(f"{where} has no source. Give every row its source sentence.")
    if max(len(row["source"]), len(row["paraphrase"])) > MAX_PARAPHRASE_CHARS:
        raise BadInput(
            f"{where} has a text of over {MAX_PARAPHRASE_CHARS:,} characters. Shorten or remove it."
        )
    cells = {name: row[name].strip().lower() for name in LABEL_HEADINGS}
    if cells["is_paraphrase"] and cells["is_paraphrase"] not in YES_OR_NO:
        raise BadInput(f"{where}: is_paraphrase is {cells['is_paraphrase']!r}. Write 1 or 0.")
    similarity = cells["similarity_0_5"]
    return LabelledPair(
        row["source"],
        row["paraphrase"],
        {name: _rating(name, cells[name], where) for name in DIMENSIONS if cells[name]},
        _number(similarity, 0, 5, f"{where}: similarity") if similarity else None,
        YES_OR_NO.get(cells["is_paraphrase"]),
        split_terms(row["kept_terms"]),
        row["split"].strip().lower(),
        row["kind"].strip(),
    )


def _rating(dimension: Dimension, cell: str, where: str) -> float:
    if cell in LEVEL_SCORES and (cell != "mid" or dimension == "quality"):
        return LEVEL_SCORES[cell]
    return _number(cell, 1, 6, f"{where}: {dimension}")


def _number(cell: str, lowest: int, highest: int, what: str) -> float:
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        number = math.nan
    if not lowest <= number <= highest:
        raise BadInput(f"{what} is {cell[:30]!r}. Write a number from {lowest} to {highest}.")
    return number
