"""The marking page's form. It acts only on the marks and the hand-in that the teacher was shown."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from django.http import QueryDict

from accounts.fields import many_lines, one_line
from accounts.models import User
from accounts.revisions import Clash, find_clashes, revision_of
from classroom import marking
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Work
from classroom.rubrics.grid import Judgement, Row, chosen_in, control_of, rows_of
from classroom.rubrics.services import grid_of
from classroom.scales import Scale

MOVES = ("previous", "next")
SAVES = ("save", "save_next")
LABELS = {"note": "Comment on the whole"}


class MarkForm:
    """Use it with the work locked. A sender that names no revision overwrites, and the history keeps both."""

    def __init__(self, work: Work, teacher: User, sent: QueryDict | None) -> None:
        self.work, self.teacher, self.sent = work, teacher, sent
        self.action = str(sent.get("action", "")) if sent else ""
        self.grid = grid_of(work.assignment)
        self.criteria = {control_of(one.name): one.name for one in self.grid.criteria} if self.grid else {}
        self.typed = self.saved
        self.clashes: list[Clash] = []
        self.error = ""
        self.has_other_text = False
        self.is_undecided = False

    @property
    def saved(self) -> dict[str, str]:
        chosen = chosen_in(self.work.levels)
        return {"mark": self.work.mark, "note": self.work.note} | {
            key: chosen.get(key, "") for key in self.criteria
        }

    @property
    def rubric_rows(self) -> list[tuple[Row, str]]:
        """Each with the level that the pupil chose."""
        own = chosen_in(self.work.own_levels)
        return (
            [(row, own.get(row.control, "")) for row in rows_of(self.grid, self.typed)] if self.grid else []
        )

    @property
    def other_levels(self) -> marking.Levels:
        """Given by a rubric that the assignment no longer has."""
        offered = {(row.name, option.level) for row, _ in self.rubric_rows for option in row.options}
        return [one for one in self.work.levels if (one["criterion"], one["level"]) not in offered]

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
                self._save(self.sent)
            self._act()
        except Refused as refusal:
            self.error = str(refusal)
        return not self.error

    def _save(self, sent: QueryDict) -> None:
        mark, levels = self.typed["mark"], None
        if self.grid and any(self.typed[key] != self.saved[key] for key in self.criteria):
            scale, judged = Scale.parse(self.work.assignment.scale), self.grid.judge(self.typed)
            earlier = self.grid.total([Judgement(**one) for one in self.work.levels], scale)
            if mark in ("", earlier):  # else she has overruled it
                mark = self.grid.total(judged, scale) or mark
            levels = list(map(asdict, judged))
        marking.set_mark(self.work, mark, self.typed["note"], self.teacher, levels)
        if "keep_note" in sent:
            marking.save_comment(self.teacher, self.typed["note"])

    def _is_stale(self, sent: QueryDict) -> bool:
        if "mark" in sent:
            self.typed = self.saved | {
                key: one_line(str(sent[key])) for key in ("mark", *self.criteria) if key in sent
            }
            self.typed["note"] = many_lines(str(sent.get("note", "")))
        clashes = find_clashes(sent.get("revision"), self.saved, self.typed, LABELS | self.criteria)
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
