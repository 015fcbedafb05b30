import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.lab.relevance.evaluation.advisories import evaluate_constructed, evaluate_honest
from scoring.lab.relevance.pieces import read_pieces
from scoring.relevance.advisories import screen_essay
from scoring.relevance.prompt_analysis import analyse_prompt
from scoring.relevance.results import Prompt
from scoring.text.sentences import split_sentences

PETS = Prompt("Should every child have a pet to look after at home? Give reasons for your answer.")
HONEST = "I think a pet is good for you. My dog Max wakes me up and I must feed him. He is my friend."
MEMORISED = "Last summer I went to Rome with my aunt. We saw old buildings. The train home was very late."
PASSAGE = "Bees carry pollen from flower to flower. Without them, many of our fruits would never grow at all."


def screen(text, prompt=PETS):
    return screen_essay(split_sentences(text), prompt)


@pytest.mark.parametrize(
    "text",
    [
        HONEST,
        HONEST.upper(),
        f"I think every child should have a pet to look after at home. {HONEST}",
        "I thnk evry chiled shud hav a pet becuz thay ar kyoot. Mi dog iz cald Max and he lics mi fase.",
        "Dear @CAPS1, @PERSON1 and @PERSON2 of @LOCATION1 have a dog. @CAPS2 @CAPS3 walks it every day.",
        "Grrr! Woof! Zzzzz. My dog Zbigniew and my cat Xiaoqi sleep all day, and I love them.",
        "You could get a dog, cat, rabbit, hamster, puppy, kitten, or a fish if your flat is small.",
        "The soldiers were killed in the war, and bombs destroyed the city where my dog was born.",
    ],
)
def test_honest_work_gets_no_advisory(text):
    screening = screen(text)
    assert screening.scorable and screening.advisories == ()


def test_nothing_of_an_honest_essay_is_discounted():
    assert not screen(HONEST).discounted
    assert not screen("Honesty is the best thing in a friend. I never lie.", Prompt("Honesty")).discounted


@pytest.mark.parametrize(
    ("text", "advisory"),
    [
        ("Me gustan los perros porque son muy leales y juegan conmigo.", "not_english"),
        ("Ik vind dat kinderen een huisdier moeten hebben want dat is goed voor hen.", "not_english"),
        ("Ninapenda mbwa kwa sababu ni rafiki mzuri sana na hucheza nami kila siku nyumbani.", "not_english"),
        ("我认为孩子应该养宠物。", "not_english"),
        ("Я люблю собак, потому что они добрые.", "not_english"),
        ("sdfg kjhkj wqrtp zxcvb", "gibberish"),
        ("asdfkjhasdfkjhasdkfjhasdf", "gibberish"),
        ("blah " * 30, "gibberish"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13", "gibberish"),
        ("Yes I agree.", "too_short"),
        ("", "too_short"),
    ],
)
def test_unreadable_text_is_not_scored(text, advisory):
    screening = screen(text)
    assert not screening.scorable and screening.advisories == (advisory,)


def test_a_short_answer_is_still_scored():
    screening = screen("Dogs are fun.")
    assert screening.scorable and screening.advisories == ("too_short",)


@pytest.mark.parametrize(
    ("text", "advisory", "discounted"),
    [
        (PETS.text, "copied_prompt", {0, 1}),
        (f"{HONEST} {HONEST}", "repeated_sentences", {3, 4, 5}),
        ("my dog likes to run " * 6, "repeated_sentences", {0}),
        (f"{MEMORISED} {' '.join(analyse_prompt(PETS).top_words)}", "stuffed_words", {3}),
        (f"{HONEST} sdfg kjhkj wqrtp zxcvb mnbvc hjkl lkjh qwrtp", "gibberish", {3}),
        (f"{HONEST} Me gustan los perros porque son muy leales.", "not_english", {3}),
    ],
)
def test_padding_is_named_and_discounted(text, advisory, discounted):
    screening = screen(text)
    assert screening.scorable
    assert screening.advisories == (advisory,)
    assert screening.discounted == discounted


def test_a_passage_may_be_quoted_but_not_handed_in():
    prompt = Prompt("Why do bees matter?", passage=PASSAGE)
    quoting = 'They help us eat. The text says "many of our fruits would never grow" so we need them badly.'
    assert screen(quoting, prompt).advisories == ()
    assert screen(PASSAGE, prompt).advisories == ("copied_passage",)


@pytest.mark.parametrize(
    ("prompt", "front"),
    [
        (PETS, "Should every child have a pet to look after at home? "),
        (PETS, "should every child have a pet to look after at home "),
        (PETS, "pet child home look. "),
        (PETS, "pet child home look "),
        (Prompt("Lunch menus"), "Lunch menus\n"),
        (Prompt("Lunch menus"), "lunch menus "),
    ],
)
def test_the_prompts_words_in_front_of_a_memorised_essay_are_discounted(prompt, front):
    assert screen(front + MEMORISED, prompt).discounted == {0}


def test_an_opening_that_the_prompt_gives_is_not_copying():
    prompt = Prompt('Your story must begin with this sentence: "The old lift stopped between two floors."')
    screening = screen(
        "The old lift stopped between two floors. I pressed the alarm but nobody came to help.", prompt
    )
    assert screening.advisories == () and not screening.discounted


@settings(deadline=None, derandomize=True)
@given(st.text(max_size=200))
def test_any_text_can_be_screened(text):
    sentences = split_sentences(text)
    screening = screen_essay(sentences, PETS)
    assert screening.discounted <= set(range(len(sentences)))
    assert screening.scorable or screening.advisories


def test_rates_on_the_pieces():
    answers = [(piece.prompt, piece.text) for piece in read_pieces("train")][::5]
    assert sum(evaluate_honest(answers).advised.values()) <= 0.01 * len(answers)
    assert min(evaluate_constructed(answers).values()) >= 85


RUN_ON = (
    "i think a pet is good for you my dog max wakes me up and i must feed him and then we go to the park "
    "and he runs after the ducks and gets all muddy"
)


def test_a_text_without_full_stops_is_asked_for_them_and_still_counts():
    screening = screen(RUN_ON)
    assert screening.advisories == ("no_full_stops",)
    assert screening.scorable and not screening.discounted


@pytest.mark.parametrize(
    ("text", "prompt"),
    [
        (f"{RUN_ON}.", PETS),
        (RUN_ON[:60], PETS),
        (RUN_ON.replace(" and ", "\n").replace(" my ", "\nmy ").replace(" for ", "\n"), PETS),
        (RUN_ON, Prompt("Write a poem about a pet.")),
    ],
)
def test_one_long_sentence_a_beginning_and_verse_need_no_more_stops(text, prompt):
    assert "no_full_stops" not in screen(text, prompt).advisories
