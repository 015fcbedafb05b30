import pytest

from scoring.relevance.results import Prompt
from scoring.relevance.topic import has_topic, topic_text


@pytest.mark.parametrize(
    ("prompt", "topic"),
    [
        ("Zoos are cruel. Do you agree or disagree? Give reasons for your answer.", "Zoos are cruel."),
        (
            "Write about the following topic.Cars cause pollution.Write at least 250 words.",
            "Cars cause pollution.",
        ),
        ("Write a short story about a lost dog in 100 words.", "a lost dog."),
        ("Some people think that exams are unfair. Discuss both views.", "exams are unfair."),
        ("Homework 3: Volcanoes", "Volcanoes."),
        ("Lunch menus", "Lunch menus"),
        ("Write a story", "Write a story"),
    ],
)
def test_topic_text_drops_the_instructions(prompt, topic):
    assert topic_text(prompt) == topic


@pytest.mark.parametrize(
    "text",
    [
        "Honesty",
        "Lunch menus",
        "Homework",
        "Never Give Up",
        "Write a ghost story",
        "Who is your favourite author?",
        "Write about anything that scares you.",
        "How does the setting of the story affect the sailor?",
    ],
)
def test_a_named_subject_is_a_topic(text):
    assert has_topic(Prompt(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Write a story",
        "WRITE A STORY",
        "Write about anything you like, such as your pet.",
        "Homework 3",
        "Journal entry",
        "Do you agree? Give reasons.",
        "Write 5 sentences using the past tense.",
        "What is the main idea of the passage?",
    ],
)
def test_instructions_alone_are_no_topic(text):
    assert not has_topic(Prompt(text))


def test_a_passage_or_the_teachers_words_give_a_topic():
    question = "What is the main idea of the passage?"
    assert has_topic(Prompt(question, passage="Bees carry pollen between flowers, so fruit can grow."))
    assert not has_topic(Prompt(question, passage="See page 12."))
    assert has_topic(Prompt("Write a story", words=("pirate", "treasure", "island")))
