"""What Safari 15.4 cannot read, and no browser that the tests drive would notice."""

import re

import pytest

from tests.site import ROOT

TOO_NEW = {
    "js": r"\(\?<[=!]|requestSubmit|\bAbortSignal\.(timeout|any)\W*\(|\.(toSorted|toReversed|groupBy)\(",
    "css": r"@container|color-mix\(|text-decoration: \w+ [^;]+;|\bsubgrid\b|^\s*&",
}
# A shape with empty alternative text is dropped whole, unless the plain form comes first.
LONE_SHAPE = re.compile(r'(content: "[^"]*";\s*)?content: "[^"]*" / ""')


def sources(extension):
    return {path.name: path.read_text() for path in (ROOT / "static" / extension).rglob(f"*.{extension}")}


@pytest.mark.parametrize("extension", TOO_NEW)
def test_nothing_too_new_is_used(extension):
    found = {name: re.search(TOO_NEW[extension], text, re.M) for name, text in sources(extension).items()}
    assert found
    assert {name: match[0] for name, match in found.items() if match} == {}


def test_every_shape_has_a_plain_form():
    assert [name for name, text in sources("css").items() if "" in LONE_SHAPE.findall(text)] == []
