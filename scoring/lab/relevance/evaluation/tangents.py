"""The natural-tangent test: labelled pieces through the same analysis as the pages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scoring.lab.relevance.evaluation.corpora import Essay, EssayCorpus
from scoring.lab.relevance.evaluation.highlights import Rate
from scoring.lab.relevance.evaluation.report import MEASURE_TITLES
from scoring.lab.relevance.evaluation.run import under_another
from scoring.lab.relevance.evaluation.splices import Splicer
from scoring.lab.relevance.pieces import Piece
from scoring.relevance.analysis import analyse_essay
from scoring.relevance.judge.judgement import judge
from scoring.relevance.judge.layout import places_of
from scoring.relevance.judge.models import Models
from scoring.relevance.results import Strictness

BAND_EDGES = (0.05, 0.2, 0.5, 0.8)
NOTHING = Rate()
SETTINGS: tuple[Strictness, ...] = ("gentle", "normal", "strict")
COLUMNS = {
    "highlighted": "untouched essays with any highlight",
    "found": "tangents found",
    "caught": "sentences caught",
    "false_flags": "false flags",
    "false_alarms": "called off topic",
}


@dataclass(frozen=True)
class Outcome:
    caught: Rate = NOTHING  # sentences in tangents
    false_flags: Rate = NOTHING  # all other sentences
    false_alarms: Rate = NOTHING  # pieces called off topic
    highlighted: Rate = NOTHING  # pieces with no tangent that have any highlight
    found: Rate = NOTHING  # pieces with a highlight in their tangent

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            self.caught + other.caught,
            self.false_flags + other.false_flags,
            self.false_alarms + other.false_alarms,
            self.highlighted + other.highlighted,
            self.found + other.found,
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
    outcomes: dict[str, Outcome]  # by strictness, then at normal by kind, or by genre and by writer
    bands: tuple[Band, ...]
    calibration_error: float  # the bands' mean gap between predicted and observed, by their sizes
    swap: dict[str, Rate] = field(default_factory=dict)


def evaluate_tangents(pieces: Sequence[Piece], models: Models, swaps: int = 0) -> TangentReport:
    """Each piece is also tried under so many unrelated prompts: `swaps`."""
    outcomes: dict[str, Outcome] = defaultdict(Outcome, dict.fromkeys(SETTINGS, Outcome()))
    for piece in pieces:
        groups = (piece.kind,) if piece.kind else (piece.genre, piece.writer)
        for strictness in SETTINGS:
            outcome = _outcome(piece, strictness, models)
            for group in (strictness, *groups) if strictness == "normal" else (strictness,):
                outcomes[group] += outcome
    bands = _bands(pieces, models)
    gaps = [abs(band.predicted - band.observed) for band in bands]
    error = float(np.average(gaps, weights=[band.sentences for band in bands]))
    return TangentReport(len(pieces), dict(outcomes), bands, error, _swap(pieces, models, swaps))


def describe(report: TangentReport) -> str:
    def shown(rate: Rate) -> str:
        return f"{rate.percent:.1f}% ({rate.count}/{rate.of})" if rate.of else "n/a"

    def row(title: str, cells: Iterable[str]) -> str:
        first, *rest = cells
        return f"{title:12}{first:>36}" + "".join(f"{cell:>20}" for cell in rest)

    lines = [f"{report.pieces} pieces", row("", COLUMNS.values())]
    for group, outcome in report.outcomes.items():
        lines.append(row(group, (shown(getattr(outcome, name)) for name in COLUMNS)))
    if report.swap:
        lines += ["", "Under an unrelated prompt"]
        lines += [f"  {MEASURE_TITLES.get(name, name):36}{shown(rate)}" for name, rate in report.swap.items()]
    lines += ["", f"{'sentences':>10}{'predicted':>12}{'observed':>12}"]
    lines += [f"{band.sentences:10}{band.predicted:12.1%}{band.observed:12.1%}" for band in report.bands]
    return "\n".join([*lines, f"calibration error {report.calibration_error:.1%}"])


def _outcome(piece: Piece, strictness: Strictness, models: Models) -> Outcome:
    result = analyse_essay(piece.text, replace(piece.prompt, strictness=strictness), models)
    flagged: dict[bool, list[bool]] = {True: [], False: []}
    for sentence in result.sentences:
        flagged[piece.is_off(sentence.start, sentence.end)].append(sentence.label == "off")
    alarm = Rate.among([result.verdict == "off_topic"])
    highlighted = Rate.among([] if piece.tangents else [any(flagged[False])])
    found = Rate.among([any(flagged[True])] if piece.tangents else [])
    return Outcome(Rate.among(flagged[True]), Rate.among(flagged[False]), alarm, highlighted, found)


def _swap(pieces: Sequence[Piece], models: Models, swaps: int) -> dict[str, Rate]:
    prompts = {piece.prompt_id: piece.prompt for piece in pieces}
    essays = tuple(Essay(str(at), piece.prompt_id, piece.text) for at, piece in enumerate(pieces))
    corpus = EssayCorpus("pieces", {key: prompt.text for key, prompt in prompts.items()}, essays)
    rates: dict[str, Rate] = defaultdict(Rate)
    for splicer in (Splicer(corpus, seed) for seed in range(swaps)):
        for essay in essays:
            if (other := splicer.swap(essay)) is not None:
                results = under_another(essay.text, prompts[other], models)
                for name, result in zip(("caught", "caught_with_prompt_pasted"), results, strict=True):
                    rates[name] += Rate.among([result.verdict == "off_topic"])
    return dict(rates)


def _bands(pieces: Sequence[Piece], models: Models) -> tuple[Band, ...]:
    probabilities, labels = [], []
    for piece in pieces:
        if labelled := piece.labelled_sentences():
            texts = [sentence.text for sentence, _ in labelled]
            places = places_of(piece.text, [sentence for sentence, _ in labelled])
            probabilities += judge(texts, piece.prompt, models, places).off_probability.tolist()
            labels += [is_off for _, is_off in labelled]
    predicted, observed = np.array(probabilities), np.array(labels)
    band_of = np.digitize(predicted, BAND_EDGES)
    members = (band_of == band for band in np.unique(band_of))
    return tuple(
        Band(int(at.sum()), float(predicted[at].mean()), float(observed[at].mean())) for at in members
    )
