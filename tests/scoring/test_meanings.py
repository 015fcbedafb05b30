import subprocess
import sys

import pytest

from scoring.meanings.levels import easier_words
from scoring.meanings.lookup import meaning_of
from scoring.meanings.senses import DICTIONARY_FILE, built_table, own_senses
from scoring.relevance.word_lists.glossary import is_unfit

PLANTS = (
    *("chlorophyll", "glucose", "carbon dioxide", "oxygen", "sunlight", "chloroplast", "water", "energy"),
    *("leaf", "stomata", "absorb", "starch", "root", "xylem", "light intensity", "limiting factor"),
)


@pytest.mark.parametrize(
    ("word", "prompt", "part"),
    [
        ("current", "Explain how a circuit works.", "electricity"),
        ("current", "How do meanders form?", "water"),
        ("nucleus", "Compare plant and animal cells.", "cell"),
        ("nucleus", "Describe the structure of the atom.", "atom"),
        ("patient", "Write about a time you were patient.", "wait"),
        ("patient", "How do nurses help?", "doctor"),
        ("atmosphere", "What causes climate change?", "gases"),
        ("atmosphere", "Review a cafe.", "feeling"),
        ("source", "How useful is Source A?", "evidence"),
    ],
)
def test_the_prompt_picks_the_sense(word, prompt, part):
    assert part in meaning_of(word, prompt).meaning


@pytest.mark.parametrize("word", ["mass", "keep", "over", "Priestley", "zzxq", "", "  "])
def test_no_meaning_is_given_where_the_sense_is_in_doubt(word):
    assert meaning_of(word, "Write about your weekend.") is None


def test_capitals_plurals_and_american_spelling_find_the_same_meaning():
    assert meaning_of("Enzymes") == meaning_of("enzyme") is not None
    assert meaning_of("honor") == meaning_of("honour") is not None


def test_the_dictionarys_words_are_credited_and_ours_are_not():
    assert meaning_of("archipelago").credit == "WordNet"
    assert meaning_of("erosion").credit == ""


def test_every_meaning_is_short_and_fit_for_a_child():
    for word, senses in own_senses().items():
        for sense in senses:
            assert 0 < len(sense.meaning.split()) <= 16 and sense.example[-1] in '.?!"', word
    assert not any(is_unfit(f"{word} {line}") for word, line in built_table(DICTIONARY_FILE).items())


def test_the_young_get_fewer_and_easier_words_and_keep_the_key_terms():
    young, learner = easier_words(PLANTS, "young"), easier_words(PLANTS, "learner")
    assert (len(young), len(learner), easier_words(PLANTS, "any")) == (8, 12, PLANTS)
    assert {"chlorophyll", "water", "leaf"} <= set(young) and "xylem" not in learner
    assert list(young) == [word for word in PLANTS if word in young]
    assert easier_words(PLANTS[:3], "young") == PLANTS[:3]


def test_a_web_process_loads_no_model_library_for_them():
    code = (
        "import sys; from scoring import easier_words, meaning_of;"
        "assert meaning_of('cell', 'Animal cells') and easier_words(['cell'], 'young');"
        "assert not {'numpy', 'onnxruntime', 'spacy', 'tokenizers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
