import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.relevance.judge.form import findings_on_form
from scoring.relevance.judge.layout import places_of
from scoring.text.sentences import split_sentences

BODY = (
    "Rivers carry mud down from the hills and drop it where they slow down. Over many years this builds a"
    " flat plain, and farmers like it because the soil is so rich."
)


def headings(text):
    sentences = split_sentences(text)
    return [
        s.text for s, place in zip(sentences, places_of(text, sentences), strict=True) if place.is_heading
    ]


@pytest.mark.parametrize("retype", [str, str.upper, str.lower, lambda text: text.replace("\n", "\r\n\r\n")])
@pytest.mark.parametrize(
    ("above", "below"),
    [
        (
            "Tariq Osei\nMr. Lindqvist\nGeography 9, Period 3\n14 October 2025\nMud, Glorious Mud",
            "(52 words)",
        ),
        ("Name: Bo Yun.\nClass 5B.\nTuesday 3rd March.", "The end."),
        ("Where did all the mud come from?", "By Bo"),
        ("12 Mill Lane\nLeeds\nDear Aunt Rosa,", "Lots of love,\nPia"),
        (
            "Hello, my name is Kit and I am nine.",
            "Works Cited\nReed, Ann. Wet Places of the World. Pond Press, 2019.",
        ),
    ],
)
def test_what_stands_around_an_essay_is_no_part_of_it(above, below, retype):
    expected = [found.text for part in (above, below) for found in split_sentences(retype(part))]
    assert headings(retype(f"{above}\n{BODY}\n{below}")) == expected


def test_a_subheading_is_one_and_a_short_paragraph_is_not():
    assert headings(f"{BODY}\nOther problems\n{BODY}\nI like cheese.\n{BODY}\nPizza is nice.") == [
        "Other problems"
    ]


@pytest.mark.parametrize(
    "text",
    ["I have a dog.\nHe is brown.\nSharks have teeth.", "my dog is brown", f"Sharks have teeth. {BODY}"],
)
def test_plain_sentences_are_not_headings(text):
    assert headings(text) == []


def test_a_poem_has_only_a_title():
    assert headings("Rain\nit taps on the glass all night\nit drips from the tree\nit follows me") == ["Rain"]


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.text() | st.sampled_from([BODY, "Dear Sam,", "Yours", "Sources", "Year 7"]), max_size=8))
def test_every_sentence_has_a_place_and_paragraphs_count_up(lines):
    text = "\n".join([*lines, "Fine"])
    sentences = split_sentences(text)
    numbers = [place.paragraph for place in places_of(text, sentences)]
    assert len(numbers) == len(sentences)
    assert numbers == sorted(numbers) and set(numbers) == set(range(numbers[-1] + 1))


@pytest.mark.parametrize(
    ("prompt", "text", "findings"),
    [
        ("Write a letter to the manager.", "Dear Sir,\nThe soup was cold.", ["letter"]),
        ("Write to the manager.", "The soup was cold.", ["no_letter"]),
        ("Write your story.", "Dear Sir,\nThe soup was cold.\nYours faithfully", ["unasked_letter"]),
        ("Write a story.", "Dear diary, the soup was cold.", []),
        ("Write a letter or write a story.", "The soup was cold.", []),
        (
            'It must begin with the words: "The soup was cold again."',
            "The soup was cold agen.",
            ["given_words"],
        ),
        ("Your story must end with: ...and the soup was cold.", "We ran home.", ["no_given_words"]),
        ("Start with a plan. Describe some soup.", "We ran home.", []),
    ],
)
def test_findings_on_form(prompt, text, findings):
    assert findings_on_form([found.text for found in split_sentences(text)], prompt) == findings
