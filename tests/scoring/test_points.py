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
    text = "\n".join(["Dear Sam,", *ANSWERS[:left_out], *ANSWERS[left_out + 1 :]])
    found = states(find_points(EMAIL), text, EMAIL.text)
    assert [at for at, state in enumerate(found) if state == "missing"] == [left_out]


def test_an_unusable_sentence_answers_nothing():
    assert answered_by(ANSWERS, [False, True, True]) == [None, 1, 2]
    assert answered_by(ANSWERS, [False] * 3) == [None] * 3


def test_answered_points_are_rarely_called_missing_and_ticks_are_right():
    figures = evaluate_points("test")
    assert figures.wrongly_missing <= 0.04 * figures.points
    assert figures.right_sentence >= 0.9 * figures.ticked >= 0.4 * figures.points
    assert figures.ticked_when_removed <= 0.2 * figures.points


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (
            "Some like maps. Others like apps. Discuss both views and give your own opinion.",
            ("Discuss one of the two views", "Discuss the other view too", "Give your own opinion"),
        ),
        (
            "Compare owls and hawks.",
            ("Write about owls", "Write about hawks", "Compare them: say how they are alike or different"),
        ),
        ("Compare and contrast two sports.", ("Say how they are alike", "Say how they are different")),
        ("Is chess a sport? Answer those who disagree with you.", ("Answer those who disagree",)),
        ("Write a story that ends with the words: “We were home.”", ('End with the words "We were home."',)),
        ("Write a story beginning 'It wasn't my dog.'", ('Begin with the words "It wasn\'t my dog."',)),
        (
            "Write to your coach, explaining why you are late and asking for a new time.",
            ("Why you are late", "Ask for a new time"),
        ),
        ('Write a story about a cave. Do not end with "it was a dream".', ()),
        ('Write about a cave. You could begin with "It was dark."', ()),
        ('Do one of the following: describe a cave, or write a story ending "We were home."', ()),
    ],
)
def test_set_phrases_become_points(text, points):
    assert find_points(Prompt(text)) == points


def states(points, text, prompt="Write about it."):
    sentences = split_sentences(text)
    return [found.state for found in match_points(points, Prompt(prompt), sentences, [True] * len(sentences))]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("We rowed all night. At last we were safely home.", "answered"),
        ("We rowed all night. At last we wer safly home!\nThe End", "answered"),
        ("At last we were safely home. Then we had some toast and went to bed.", "unsure"),
        ("We rowed all night. We never got home.", "missing"),
    ],
)
def test_an_ending_needs_that_ending(text, state):
    assert states(['End with the words "At last we were safely home."'], text) == [state]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("The king is proud. The words “look on my works” show that he boasts.", "answered"),
        ("The king is proud. He says look on my works.", "unsure"),
        ("In 'Ozymandias' the king's pride doesn't last, and the kings' statues fall.", "missing"),
    ],
)
def test_a_quotation_point_needs_a_quotation(text, state):
    assert states(["Analyse a quotation"], text, "Write about 'Ozymandias'.") == [state]


def test_both_views_need_two():
    prompt = "Some people prefer paper maps, while others prefer apps. Discuss both views."
    points = find_points(Prompt(prompt))
    one = f"{prompt[:56]} A paper map never needs a battery. It also shows the whole valley at a glance."
    other = " On the other hand, an app finds your position by satellite and warns of traffic."
    assert states(points, one, prompt) == ["answered", "missing"]
    assert states(points, one + other, prompt) == ["answered", "answered"]


def test_nothing_is_called_missing_in_a_run_on():
    text = (
        "dear sam i got the book and i red it all in bed and it was so good and then mum made us all pancakes"
    )
    assert "missing" not in states(find_points(EMAIL), text)
