from itertools import combinations

import pytest

from documents.words import fold, words
from scoring.lab.relevance.evaluation.top_words import shared_terms
from scoring.relevance.prompt_analysis import analyse_prompt
from scoring.relevance.results import Prompt
from scoring.relevance.vocabulary import read_vocabulary
from scoring.relevance.word_lists.glossary import is_unfit, read_glossary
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
    assert top_words("Write a story about a crime and the police.") & grave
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


@pytest.mark.parametrize(
    ("text", "wanted", "wrong"),
    [
        ("Why was the Berlin Wall built?", {"Cold War", "communism"}, {"skyscraper", "brick"}),
        ("Why was the Mali Empire so rich?", {"gold", "Timbuktu"}, {"pharaoh"}),
        ("What do Sikhs believe?", {"gurdwara", "equality"}, {"mosque", "church"}),
        ("How does Golding present fear in Lord of the Flies?", {"beast", "symbol"}, {"stanza", "insect"}),
        ("Explain how a plant gets the food it needs.", {"photosynthesis", "sunlight"}, {"recipe"}),
        ("How useful is Source A for studying the Blitz?", {"provenance", "air raid"}, {"stanza"}),
    ],
)
def test_a_school_topic_gets_its_subjects_words(text, wanted, wrong):
    found = top_words(text)
    assert wanted <= found and not wrong & found


def test_an_unknown_text_gets_only_the_words_of_its_kind_and_theme():
    found = top_words("How does the poet present grief in 'The Kettle on the Harbour Wall'?")
    assert {"stanza", "imagery", "mourning"} <= found and not found & {"boat", "tea", "narrator"}


def test_an_unknown_name_gets_no_other_kings_words():
    assert top_words("Why did King Orlan of Tessaly lose power?") <= {
        *"cause consequence factor significant evidence long-term trigger impact".split(),
        *"king power ruler throne kingdom".split(),
    }


def test_a_name_with_another_sense_is_not_taken_for_the_topic():
    found = top_words("How does circuit training improve fitness?")
    assert "endurance" in found and "voltage" not in found


PASSAGE = (
    "The apprentice Oriel pumped the bellows until the furnace roared. Molten glass clung to the blowpipe, "
    "and Oriel turned the glass slowly. The bastard furnace, the glassblower said, would crack the glass."
)


def test_a_passage_gives_its_own_terms_and_names_but_no_obscenity():
    found = top_words("What does the reader learn about the work?", passage=PASSAGE)
    assert {"furnace", "glass", "molten"} <= found and "bastard" not in found


def test_pictures_and_sample_answers_give_words_but_never_a_pupils_name():
    assert "lighthouse" in top_words("Describe this picture.", pictures=("A lighthouse above a rough sea.",))
    sample = "My friend Tariq keeps a beehive. With Tariq I lift each honeycomb out of the beehive."
    found = top_words("An unusual hobby", samples=(sample,))
    assert "beehive" in found and "Tariq" not in found


def test_the_glossary_follows_the_prompts_spelling():
    assert "civilisation" in top_words("Describe the Indus Valley and its neighbours.")
    assert "civilization" in top_words("Describe the Indus Valley and its neighbors.")


def test_every_term_of_the_glossary_is_fit_and_can_be_ticked():
    for topic in read_glossary():
        assert topic.names and len(set(topic.terms)) == len(topic.terms), topic.title
        for term in topic.terms:
            assert " ".join(words(term)) in word_forms(term) and not is_unfit(term), term


def test_the_evaluation_counts_forms_but_not_parts_of_a_phrase():
    offered = ["Colonies", "carbon", "Cold War", "color", "tax"]
    assert shared_terms(offered, ["colony", "carbon dioxide", "cold war", "colour"]) == [
        "Colonies",
        "Cold War",
        "color",
    ]
