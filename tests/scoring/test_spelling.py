import pytest

from scoring.text.spelling import Speller, everyday_readings

SPELLER = Speller(["house", "horse", "mouse", "because"])


def test_the_nearest_word_wins_and_then_the_earlier():
    assert SPELLER.near("horse", 1) == [("horse", 0), ("house", 1)]
    assert SPELLER.mend("hoese") == "house"


def test_a_word_too_far_or_too_short_stays():
    assert [SPELLER.mend(word) for word in ("bicuase", "hse", "")] == ["bicuase", "hse", ""]
    assert SPELLER.mend("bicuase", edits=2) == "because"


def test_the_first_letter_can_be_trusted():
    assert (SPELLER.mend("morse"), SPELLER.mend("morse", same_initial=True)) == ("horse", "mouse")


@pytest.mark.parametrize(
    ("written", "meant"), [("rong", "wrong"), ("elefant", "elephant"), ("untill", "until")]
)
def test_everyday_words_are_found_by_their_sound(written, meant):
    assert everyday_readings(written)[0][1] == meant
