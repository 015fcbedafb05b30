import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.paraphrase.advice import advise
from scoring.paraphrase.evidence import gather_evidence

SOURCE = "The fox chased three rabbits because it was hungry."
PRAISE = {"semantic": 5.8, "lexical": 2.0, "syntactic": 2.0, "quality": 5.5}


def advice_for(attempt, source=SOURCE, kept=(), **scores):
    return advise(gather_evidence(source, attempt, kept), PRAISE | scores)


@pytest.mark.parametrize(
    ("attempt", "finding"),
    [
        ("This sentence says that the fox chasd three rabits becos it was hungrey", "copy"),
        ("The fox chased five rabbits because it was hungry.", "number"),
        ("The fox didn’t chase three rabbits because it was hungry.", "negation"),
        ("Three rabbits chased the fox because it was hungry.", "swapped"),
        ("asdfgh jkjkjk qwerty", "garbage"),
        ("El zorro tenía hambre y por eso corrió tras los conejos", "other_language"),
        ("In other words", "empty"),
    ],
)
def test_certain_evidence_overrules_a_models_praise(attempt, finding):
    advice = advice_for(attempt)
    assert advice.finding == finding
    assert advice.scores["quality"] <= 2
    assert advice_for(attempt.upper().replace("’", "'")) == advice


@pytest.mark.parametrize(
    ("source", "attempt"),
    [
        (SOURCE, "Three rabbits were chased by the fox, which needed food."),
        ("About 50% of the class walks to school.", "Half of the children come on foot."),
        ("The soup was warm.", "The soup was not cold."),
        ("Too much sugar harms teeth.", "You get cavities from lots of candy."),
    ],
)
def test_fair_rewording_is_not_accused(source, attempt):
    advice = advice_for(attempt, source)
    assert advice.finding == "good"
    assert "missing" not in {mark.kind for mark in advice.source_marks}


@pytest.mark.parametrize(
    ("source", "attempt", "finding"),
    [
        ("Please knock before you come in.", "Please come in, and after that knock.", "swapped"),
        (
            "He left the house without locking the door.",
            "He left the house after locking the door.",
            "negation",
        ),
        (SOURCE, "A fox once stole my shoe from the garden shed", "opinion"),
        (SOURCE, "hungry three it fox because chased was", "garbage"),
    ],
)
def test_a_likely_cause_is_named_only_when_the_meaning_is_rated_low(source, attempt, finding):
    assert advice_for(attempt, source, semantic=2.2, quality=2.0).finding == finding
    assert advice_for(attempt, source).finding != finding


def test_the_missing_idea_is_quoted_and_marked():
    advice = advice_for("The fox ran after three rabbits.", semantic=4.0, quality=3.0)
    assert "“because it was hungry”" in advice.feedback[0]
    missing = [SOURCE[mark.start : mark.end] for mark in advice.source_marks if mark.kind == "missing"]
    assert missing == ["because it was hungry"]


def test_a_kept_term_is_no_copied_run():
    pair = "Burning coal releases carbon dioxide gas.", "You get carbon dioxide gas from a fire."
    assert gather_evidence(*pair).copied
    assert not gather_evidence(*pair, ["carbon dioxide gas"]).copied


PIECES = st.sampled_from(
    [*SOURCE.split(), "didn't", "👍🏿", "“", "ß", "½", "3/4", "5km", "-", "\r\n", "50%", "in"]
)
TEXTS = st.lists(PIECES | st.text(max_size=4), max_size=14).map(" ".join)


@settings(deadline=None, derandomize=True, max_examples=200)
@given(TEXTS, TEXTS, st.sampled_from([1.5, 3.0, 4.0, 6.0]))
def test_marks_are_ordered_and_inside_the_texts_as_given(extra, attempt, meaning):
    source = f"Foxes {extra}"
    advice = advice_for(attempt, source, semantic=meaning, quality=3.0)
    for text, marks in ((source, advice.source_marks), (attempt, advice.paraphrase_marks)):
        reached = 0
        for mark in marks:
            assert reached <= mark.start < mark.end <= len(text)
            assert text[mark.start : mark.end] == text[mark.start : mark.end].strip()
            reached = mark.end
