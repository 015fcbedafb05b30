from typing import Any

from django import template

from essays.advice import ADVISORY_NOTES, VERDICT_NAMES
from essays.feedback import Feedback

register = template.Library()

CHART_WIDTH, CHART_HEIGHT = 240, 40
MIN_BAR_HEIGHT = 5


@register.filter
def verdict_name(verdict: str) -> str:
    return VERDICT_NAMES[verdict]


@register.filter
def advisory_note(advisory: str) -> str:
    return ADVISORY_NOTES.get(advisory, advisory)


@register.inclusion_tag("essays/parts/relevance_chart.html")
def relevance_chart(feedback: Feedback) -> dict[str, Any]:
    """One bar a sentence: as wide as it is long, and as tall as it is relevant."""
    scale = CHART_WIDTH / max(sum(len(sentence.text) for sentence in feedback.sentences), 1)
    bars, left = [], 0.0
    for sentence in feedback.sentences:
        width = len(sentence.text) * scale
        height = MIN_BAR_HEIGHT + sentence.relevance * (CHART_HEIGHT - MIN_BAR_HEIGHT)
        box = {"x": left, "y": CHART_HEIGHT - height, "width": max(width - 1.5, width / 2), "height": height}
        bars.append({name: f"{value:.1f}" for name, value in box.items()} | {"off": sentence.is_highlighted})
        left += width
    return {"bars": bars, "feedback": feedback, "width": CHART_WIDTH, "height": CHART_HEIGHT}
