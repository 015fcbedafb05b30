import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from documents.words import count_words
from scoring.text.sentences import MAX_WORDS, split_sentences

FRAGMENTS = [
    "Dr",
    "we",
    "U.S",
    "2",
    "don’t",
    "👍🏿",
    "é",
    "李明",
    "and",
    ".",
    "!",
    "…",
    '"',
    " ",
    " ",
    "\r\n",
    "\x00",
]
messy_text = st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=300).map("".join))


def texts(text):
    return [sentence.text for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "parts",
    [
        ["we went home.", "it was late .", "Dr. Rao paid 2.50 for tea"],
        ["We saw\u00a0ducks.", "\x03\x00\r\n", "They were loud."],
        ["I love dogs 👍🏿.", "\r\n", "Taxes rose."],
        ["Dear Sam,", "\n", "How are you?", " ", "I am fine!!!", "\n", "From Mia"],
        ['"Run!" she said.', " ", "“Why?” asked Tom.", " ", '"Go home."', " ", "He went."],
        ["We live in the U.S. now.", " ", "We left at 5 p.m.", " ", "Then it rained."],
        ["J. K. Rowling wrote it, e.g. on trains.", " ", "So did I.", "  ", "Sam did not."],
        ["See www.school.org/a.html or ask a.b@school.org.", " ", "It helps."],
        ["1. Boil the water.", "\n", "2. Add the tea."],
        ["I was 10.", "We moved."],
        ["I waited... and waited.", " ", "He came."],
        ["We walked to the\nriver."],
    ],
)
def test_learner_punctuation(parts):
    expected = [part for part in parts if count_words(part)]
    assert texts("".join(parts)) == expected
    assert texts("".join(parts).upper()) == [part.upper() for part in expected]


def test_a_wrapped_paragraph_is_not_cut_at_line_ends():
    text = (
        "Many people believe that children should spend far more time playing\n"
        "outside. I agree with them because fresh air keeps all of us feeling\n"
        "healthy."
    )
    assert [sentence.split()[-1] for sentence in texts(text)] == ["outside.", "healthy."]


def test_a_run_on_is_cut_at_clauses_and_nothing_is_dropped():
    text = " ".join(["and then we went down to the big park near my old house with Sam"] * 10)
    pieces = texts(text)
    assert count_words(text) == 150
    assert " ".join(pieces) == text
    assert all(10 <= count_words(piece) <= 35 and piece.startswith("and then") for piece in pieces)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We saw\u00a0ducks.\x03\x00\r\nThey were loud.", 6),
        ("I don’t like rain/snow.\nIt's ice-cold.", 7),
        ("It cost 2.50 - wow 👍🏿", 4),
        ("Zoe\u0308 came", 2),
    ],
)
def test_word_counts(text, expected):
    assert count_words(text) == expected


@settings(max_examples=400, derandomize=True, deadline=None)
@given(messy_text)
def test_offsets_are_exact_and_every_word_is_kept(text):
    sentences = split_sentences(text)
    position = 0
    for sentence in sentences:
        assert position <= sentence.start < sentence.end
        assert text[sentence.start : sentence.end] == sentence.text
        assert count_words(sentence.text) <= MAX_WORDS
        position = sentence.end
    assert sum(count_words(sentence.text) for sentence in sentences) == count_words(text)
