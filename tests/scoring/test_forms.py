import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from documents.words import words
from scoring.text.forms import word_forms


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("child", {"children", "child's"}),
        ("Swim", {"swim", "swims", "swam", "swum", "swimming"}),
        ("happy", {"happier", "happiest"}),
        ("good", {"better", "best"}),
        ("person", {"people"}),
        ("colour", {"color", "colors", "coloured"}),
        ("organize", {"organise", "organising"}),
        ("puppies", {"puppy"}),
        ("vlog", {"vlogs", "vlogging"}),
        ("ice cream", {"ice creams", "ice-cream", "icecream"}),
        ("take part", {"took part", "taking part"}),
    ],
)
def test_any_form_ticks_the_word(word, forms):
    assert forms <= word_forms(word)


@pytest.mark.parametrize(
    ("word", "other"),
    [
        ("evening", "even"),
        ("ground", "grind"),
        ("number", "numb"),
        ("news", "new"),
        ("car", "care"),
        ("bee", "been"),
    ],
)
def test_a_word_that_only_looks_like_a_form_does_not(word, other):
    assert other not in word_forms(word)


@given(st.text(max_size=30))
def test_whatever_a_teacher_types_ticks_itself(text):
    written = " ".join(words(text))
    assert written in word_forms(text) if written else not word_forms(text)


def test_the_web_process_loads_no_model_library():
    code = "import sys, scoring.text.forms as f; f.word_forms('dog'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
