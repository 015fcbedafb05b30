"""The natural-tangent test: labelled pieces through the same analysis as the pages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scoring.lab.relevance.evaluation.highlights import Rate
from scoring.lab.relevance.pieces import Piece
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.judge.judgement import judge
from scoring.relevance.judge.models import Models
from scoring.relevance.results import Strictness

BAND_EDGES = (0.05, 0.2, 0.5, 0.8)
NOTHING = Rate()
SETTINGS: tuple[Strictness, ...] = ("gentle", "normal", "strict")


@dataclass(frozen=True)
class Outcome:
    caught: Rate = NOTHING  # sentences in tangents
    false_flags: Rate = NOTHING  # all other sentences
    false_alarms: Rate = NOTHING  # pieces called off topic

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            self.caught + other.caught,
            self.false_flags + other.false_flags,
            self.false_alarms + other.false_alarms,
        )


@dataclass(frozen=True)
class Band:
    """Sentences with about the same probability of being off topic."""

    sentences: int
    predicted: float
    observed: float


@dataclass(frozen=True)
class TangentReport:
    pieces: int
    outcomes: dict[str, Outcome]  # by strictness, then at normal by genre and by writer
    bands: tuple[Band, ...]
    calibration_error: float  # the bands' mean gap between predicted and observed, by their sizes


def evaluate_tangents(pieces: Sequence[Piece], models: Models) -> TangentReport:
    outcomes: dict[str, Outcome] = defaultdict(Outcome, dict.fromkeys(SETTINGS, Outcome()))
    for piece in pieces:
        for strictness in SETTINGS:
            outcome = _outcome(piece, strictness, models)
            for group in (strictness, piece.genre, piece.writer) if strictness == "normal" else (strictness,):
                outcomes[group] += outcome
    bands = _bands(pieces, models)
    gaps = [abs(band.predicted - band.observed) for band in bands]
    error = float(np.average(gaps, weights=[band.sentences for band in bands]))
    return TangentReport(len(pieces), dict(outcomes), bands, error)


def describe(report: TangentReport) -> str:
    lines = [f"{report.pieces} pieces", f"{'':12}{'caught':>22}{'false flags':>22}{'called off topic':>22}"]
    for group, outcome in report.outcomes.items():
        rates = (outcome.caught, outcome.false_flags, outcome.false_alarms)
        cells = (f"{rate.percent or 0:.1f}% ({rate.count}/{rate.of})" for rate in rates)
        lines.append(f"{group:12}" + "".join(f"{cell:>22}" for cell in cells))
    lines += ["", f"{'sentences':>10}{'predicted':>12}{'observed':>12}"]
    lines += [f"{band.sentences:10}{band.predicted:12.1%}{band.observed:12.1%}" for band in report.bands]
    return "\n".join([*lines, f"calibration error {report.calibration_error:.1%}"])


def _outcome(piece: Piece, strictness: Strictness, models: Models) -> Outcome:
    result = analyse_essay(piece.text, replace(piece.prompt, strictness=strictness), models)
    flagged: dict[bool, list[bool]] = {True: [], False: []}
    for sentence in result.sentences:
        flagged[piece.is_off(sentence.start, sentence.end)].append(sentence.label == "off")
    alarm = Rate.among([result.verdict == "off_topic"])
    return Outcome(Rate.among(flagged[True]), Rate.among(flagged[False]), alarm)


def _bands(pieces: Sequence[Piece], models: Models) -> tuple[Band, ...]:
    probabilities, labels = [], []
    for piece in pieces:
        if labelled := piece.labelled_sentences():
            texts = [sentence.text for sentence, _ in labelled]
            probabilities += judge(texts, piece.prompt, models).off_probability.tolist()
            labels += [is_off for _, is_off in labelled]
    predicted, observed = np.array(probabilities), np.array(labels)
    band_of = np.digitize(predicted, BAND_EDGES)
    members = (band_of == band for band in np.unique(band_of))
    return tuple(
        Band(int(at.sum()), float(predicted[at].mean()), float(observed[at].mean())) for at in members
    )
