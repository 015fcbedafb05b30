"""Runs the chosen tests on one corpus."""

import random
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tqdm import tqdm

from scoring.errors import ModelUnavailable
from scoring.lab.relevance.evaluation.corpora import Essay, EssayCorpus
from scoring.lab.relevance.evaluation.highlights import Rate, splice_rates, swap_rates, unspliced_rates
from scoring.lab.relevance.evaluation.identification import Identification, identify_prompts
from scoring.lab.relevance.evaluation.splices import Splicer
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.judge.models import Models
from scoring.relevance.methods import DEFAULT_METHOD, METHOD_NAMES, load_method
from scoring.relevance.results import EssayResult, Prompt, Strictness

TESTS = ("identification", "drift", "swap")
EVERY_METHOD = "all"
# What a pupil meets comes first.
DRIFT_MEASURES = ("essays_with_a_false_flag", "tangents_found", "caught", "false_flags_spliced")


@dataclass(frozen=True)
class Evaluation:
    corpus: str
    prompts: int
    essays: int
    seed: int
    strictness: Strictness
    identification: tuple[Identification, ...]
    rates: dict[str, dict[str, Rate]]  # by test, then by measure
    notes: tuple[str, ...]


def evaluate(
    corpus: EssayCorpus,
    tests: Collection[str] = TESTS,
    methods: Sequence[str] = (DEFAULT_METHOD,),
    limit: int | None = None,
    seed: int = 0,
    strictness: Strictness = "normal",
    samples: int = 0,
) -> Evaluation:
    """`methods` are for prompt identification; the drift and swap tests judge the pages' own analysis.

    In those two, each prompt gets so many `samples` of its other essays as a teacher's sample answers.
    """
    essays = corpus.sample(limit, seed)
    names, notes = _usable(methods) if "identification" in tests else ([], [])
    if corpus.skipped:
        notes.append(f"Left out {corpus.skipped} answers that are empty or name no known question.")
    identification = tuple(identify_prompts(corpus, essays, name, seed) for name in names)
    rates = _judge(corpus, essays, tests, seed, strictness, samples) if {"drift", "swap"} & set(tests) else {}
    return Evaluation(
        corpus.name, len(corpus.prompts), len(essays), seed, strictness, identification, rates, tuple(notes)
    )


def _usable(methods: Sequence[str]) -> tuple[list[str], list[str]]:
    """Loads each before any work starts. Only a method that was not asked for by name may be missing."""
    names, notes = [], []
    for name in METHOD_NAMES if EVERY_METHOD in methods else dict.fromkeys(methods):
        try:
            load_method(name)
            names.append(name)
        except ModelUnavailable as error:
            if name in methods:
                raise
            notes.append(str(error))
    return names, notes


def _judge(
    corpus: EssayCorpus,
    essays: Sequence[Essay],
    tests: Collection[str],
    seed: int,
    strictness: Strictness,
    samples: int,
) -> dict[str, dict[str, Rate]]:
    splicer = Splicer(corpus, seed)
    answers = defaultdict(list)
    for essay in random.Random(seed).sample(corpus.essays, len(corpus.essays)):
        answers[essay.prompt_id].append(essay)
    empty = {"drift": dict.fromkeys(DRIFT_MEASURES, Rate()), "swap": {}}
    rates = {test: measures for test, measures in empty.items() if test in tests}

    def add(test: str, measured: dict[str, Rate]) -> None:
        for measure, rate in measured.items():
            rates[test][measure] = rates[test].get(measure, Rate()) + rate

    def prompt_for(essay: Essay, prompt_id: str) -> Prompt:
        others = tuple(other.text for other in answers[prompt_id] if other is not essay)
        return Prompt(corpus.prompts[prompt_id], strictness=strictness, samples=others[:samples])

    # Essay by essay, so that the encoder still remembers the sentences for the later analyses.
    for essay in tqdm(essays, desc=" and ".join(rates), unit=" essays", leave=False, disable=None):
        prompt = prompt_for(essay, essay.prompt_id)
        own = analyse_essay(essay.text, prompt)
        if "drift" in tests:
            add("drift", unspliced_rates(own))
            if splice := splicer.splice(essay):
                add("drift", splice_rates(splice, analyse_essay(splice.text, prompt)))
        if "swap" in tests:
            other = splicer.swap(essay)
            swapped = (None, None) if other is None else under_another(essay.text, prompt_for(essay, other))
            add("swap", swap_rates(own, *swapped))
    return rates


def under_another(text: str, prompt: Prompt, models: Models | None = None) -> tuple[EssayResult, EssayResult]:
    """As it is, and with that prompt pasted in front."""
    return analyse_essay(text, prompt, models), analyse_essay(f"{prompt.text}\n\n{text}", prompt, models)
