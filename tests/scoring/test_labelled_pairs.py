import csv
from collections import Counter

import openpyxl
import pytest

from scoring.errors import BadInput
from scoring.lab.paraphrase.evaluation.measures import auc, level_agreement, levels_of, majority_baseline
from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_files, read_labelled_pairs
from scoring.lab.paraphrase.public_pairs import read_public_pairs
from scoring.paraphrase.results import DIMENSIONS, level_of


def read(tmp_path, text):
    (tmp_path / "pairs.csv").write_text(text, encoding="utf-8")
    return read_labelled_pairs(tmp_path / "pairs.csv")


def test_the_ulpc_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    ratings = ["Semantic_Completeness", "Lexical_Similarity", "Syntactic_Similarity", "Paraphrase_Quality"]
    book.active.append(["Utterance", "Clean_Target_Sentence", "Clean_Utterance", *ratings])
    book.active.append(["teh raw one", "Ice melts.", "Ice turns to water.", 5.5, 3, 2, 4.5])
    book.save(tmp_path / "ulpc.xlsx")
    [pair] = read_labelled_pairs(tmp_path / "ulpc.xlsx")
    assert (pair.source, pair.paraphrase) == ("Ice melts.", "Ice turns to water.")
    assert pair.ratings == {"semantic": 5.5, "lexical": 3, "syntactic": 2, "quality": 4.5}


@pytest.mark.parametrize(
    "text",
    [
        "source,paraphrase,is_paraphrase\na,b,1\nc,d,0\n",
        "sentence1,sentence2,label\na,b,yes\nc,d,No\n",
        "Quality\t#1 ID\t#2 ID\t#1 String\t#2 String\n1\t7\t8\ta\tb\n0\t9\t10\tc\td\n",
    ],
)
def test_yes_or_no_pairs_are_read(tmp_path, text):
    assert [(pair.is_paraphrase, pair.ratings) for pair in read(tmp_path, text)] == [(True, {}), (False, {})]


def test_a_teacher_may_rate_some_dimensions_and_use_levels(tmp_path):
    pairs = read(tmp_path, "source,paraphrase,semantic,quality\na,b,high,\na,c,,mid\na,d,,\n")
    levels = [{name: level_of(name, score) for name, score in pair.ratings.items()} for pair in pairs]
    assert levels == [{"semantic": "high"}, {"quality": "mid"}]


@pytest.mark.parametrize("cell", ["7", "0", "nan", "good", "mid"])
def test_a_rating_off_the_scale_is_named(tmp_path, cell):
    with pytest.raises(BadInput, match="pair 2: semantic"):
        read(tmp_path, f"source,paraphrase,semantic\na,b,4\na,c,{cell}\n")


def test_a_file_without_labels_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no labelled pair"):
        read(tmp_path, "source,paraphrase\na,b\n")


def test_the_corpus_is_split_by_source_and_tests_every_level():
    pairs = read_labelled_files(CORPUS_FILES)
    test = [pair for pair in pairs if pair.is_test]
    assert {pair.source for pair in test}.isdisjoint(pair.source for pair in pairs if not pair.is_test)
    for dimension in DIMENSIONS:
        counts = Counter(level_of(dimension, pair.ratings[dimension]) for pair in test)
        assert all(counts[level] >= 0.2 * len(test) for level in levels_of(dimension))


def test_no_public_training_pair_shares_a_sentence_with_a_test(tmp_path):
    tables = {
        "sts": [
            ["source", "paraphrase", "similarity_0_5", "subset"],
            ["Left out.", "Also left out.", 4, "2015-belief"],
            ["left OUT", "Another.", 3, "2014-images"],
            ["In MSRP.", "Something.", 3, "2014-images"],
            ["Kept.", "Kept too.", 5, "2014-images"],
        ],
        "paws": [["source", "paraphrase", "is_paraphrase"]]
        + [[f"s{n} {link}", f"s{n} {link + 1}", link % 2] for n in range(20) for link in range(3)],
        "msrp": [
            ["source", "paraphrase", "is_paraphrase", "split"],
            ["In MSRP.", "x", 1, "test"],
            ["y", "z", 0, "train"],
        ],
    }
    for name, rows in tables.items():
        with (tmp_path / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    public = read_public_pairs(tmp_path)
    quarter = public.tests["paws quarter"]
    assert [pair.source for pair in public.train if pair.similarity] == ["Kept."]
    assert 0 < len(quarter) < 30 and len(quarter) + len(public.train) == 61
    assert {pair.source.split()[0] for pair in quarter}.isdisjoint(p.source.split()[0] for p in public.train)


def test_the_measures_of_a_worked_example():
    labels = ["low", "low", "low", "mid", "high", "high", "mid"]
    rated = ["low", "mid", "low", "mid", "mid", "high", "low"]
    weighted = level_agreement("quality", labels, rated).weighted_f1
    assert weighted == pytest.approx((3 * 2 / 3 + 2 * 2 / 5 + 2 * 2 / 3) / 7)
    assert majority_baseline("quality", labels) == pytest.approx(3 * 6 / 10 / 7)
    answers, scores = [True, False, True, False, True], [5, 2, 2, 4, 6]
    assert auc(answers, scores) == pytest.approx(4.5 / 6)
    assert auc([True, True], [1, 2]) is None
