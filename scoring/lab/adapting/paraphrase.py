"""Adapts a paraphrase model to teachers' ratings: trees get a correction, and a network is fine-tuned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from scoring.adapting.correction import CorrectedModel, Correction
from scoring.adapting.paraphrase_models import corrected_model, load_version, trained_model
from scoring.adapting.rated import RatedPair, Scores, is_held_out, source_key, training_scores
from scoring.adapting.report import Adapted, Report, ReportProgress
from scoring.lab.adapting.agreement import compare
from scoring.lab.adapting.cuts import fit_correction
from scoring.lab.adapting.resampling import held_out_folds, number_groups
from scoring.lab.paraphrase.labelled import LabelledPair
from scoring.paraphrase.advice import advise_on
from scoring.paraphrase.evidence import Evidence, gather_evidence
from scoring.paraphrase.model import ParaphraseModel, Prediction, load_model

READING_SHARE = 0.95  # of the progress bar; the fit itself takes a moment
TRAINING_SHARE = 0.8


@dataclass(frozen=True)
class Reading:
    """What a model makes of a pair. It is the slow part, and every correction can share it."""

    evidence: Evidence
    prediction: Prediction

    @property
    def finding(self) -> str:
        return advise_on(self.evidence, self.prediction).finding

    def shown(self, correction: Correction | None = None) -> Scores:
        """The scores that a pupil would get, caps included."""
        prediction = correction.apply(self.evidence, self.prediction) if correction else self.prediction
        return advise_on(self.evidence, prediction).scores


def read_pairs(
    pairs: Sequence[RatedPair], model: ParaphraseModel, report_progress: ReportProgress
) -> Iterator[Reading]:
    """On one core, which leaves the others to pupils' feedback."""
    for done, pair in enumerate(pairs):
        report_progress(done / len(pairs))
        evidence = gather_evidence(pair.source, pair.paraphrase, pair.kept_terms)
        yield Reading(evidence, model.predict(evidence))


def adapt_by_correction(
    pairs: Sequence[RatedPair], folder: Path | None, output: Path, report_progress: ReportProgress
) -> Adapted:
    """`folder` is the version in use. A new correction takes the place of any that it has."""
    model = load_version(folder)
    base, current = (model.base, model.correction) if isinstance(model, CorrectedModel) else (model, None)
    readings = list(read_pairs(pairs, base, lambda done: report_progress(READING_SHARE * done)))
    correction, report = fit_and_measure(pairs, readings, current)
    if report.verdict in ("unchanged", "chance"):
        return Adapted(report, None)
    return Adapted(report, corrected_model(correction, base.version, folder, output))


def fit_and_measure(
    pairs: Sequence[RatedPair], readings: Sequence[Reading], current: Correction | None = None
) -> tuple[Correction, Report]:
    """Each source is rated by a correction that was fitted without it. The one returned has them all."""

    def fit(rows: Sequence[int]) -> Correction:
        chosen, predicted = [pairs[at] for at in rows], [readings[at].prediction.scores for at in rows]
        return fit_correction(predicted, training_scores(chosen), [pair.weight for pair in chosen])

    after: dict[int, Scores] = {}
    for held_out in held_out_folds(number_groups([source_key(pair.source) for pair in pairs])):
        fitted = fit((~held_out).nonzero()[0].tolist())
        after |= {at: readings[at].shown(fitted) for at in held_out.nonzero()[0].tolist()}
    before = [reading.shown(current) for reading in readings]
    report = compare(pairs, before, [after[at] for at in range(len(pairs))])
    correction = fit(range(len(pairs)))
    if report.verdict != "chance" and correction == (current or Correction()):
        report = replace(report, verdict="unchanged")
    return correction, report


def adapt_by_fine_tuning(
    pairs: Sequence[RatedPair], folder: Path, output: Path, report_progress: ReportProgress
) -> Adapted:
    """Training is too slow to repeat for each fold, so the held-out sources never train the network."""
    from scoring.lab.paraphrase.networks.fine_tuning import fine_tune

    training = [pair for pair in pairs if not is_held_out(pair.source)]
    labelled = [
        LabelledPair(pair.source, pair.paraphrase, scores, kept_terms=pair.kept_terms)
        for pair, scores in zip(training, training_scores(training), strict=True)
        if scores
    ]
    fine_tune(folder, labelled, output, report_progress=lambda done: report_progress(TRAINING_SHARE * done))

    def measuring(done: float) -> None:
        report_progress(TRAINING_SHARE + (1 - TRAINING_SHARE) * done)

    held_out = [pair for pair in pairs if pair.blind and is_held_out(pair.source)]
    current, tuned = load_model(folder), load_model(output)
    before, after = [], []
    for reading in read_pairs(held_out, current, measuring):
        before.append(reading.shown())
        after.append(Reading(reading.evidence, tuned.predict(reading.evidence)).shown())
    return Adapted(compare(held_out, before, after), trained_model(output, current.version))
