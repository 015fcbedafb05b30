"""The shipped models, on texts that they were not trained on."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.limits import MAX_ESSAY_CHARS
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.judge.models import load_models
from scoring.relevance.results import EssayResult, Prompt
from scoring.text.encoder import load_encoder

PROMPT = Prompt(
    "Traffic in large cities is getting worse. Some people think that cars should be banned from city "
    "centres, while others prefer cheaper public transport. Discuss both views and give your opinion."
)
ESSAY = [
    "Nowadays the streets of most big towns are full of vehicles from morning to night.",
    "In this essay I will look at two possible answers.",
    "On the one hand, closing the centre to drivers would make the air cleaner.",
    "Pedestrians and cyclists would also be much safer.",
    "However, shop owners worry that they won't get customers if nobody can park.",
    "On the other hand, low fares would persuade commuters to take the bus or the train.",
    "For example, my brother sold his car when the tram became free.",
    "Unfortunately, the government has to pay for the tickets.",
    "In conclusion, I believe that a good bus network must come before any ban.",
]
OTHER_ESSAY = [
    "Baking bread at home is easier than most people think.",
    "You only need flour, water, salt and a little yeast.",
    "First you knead the dough until it is smooth.",
    "Then it has to rise in a warm kitchen for an hour.",
    "My grandmother always covers the bowl with a wet towel.",
    "The oven must be very hot, or the crust stays pale.",
    "A fresh loaf tastes best with butter and honey.",
]
FOREIGN = "Penguins keep their eggs warm on their feet during the Antarctic winter."
PADDING = [
    PROMPT.text,
    "Traffic cars city transport public banned centres traffic cars.",
    "Xqzt wrrp fgh jkkl.",
]

seeded = settings(max_examples=25, deadline=None, derandomize=True, database=None)


def analyse(sentences: list[str], prompt: Prompt = PROMPT) -> EssayResult:
    return analyse_essay(" ".join(sentences), prompt)


def highlighted(result: EssayResult) -> list[str]:
    return [sentence.text for sentence in result.sentences if sentence.label == "off"]


def test_a_good_essay_has_no_highlight():
    result = analyse(ESSAY)
    assert (result.verdict, result.advisories, highlighted(result)) == ("on_topic", (), [])
    assert result.relevance > 0.8


@pytest.mark.parametrize("place", range(len(ESSAY) + 1))
def test_a_foreign_sentence_is_highlighted_anywhere(place):
    result = analyse([*ESSAY[:place], FOREIGN, *ESSAY[place:]])
    assert (result.verdict, highlighted(result)) == ("drifts", [FOREIGN])


@pytest.mark.parametrize(
    ("prompt", "own", "foreign"),
    [
        ("Write about your pet.", "I have a dog. He is brown and fluffy. We walk him every day.", FOREIGN),
        (
            "My school",
            "My school is big. I like my techer. We play at brake time.",
            "Sharks have many teeth.",
        ),
        (
            "What is your favourite food and why?",
            "i love pizza. it has lots of chees. my mum makes it on fridays.",
            "the moon goes round the earth.",
        ),
    ],
)
def test_a_young_childs_few_sentences(prompt, own, foreign):
    assert highlighted(analyse([own], Prompt(prompt))) == []
    assert highlighted(analyse([own, foreign], Prompt(prompt))) == [foreign]


def test_greetings_titles_and_sign_offs_are_on():
    lines = [
        "Name: Ola Berg",
        "Traffic",
        "Dear Mayor,",
        *ESSAY,
        "Thank you for reading.",
        "Best wishes,",
        "Ola",
    ]
    assert {sentence.label for sentence in analyse_essay("\n".join(lines), PROMPT).sentences} == {"on"}


def test_an_essay_on_another_subject_is_off_topic_and_highlighted():
    result = analyse_essay("Dear Sir,\n" + " ".join(OTHER_ESSAY), PROMPT)
    assert (result.verdict, highlighted(result)) == ("off_topic", OTHER_ESSAY)
    assert result.relevance < 0.2


@pytest.mark.parametrize("title", ["My favourite sport", "Write a story about a ghost."])
def test_a_short_prompt_still_catches_a_plainly_foreign_essay(title):
    assert analyse(OTHER_ESSAY, Prompt(title)).verdict == "off_topic"


def test_an_essay_that_is_half_off_drifts():
    result = analyse(ESSAY[:7] + OTHER_ESSAY)
    assert result.verdict == "drifts"
    assert set(highlighted(result)) <= set(OTHER_ESSAY)
    assert len(highlighted(result)) >= 5


@seeded
@given(st.sampled_from([ESSAY, OTHER_ESSAY, ESSAY[:4] + OTHER_ESSAY[:3]]), st.data())
def test_padding_never_raises_the_relevance_or_saves_the_verdict(essay, data):
    padded = list(essay)
    for padding in data.draw(st.lists(st.sampled_from(PADDING), min_size=1, max_size=4)):
        padded.insert(data.draw(st.integers(0, len(padded))), padding)
    padded += data.draw(st.lists(st.sampled_from(essay), max_size=3))
    before, after = analyse(essay), analyse(padded)
    assert after.relevance < before.relevance or after.relevance == 0
    assert after.verdict == before.verdict
    assert set(highlighted(after)) == set(highlighted(before))


def test_the_prompt_alone_is_not_scored():
    result = analyse([PROMPT.text])
    assert (result.verdict, result.relevance, highlighted(result)) == ("unscorable", 0, [])
    assert "copied_prompt" in result.advisories


@pytest.mark.parametrize("text", ["Write about anything you like.", ""])
def test_a_prompt_without_a_topic_accuses_nobody(text):
    result = analyse([*ESSAY, FOREIGN], Prompt(text, strictness="strict"))
    assert (result.verdict, highlighted(result)) == ("on_topic", [])
    assert "vague_prompt" in result.advisories


def test_the_passage_tells_what_a_question_is_about():
    question = "What does the writer want the reader to learn?"
    passage = "A baker mixes wheat and yeast before dawn. She lets the dough swell, then bakes golden loaves."
    assert analyse(OTHER_ESSAY, Prompt(question, passage)).verdict == "on_topic"
    assert analyse(ESSAY, Prompt(question, passage)).verdict == "off_topic"


def test_the_teachers_words_widen_the_topic():
    prompt = Prompt("Explain how engineers and builders plan a large project from start to finish.")
    widened = replace(prompt, words=("bread", "dough", "oven", "recipe"))
    assert analyse(OTHER_ESSAY, prompt).verdict == "off_topic"
    assert analyse(OTHER_ESSAY, widened).verdict != "off_topic"


def test_stricter_settings_highlight_more():
    text, counts = " ".join([*ESSAY[:4], FOREIGN, *ESSAY[4:]]), set()
    prompts = [replace(PROMPT, strictness=strictness) for strictness in ("gentle", "normal", "strict")]
    for step in range(14):
        models = replace(load_models(), caution=0.8 * step)
        counts.add(tuple(len(highlighted(analyse_essay(text, each, models))) for each in prompts))
    assert counts == {(1, 1, 1), (0, 1, 1), (0, 0, 1), (0, 0, 0)}


@pytest.mark.parametrize("retype", [str.upper, str.lower, lambda text: text.replace("'", "’")])
def test_typography_changes_nothing(retype):
    def feedback(result: EssayResult) -> object:
        return result.verdict, result.relevance, [(s.start, s.relevance, s.label) for s in result.sentences]

    text = " ".join([*ESSAY, FOREIGN])
    assert feedback(analyse_essay(retype(text), Prompt(retype(PROMPT.text)))) == feedback(analyse([text]))


@pytest.mark.parametrize(
    ("text", "advisory"),
    [
        ("", "empty"),
        (" \n…", "empty"),
        ("a" * (MAX_ESSAY_CHARS + 1), "too_long"),
        ("Me gusta mucho la ciudad porque hay muchos coches y la gente es muy amable.", "not_english"),
    ],
    ids=["nothing", "no words", "too long", "Spanish"],
)
def test_unscorable_texts_say_why(text, advisory):
    result = analyse_essay(text, PROMPT)
    assert (result.verdict, result.advisories, highlighted(result)) == ("unscorable", (advisory,), [])


@seeded
@given(st.lists(st.text() | st.sampled_from([*ESSAY, "It is so.", "\ud800", "\x00"]), max_size=6), st.text())
def test_any_text_gets_a_well_formed_result(parts, prompt):
    text = " ".join(parts)
    result = analyse_essay(text, Prompt(prompt))
    assert 0 <= result.relevance <= 1
    assert all(text[s.start : s.end] == s.text and 0 <= s.relevance <= 1 for s in result.sentences)


def test_a_long_essay_is_read_in_windows():
    places = ["Leeds", "Lima", "Cairo", "Osaka", "Milan", "Delhi", "Quito", "Perth", "Accra", "Hanoi"]
    facts = ["roads are jammed", "buses run late", "parking costs more", "trams are full", "drivers queue"]
    sentences = [f"{place} {fact}." for fact in [*facts, "cars honk", "taxis crawl"] for place in places]
    sentences = [*ESSAY, *sentences, *(f"Traffic chokes {place}." for place in places)]
    sentences.insert(85, FOREIGN)
    result = analyse(sentences)
    assert min(result.sentences, key=lambda sentence: sentence.relevance).text == FOREIGN
    assert FOREIGN in highlighted(result)


def test_a_second_check_encodes_only_the_edit():
    analyse(ESSAY)
    before = load_encoder().vector_of.cache_info().misses
    analyse([*ESSAY[:-1], "To sum up, trains and buses deserve the money."])
    # And the task check encodes the essay as a whole.
    assert before < load_encoder().vector_of.cache_info().misses <= before + 2


def test_results_do_not_depend_on_what_else_is_scored():
    essays = [ESSAY, OTHER_ESSAY, [*ESSAY, FOREIGN]] * 3
    alone = list(map(analyse, essays))
    load_encoder().vector_of.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyse, essays[::-1])) == alone[::-1]
