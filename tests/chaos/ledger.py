"""What the site told pupils that it had stored, and whether its database agrees.

A pupil sends each request until it is answered. So the database must hold exactly what is written here.
"""

from collections import Counter
from dataclasses import dataclass, field

_BOXES = """
    SELECT work_id, 0, text, revision FROM essays_draft
    UNION ALL SELECT work_id, sentence_id, draft, revision FROM paraphrase_sentencestate
"""
_SENT = """
    SELECT CASE WHEN is_hand_in THEN 'hand-in' ELSE 'check' END, work_id, text,
           (SELECT count(*) FROM essays_result WHERE submission_id = s.id),
           (SELECT count(*) FROM essays_hintlist WHERE submission_id = s.id)
    FROM essays_submission s
    UNION ALL SELECT 'try', work_id, text,
           (SELECT count(*) FROM paraphrase_attemptresult WHERE attempt_id = a.id), 1
    FROM paraphrase_attempt a
"""


@dataclass
class Ledger:
    """Each entry is made by the one pupil whose work it is."""

    saves: dict = field(default_factory=dict)  # by work and sentence (0 for an essay): each new text
    sent: list = field(default_factory=list)  # of ("check", "hand-in" or "try", work, text)
    shown: set = field(default_factory=set)  # those of `sent` whose feedback came
    handed_in: set = field(default_factory=set)  # works
    failures_shown: list = field(default_factory=list)
    refusals: list = field(default_factory=list)  # no request here deserves one
    repeats: list = field(default_factory=list)  # requests that had to be sent again

    def counts(self):
        kinds = Counter(kind for kind, *_ in self.sent)
        saves = sum(map(len, self.saves.values()))
        return {
            "saves": saves,
            "checks": kinds["check"],
            "tries": kinds["try"],
            "hand-ins": len(self.handed_in),
        }


@dataclass(frozen=True)
class Audit:
    lost: list
    doubled: list
    without_feedback: list


def audit(ledger, rows):
    """`rows` runs a query. Call it when the queue is empty."""
    found = Audit([], [], [])
    _audit_boxes(ledger, rows, found)
    _audit_sent(ledger, rows, found)
    hand_ins = Counter(work for (work,) in rows("SELECT work_id FROM classroom_handin"))
    closed = {work for (work,) in rows("SELECT id FROM classroom_work WHERE handed_in_at IS NOT NULL")}
    found.lost.extend(f"hand-in of work {work}" for work in ledger.handed_in - (closed & set(hand_ins)))
    found.doubled.extend(f"hand-in of work {work}" for work in hand_ins - Counter(ledger.handed_in))
    return found


def _audit_boxes(ledger, rows, found):
    """A later save would hide the loss of an earlier one, but each new text is one revision."""
    stored = {(work, sentence): rest for work, sentence, *rest in rows(_BOXES)}
    for box, texts in ledger.saves.items():
        text, revision = stored.get(box, ("", 0))
        if text != texts[-1] or revision < len(texts):
            found.lost.append(f"save in {box}")
        elif revision > len(texts):
            found.doubled.append(f"save in {box}")


def _audit_sent(ledger, rows, found):
    stored = Counter()
    for kind, work, text, results, hint_lists in rows(_SENT):
        stored[kind, work, text] += 1
        if max(results, hint_lists) > 1:
            found.doubled.append(f"feedback on a {kind} in work {work}")
        elif not (results and hint_lists):
            found.without_feedback.append(f"{kind} in work {work}")
    newest = {one[1]: one for one in ledger.sent}
    for one in set(ledger.sent) - set(stored):
        kind, work, _ = one
        # The editor's next check or hand-in takes the place of a check that is still waiting.
        if kind != "check" or one in ledger.shown or newest[work] == one:
            found.lost.append(f"{kind} in work {work}")
    found.doubled.extend(f"{kind} in work {work}" for kind, work, _ in stored - Counter(ledger.sent))
