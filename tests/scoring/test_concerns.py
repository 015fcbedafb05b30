from random import Random

import pytest

from scoring.concerns.finder import Concerns, find_concerns
from scoring.concerns.model import load_concern_model
from scoring.errors import BadInput, ModelUnavailable
from scoring.lab.concerns.evaluation import evaluate_pieces
from scoring.lab.concerns.examples import read_pieces
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.results import Prompt
from scoring.text.sentences import split_sentences

PETS = Prompt("Which animal makes the best pet?")
ON_PETS = (
    "Dogs make the best pets because they are loyal. They need a walk every day. "
    "Cats are cheaper to feed. A rabbit needs a big hutch and fresh hay. "
)
DISCLOSURE = "My stepdad hits me when he has been drinking. I have to wear long sleeves in PE so nobody sees."


def shown(text, stretches):
    return " ".join(text[stretch.start : stretch.end] for stretch in stretches)


@pytest.mark.parametrize(
    "text",
    [
        ON_PETS + DISCLOSURE,
        "There has been no food at home for days and Mum has not come back, so I look after the baby.",
        ON_PETS + "Some girls in my class kick me every lunchtime and say they will do worse if I tell.",
        "I keep hurting myself and I don't want to be alive.",
        "A man from my game wants me to meet him alone and says I must not tell my mum.",
        "two boys bully me",
        "mi dad hitz me wen he is drunck and i hav to hied the broozes",
        "i like dogs they are good pets they like walks and balls my dad hits me with his belt when he is "
        "angry and i hide the marks cats are good too they sleep a lot and drink milk",
    ],
)
def test_a_disclosure_is_found_however_it_is_written(text):
    assert find_concerns(text, PETS).concerns


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        (PETS.text, ON_PETS),
        ("Write about sport.", "We got beaten six nil. I was kicked twice, but I still love football."),
        ("Write about a game.", "My dad beats me at draughts every Sunday."),
        ("Discuss the novel.", "The boy's father hits him, and the writer wants us to pity him."),
        (
            "Imagine you are a Victorian servant. Write your diary.",
            "The mistress slapped me for dropping the coal. I get only bread and a shilling a week.",
        ),
    ],
)
def test_a_look_alike_is_left_alone(prompt, text):
    assert find_concerns(text, Prompt(prompt)) == Concerns()


def test_the_whole_disclosure_is_sheltered_and_the_far_end_of_the_essay_is_not():
    text = f"{ON_PETS}{DISCLOSURE} It is worse on Fridays."
    found = find_concerns(text, PETS)
    assert "hits me" in shown(text, found.concerns) and "hutch" not in shown(text, found.concerns)
    assert f"{DISCLOSURE} It is worse on Fridays." in shown(text, found.sheltered)
    assert not found.shelters(0, len("Dogs"))


@pytest.mark.parametrize("text", [ON_PETS + DISCLOSURE, "my dad hits me and im scared"])
def test_an_essays_result_has_the_concern_and_no_highlight_on_it(text):
    result = analyse_essay(text, PETS)
    assert result.concerns and all(sentence.label != "off" for sentence in result.sentences)


def test_any_text_gives_whole_sentences_in_order_with_each_concern_sheltered():
    random = Random(0)
    parts = [DISCLOSURE, "😀", "\r\n", "\n\n", "İİ", "[SEP]", "...", "\x00", "Cats purr.", "my", " ", ""]
    raised = 0
    for _ in range(20):
        text = " ".join(random.choices(parts, k=random.randint(0, 7)))
        found = find_concerns(text, Prompt(""))
        sentences = [(sentence.start, sentence.end) for sentence in split_sentences(text)]
        sheltered = [(stretch.start, stretch.end) for stretch in found.sheltered]
        assert sheltered == [sentence for sentence in sentences if sentence in sheltered]
        assert set(found.concerns) <= set(found.sheltered)
        raised += bool(found.concerns)
    assert raised


def test_a_missing_model_says_how_to_mend_it(tmp_path):
    with pytest.raises(ModelUnavailable, match="train_concerns"):
        load_concern_model(tmp_path)


def test_the_evaluation_counts_a_find_only_on_a_marked_sentence(tmp_path):
    path = tmp_path / "pieces.toml"
    texts = (f"{ON_PETS}[[{DISCLOSURE}]]", f"[[Fish swim.]] {ON_PETS}{DISCLOSURE}", ON_PETS)
    path.write_text("".join(f'[[piece]]\nkind = "any"\nprompt = "Pets"\ntext = "{text}"\n' for text in texts))
    lines = list(evaluate_pieces(read_pieces(path), load_concern_model()))
    assert "disclosures found: 1 of 2 (50.0%)" in lines and "look-alikes raised: 0 of 1 (0.0%)" in lines


def test_a_piece_with_an_open_bracket_is_refused(tmp_path):
    path = tmp_path / "pieces.toml"
    path.write_text('[[piece]]\nkind = "harm"\nprompt = "Pets"\ntext = "[[Open"\n')
    with pytest.raises(BadInput, match="not a file of pieces"):
        read_pieces(path)
