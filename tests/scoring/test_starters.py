"""The words of a teacher's sentence starters never count against the pupil who uses them."""

from scoring import Prompt, analyse_essay, hints_for_essay
from scoring.text.starters import without_starters

PETS = "Which animal makes the best pet for a family?"
FRAMES = (
    "In this essay I will discuss…",
    "There are many reasons for this, such as…",
    "On the other hand, some people might say that…",
    "Another important point to consider is…",
    "Taking everything into account, I believe that…",
)


def framed(*endings):
    return " ".join(
        frame.replace("…", f" {end}".rstrip() + ".") for frame, end in zip(FRAMES, endings, strict=True)
    )


def test_only_the_pupils_words_are_left():
    sentences = ["Although it’s wet, I THINK we play.", "I think.", "We stay because it rains."]
    starters = ("Although ___, I think…", "Because…")
    assert without_starters(sentences, starters) == ["Although it’s wet, we play.", sentences[2]]


def test_a_starter_that_echoes_the_prompt_is_neither_copied_nor_repeated():
    starter = "This animal makes the best pet for a family because"
    text = " ".join(f"{starter} {end}." for end in ("cats purr", "cats wash", "cats hunt", "cats play"))
    assert analyse_essay(text, Prompt(PETS)).advisories
    assert analyse_essay(text, Prompt(PETS, starters=(starter,))).advisories == ()


def test_the_teachers_frames_are_no_empty_template():
    text = framed("dogs", "walks and cuddles", "dogs bark", "food", "dogs are the best pet")
    task = analyse_essay(text, Prompt(PETS, starters=FRAMES)).task
    assert task.answers != "no"
    assert task.finding != "template"


def test_starters_alone_are_too_short_and_do_not_save_another_topic():
    prompt = Prompt(PETS, starters=FRAMES)
    bare = analyse_essay(framed(*[""] * 5), prompt)
    assert (bare.verdict, bare.advisories) == ("unscorable", ("too_short",))
    other = framed("volcanoes", "lava and ash", "earthquakes are worse", "tectonic plates", "magma is hot")
    assert analyse_essay(other, prompt).verdict == "off_topic"


def test_a_starter_gets_no_hint_unless_the_pupil_changed_it():
    text = "My favrite pet is a dog. It is freindly, and i think it is fun."
    hints = hints_for_essay(text, Prompt(PETS, starters=("My favrite pet is…", "I think…")))
    assert [text[hint.start : hint.end] for hint in hints] == ["freindly", "i"]
