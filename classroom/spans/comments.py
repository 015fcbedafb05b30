"""A teacher's comments, as spans of a text."""

from collections.abc import Iterable, Mapping
from functools import cache

from classroom.models import Comment
from classroom.spans.following import Follower
from classroom.spans.span import Layer, Span


def span_of(comment: Comment) -> Span:
    return Span(comment.start, comment.end, Layer.COMMENT, about=comment, shared_at=comment.shared_at)


def comments_on(text: str, comments: Iterable[Comment], texts: Mapping[str, str]) -> list[Span]:
    """Those whose words still stand in `text`. `texts` has what each was made on, by its anchor."""
    follower = cache(lambda anchor: Follower(texts[anchor], text))
    spans = (follower(one.anchor).follow(span_of(one)) for one in comments if one.anchor in texts)
    return [span for span in spans if span]
