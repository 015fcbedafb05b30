"""The simulated schools of benchmarks/adapting.py, on the children's half of its pairs."""

import pytest

from benchmarks.adapting import SCHOOLS, at_random, read_corpus, simulate_ratings, stricter_on
from scoring.adapting.correction import CorrectedModel, Correction
from scoring.adapting.rated import RatedPair, training_scores
from scoring.lab.adapting.agreement import compare
from scoring.lab.paraphrase.labelled import CORPUS_FILES, read_labelled_pairs
from scoring.paraphrase.model import load_model
from scoring.paraphrase.rating import rate_paraphrase
from scoring.paraphrase.results import DIMENSIONS, JUST_LOW
from tests.rated_school import STRICTER, UNSEEN_PAIRS
from tests.texts import GOOD_PARAPHRASE, SOURCE

MOST_LENIENT = Correction({"semantic": [1.1], "lexical": [5.9], "syntactic": [5.9], "quality": [1.1, 1.3]})


@pytest.fixture(scope="module")
def corpus():
    return read_corpus([pair for pair in read_labelled_pairs(CORPUS_FILES[1]) if pair.is_test])


def test_a_stricter_school_gains_on_each_dimension_that_it_rates_differently(corpus):
    outcome = simulate_ratings(corpus, STRICTER, seed=0)
    gains = {name: outcome.after[name] - outcome.before[name] for name in DIMENSIONS}
    assert outcome.report.is_recommended
    assert gains.pop("semantic") > -0.02
    assert min(gains.values()) >= 0.05


@pytest.mark.parametrize("school", [name for name in SCHOOLS if name.startswith("noise")])
def test_noise_is_not_recommended(corpus, school):
    assert not any(simulate_ratings(corpus, SCHOOLS[school], seed).report.is_recommended for seed in range(2))


def test_teachers_who_always_press_one_key_are_not_followed(corpus):
    assert simulate_ratings(corpus, at_random(5), seed=0).report.verdict == "chance"


def test_the_queues_liking_for_hard_answers_does_not_spoil_the_easy_ones(corpus):
    outcome = simulate_ratings(corpus, stricter_on(), seed=0)
    assert min(outcome.after[name] - outcome.before[name] for name in DIMENSIONS) > -0.03


def test_no_correction_lifts_a_copy_or_a_wrong_meaning(corpus):
    model = CorrectedModel(load_model(), MOST_LENIENT, "lenient")
    assert rate_paraphrase(SOURCE, GOOD_PARAPHRASE, model=model).quality.level == "high"
    copy = rate_paraphrase(SOURCE, SOURCE, model=model)
    assert (copy.quality.level, copy.lexical.level, copy.model_version) == ("low", "high", "lenient")
    wrong = [reading for _, reading in corpus if reading.finding in ("negation", "swapped", "number")]
    assert len(wrong) > 20
    for reading in wrong:
        shown = reading.shown(MOST_LENIENT)
        assert shown["semantic"] <= min(reading.shown()["semantic"], JUST_LOW) and shown["quality"] <= 2


def test_a_network_that_only_learns_the_commonest_level_is_not_recommended():
    pairs = [RatedPair(p.source, p.paraphrase, {"quality": 5 + at % 2}) for at, p in enumerate(UNSEEN_PAIRS)]
    report = compare(pairs, [pair.ratings for pair in UNSEEN_PAIRS], [{"quality": 5.5}] * len(pairs))
    assert (report.measures[0].after, report.verdict) == (1, "chance")


def test_a_gain_does_not_excuse_a_loss_on_another_dimension():
    pairs = [RatedPair(pair.source, pair.paraphrase, pair.ratings) for pair in UNSEEN_PAIRS]
    before = [{**pair.blind, "quality": 1, "syntactic": 1} for pair in pairs]
    after = [{**pair.blind, "lexical": pair.blind["lexical"] + 1} for pair in pairs]
    assert compare(pairs, before, after).verdict == "worse_in_part"


def test_corrections_have_a_small_say_and_untouched_dimensions_none():
    blind = [RatedPair(SOURCE, "An answer.", {"quality": 4})] * 8
    corrections = [RatedPair(SOURCE, "An answer.", {}, {"quality": score}) for score in (1, 2, 3)]
    assert training_scores(blind + corrections)[8:] == [{}, {"quality": 2}, {"quality": 3}]
