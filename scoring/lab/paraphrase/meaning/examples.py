"""Attempts that are labelled with what changed, and where."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
CHANGES_DIR = DATA / "changes"
FROZEN_FILE = DATA / "frozen" / "minimal_changes.toml"
KEPT_KINDS = ("good", "misspelt", "broken")

_SLOT = re.compile(r"\{(\w+)(&?): ([^{}]*)\}")
_BRACKETED = re.compile(r"\[\[(.*?)\]\]")
_STARRED = re.compile(r"\*(\S+)")

Spans = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Example:
    source: str
    attempt: str
    kind: str  # one of KEPT_KINDS, a kind of change, left_out, or "wrong" if the kind is not known
    spans: Spans = ()  # of the attempt: the words that change the meaning, or break the grammar
    source_spans: Spans = ()


def read_changes(folder: Path = CHANGES_DIR) -> list[Example]:
    """The README in that folder describes the format."""
    blocks = (
        block.split("\n")
        for path in sorted(folder.glob("*.txt"))
        for block in path.read_text(encoding="utf-8").strip().split("\n\n")
    )
    return [example for source, *lines in blocks for line in lines for example in _expanded(source, line)]


def read_frozen(path: Path = FROZEN_FILE) -> list[Example]:
    examples = []
    for source in tomllib.loads(path.read_text(encoding="utf-8"))["source"]:
        labelled = list(source["wrong"])
        for kind in KEPT_KINDS:
            texts = source.get(kind) or []
            labelled += [(kind, text) for text in ([texts] if isinstance(texts, str) else texts)]
        for kind, marked in labelled:
            text, spans = _unmarked(marked, _BRACKETED)
            examples.append(Example(source["text"], text, kind, spans))
    return examples


def _expanded(source: str, line: str) -> Iterator[Example]:
    sign, template = line[0], line[2:]
    if sign == "~":
        text, spans = _unmarked(template, _STARRED)
        yield Example(source, text, "broken", spans)
        return
    together = defaultdict(list)
    for slot in _SLOT.finditer(template):
        together[slot[1], 0 if slot[2] or sign == "-" else slot.start()].append(slot.start())
    if sign == "+":
        yield _filled(source, template, "good", ())
    for (kind, _), changed in together.items():
        yield _filled(source, template, kind, changed)


def _filled(source: str, template: str, kind: str, changed: Collection[int]) -> Example:
    source_spans = []

    def fill(slot: re.Match[str]) -> str:
        theirs, *ours = slot[3].split("|")
        if slot.start() not in changed:
            return ours[0]
        if theirs:
            found = re.search(rf"(?<!\w){re.escape(theirs)}(?!\w)", source)
            if not found:
                raise ValueError(f"{theirs!r} is not in {source!r}")
            source_spans.append(found.span())
        return ours[-1] and f"[[{ours[-1]}]]"

    text, spans = _unmarked(_SLOT.sub(fill, template), _BRACKETED)
    return Example(source, text, kind, spans, tuple(source_spans))


def _unmarked(marked: str, mark: re.Pattern[str]) -> tuple[str, Spans]:
    text, spans = "", []
    for at, part in enumerate(mark.split(marked)):
        if at % 2:
            spans.append((len(text), len(text) + len(part)))
        text += part
    return text, tuple(spans)
