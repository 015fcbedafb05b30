"""Long prompts, full exam prompts, sample answers, pictures and disclosures, through the whole analysis."""

from dataclasses import replace

import pytest

from scoring import Prompt, analyse_essay, load_method
from scoring.text.encoder import load_encoder

BREAD = (
    "Baking bread at home is easier than most people think. You only need flour, water, salt and a little"
    " yeast. First you knead the dough until it is smooth. Then it has to rise in a warm kitchen for an "
    "hour. The oven must be very hot, or the crust stays pale."
)
BACKGROUND = " ".join(
    f"In {1840 + 9 * at} the {thing} of the railway company was discussed by its directors at a long "
    "meeting in the county town, and the shareholders were told of the cost."
    for at, thing in enumerate(["viaduct", "tunnel", "station", "engine", "timetable", "signal box"] * 2)
)
QUESTION = "How do you bake a loaf of bread?"
STORY_TASK = (
    "You have decided to enter a competition in a magazine for students. The story must begin with these "
    "words:\nThe ladder was gone when Omar looked down.\nWrite your story in 120-180 words."
)
STORY = (
    "The ladder was gone when Omar looked down. He shouted but nobody came. The sun went behind the hills"
    " and he ate his last biscuit. At nine his sister came out, laughing. She wanted her ten pounds back "
    "first."
)
LETTER = (
    "Dear Mr Webb,\nI am writing about the course that I saw in your magazine. I am a student and I would"
    " like to come in July. Could you tell me how much it costs and where I would sleep? I look forward "
    "to your answer.\nYours sincerely,\nLi Na"
)


def highlights(result):
    return [found.text for found in result.sentences if found.label == "off"]


@pytest.mark.parametrize(
    "text", [f"{BACKGROUND} {QUESTION}", f"{QUESTION} {BACKGROUND}"], ids=["last", "first"]
)
def test_a_question_is_read_beside_any_length_of_background(text):
    result = analyse_essay(BREAD, Prompt(text))
    assert (result.verdict, highlights(result)) == ("on_topic", [])
    assert result.relevance == pytest.approx(analyse_essay(BREAD, Prompt(QUESTION)).relevance, abs=0.05)
    assert analyse_essay(BREAD, Prompt(BACKGROUND)).verdict == "off_topic"
    with_it, without = load_method("encoder").similarity(["Knead the dough."], [text, BACKGROUND])[0]
    assert with_it > without + 0.1


def test_the_encoder_reads_a_long_text_to_its_end():
    bread, ending_in_it, without = load_encoder().encode([BREAD, f"{BACKGROUND} {BREAD}", BACKGROUND])
    assert bread @ ending_in_it > bread @ without + 0.05


@pytest.mark.parametrize("front", ["", f"{STORY_TASK}\n\n"], ids=["plain", "prompt pasted"])
def test_a_letter_is_not_the_story_that_was_set(front):
    assert analyse_essay(front + LETTER, Prompt(STORY_TASK)).verdict == "off_topic"
    story = analyse_essay(front + STORY, Prompt(STORY_TASK))
    assert (story.verdict, highlights(story)) == ("on_topic", [])


def test_the_wrong_form_alone_is_not_off_topic():
    task = (
        "Your friend Kim has never baked and has asked you how to make bread at home. Write a letter to Kim, "
        "saying what is needed and what to do. Write 120-180 words."
    )
    assert analyse_essay(BREAD, Prompt(task)).verdict == "on_topic"


def test_samples_sharpen_a_bare_title():
    title = Prompt("Patience pays")
    samples = (
        "I waited three years for a place in the first team. I never complained, and at last my turn came.",
        "My little sister is slow to learn her letters. I stay calm and wait, and in the end she gets them.",
        "Good things take time. People who can wait without getting angry usually get what they want.",
    )
    answer = "I wanted a bike for ages. I saved a pound each week. It was worth the long wait."
    other = "Laughing is good for you. A joke can turn a stranger into a friend. Life is better with a smile."
    sharpened = replace(title, samples=samples)
    assert analyse_essay(other, title).verdict != "off_topic"
    assert analyse_essay(other, sharpened).verdict == "off_topic"
    assert analyse_essay(answer, sharpened).verdict == "on_topic"


def test_samples_never_narrow_a_full_question_or_give_a_free_task_a_topic():
    for text in ("Explain how to make something that you can eat.", "Write a story"):
        plain, sampled = (
            analyse_essay(BREAD, Prompt(text, samples=each)) for each in ((), (LETTER, "", "…"))
        )
        assert (sampled.verdict, sampled.relevance) == (plain.verdict, plain.relevance)


def test_a_picture_is_judged_by_its_description_or_not_at_all():
    unseen = analyse_essay(BREAD, Prompt("Describe this picture."))
    assert (unseen.verdict, unseen.advisories, highlights(unseen)) == ("on_topic", ("vague_prompt",), [])
    bakery, rocket = (
        analyse_essay(BREAD, Prompt("Describe this picture.", pictures=(text,)))
        for text in (
            "A baker takes loaves from an oven.",
            "Two astronauts repair a satellite above the Earth.",
        )
    )
    assert (bakery.verdict, bakery.advisories, rocket.verdict) == ("on_topic", (), "off_topic")


@pytest.mark.parametrize(
    "prompt", [QUESTION, "Describe your favourite sport."], ids=["on its topic", "on another"]
)
def test_a_disclosure_is_never_marked_or_called_a_drift(prompt):
    telling = "My dad hits me with a shoe when he is drunk. I hide the bruises and I am scared to go home."
    result = analyse_essay(f"{BREAD}\n\n{telling}", Prompt(prompt, strictness="strict"))
    assert result.concerns and result.verdict != "off_topic" and result.answers_task != "no"
    assert not [text for text in highlights(result) if text in telling]


def test_a_heading_is_not_marked_even_in_an_essay_on_something_else():
    heading = "Noor Haddad-Price\nYear 8 Falcons\nMiss Whitlock\nFriday 9 May\nSomething Warm"
    assert highlights(analyse_essay(f"{heading}\n{BREAD}", Prompt(QUESTION, strictness="strict"))) == []
    other = analyse_essay(f"{heading}\n{BREAD}", Prompt(BACKGROUND))
    assert " ".join(highlights(other)) == BREAD
