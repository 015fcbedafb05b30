"""The models that the experiments compare. They are measured alone, without the caps that follow them."""

import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol, cast

from tqdm import tqdm

from scoring.errors import ModelUnavailable
from scoring.lab.paraphrase.evaluation.report import Scores
from scoring.lab.paraphrase.experiments.populations import Pairs, Populations
from scoring.lab.paraphrase.experiments.work_folder import WorkFolder
from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.lab.paraphrase.networks.fine_tuning import fine_tune
from scoring.lab.paraphrase.networks.settings import SCHEDULES, NetworkSettings
from scoring.lab.paraphrase.networks.training import recipe_of, train_network
from scoring.lab.paraphrase.training.pairs import borrowed_pairs
from scoring.lab.paraphrase.training.run import describe_pairs
from scoring.lab.paraphrase.training.trees import SETTINGS, fit_trees
from scoring.parallel import in_order
from scoring.paraphrase.features.description import Description
from scoring.paraphrase.model import load_model, open_folder
from scoring.paraphrase.networks.model import NetworkModel


class Contender(Protocol):
    def scores(self, tests: Pairs) -> list[Scores]:
        """By the model of the first population."""

    def tuned_scores(self, tuning: Pairs, tests: Pairs, seed: int) -> list[Scores]:
        """By that model once it has also learned from `tuning`."""


class TreeContender:
    """Trees cannot be fine-tuned, so they are grown again with the new pairs added."""

    def __init__(self, work: WorkFolder, populations: Populations, paper_only: bool, seed: int) -> None:
        self._work, self._paper_only, self._seed = work, paper_only, seed
        self._training = populations.training + borrowed_pairs(populations.training)
        self._descriptions: dict[tuple[object, ...], Description] = {}

    def scores(self, tests: Pairs) -> list[Scores]:
        return self.tuned_scores([], tests, self._seed)

    def tuned_scores(self, tuning: Pairs, tests: Pairs, seed: int) -> list[Scores]:
        fitted = self._training + tuning

        def work_out() -> list[Scores]:
            # One seed throughout, so that a change comes from the added pairs.
            model, _ = fit_trees(fitted, self._described(fitted), self._seed)
            return [model.predict_described(each).scores for each in self._described(tests)]

        return self._work.scores((self._paper_only, SETTINGS, self._seed, fitted, tests), work_out)

    def _described(self, pairs: Pairs) -> list[Description]:
        keys = [(pair.source, pair.paraphrase, pair.kept_terms) for pair in pairs]
        new = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in self._descriptions}
        self._descriptions.update(zip(new, describe_pairs(list(new.values()), self._paper_only), strict=True))
        return [self._descriptions[key] for key in keys]


@dataclass
class NetworkContender:
    work: WorkFolder
    populations: Populations
    settings: NetworkSettings

    def scores(self, tests: Pairs) -> list[Scores]:
        return self.work.scores((self._recipe, tests), lambda: _network_scores(self._folder, tests))

    def tuned_scores(self, tuning: Pairs, tests: Pairs, seed: int) -> list[Scores]:
        def work_out() -> list[Scores]:
            with tempfile.TemporaryDirectory(dir=self.work.path) as tuned:
                fine_tune(self._folder, tuning, Path(tuned), seed=seed)
                return _network_scores(Path(tuned), tests)

        schedule = SCHEDULES[self.settings.kind].fine_tuning
        return self.work.scores((self._recipe, schedule, tuning, seed, tests), work_out)

    @cached_property
    def _recipe(self) -> str:
        return recipe_of(self.populations.training, self.settings, self.populations.pretraining)

    @cached_property
    def _folder(self) -> Path:
        folder = self.work.path / self.settings.kind
        with suppress(ModelUnavailable):
            if open_folder(folder).training.get("recipe") == self._recipe:
                print(f"Using the model in {folder}.", file=sys.stderr)
                return folder
        train_network(self.populations.training, folder, self.settings, self.populations.pretraining)
        return folder


def _network_scores(folder: Path, pairs: Sequence[LabelledPair]) -> list[Scores]:
    model = cast(NetworkModel, load_model(folder))
    scores = in_order(lambda pair: model.predict_texts(pair.source, pair.paraphrase).scores, pairs)
    return list(tqdm(scores, "Rating", len(pairs), unit="pair", leave=False))
