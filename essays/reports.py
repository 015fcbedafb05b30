"""What essays add to the class report and to a pupil's progress."""

from collections import Counter, defaultdict
from zlib import crc32

from django.db.models import OuterRef, QuerySet, Subquery

from classroom.models import Assignment, Work
from classroom.reports.shapes import Bar, Chart, Entry, Outcome, tally
from essays.advice import VERDICT_NAMES
from essays.error_report import error_charts
from essays.journeys import Journey, Stage, journeys
from essays.models import Submission

CHARTED_POINTS = 6
VERDICT_TONES = {
    "on_topic": "good",
    "drifts": "attention",
    "no_answer": "attention",
    "off_topic": "bad",
    "unscorable": "plain",
}
CHANGES = {
    "improved": ("Improved", "good"),
    "held": ("On topic in both", "good"),
    "same": ("About the same", "attention"),
    "slipped": ("Slipped", "bad"),
}


def charts(works: QuerySet[Work]) -> list[Chart]:
    found = journeys(works)
    return [_relevance(found), _missed_points(found), _improvement(found), *error_charts(works)]


def _relevance(found: dict[int, Journey]) -> Chart:
    entries = defaultdict(list)
    for pk, journey in found.items():
        last = journey.last
        note = "" if last.verdict in ("unscorable", "no_answer") else f"Relevance {last.relevance:.0%}"
        entries[last.verdict].append(Entry(pk, note))
    return Chart(
        "relevance",
        "Keeping to the topic",
        "Each essay's last checked draft, with your corrections.",
        tally({key: (VERDICT_NAMES[key], tone) for key, tone in VERDICT_TONES.items()}, entries),
        "This fills in when pupils check or hand in an essay.",
    )


def _missed_points(found: dict[int, Journey]) -> Chart:
    asked: Counter[tuple[int, str]] = Counter()
    missed = defaultdict(list)
    for pk, journey in found.items():
        if journey.last.verdict != "unscorable":
            asked.update({(journey.assignment_id, point["text"]) for point in journey.last.points})
            for text in set(journey.last.missed_points):
                missed[journey.assignment_id, text].append(pk)
    # By pupils and not by share, so that one early hand-in does not top the chart.
    most = sorted(missed, key=lambda point: (-len(missed[point]), asked[point], point))[:CHARTED_POINTS]
    titles = dict(Assignment.objects.filter(pk__in=[pk for pk, _ in most]).values_list("pk", "item__title"))
    bars = [
        Bar(
            key=f"{pk}-{crc32(text.encode()):x}",
            label=text,
            share=len(missed[pk, text]) / asked[pk, text],
            figure=f"{len(missed[pk, text])} of {asked[pk, text]}",
            entries=[Entry(work_id, "Not found in the last draft") for work_id in missed[pk, text]],
            tone="attention",
            detail=titles[pk],
        )
        for pk, text in most
    ]
    when_empty = "No point was missed." if asked else "This fills in when pupils answer a prompt with points."
    return Chart(
        "points", "Points most often missed", "Not found in the last checked draft.", bars, when_empty
    )


def _improvement(found: dict[int, Journey]) -> Chart:
    entries = defaultdict(list)
    for pk, journey in found.items():
        if change := journey.change:
            entries[change].append(
                Entry(pk, f"First: {_in_words(journey.first)}. Last: {_in_words(journey.last)}.")
            )
    return Chart(
        "drafts",
        "From first draft to last",
        "Essays with two or more checked drafts, by topic and points covered.",
        tally(CHANGES, entries),
        "This fills in when pupils change an essay and check it again.",
    )


def _in_words(stage: Stage) -> str:
    points = f", {stage.answered_points} of {len(stage.points)} points"
    return f"{VERDICT_NAMES[stage.verdict].lower()}, {stage.relevance:.0%}{points if stage.points else ''}"


def outcomes(works: QuerySet[Work]) -> dict[int, Outcome]:
    found = journeys(works, for_pupil=True)
    hand_ins = Submission.objects.filter(work=OuterRef("pk"), is_hand_in=True).order_by("-id")
    lengths = works.values_list(
        "pk", "handed_in_at", "draft__word_count", Subquery(hand_ins.values("word_count")[:1])
    )
    return {
        pk: _outcome(handed_in if handed_in_at else drafted, found.get(pk))
        for pk, handed_in_at, drafted, handed_in in lengths
    }


def _outcome(words: int | None, journey: Journey | None) -> Outcome:
    if journey is None or journey.last.verdict == "unscorable":
        return Outcome(words)
    last, has_improved = journey.last, journey.change == "improved"
    skills = {"Keeping to the topic": last.verdict == "on_topic"}
    if last.verdict == "no_answer":
        skills = {"Answering the question": False}
    elif last.points and (last.missed_points or last.answered_points == len(last.points)):
        skills["Answering every part of the task"] = not last.missed_points
    praise = (
        "Better after redrafting"
        if has_improved
        else "Kept to the topic"
        if last.verdict == "on_topic"
        else ""
    )
    return Outcome(words, praise, has_improved, skills)
