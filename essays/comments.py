"""A teacher's comments, on the draft that a pupil is revising."""

from collections.abc import Sequence
from typing import Any

from classroom.models import Comment, Work
from classroom.spans.comments import comments_on


def comments_for_editor(work: Work, text: str, comments: Sequence[Comment]) -> dict[str, Any]:
    """Those whose words still stand in `text`, as `static/js/editor/main.js` takes them."""
    anchors = [comment.anchor for comment in comments if comment.anchor.isdecimal()]
    texts = {str(pk): old for pk, old in work.submissions.filter(pk__in=anchors).values_list("pk", "text")}
    spans = [
        span.as_json() | {"key": f"comment-{span.about.pk}", "note": span.about.text}
        for span in comments_on(text, comments, texts)
    ]
    return {"text": text if spans else "", "spans": spans}
