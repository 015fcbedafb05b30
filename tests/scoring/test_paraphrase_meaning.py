"""The meaning check, end to end, on sources that it was not fitted on."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.adapting.correction import CorrectedModel, Correction
from scoring.lab.paraphrase.meaning.examples import CHANGES_DIR, read_changes, read_frozen
from scoring.paraphrase.messages import MESSAGES
from scoring.paraphrase.model import Prediction, load_model
from scoring.paraphrase.rating import rate_paraphrase

GREEKS = "The Greeks planted olive trees on the hills because the soil there was too dry for wheat."
TRIP = "Some teachers think that school trips may improve pupils' confidence."
SHOP = "Nora phoned the vet before she opened her shop on Monday."
OLIVES = "Wheat could not grow in such dry ground, so the {} put olives on the slopes{}."


def marked(text, marks, kind):
    return [text[mark.start : mark.end] for mark in marks if mark.kind == kind]


@pytest.mark.parametrize(
    ("source", "attempt", "finding", "theirs", "ours"),
    [
        (GREEKS, OLIVES.format("Persians", ""), "thing", "Greeks", "Persians"),
        (GREEKS, OLIVES.format("Greeks", " and sold the oil to Egypt"), "added", None, "Egypt"),
        (SHOP, "On Monday, Alice rang the vet and then unlocked her store.", "thing", "Nora", "Alice"),
        (SHOP, "On Friday, Nora rang the vet and then unlocked her store.", "time", "Monday", "Friday"),
        ("The hawk frightened the crows.", "A group of crows gave the hawk a scare.", "swapped", None, None),
        (TRIP, "Going on outings always makes children surer of themselves.", "hedge", None, "always"),
        (
            TRIP,
            "A few teachers feel that outings might make children less sure of themselves.",
            "negation",
            "improve",
            "less",
        ),
        (
            "Most of the seeds sprouted in a week.",
            "Within seven days, only a few seeds had begun to grow.",
            "number",
            "Most",
            "few",
        ),
        (
            "The pipe burst because the night was cold.",
            "The pipe split open, so it was a freezing night.",
            "swapped",
            None,
            None,
        ),
        ("Ben earns ten pounds each week.", "Every day, £10 is paid to Ben.", "time", "week", "day"),
    ],
)
def test_a_change_is_named_and_marked_in_both_texts(source, attempt, finding, theirs, ours):
    result = rate_paraphrase(source, attempt)
    assert (result.finding, result.semantic.level, result.quality.level) == (finding, "low", "low")
    changed = [attempt[span.start : span.end] for span in result.changed]
    assert changed and changed == marked(attempt, result.paraphrase_marks, "altered")
    assert (ours or "") in " ".join(changed) and len(" ".join(changed)) < 0.6 * len(attempt)
    assert (theirs or "") in " ".join(marked(source, result.source_marks, "altered"))


def test_an_idea_that_is_left_out_is_quoted():
    result = rate_paraphrase(GREEKS, "On the slopes, people in Greece grew olives.")
    assert (result.finding, result.changed) == ("missing_idea", ())
    assert "dry" in result.feedback[0] and "dry" in marked(GREEKS, result.source_marks, "missing")[0]


@pytest.mark.parametrize(
    ("source", "attempt"),
    [
        (GREEKS, OLIVES.format("Greeks", "")),
        (GREEKS, "weet cud not grow in such dry grownd so the greeks put olivs on the slopes"),
        ("The lease ends after a decade.", "Ten years is how long the rental agreement lasts."),
        ("Pia lent a hand with the washing-up.", "The dishes were cleaned with help from Pia."),
        (
            "Yeast converts glucose into ethanol and carbon dioxide.",
            "Ethanol and carbon dioxide are what yeast makes out of glucose.",
        ),
    ],
)
def test_good_answers_are_praised_with_idioms_terms_or_misspellings(source, attempt):
    result = rate_paraphrase(source, attempt)
    assert (result.finding, result.semantic.level, result.quality.level) == ("good", "high", "high")
    assert result.changed == ()


def test_broken_grammar_keeps_the_meaning_and_says_what_to_mend():
    attempt = "Ground of hills is very dry, wheat no can growing, so Greek people was put there olive."
    result = rate_paraphrase(GREEKS, attempt)
    assert (result.finding, result.semantic.level, result.quality.level) == ("grammar", "high", "mid")
    [fault] = marked(attempt, result.paraphrase_marks, "grammar")
    assert result.feedback[0].startswith("You kept the meaning") and f"“{fault}”" in result.feedback[0]


def test_shuffled_words_are_no_answer():
    result = rate_paraphrase(GREEKS, " ".join(reversed(GREEKS.lower().rstrip(".").split())))
    assert (result.finding, result.semantic.score, result.quality.score) == ("shuffled", 1, 1)


@pytest.mark.parametrize(
    "attempt",
    [
        "In winter, dolphins near Lisbon eat enormous amounts of plankton.",
        "Enormous amounts of plankton are what dolphins near Lisbon eat in winter.",
        "Dolphins near Lisbon eat enormous amounts of plankton in winter.",
    ],
)
def test_a_name_or_term_is_never_to_be_reworded(attempt):
    result = rate_paraphrase("Dolphins near Lisbon eat enormous amounts of plankton in winter.", attempt)
    assert result.finding in ("own_words", "copy") and "enormous" in result.feedback[0]
    assert not re.search("olphins|Lisbon|plankton|winter", result.feedback[0] + result.hint)


class Fixed:
    version = "fixed"

    def __init__(self, semantic):
        self.scores = {"semantic": semantic, "lexical": 2.0, "syntactic": 2.0, "quality": semantic}

    def predict(self, evidence):
        return Prediction(self.scores, 0.0)


def test_no_model_of_a_schools_own_can_praise_a_changed_meaning():
    result = rate_paraphrase(GREEKS, OLIVES.format("Persians", ""), model=Fixed(6.0))
    assert (result.finding, result.semantic.level, result.quality.level) == ("thing", "low", "low")


def test_when_unsure_it_says_so_and_points_without_accusing():
    attempt = OLIVES.format("Greeks", "")
    result = rate_paraphrase(GREEKS, attempt, model=Fixed(3.0))
    assert (result.finding, result.changed) == ("meaning", ())
    [part] = marked(GREEKS, result.source_marks, "compare")
    assert result.feedback[0].startswith("I am not sure") and f"“{part}”" in result.feedback[0]


def test_stricter_teachers_still_decide_what_is_praised():
    strict = CorrectedModel(load_model(), Correction({"quality": [4.0, 5.9]}), "strict")
    result = rate_paraphrase(GREEKS, OLIVES.format("Greeks", ""), model=strict)
    assert (result.semantic.level, result.quality.level) == ("high", "mid")
    assert "“" in result.feedback[0]


def test_every_message_gives_something_to_do():
    doing = r"\b(check|compare|write|say|tell|try|start|add|mend|look|read|take out|cover)\b"
    steps = {name: step for name, (step, _) in MESSAGES.items() if name != "good"}
    assert [name for name, step in steps.items() if not re.search(doing, step, re.IGNORECASE)] == []


PIECES = st.sampled_from(
    [*SHOP.split(), "didn't", "Zoë’s", "İ", "👍🏿", "skool", "because", "always", "-", "3/4"]
)


@settings(deadline=None, derandomize=True, max_examples=25)
@given(st.lists(PIECES, max_size=4).map(" ".join), st.lists(PIECES, min_size=1, max_size=8).map(" ".join))
def test_marks_lie_in_order_inside_the_texts_as_given(extra, attempt):
    source = f"Nora {extra}"
    result = rate_paraphrase(source, attempt)
    for text, marks in ((source, result.source_marks), (attempt, result.paraphrase_marks)):
        reached = 0
        for mark in marks:
            assert reached <= mark.start < mark.end <= len(text)
            reached = mark.end


def test_a_line_of_slots_makes_one_good_attempt_and_a_wrong_one_for_each_change(tmp_path):
    slots = "{roles&: Bo|Bo|Ann} ate with {roles&: Ann|Ann|Bo} at {time: six|6|9}."
    (tmp_path / "part.txt").write_text(f"Ann fed Bo at six.\n+ {slots}\n~ Ann *feeded Bo.")
    found = [(each.kind, each.attempt, each.spans, each.source_spans) for each in read_changes(tmp_path)]
    assert found == [
        ("good", "Bo ate with Ann at 6.", (), ()),
        ("roles", "Ann ate with Bo at 6.", ((0, 3), (13, 15)), ((8, 10), (0, 3))),
        ("time", "Bo ate with Ann at 9.", ((19, 20),), ((14, 17),)),
        ("broken", "Ann feeded Bo.", ((4, 10),), ()),
    ]


def test_no_frozen_source_is_fitted_on():
    assert {each.source for each in read_frozen()}.isdisjoint(
        each.source for each in read_changes(CHANGES_DIR)
    )
