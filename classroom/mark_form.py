"""The marking page's form. It acts only on the marks and the hand-in that the teacher was shown."""

from collections.abc import Callable
from functools import partial

from django.http import QueryDict

from accounts.fields import many_lines, one_line
from accounts.models import User
from accounts.revisions import Clash, find_clashes, revision_of
from classroom import marking
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Work

MOVES = ("previous", "next")
SAVES = ("save", "save_next")
LABELS = {"note": "Comment on the whole"}


class MarkForm:
    """Use it with the work locked. A sender that names no revision overwrites, and the history keeps both."""

    def __init__(self, work: Work, teacher: User, sent: QueryDict | None) -> None:
        self.work, self.teacher, self.sent = work, teacher, sent
        self.action = str(sent.get("action", "")) if sent else ""
        self.typed = self.saved
        self.clashes: list[Clash] = []
        self.error = ""
        self.has_other_text = False
        self.is_undecided = False

    @property
    def saved(self) -> dict[str, str]:
        return {"mark": self.work.mark, "note": self.work.note}

    @property
    def revision(self) -> str:
        return revision_of(self.saved)

    @property
    def hand_in(self) -> str:
        return str(found.pk) if (found := works.last_hand_in(self.work)) else "none"

    def save_and_act(self) -> bool:
        """Every button saves first, so moving on never drops a typed mark."""
        if self.sent is None or self._is_stale(self.sent):
            return False
        try:
            # Saving the same mark again keeps it for a revision, and takes that off the queue.
            if self.typed != self.saved or ("mark" in self.sent and self.action in SAVES):
                marking.set_mark(self.work, self.typed["mark"], self.typed["note"], self.teacher)
            self._act()
        except Refused as refusal:
            self.error = str(refusal)
        return not self.error

    def _is_stale(self, sent: QueryDict) -> bool:
        if "mark" in sent:
            self.typed = {"mark": one_line(str(sent["mark"])), "note": many_lines(str(sent.get("note", "")))}
        clashes = find_clashes(sent.get("revision"), self.saved, self.typed, LABELS)
        self.typed = self.typed | {one.name: self.saved[one.name] for one in clashes if not one.is_edited}
        has_edits = self.typed != self.saved
        if not has_edits and self.action in MOVES:
            return False
        self.clashes = clashes if has_edits or self.action not in SAVES else []
        self.has_other_text = sent.get("hand_in", self.hand_in) != self.hand_in
        # An arrow key that is pressed twice must not answer a question that she has not read yet.
        is_dodged = "undecided" in sent and self.action in MOVES
        if is_dodged:
            self.error = "What you typed is not saved yet. Press Save, or put back what was there."
        self.is_undecided = bool(self.clashes or self.has_other_text or is_dodged)
        return self.is_undecided

    def _act(self) -> None:
        actions: dict[str, Callable[[Work], object]] = {
            "return": marking.return_for_revision,
            "release": marking.release,
            "take_back": marking.take_back,
            "collect": works.collect,
            "undo_hand_in": partial(works.undo_hand_in, by=self.teacher),
        }
        if self.action in actions:
            actions[self.action](self.work)
        elif self.action.startswith("restore:"):
            marking.restore_mark(self.work, self.action.removeprefix("restore:"), self.teacher)
