import pytest

from scoring.relevance.results import Prompt
from scoring.relevance.topic import has_topic, question_of, topic_text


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


@pytest.mark.parametrize(
    "text",
    [
        "Describe this picture",
        "Picture 2",
        "Write a story inspired by the image below.",
        "Look at the photo. What are the people doing? Use your five senses.",
        "A travel website wants creative writing. Describe a scene as suggested by this photograph.",
    ],
)
def test_a_picture_is_a_topic_only_when_it_is_described(text):
    assert not has_topic(Prompt(text))
    assert not has_topic(Prompt(text, pictures=("", "Picture 1")))
    assert has_topic(Prompt(text, pictures=("A crowded market at night",)))


@pytest.mark.parametrize(
    "text",
    [
        "The Photograph",
        "Describe this picture of a volcano.",
        "Look at the picture. Should foxes be fed?",
        "Write about a photograph that you treasure.",
    ],
)
def test_a_prompt_with_a_picture_may_name_its_own_topic(text):
    assert has_topic(Prompt(text))


def test_the_question_of_a_long_prompt_is_found_before_or_after_its_background():
    background, question = "The old harbour silted up long ago. " * 20, "Why do bees dance?"
    assert question_of(background + question) == question_of(f"{question} {background}") == question
    assert question_of(f"Honey is sweet. {question}") == f"Honey is sweet. {question}"
