"""An evaluation as text or as JSON."""

import json

from scoring.lab.relevance.evaluation.run import Evaluation

MEASURE_TITLES = {
    "false_flags_spliced": "false flags, spliced essays",
    "false_flags_unspliced": "false flags, unspliced essays",
    "essays_with_a_false_flag": "untouched essays with any highlight",
    "tangents_found": "tangents found",
    "caught_with_prompt_pasted": "caught, with the prompt in front",
    "false_alarms": "false alarms",
    "unscorable": "unscorable on their own prompt",
}


def as_text(evaluation: Evaluation) -> str:
    lines = [
        f"{evaluation.corpus}: {evaluation.essays:,} essays, {evaluation.prompts:,} prompts, "
        f"seed {evaluation.seed}"
    ]
    for test, rates in evaluation.rates.items():
        lines += ["", f"{test.capitalize()} test, at the {evaluation.strictness} setting"]
        for measure, rate in rates.items():
            title = MEASURE_TITLES.get(measure, measure)
            lines.append(f"  {title:<36}{_shown(rate.percent, '%'):>8}   {rate.count:,} of {rate.of:,}")
    if results := evaluation.identification:
        lines += ["", f"Prompt identification, {results[0].sentences:,} sentences"]
        lines.append(f"  {'method':<22}{'accuracy':>10}{'MRR':>8}")
        lines += [f"  {row.method:<22}{_shown(row.accuracy):>10}{_shown(row.mrr):>8}" for row in results]
    return "\n".join([*lines, *(f"\n{note}" for note in evaluation.notes)])


def as_json(evaluation: Evaluation) -> str:
    """One object on one line. Figures are per cent, and null where there was nothing to count."""
    record = {key: getattr(evaluation, key) for key in ("corpus", "prompts", "essays", "seed", "strictness")}
    if evaluation.identification:
        record["identification"] = {
            row.method: {
                "accuracy": _rounded(row.accuracy),
                "mrr": _rounded(row.mrr),
                "sentences": row.sentences,
            }
            for row in evaluation.identification
        }
    for test, rates in evaluation.rates.items():
        record[test] = {
            measure: {"percent": _rounded(rate.percent), "count": rate.count, "of": rate.of}
            for measure, rate in rates.items()
        }
    return json.dumps(record | {"notes": evaluation.notes})


def _shown(percent: float | None, unit: str = "") -> str:
    return "n/a" if percent is None else f"{percent:.1f}{unit}"


def _rounded(percent: float | None) -> float | None:
    return None if percent is None else round(percent, 2)
