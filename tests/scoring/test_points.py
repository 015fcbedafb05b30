import pytest

from scoring.lab.relevance.evaluation.points import evaluate_points
from scoring.relevance.points import find_points, match_points
from scoring.relevance.results import Prompt
from scoring.text.sentences import split_sentences

EMAIL = Prompt(
    "Write to Sam.\n- thank Sam for the present\n- say when you will visit\n- ask about Sam's new school"
)
ANSWERS = [
    "Thank you so much for the lovely book.",
    "I am coming to see you next Saturday.",
    "Do you like your new teachers?",
]


def answered_by(texts, usable=None):
    sentences = split_sentences("\n".join(texts))
    found = match_points(find_points(EMAIL), EMAIL, sentences, usable or [True] * len(sentences))
    return [point.sentence for point in found]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("Describe your town. Include: • the weather • transport", ("The weather", "Transport")),
        (
            "Write to the hotel and ask about:\n1. the price\n2. parking",
            ("Ask about the price", "Ask about parking"),
        ),
        (
            "Write about a trip. Say where you went, who came and why you liked it.",
            ("Where you went", "Who came", "Why you liked it"),
        ),
        (
            "Rivers are dirty. What are the causes? What can be done? Give reasons and include any examples.",
            ("What are the causes?", "What can be done?"),
        ),
    ],
)
def test_points_are_read_from_bullets_and_questions(text, points):
    assert find_points(Prompt(text)) == points


@pytest.mark.parametrize(
    "text",
    [
        "Should zoos close? Why or why not? Give reasons.",
        "Why do cats purr? What do you think?",
        "Describe your town. You could write about:\n- its parks\n- its shops",
        "Choose one of the following:\n1. The sea\n2. The moon",
        "Describe your town.\n- write at least 100 words\n- check your spelling",
    ],
)
def test_one_question_suggestions_and_advice_are_not_points(text):
    assert find_points(Prompt(text)) == ()


def test_the_teachers_points_replace_those_found():
    assert find_points(Prompt(EMAIL.text, points=("Say hello",))) == ("Say hello",)
    assert find_points(Prompt(EMAIL.text, points=())) == ()


def test_each_point_gets_its_sentence_in_any_order():
    assert answered_by(["Dear Sam,", *ANSWERS]) == [1, 2, 3]
    assert answered_by(ANSWERS[::-1]) == [2, 1, 0]


@pytest.mark.parametrize("left_out", range(3))
def test_a_point_left_out_is_missing(left_out):
    found = answered_by(["Dear Sam,", *ANSWERS[:left_out], *ANSWERS[left_out + 1 :]])
    assert [at for at, sentence in enumerate(found) if sentence is None] == [left_out]


def test_an_unusable_sentence_answers_nothing():
    assert answered_by(ANSWERS, [False, True, True]) == [None, 1, 2]
    assert answered_by(ANSWERS, [False] * 3) == [None] * 3


def test_answered_points_are_rarely_called_missing():
    figures = evaluate_points("train")
    assert figures.wrongly_missing <= 0.03 * figures.points
    assert figures.right_sentence >= 0.8 * figures.points
