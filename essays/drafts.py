"""An essay's draft and its plan. `classroom.drafts` has the rules."""

from django.db import transaction
from django.db.models import QuerySet

from accounts.prepared import Prepared
from classroom import drafts
from classroom import work as works
from classroom.autosave import Edit
from classroom.models import Work
from essays.models import Draft, DraftVersion, Plan

_DRAFT = Prepared(lambda work_id: Draft.objects.filter(work=work_id))
_PLAN = Prepared(lambda work_id: Plan.objects.filter(work=work_id))


def draft_of(work: Work) -> Draft:
    return _DRAFT.first(work.pk) or Draft.objects.get_or_create(work=work)[0]


@transaction.atomic
def save_draft(work: Work, edit: Edit) -> tuple[drafts.Outcome, Draft]:
    outcome, draft, _ = replace_draft(work, edit)
    return outcome, draft


def replace_draft(work: Work, edit: Edit) -> tuple[drafts.Outcome, Draft, str]:
    """Call it in a transaction. It also returns the text that the draft had."""
    works.lock(work)
    draft = draft_of(work)
    before = draft.text
    return drafts.save(work, draft, edit), draft, before


def plan_of(work: Work) -> Plan:
    """Unsaved until the pupil writes in it."""
    return _PLAN.first(work.pk) or Plan(work=work)


@transaction.atomic
def save_plan(work: Work, edit: Edit) -> tuple[drafts.Outcome, Plan]:
    works.lock(work)
    plan = _PLAN.first(work.pk) or Plan.objects.get_or_create(work=work)[0]
    outcome = drafts.save(work, plan, edit)
    # A plan is not handed in, so no words are late for it. They are in its earlier versions.
    return "saved" if outcome == "closed" else outcome, plan


def keep_text(work: Work, text: str) -> None:
    """Makes it an earlier version, whether or not it was ever saved as the draft."""
    drafts.keep_version(draft_of(work), text)


def late_words(*among: Work) -> QuerySet[DraftVersion]:
    return drafts.late_words(DraftVersion.objects.filter(draft__work__in=among), "draft")
