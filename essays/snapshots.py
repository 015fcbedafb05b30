"""How essays stand now, for the class's table and the live grid."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from classroom.kinds import Snapshot
from classroom.models import Work
from essays.advice import next_step
from essays.drafts import late_words
from essays.feedback import Feedback
from essays.models import Draft, Result
from essays.overview import latest_feedback
from essays.prompts import version_for

STUCK_AFTER_CHECKS = 4  # in a row, all off the topic
DRIFTING = ("drifts", "off_topic")
CONCERN_BY_VERDICT = {"off_topic": 0.8, "unscorable": 0.7, "drifts": 0.4, "on_topic": 0.0}


def snapshots(works: Sequence[Work]) -> dict[int, Snapshot]:
    if not works:
        return {}
    feedback = latest_feedback(work.pk for work in works)
    stuck = _stuck(pk for pk, one in feedback.items() if one.verdict in DRIFTING)
    late = set(late_words(*works).values_list("draft", flat=True))
    enough = version_for(works[0].assignment).min_words
    found = {}
    for pk, words, text in Draft.objects.filter(work__in=works).values_list("work", "word_count", "text"):
        last = feedback.get(pk)
        is_drifting = bool(last and last.verdict in DRIFTING)
        has_passed = bool(last and last.text == text and next_step(last).is_success)
        found[pk] = Snapshot(
            f"{words} word{'' if words == 1 else 's'}",
            is_drifting=is_drifting,
            is_stuck=pk in stuck,
            has_objection=bool(last and last.objections),
            concern=_concern(last) if last else 0,
            detail=last,
            has_late_words=pk in late,
            is_finished=has_passed or bool(enough and words >= enough and not is_drifting),
        )
    return found


def _stuck(drifting: Iterable[int]) -> set[int]:
    results = Result.objects.filter(submission__work__in=list(drifting), submission__is_hand_in=False)
    verdicts: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for work_id, check_id, verdict in results.order_by("submission", "id").values_list(
        "submission__work", "submission", "verdict"
    ):
        verdicts[work_id][check_id] = verdict
    return {
        pk
        for pk, by_check in verdicts.items()
        if sum(one in DRIFTING for one in list(by_check.values())[-STUCK_AFTER_CHECKS:]) == STUCK_AFTER_CHECKS
    }


def _concern(feedback: Feedback) -> float:
    base = max(CONCERN_BY_VERDICT[feedback.verdict], 0.7 * feedback.misses_task)
    highlighted = len(feedback.highlights) / max(len(feedback.sentences), 1)
    flaws = bool(feedback.result.advisories) + any(point.state == "missing" for point in feedback.points)
    return min(1, base + 0.2 * highlighted + 0.15 * flaws)
