"""A class's commonest mistakes, with the pupils behind each: tomorrow's lesson."""

from collections import defaultdict
from collections.abc import Mapping
from zlib import crc32

from django.db.models import Max, QuerySet

from classroom.models import Work
from classroom.reports.shapes import Bar, Chart, Entry
from essays.hints import rule_name
from essays.models import HintList

CHARTED = 8
QUOTED = 4  # examples beside a pupil's name

Examples = Mapping[str, Mapping[int, list[str]]]  # by label, then by work


def error_charts(works: QuerySet[Work]) -> list[Chart]:
    lists = HintList.objects.filter(submission__work__in=works)
    newest = lists.values("submission__work").annotate(last=Max("submission")).values("last")
    rows = HintList.objects.filter(submission__in=newest).values_list(
        "submission__work", "submission__text", "hints"
    )
    rules: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    words: defaultdict[str, defaultdict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for work_id, text, hints in rows:
        for hint in hints:
            written = text[hint["start"] : hint["end"]]
            rules[rule_name(hint["rule"])][work_id].append(written)
            if hint["rule"] == "spelling" and hint["suggestions"]:
                words[hint["suggestions"][0].lower()][work_id].append(written)
    when_empty = "No hints so far." if rows else "This fills in when pupils check or hand in an essay."
    return [
        Chart(
            "errors",
            "Commonest kinds of error",
            "Hints on each essay's last checked draft. They find only some mistakes, and can be wrong.",
            _bars(rules, len(rows)),
            when_empty,
        ),
        Chart(
            "spellings",
            "Words most often misspelt",
            "By the word that was probably meant.",
            _bars(words, len(rows)),
            when_empty,
        ),
    ]


def _bars(examples: Examples, essays: int) -> list[Bar]:
    """By essays and not by hints, so that one pupil's habit does not set the lesson."""
    most = sorted(examples, key=lambda label: (-len(examples[label]), label))[:CHARTED]
    return [
        Bar(
            key=f"{crc32(label.encode()):x}",
            label=label,
            share=len(examples[label]) / essays,
            figure=f"{len(examples[label])} of {essays}",
            entries=[Entry(pk, _quoted(written)) for pk, written in examples[label].items()],
            tone="attention",
        )
        for label in most
    ]


def _quoted(written: list[str]) -> str:
    shown = ", ".join(f"“{words}”" for words in list(dict.fromkeys(written))[:QUOTED])
    return f"{len(written)} times: {shown}" if len(written) > 1 else shown
