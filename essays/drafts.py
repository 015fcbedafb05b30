"""An essay's draft and its plan. `classroom.drafts` has the rules."""

from django.db import transaction
from django.db.models import QuerySet

from classroom import drafts
from classroom import work as works
from classroom.autosave import Edit
from classroom.models import Work
from essays.models import Draft, DraftVersion, Plan


def draft_of(work: Work) -> Draft:
    return Draft.objects.get_or_create(work=work)[0]


@transaction.atomic
def save_draft(work: Work, edit: Edit) -> tuple[drafts.Outcome, Draft]:
    works.lock(work)
    draft = draft_of(work)
    return drafts.save(work, draft, edit), draft


def plan_of(work: Work) -> Plan:
    """Unsaved until the pupil writes in it."""
    return Plan.objects.filter(work=work).first() or Plan(work=work)


@transaction.atomic
def save_plan(work: Work, edit: Edit) -> tuple[drafts.Outcome, Plan]:
    works.lock(work)
    plan = Plan.objects.get_or_create(work=work)[0]
    outcome = drafts.save(work, plan, edit)
    # A plan is not handed in, so no words are late for it. They are in its earlier versions.
    return "saved" if outcome == "closed" else outcome, plan


def keep_text(work: Work, text: str) -> None:
    """Makes it an earlier version, whether or not it was ever saved as the draft."""
    drafts.keep_version(draft_of(work), text)


def late_words(*among: Work) -> QuerySet[DraftVersion]:
    return drafts.late_words(DraftVersion.objects.filter(draft__work__in=among), "draft")
