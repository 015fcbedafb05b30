import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.paraphrase.terms import suggest_kept_terms


@pytest.mark.parametrize(
    ("source", "terms"),
    [
        (
            "Last summer, Ada Moreno's class observed dolphins near Lisbon.",
            ("summer", "Ada Moreno", "dolphins", "Lisbon"),
        ),
        (
            "Yeast produces carbon dioxide, and carbon dioxide makes bread rise.",
            ("Yeast", "carbon dioxide", "bread"),
        ),
        ("Many frightened people quickly abandoned their homes.", ()),
        ("ENORMOUS WHALES TRAVEL QUICKLY", ("WHALES",)),
        ("", ()),
    ],
)
def test_names_and_words_with_no_everyday_equal_are_suggested(source, terms):
    assert suggest_kept_terms(source) == terms


@settings(deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["Zoë", "O'Brien's", "zinc", "the", ".", "ß", "“"]) | st.text(max_size=4)))
def test_every_term_stands_in_the_source_as_typed(pieces):
    source = " ".join(pieces)
    assert all(term and term in source for term in suggest_kept_terms(source))


def test_a_web_process_can_suggest_terms():
    script = (
        "import sys; from scoring.paraphrase import terms; terms.suggest_kept_terms('Ice melts.');"
        "print(sorted({'spacy', 'onnxruntime', 'gensim'} & set(sys.modules)))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).strip() == "[]"
