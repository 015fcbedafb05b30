"""One work on an essay, for the pupil's family to read."""

from classroom.models import Work
from classroom.templatetags.classroom import when
from essays.advice import next_step
from essays.feedback import feedback_for
from essays.models import Draft, DraftVersion, Plan
from essays.prompts import version_for


def record_of(work: Work) -> list[tuple[str, str]]:
    submissions = list(work.submissions.select_related("version").prefetch_related("results").order_by("id"))
    versions = list(dict.fromkeys(one.version for one in submissions)) or [version_for(work.assignment)]
    parts = [("The question", text) for text in dict.fromkeys(one.text for one in versions)]
    parts += [("The reading", text) for text in dict.fromkeys(one.passage for one in versions)]
    parts += [("Their plan", plan.text) for plan in Plan.objects.filter(work=work)]
    for one in submissions:
        parts.append((f"{'Handed in' if one.is_hand_in else 'Checked'} on {when(one.created_at)}", one.text))
        if not one.is_hand_in and (feedback := feedback_for(one, for_pupil=True)):
            step = next_step(feedback)
            parts.append(("The computer's advice", f"{step.heading}. {step.advice}"))
    saved = [
        (f"Saved on {when(one.created_at)}", one.text)
        for one in DraftVersion.objects.filter(draft__work=work)
    ]
    saved += [("The draft as it is now", draft.text) for draft in Draft.objects.filter(work=work)]
    sent = {one.text for one in submissions}
    return [(heading, text) for heading, text in parts + [one for one in saved if one[1] not in sent] if text]
