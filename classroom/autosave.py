"""What `static/js/editor/autosave.js` sends, whatever the kind of work."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.core.exceptions import BadRequest
from django.http import HttpRequest, JsonResponse

from accounts.fields import storable
from classroom.models.drafts import words_typed
from scoring import MAX_ESSAY_CHARS

MAX_DRAFT_CHARS = 5 * MAX_ESSAY_CHARS  # a text that is too long to check is still kept
MAX_DELETED_TEXTS = 5
MAX_COUNTER = 2**31 - 1


@dataclass(frozen=True)
class Edit:
    text: str
    base_revision: int  # the revision that the tab last saw
    editor: str = ""
    sequence: int = 0
    deleted_texts: tuple[str, ...] = ()  # wiped in the tab before they were ever saved
    word_counts: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)

    def counted(self) -> "Edit":
        """With its texts' words counted, which is too slow to do while classmates wait for the lock."""
        texts = {self.text, *self.deleted_texts}
        return replace(self, word_counts={text: words_typed(text) for text in texts})

    def words_in(self, text: str) -> int:
        return self.word_counts[text] if text in self.word_counts else words_typed(text)


def read_edit(request: HttpRequest) -> Edit:
    try:
        sent = json.loads(request.body)
        deleted = sent.get("deleted_texts", [])[-MAX_DELETED_TEXTS:]
        return Edit(
            text=storable(sent["text"]),
            base_revision=int(sent["base_revision"]),
            editor=storable(sent.get("editor", ""))[:40],
            sequence=min(abs(int(sent.get("sequence", 0))), MAX_COUNTER),
            deleted_texts=tuple(storable(text)[:MAX_DRAFT_CHARS] for text in deleted),
        )
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise BadRequest("Expected JSON with text and base_revision.") from error


def too_long_reply() -> JsonResponse:
    error = f"This is too long to save: the most is {MAX_DRAFT_CHARS:,} characters. Make it shorter."
    return JsonResponse({"outcome": "too_long", "error": error}, status=413)
