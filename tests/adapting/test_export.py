import io

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from dashboard import audit
from dashboard.adapting.masking import NameMask
from dashboard.pupils.erasing import erase_pupil
from paraphrase import attempts, rating_queue
from scoring.adapting.rated import is_held_out
from scoring.lab.paraphrase.labelled import read_labelled_pairs
from tests.rated_school import answered, rated, some_pairs
from tests.texts import SOURCE

SCORES = {"semantic": 6, "lexical": 2, "syntactic": 3, "quality": 5}
ROSTER = [("Zoë", "O'Brien"), ("Will", "Brown"), ("明", "李"), ("Mary-Jane", "Núñez")]


def exported(tmp_path):
    call_command("export_ratings", tmp_path / "ratings.csv", stdout=io.StringIO())
    return read_labelled_pairs(tmp_path / "ratings.csv")


@pytest.mark.parametrize(
    ("answer", "masked"),
    [
        ("zoe o’brien saw ZOË's bear", "NameA NameB saw NameA's bear"),
        ("Will Brown says a brown bear will eat", "NameA NameB says a brown bear will eat"),
        ("by 李明 and maryjanenunez2", "by NameA and NameB"),
        ("mary-jane and zoes dog", "NameA-NameB and NameC dog"),
    ],
)
def test_roster_names_are_masked_however_they_are_typed(answer, masked):
    mask = NameMask(User(first_name=first, last_name=last, username="x") for first, last in ROSTER)
    assert mask.apply("A brown bear eats.", [answer]) == ["A brown bear eats.", masked]


def test_the_file_is_what_training_reads_without_names_or_formulas(school, client_for, tmp_path):
    texts = [("Carl feeds Olga.", "olga gets food from Carl, by Zoë"), (SOURCE, "=1+1 dams"), (SOURCE, "No.")]
    named, formula, _unrated = answered(school, texts)
    rating_queue.rate_blind(named, school.teacher, SCORES)
    attempts.rate(formula, school.teacher, "quality", 1)
    assert [(one.source, one.paraphrase, one.ratings, one.kind) for one in exported(tmp_path)] == [
        (SOURCE, "'=1+1 dams", {"quality": 1}, "correction"),
        ("NameA feeds NameB.", "NameB gets food from NameA, by NameC", SCORES, "queue"),
    ]
    download = client_for(school.admin).post(reverse("export_ratings"))
    assert download.content == (tmp_path / "ratings.csv").read_bytes()
    assert [(one.act, one.actor) for one in audit.entries()] == [
        ("export_ratings", school.admin),
        ("export_ratings", None),
    ]


def test_sources_that_measure_a_network_are_kept_from_its_training(school, tmp_path):
    rated(school, some_pairs(sources=20, each=4))
    pairs = exported(tmp_path)
    assert [pair.is_test for pair in pairs] == [is_held_out(pair.source) for pair in pairs]
    assert 0 < sum(pair.is_test for pair in pairs) < len(pairs)


def test_an_erased_pupils_answers_are_gone(school, tmp_path):
    rated(school, some_pairs(sources=1, each=2))
    erase_pupil(school.admin, school.pupil)
    with pytest.raises(CommandError, match="No teacher has rated"):
        exported(tmp_path)
