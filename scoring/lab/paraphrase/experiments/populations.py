"""Cuts two populations' files into what is fitted on and what is tested. No source is on both sides."""

import sys
from dataclasses import dataclass
from pathlib import Path

from documents.words import count_words
from scoring.errors import BadInput
from scoring.lab.paraphrase.labelled import LabelledPair, read_labelled_pairs
from scoring.lab.paraphrase.training.folds import draw_sources, source_of, without_sources
from scoring.lab.paraphrase.training.pairs import borrowed_pairs, fittable

Pairs = list[LabelledPair]


@dataclass(frozen=True)
class Populations:
    training: Pairs  # of the first population
    own_tests: Pairs  # the first population's test rows, if it has any
    second: Pairs
    pretraining: Pairs  # for the networks

    @property
    def tests(self) -> Pairs:
        """The second population's test rows, or all of its rows if none is marked."""
        return [pair for pair in self.second if pair.is_test] or self.second

    def tuning_split(self, size: int, seed: int) -> tuple[Pairs, Pairs]:
        """About `size` pairs of the second population to fine-tune on, and tests from its other sources."""
        frozen = [pair for pair in self.second if pair.is_test]
        free = without_sources(self.second, map(source_of, frozen))
        if frozen and len(free) <= size:
            tuning, tests = free, frozen
        else:
            tuning, rest = draw_sources(free, size, seed)
            tests = frozen or rest
        if not tuning:
            raise BadInput(
                "The second file needs at least two sources: one to fine-tune on, outside the test split, "
                "and one to test."
            )
        return tuning, tests


def read_populations(first_file: Path, second_file: Path, pretraining: Pairs) -> Populations:
    first = read_labelled_pairs(first_file)
    training = fittable(first)
    seen = {source_of(pair) for pair in training + borrowed_pairs(training) + pretraining if not pair.is_test}
    second = _with_levels(read_labelled_pairs(second_file))
    if not second:
        raise BadInput(f"{second_file.name} has no paraphrase with a rating from 1 to 6, or a yes or no.")
    unseen = without_sources(second, seen)
    if not unseen:
        raise BadInput(f"Every source of {second_file.name} is also trained on. Test on other sources.")
    if repeated := len(second) - len(unseen):
        print(
            f"Left out {repeated} pairs of {second_file.name}: their sources are trained on.", file=sys.stderr
        )
    own_tests = without_sources(_with_levels([pair for pair in first if pair.is_test]), seen)
    return Populations(training, own_tests, unseen, pretraining)


def _with_levels(pairs: Pairs) -> Pairs:
    return [
        pair
        for pair in pairs
        if (pair.ratings or pair.is_paraphrase is not None) and count_words(pair.paraphrase)
    ]
