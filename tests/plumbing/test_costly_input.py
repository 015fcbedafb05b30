"""Input that would keep a web process busy."""

import random
import unicodedata

import pytest

from documents import BadInput, read_document
from documents.words import normalised
from essays.changes import MOST_WORDS_FOR_DIFFLIB, changes_between
from tests.costly_files import HEAP


def test_a_heap_of_marks_is_sorted_in_pieces_and_none_is_lost():
    found = normalised("NFC", HEAP)
    assert "\u0316" * 31 not in found
    assert found.count("\u0316") == 100_000
    with pytest.raises(BadInput, match="100,000"):
        read_document(HEAP.encode(), "essay.txt")


@pytest.mark.parametrize("form", ["NFC", "NFKC"])
def test_real_writing_is_normalised_as_unicode_says(form):
    text = unicodedata.normalize("NFD", "Tiếng Việt, 한국어, ᾅδης, ｶﾞ, " + "😀…" * 40 + "café ") * 20
    assert normalised(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("count", [50, MOST_WORDS_FOR_DIFFLIB * 9])
def test_the_changes_between_repetitive_drafts_rebuild_both(count):
    paragraph = [f"w{number}" for number in range(120)]
    before = [paragraph[at % 120] for at in range(count)]
    dice = random.Random(3)
    after = [word + "!" if dice.random() < 0.1 else word for word in before]
    changes = changes_between(" ".join(before), " ".join(after))

    def words_but(kind):
        return [word for change in changes if change.kind != kind for word in change.text.split()]

    assert (words_but("added"), words_but("removed")) == (before, after)
    assert sum(len(change.text.split()) for change in changes if change.kind == "same") > 0.8 * count
