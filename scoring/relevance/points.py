"""Which of a prompt's points an essay answers, and where."""

from collections.abc import Sequence

from scoring.relevance.point_finder import points_in
from scoring.relevance.results import PointResult, Prompt
from scoring.text.encoder import load_encoder
from scoring.text.sentences import Sentence

ANSWERED = 0.1


def find_points(prompt: Prompt) -> tuple[str, ...]:
    """The teacher's points if they have set any, else those in the prompt's text."""
    return points_in(prompt.text) if prompt.points is None else prompt.points


def match_points(
    points: Sequence[str], prompt: Prompt, sentences: Sequence[Sentence], usable: Sequence[bool]
) -> tuple[PointResult, ...]:
    candidates = [at for at, is_usable in enumerate(usable) if is_usable]
    if not points or not candidates:
        return tuple(PointResult(point, None) for point in points)
    encode = load_encoder().encode
    fits = encode(points) @ encode([sentences[at].text for at in candidates]).T
    return tuple(
        PointResult(point, candidates[int(row.argmax())] if row.max() >= ANSWERED else None)
        for point, row in zip(points, fits, strict=True)
    )
