"""Needs and reports in an admin's words."""

from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from paraphrase.ratings import NAMES
from scoring import AdaptingVerdict, Measure, Need

NEEDS = {
    "ratings": ("Answers rated", "rated answer{s}"),
    "sources": ("Different sentences", "sentence{s} with a rated answer"),
    "essays": ("Essays marked", "marked essay{s}"),
    "corrections": ("Highlights dismissed or added", "dismissed or added highlight{s} in marked essays"),
}
RATES = {"false_flags": "Good sentences highlighted", "caught": "Off-topic sentences highlighted"}
LABELS = {str(dimension): name for dimension, name in NAMES.items()} | RATES
VERDICTS: dict[AdaptingVerdict, tuple[str, str]] = {
    "better": (
        "Recommended",
        "The new model agrees with your teachers more often, beyond what luck explains.",
    ),
    "not_clearly_better": ("Not recommended", "It is not clearly better. More ratings may settle it."),
    "worse_in_part": ("Not recommended", "On one line below it is worse than the model that was in use."),
    "chance": (
        "Not recommended",
        "The ratings show no clear pattern. Check that teachers read the scales alike, with 6 as the best.",
    ),
    "unchanged": ("No change needed", "Adapting found nothing to improve, so there is no new model."),
}
KINDS = {
    "correction": "Adapted to your teachers",
    "recalibration": "Adapted to your teachers",
    "extra-trees": "Your own trees",
    "siamese": "Your own siamese network",
    "bert": "Your own BERT network",
}


def shortfall(needs: list[Need]) -> str:
    """Empty when there is enough."""
    missing = [
        f"{one.more} more {NEEDS[one.key][1].format(s=pluralize(one.more))}" for one in needs if one.more
    ]
    return f"Adapting needs {' and '.join(missing)}." if missing else ""


@dataclass(frozen=True)
class Line:
    label: str
    before: str
    after: str
    change: str
    interval: str  # empty if nothing changed
    judgement: str  # empty unless the whole interval is on one side


def line_of(measure: Measure) -> Line:
    scale, digits, unit = (100, 1, "%") if measure.key in RATES else (1, 2, "")

    def signed(value: float) -> str:
        return f"{value * scale:+z.{digits}f}".replace("-", "−")

    before, after = (round(value * scale, digits) for value in (measure.before, measure.after))
    rose, fell = ("Worse", "Better") if measure.key == "false_flags" else ("Better", "Worse")
    return Line(
        label=LABELS[measure.key],
        before=f"{before:.{digits}f}{unit}",
        after=f"{after:.{digits}f}{unit}",
        change=signed((after - before) / scale),  # of the figures as shown, so that they add up
        interval=f"{signed(measure.low)} to {signed(measure.high)}" if measure.low or measure.high else "",
        judgement=rose if measure.low > 0 else fell if measure.high < 0 else "",
    )
