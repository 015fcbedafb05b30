"""Markdown tables, which read well in a terminal too."""

from collections.abc import Iterator, Sequence


def table_lines(title: str, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """The first row is the heading. A table without another row is left out."""
    if len(rows) < 2:
        return
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield from (title, "")
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        yield f"| {' | '.join(map(str.ljust, row, widths))} |"
    yield ""


def figure(value: float, sign: str = "") -> str:
    return f"{value:{sign}.3f}".replace("0.", ".", 1) if abs(value) < 1 else f"{value:{sign}.3f}"
