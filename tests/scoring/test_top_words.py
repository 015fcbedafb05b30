from itertools import combinations

import pytest

from documents.words import fold, words
from scoring.relevance.prompt_analysis import analyse_prompt
from scoring.relevance.results import Prompt
from scoring.relevance.vocabulary import read_vocabulary
from scoring.text.forms import word_forms

UNIVERSITY = (
    "Most University degrees are theoretical and do not prepare us for the real life. "
    "Do you agree or disagree?"
)


def top_words(text, **more):
    return set(analyse_prompt(Prompt(text, **more)).top_words)


def test_the_papers_prompt_gives_the_papers_words():
    found = top_words(UNIVERSITY)
    assert {"university", "degree", "undergraduate", "doctorate", "professor", "college"} <= found
    assert not found & {"agree", "disagree", "believe", "think", "opinion"}


@pytest.mark.parametrize(
    "text",
    [UNIVERSITY, "Honesty", "Write about your pet dog, cat, rabbit, hamster, puppy or kitten and its vet."],
)
def test_twenty_words_one_form_of_each_and_most_of_them_new(text):
    found = top_words(text)
    assert len(found) == 20
    assert not any(word_forms(one) & word_forms(other) for one, other in combinations(found, 2))
    assert sum(bool(word_forms(word) & set(words(text))) for word in found) <= 5


def test_words_come_in_the_sense_that_the_prompt_means():
    medical = {"nurse", "doctor", "medicine", "hospital"}
    waiting = top_words("Write a story about a time when you were patient.")
    assert {"calm", "wait"} <= waiting and not waiting & medical
    assert top_words("How should nurses look after a patient?") & medical


def test_grave_words_need_a_grave_subject():
    grave = {word.british for word in read_vocabulary()[0] if word.is_grave}
    assert top_words("Why did the First World War begin?") & grave
    assert not top_words("The snowball fight: attack and defend your fort against the enemy") & grave


def test_a_passage_supplies_the_subject():
    passage = "The volcano had slept for years. Then ash filled the sky and hot rock ran down to the sea."
    assert "lava" in top_words("What is the main idea of the passage?", passage=passage)
    assert not top_words("What is the main idea of the passage?")


def test_spelling_follows_the_prompt():
    assert "colour" in top_words("Describe your favourite painting.")
    assert "color" in top_words("Describe your favorite painting.")


def test_capitals_and_quotes_change_nothing():
    assert top_words("Describe your friend’s house.") == top_words("DESCRIBE YOUR FRIEND'S HOUSE.")


def test_every_word_of_the_vocabulary_can_be_ticked():
    vocabulary, _ = read_vocabulary()
    assert all(
        word.british == fold(word.british) and word.british in word_forms(word.british) for word in vocabulary
    )
    assert len({word.british for word in vocabulary}) == len(vocabulary), "a word is marked in one theme only"
