"""Runs the chosen tests on one corpus."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tqdm import tqdm

from scoring.errors import ModelUnavailable
from scoring.lab.relevance.evaluation.corpora import Essay, EssayCorpus
from scoring.lab.relevance.evaluation.highlights import Rate, splice_rates, swap_rates, unspliced_rates
from scoring.lab.relevance.evaluation.identification import Identification, identify_prompts
from scoring.lab.relevance.evaluation.splices import Splicer
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.methods import DEFAULT_METHOD, METHOD_NAMES, load_method
from scoring.relevance.results import Prompt, Strictness

TESTS = ("identification", "drift", "swap")
EVERY_METHOD = "all"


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
) -> Evaluation:
    """`methods` are for prompt identification; the drift and swap tests judge the pages' own analysis."""
    essays = corpus.sample(limit, seed)
    names, notes = _usable(methods) if "identification" in tests else ([], [])
    if corpus.skipped:
        notes.append(f"Left out {corpus.skipped} answers that are empty or name no known question.")
    identification = tuple(identify_prompts(corpus, essays, name, seed) for name in names)
    rates = _judge(corpus, essays, tests, seed, strictness) if {"drift", "swap"} & set(tests) else {}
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
    corpus: EssayCorpus, essays: Sequence[Essay], tests: Collection[str], seed: int, strictness: Strictness
) -> dict[str, dict[str, Rate]]:
    splicer = Splicer(corpus, seed)
    prompts = {key: Prompt(text, strictness=strictness) for key, text in corpus.prompts.items()}
    rates: dict[str, dict[str, Rate]] = {test: {} for test in ("drift", "swap") if test in tests}

    def add(test: str, measured: dict[str, Rate]) -> None:
        for measure, rate in measured.items():
            rates[test][measure] = rates[test].get(measure, Rate()) + rate

    # Essay by essay, so that the encoder still remembers the sentences for the second and third analysis.
    for essay in tqdm(essays, desc=" and ".join(rates), unit=" essays", leave=False, disable=None):
        prompt = prompts[essay.prompt_id]
        own = analyse_essay(essay.text, prompt)
        if "drift" in tests:
            splice = splicer.splice(essay)
            nothing = {"caught": Rate(), "false_flags_spliced": Rate()}
            add("drift", splice_rates(splice, analyse_essay(splice.text, prompt)) if splice else nothing)
            add("drift", unspliced_rates(own))
        if "swap" in tests:
            other = splicer.swap(essay)
            add("swap", swap_rates(own, None if other is None else analyse_essay(essay.text, prompts[other])))
    return rates
