import json
import random
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from itertools import pairwise

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from documents import count_words
from scoring import HINT_KINDS, RULE_NAMES, BadInput, find_hints, hints_version
from scoring.language import hints as hints_module
from scoring.language.dictionary import load_dictionary
from scoring.language.masked.model import MODEL_FILE, load_masked_model
from scoring.language.sentence import check_sentence
from scoring.language.unsuitable import is_unsuitable
from scoring.text.onnx import open_session
from scoring.text.sounds import by_ear
from tests.needs import needs_torch

ESSAY = "My frend like football. we dont play in the winter. Their is a apple on the table."


def covered(text, **options):
    return [text[hint.start : hint.end] for hint in find_hints(text, **options)]


def first_suggestions(text, **options):
    return [hint.suggestions[0] for hint in find_hints(text, **options)]


def test_the_sentence_chooses_between_readings():
    assert first_suggestions("I can wate for the bus.") == ["wait"]
    assert first_suggestions("I drank a glass of wate.") == ["water"]


@pytest.mark.parametrize("kind", HINT_KINDS)
def test_only_the_chosen_kinds_are_given(kind):
    assert {hint.kind for hint in find_hints(ESSAY, kinds=[kind])} == {kind}


def test_no_kinds_give_no_hints_and_unknown_settings_are_refused():
    assert find_hints(ESSAY, kinds=()) == ()
    with pytest.raises(BadInput, match="kinds of hint"):
        find_hints(ESSAY, kinds=["style"])
    with pytest.raises(BadInput, match="british"):
        find_hints(ESSAY, spelling="french")


def test_a_school_may_pick_one_spelling():
    text = "The colour of the theater was red."

    assert first_suggestions(text) == []
    assert first_suggestions(text, spelling="british") == ["theatre"]
    assert first_suggestions(text, spelling="american") == ["color"]
    assert first_suggestions("It is my favrit book.", spelling="british") == ["favourite"]


@pytest.mark.parametrize(
    "given", [{"prompt": "Describe a grumpet."}, {"passage": "A grumpet."}, {"words": ["grumpet"]}]
)
def test_the_tasks_words_are_accepted_and_suggested(given):
    assert covered("I saw a grumpet there.") == ["grumpet"]
    assert covered("I saw a grumpet there.", **given) == []
    assert first_suggestions("I saw a grumpit there.", **given) == ["grumpet"]


def test_a_quotation_from_the_passage_is_left_alone():
    text = "Huck says “we was glad” because they was free."

    assert covered(text) == ["was", "was"]
    (hint,) = find_hints(text, passage="It rained, and we was glad of it.")
    assert hint.start == text.rindex("was")


def test_headings_greetings_and_poems_need_no_stops_or_capitals():
    letter = "Name: Zofia Wrobel\nMy holliday\nDear Sam,\nthank you for the book.\nLove from\nZofia"
    poem = "Rain\n\nThe rain falls on the roof\nand the wind sings in the trees\nwhile I sleep in my bed"

    assert covered(letter) == covered(poem) == []


def test_skipped_spans_get_no_hint():
    assert covered(ESSAY, skip=[(0, 23), (-5, 1), (65, 10_000)]) == ["we", "dont", "Their"]


def test_capitals_are_read_and_answered_in_capitals():
    assert first_suggestions("MY FREND MAREK IS HERE AND THEY WAS LATE.") == ["FRIEND", "WERE"]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n\t ",
        "asdfgh jkljkl qwrtp zxcvb " * 50,
        "Me gusta mucho ir a la playa con mis amigos porque el agua está muy fría.",
        "Ik ben gisteren met mijn vriend naar de winkel gegaan om een nieuwe fiets te kopen.",
        "我喜欢我的学校。" * 100,
        "The cat sat. " + "a" * 100_000,
    ],
    ids=lambda text: text[:12],
)
def test_what_is_not_english_gets_no_hints(text):
    assert find_hints(text) == ()


def test_a_text_without_full_stops_is_told_so():
    text = (
        "we went to the park and we played on the swings and then we had some lunch and " * 6 + "we went home"
    )

    rules = [hint.rule for hint in find_hints(text)]

    assert (rules[0], set(rules[1:-1]), rules[-1]) == ("capital", {"run_on"}, "full_stop")


def test_a_long_text_gets_less_work_and_then_none(monkeypatch):
    monkeypatch.setattr(hints_module, "MODEL_WORDS", 5)
    monkeypatch.setattr(hints_module, "CHECKED_WORDS", 12)

    assert first_suggestions("My brother like football. I dont. " * 5) == ["brother likes", "don't", "don't"]


def test_a_redraft_checks_only_its_changed_sentence():
    find_hints(ESSAY)
    before = check_sentence.cache_info().misses

    find_hints(f"A new first sentence stands here. {ESSAY}")

    assert check_sentence.cache_info().misses == before + 1


def test_threads_and_earlier_texts_change_nothing():
    texts = [ESSAY, "She can swims and he have two brother.", ESSAY.upper()] * 3
    alone = [find_hints(text) for text in texts]
    check_sentence.cache_clear()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(find_hints, reversed(texts))) == alone[::-1]


def test_no_obscenity_is_suggested():
    text = "He is a bich and a dik. That was shitt. I hate this fuking game. She has a pusy."

    said = [
        word for hint in find_hints(text, passage="fucking") for word in (*hint.suggestions, hint.message)
    ]

    assert said
    assert not {"bitch", "dick", "shit", "fucking", "pussy"} & set(
        " ".join(said).replace("“", " ").replace("”", " ").split()
    )
    assert not any(map(is_unsuitable, ["class", "assess", "spices", "title", "cockpit", "grapes"]))


@pytest.mark.parametrize("seed", range(40))
def test_offsets_hold_in_any_text(seed):
    chance = random.Random(seed)
    pieces = [
        *"frend i dont the the a apple he go they was it's tail however we can swims n't 's to is".split(),
        *"I like my school because it is big and we play there".split(),
        *[
            "😀",
            "👨‍👩‍👧",
            "é",
            "e\u0301",
            "İ",
            "ß",
            "ﬁ",
            "\ud800",
            "\x00",
            "<mask>",
            "{fix}",
            "don’t",
            "“",
            "”",
            "(",
            "-",
        ],
    ]
    gaps = [" "] * 12 + ["  ", ". ", ", ", "\n", "\r\n", "\u00a0", "\t", "\u200b", "? ", ".", ""]
    start = "".join(chance.choice(pieces) + chance.choice(gaps) for _ in range(chance.randint(0, 30)))
    text = f"{start}.\n\nWe all know that my best frend is here with us."
    text = text.upper() if seed % 5 == 0 else text
    skipped = sorted(chance.choices(range(len(start) + 1), k=2))

    hints = find_hints(text, skip=[tuple(skipped)])

    assert text[hints[-1].start : hints[-1].end].lower() == "frend"
    assert all(earlier.end <= later.start for earlier, later in pairwise(hints))
    for hint in hints:
        written = text[hint.start : hint.end]
        assert 0 <= hint.start < hint.end <= len(text)
        assert written == written.strip() and 1 <= count_words(written) <= 5
        assert not set(range(*skipped)) & set(range(hint.start, hint.end))
        assert written not in hint.suggestions and 0 < hint.sureness <= 1
        assert hint.rule in RULE_NAMES and hint.message.endswith("?") and "\n" not in hint.message


def test_the_version_is_a_short_name():
    assert hints_version().startswith("hints-") and len(hints_version()) < 40


def test_the_dictionary_was_built_with_todays_sounds():
    suggested = [(word, entry) for word, entry in load_dictionary().words.items() if entry.sounds]

    assert all(by_ear(word) in entry.sounds for word, entry in suggested[::20])


def test_a_sentence_is_more_fluent_than_its_shuffled_words():
    model = load_masked_model()

    assert model.fluency("The bees carry pollen to the flowers.") > model.fluency(
        "Pollen the to bees flowers carry the."
    )


@needs_torch
def test_the_exported_graph_agrees_with_transformers(tmp_path):
    import torch
    from transformers import RobertaConfig, RobertaForMaskedLM

    from scoring.language.masked.export import export

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 4, "num_hidden_layers": 2}
    network = RobertaForMaskedLM(
        RobertaConfig(vocab_size=90, type_vocab_size=1, initializer_range=0.2, **sizes)
    )
    network.eval().save_pretrained(tmp_path)
    tokens = [0, 40, 7, 88, 13, 2]

    export(tmp_path)

    vectors = network.get_input_embeddings().weight[tokens].detach().numpy()
    (logits,) = open_session(tmp_path / MODEL_FILE).run(
        ["common"], {"vectors": vectors, "places": np.array([3])}
    )
    assert np.corrcoef(logits[0], network(torch.tensor([tokens])).logits[0, 3].detach())[0, 1] > 0.99


def test_the_evaluation_counts_right_wrong_and_missed_hints(tmp_path):
    table, edited, output = tmp_path / "corrections.csv", tmp_path / "edited.txt", StringIO()
    table.write_text(
        "split,text,correction_1,correction_2\n"
        "test,My frend is here .,My friend is here .,My friend is here .\n"
        "test,She ate a apple .,She ate an apple .,She ate a apple .\n"
        "test,We do n't like the the sea .,We do n't like the the sea .,We do n't love the the sea .\n"
        "dev,i ran .,I ran .,I ran .\n"
    )
    edited.write_text("We went home.\n\nWe ate alot of cake after the game.\n")

    call_command("evaluate_hints", corrections=table, split="test", edited=edited, every=2, stdout=output)

    figures = json.loads(output.getvalue())
    measured = figures["corrections"]
    assert measured["spelling"] == {"hints": 1, "right": 1, "right_by_one": 1, "found": 1}
    assert measured["grammar_and_punctuation"] == {
        "hints": 2,
        "right": 0.5,
        "right_by_one": 0.25,
        "found": 0.5,
    }
    assert figures["edited_text"]["spelling_in_1000_words"] == 125
    assert figures["childrens_spelling"]["first_suggestion_right"] >= 0.8
    with pytest.raises(CommandError, match="no sentences in the split 'train'"):
        call_command("evaluate_hints", corrections=table, split="train")
