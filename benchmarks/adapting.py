"""Simulates schools whose teachers differ from the corpus, and adapts to each with the product's own code.

    ./run python benchmarks/adapting.py [--seeds 20]

Only texts that the shipped models were not fitted on take part. For each seed, half of their sources or
prompts are the school's. The other half are never rated or marked, and give the figures.
"""

import argparse
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import mean

from scoring.adapting.choosing import NOT_WORTH_RATING, Candidate, next_to_rate, weights
from scoring.adapting.correction import Correction
from scoring.adapting.marked import ReadEssay
from scoring.adapting.rated import RatedPair, Scores
from scoring.adapting.report import Report
from scoring.lab.adapting import highlights
from scoring.lab.adapting.paraphrase import Reading, fit_and_measure, read_pairs
from scoring.lab.paraphrase.evaluation.measures import level_agreement
from scoring.lab.paraphrase.labelled import CORPUS_FILES, LabelledPair, read_labelled_files
from scoring.lab.relevance.pieces import Piece, read_pieces
from scoring.paraphrase.model import load_model
from scoring.paraphrase.results import DIMENSIONS, Dimension, level_of

RATINGS = 100
MARKED_ESSAYS = 60
STRICTER = {"semantic": -1, "lexical": 1, "syntactic": 1, "quality": -1}  # on the paper's scales

Teachers = Callable[[Scores, random.Random], Scores]


def stricter_on(*dimensions: Dimension, points: int = 1, slips: float = 0) -> Teachers:
    """`slips` is the share of ratings that are then a point off, either way."""

    def rate(labels: Scores, chance: random.Random) -> Scores:
        scores = {name: labels[name] + points * STRICTER[name] * (name in dimensions) for name in DIMENSIONS}
        scores = {
            name: score + chance.choice((-1, 1)) * (chance.random() < slips) for name, score in scores.items()
        }
        return {name: min(6, max(1, score)) for name, score in scores.items()}

    return rate


def at_random(*scores: int) -> Teachers:
    return lambda _labels, chance: {name: chance.choice(scores) for name in DIMENSIONS}


SCHOOLS = {
    "stricter on words, shape and quality": stricter_on("lexical", "syntactic", "quality"),
    "the same, 20% of ratings a point off": stricter_on("lexical", "syntactic", "quality", slips=0.2),
    "stricter on all four": stricter_on(*DIMENSIONS),
    "two points stricter on meaning": stricter_on("semantic", points=2),
    "as the corpus": stricter_on(),
    "noise: any of 1 to 6": at_random(1, 2, 3, 4, 5, 6),
    "noise: 4, 5 or 6": at_random(4, 5, 6),
}


@dataclass(frozen=True)
class Outcome:
    report: Report  # what the admin sees
    before: Mapping[str, float]  # on the other half
    after: Mapping[str, float]


def read_corpus(pairs: Sequence[LabelledPair]) -> list[tuple[LabelledPair, Reading]]:
    unrated = [RatedPair(pair.source, pair.paraphrase, {}) for pair in pairs]
    return list(zip(pairs, read_pairs(unrated, load_model(), lambda _: None), strict=True))


def half_of(keys: Sequence[str], chance: random.Random) -> set[str]:
    distinct = sorted(set(keys))
    return set(chance.sample(distinct, len(distinct) // 2))


def simulate_ratings(
    corpus: Sequence[tuple[LabelledPair, Reading]], teachers: Teachers, seed: int
) -> Outcome:
    chance = random.Random(seed)
    own = half_of([pair.source for pair, _ in corpus], chance)
    ratings = [teachers(pair.ratings, chance) for pair, _ in corpus]
    waiting = [
        Candidate(at, pair.source, pair.paraphrase, reading.prediction.uncertainty)
        for at, (pair, reading) in enumerate(corpus)
        if pair.source in own and reading.finding not in NOT_WORTH_RATING
    ]
    everyday = [one.uncertainty for one in waiting]
    rated, readings = [], []
    for _ in range(RATINGS):
        offered = next_to_rate(waiting, [(one.source, one.paraphrase) for one in rated])
        assert offered, "The queue ran out."
        waiting.remove(offered)
        rated.append(RatedPair(offered.source, offered.paraphrase, ratings[offered.key]))
        readings.append(corpus[offered.key][1])
    counts = weights([one.prediction.uncertainty for one in readings], everyday)
    rated = [replace(pair, weight=weight) for pair, weight in zip(rated, counts, strict=True)]
    correction, report = fit_and_measure(rated, readings)
    unseen = [at for at, (pair, _) in enumerate(corpus) if pair.source not in own]

    def weighted_f1(applied: Correction | None) -> dict[str, float]:
        shown = [corpus[at][1].shown(applied) for at in unseen]
        return {
            name: level_agreement(
                name,
                [level_of(name, ratings[at][name]) for at in unseen],
                [level_of(name, s[name]) for s in shown],
            ).weighted_f1
            for name in DIMENSIONS
        }

    return Outcome(report, weighted_f1(None), weighted_f1(correction))


def marked_essay(piece: Piece, *, allows_asides: bool) -> ReadEssay:
    """An aside is a tangent of one or two sentences."""
    labels = {(found.start, found.end): is_off for found, is_off in piece.labelled_sentences()}
    is_allowed = allows_asides and sum(labels.values()) <= 2
    labels = {span: is_off and not is_allowed for span, is_off in labels.items()}
    return ReadEssay(piece.text, piece.prompt, labels, {}, is_marked=True)


def simulate_marking(pieces: Sequence[Piece], rows: highlights.Rows, seed: int) -> Outcome:
    chance = random.Random(seed)
    own = half_of([piece.prompt_id for piece in pieces], chance)
    marked = chance.sample([at for at, piece in enumerate(pieces) if piece.prompt_id in own], MARKED_ESSAYS)
    caution, report = highlights.fit_and_measure(rows[[at in marked for at in rows["essay"]]], 0.0)
    unseen = rows[[pieces[at].prompt_id not in own for at in rows["essay"]]]

    def rates(applied: float) -> dict[str, float]:
        flagged, is_off = unseen["margin"] >= applied, unseen["is_off"]
        return {"false flags": flagged[~is_off].mean(), "caught": flagged[is_off].mean()}

    return Outcome(report, rates(0.0), rates(caution))


def describe(school: str, outcomes: Sequence[Outcome]) -> None:
    recommended = sum(one.report.is_recommended for one in outcomes)
    print(f"\n{school}: recommended in {recommended} of {len(outcomes)}")
    for name in outcomes[0].before:
        before, after = ([getattr(one, when)[name] for one in outcomes] for when in ("before", "after"))
        changes = [now - was for was, now in zip(before, after, strict=True)]
        spread = f"{mean(changes):+.3f} ({min(changes):+.3f} to {max(changes):+.3f})"
        print(f"  {name:12}{mean(before):.3f} -> {mean(after):.3f}  {spread}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    seeds = range(parser.parse_args().seeds)
    corpus = read_corpus([pair for pair in read_labelled_files(CORPUS_FILES) if pair.is_test])
    print(f"Weighted F1 after {RATINGS} ratings, of {len(corpus)} pairs: mean, and the range of the change")
    for school, teachers in SCHOOLS.items():
        describe(school, [simulate_ratings(corpus, teachers, seed) for seed in seeds])

    pieces = read_pieces("test")
    print(f"\nHighlights after {MARKED_ESSAYS} marked essays, of {len(pieces)} pieces")
    for school, allows_asides in (("allows asides", True), ("as the labels", False)):
        essays = [marked_essay(piece, allows_asides=allows_asides) for piece in pieces]
        rows = highlights.read_essays(essays, lambda _: None)
        describe(school, [simulate_marking(pieces, rows, seed) for seed in seeds])


if __name__ == "__main__":
    main()
