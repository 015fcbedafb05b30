"""How the feedback fares on attempts that change one thing, and on good, misspelt and broken ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tqdm import tqdm

from scoring.lab.paraphrase.meaning.examples import (
    CHANGES_DIR,
    KEPT_KINDS,
    Example,
    read_changes,
    read_frozen,
)
from scoring.parallel import in_order
from scoring.paraphrase.advice import WRONG_MEANINGS
from scoring.paraphrase.model import ParaphraseModel
from scoring.paraphrase.rating import rate_paraphrase
from scoring.paraphrase.results import ParaphraseResult

LEFT_OUT = ("missing_idea", "too_short")
NAMED_BY = {"quantity": "number", "roles": "swapped", "cause": "swapped", "left_out": "missing_idea"}

Counts = dict[str, tuple[int, int]]  # how many, out of how many


def evaluate_minimal_changes(model: ParaphraseModel) -> Counts:
    examples = read_frozen()
    if shared := {each.source for each in examples} & {each.source for each in read_changes()}:
        raise ValueError(f"{len(shared)} test sources are also in {CHANGES_DIR}.")
    results = in_order(lambda each: rate_paraphrase(each.source, each.attempt, model=model), examples)
    return count(examples, list(tqdm(results, "Rating", len(examples), unit="pair", leave=False)))


def count(examples: Sequence[Example], results: Sequence[ParaphraseResult]) -> Counts:
    seen = defaultdict(list)
    for example, result in zip(examples, results, strict=True):
        for row, holds in _rows(example, result):
            seen[row].append(holds)
    return {row: (sum(seen[row]), len(seen[row])) for row in sorted(seen)}


def count_lines(counts: Counts) -> Iterator[str]:
    for row, (part, whole) in counts.items():
        yield f"{row}: {part} of {whole} ({part / whole:.1%})"


def _rows(example: Example, result: ParaphraseResult) -> Iterator[tuple[str, bool]]:
    is_praised, is_told = result.quality.level == "high", result.finding in (*WRONG_MEANINGS, *LEFT_OUT)
    if example.kind in KEPT_KINDS:
        yield f"{example.kind} answers praised", is_praised
        yield f"{example.kind} answers told that the meaning is wrong", is_told
        yield f"{example.kind} answers told that we are unsure", result.finding == "meaning"
        yield f"{example.kind} answers asked to mend the grammar", result.finding == "grammar"
        return
    yield "wrong meanings praised", is_praised
    yield "wrong meanings rated low in meaning", result.semantic.level == "low"
    yield "wrong meanings told so", is_told
    yield f"wrong meanings told so, {example.kind}", is_told
    yield "wrong meanings with their kind named", result.finding == NAMED_BY.get(example.kind, example.kind)
    if example.spans:
        hits = (
            span.start < end and start < span.end for span in result.changed for start, end in example.spans
        )
        yield "changed words marked", any(hits)
