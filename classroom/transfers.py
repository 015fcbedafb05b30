"""Moving a pupil and merging two accounts.

A work always goes whole, with its drafts, feedback, comments and mark. Two are never blended: where
there is no room for one, it gets a copy of its assignment, set for that pupil alone. A copy keeps its
original's opening time, and the time of its withdrawal, by which it is known again.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from django.db import models, transaction
from django.db.models.deletion import Collector
from django.utils import timezone

from accounts.models import User
from classroom import assigning, classes, drafts
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Assignment, Box, ImmutableModel, Membership, Removal, SchoolClass, Work

Choice = Assignment.chosen_pupils.through


@transaction.atomic
def move_pupil(pupil: User, source: SchoolClass, target: SchoolClass) -> None:
    classes.require_current(target)
    _lock(pupil)
    if source == target or not source.memberships.filter(pupil=pupil).exists():
        raise Refused(f"{pupil} has been moved already.")
    classes.enrol(target, pupil)
    for work in pupil.works.filter(assignment__school_class=source).select_for_update(of=["self"]):
        if twin := _twin(work, target):
            _put_on(twin, work)
        elif _is_blank(work):
            work.delete()
        else:
            _set_apart(work, target, pupil)
            _excuse_from_twins(work)
    source.memberships.filter(pupil=pupil).delete()
    for assignment in source.assignments.filter(chosen_pupils=pupil):
        assignment.chosen_pupils.remove(pupil)
        if not (assignment.chosen_pupils.exists() or assignment.works.exists()):
            _clear_away(assignment)  # it was for this pupil alone


def _is_copy(assignment: Assignment) -> bool:
    earlier = Assignment.objects.filter(item=assignment.item_id, pk__lt=assignment.pk)
    return not assignment.is_for_everyone and earlier.filter(opens_at=assignment.opens_at).exists()


def _clear_away(emptied: Assignment) -> None:
    """An empty copy in the bin would look like work that waits to be erased."""
    if _is_copy(emptied) and _deleted_with(emptied) == {Assignment}:
        emptied.delete()
    elif not emptied.deleted_at:
        emptied.move_to_bin()


@transaction.atomic
def recover_assignment(assignment: Assignment) -> None:
    """With the work of pupils who were moved or merged while it was in the bin."""
    same_item = Assignment.objects.filter(item=assignment.item_id)
    withdrawn = list(same_item.filter(deleted_at=assignment.deleted_at).order_by("pk").select_for_update())
    if not assignment.deleted_at or assignment not in withdrawn:
        return
    copies = withdrawn[1:] if assignment == withdrawn[0] else []
    recovered = [assignment, *(copy for copy in copies if copy.works.exists())]
    for one in recovered:
        one.recover()
    there = same_item.filter(school_class__in=[one.school_class_id for one in recovered], deleted_at=None)
    for copy in filter(_is_copy, there.order_by("-pk")):
        _rejoin_class(copy)


def _rejoin_class(copy: Assignment) -> None:
    """Or the pupil would owe the class a task that they have done on the copy."""
    for work in copy.works.select_for_update():
        if (twin := _twin(work, copy.school_class)) and not _is_copy(twin):
            _put_on(twin, work)
            copy.chosen_pupils.remove(work.pupil_id)
        else:
            _excuse_from_twins(work)
    if not (copy.chosen_pupils.exists() or copy.works.exists()):
        _clear_away(copy)


def _twin(work: Work, target: SchoolClass) -> Assignment | None:
    """The same item's assignment there, if it has room and would not change a mark or show held feedback."""
    scale = work.assignment.scale
    return next((one for one in _free_twins(work, target) if not work.mark or one.scale == scale), None)


def _free_twins(work: Work, target: SchoolClass) -> list[Assignment]:
    old = work.assignment
    if old.deleted_at:
        return []
    alike = target.assignments.filter(item=old.item_id, holds_feedback=old.holds_feedback, deleted_at=None)
    return [
        twin
        for twin in alike.exclude(pk=old.pk).order_by("-is_for_everyone", "-opens_at", "-pk")
        if twin.is_open and all(map(_is_blank, twin.works.filter(pupil=work.pupil_id)))
    ]


def _excuse_from_twins(work: Work) -> None:
    """For marked work that stays on a copy only because the class marks it on another scale."""
    for twin in _free_twins(work, work.assignment.school_class):
        if twin.is_for_everyone or twin.chosen_pupils.filter(pk=work.pupil_id).exists():
            assigning.excuse(works.open_work(twin, work.pupil))


def _put_on(twin: Assignment, work: Work) -> None:
    """A move never leaves less time than either class gave."""
    due_times = [work.due_at]
    if unbegun := twin.works.filter(pupil=work.pupil_id).first():
        due_times.append(unbegun.extended_to)
        work.is_excused |= unbegun.is_excused and _is_blank(work)
        unbegun.delete()
    if not twin.is_for_everyone:
        twin.chosen_pupils.add(work.pupil_id)
    later = [due_at for due_at in due_times if due_at and twin.due_at and due_at > twin.due_at]
    works.update(work, assignment=twin, extended_to=max(later, default=None), is_excused=work.is_excused)


def _set_apart(work: Work, school_class: SchoolClass, pupil: User, binned_at: datetime | None = None) -> None:
    old = work.assignment
    rules = classes.rules_of(old) | {"opens_at": old.opens_at, "due_at": old.due_at}
    copy = assigning.assign(old.item, school_class, [pupil], deleted_at=binned_at or old.deleted_at, **rules)
    works.update(work, assignment=copy, pupil=pupil)


def _is_blank(work: Work) -> bool:
    """Opened at most. Text that was wiped before it was saved leaves only an immutable row."""
    if work.active_at or work.handed_in_at or work.mark or work.note or work.comments.exists():
        return False
    return not any(issubclass(model, ImmutableModel) for model in _deleted_with(work))


def _deleted_with(row: models.Model) -> set[type[models.Model]]:
    collector = Collector(using="default")
    collector.collect([row])
    return {*collector.data, *(rows.model for rows in collector.fast_deletes if rows.exists())}


def _lock(*pupils: User) -> None:
    locked = User.objects.filter(pk__in=[pupil.pk for pupil in pupils]).order_by("pk").select_for_update()
    if len(locked) < len(pupils):
        raise Refused("Choose two different accounts that both still exist.")


@dataclass(frozen=True)
class Merged:
    """Of the assignments that both accounts had work on, where the second piece went."""

    set_apart: int
    binned: int


def merge_pupils(teacher: User, kept: User, spare: User) -> int:
    """Counts the works that had to be set apart."""
    return merge_accounts(teacher, kept, spare).set_apart


@transaction.atomic
def merge_accounts(teacher: User, kept: User, spare: User) -> Merged:
    """Gives `kept` all that `spare` has, and deletes `spare`."""
    _lock(kept, spare)
    ties = models.Q(memberships__pupil=spare) | models.Q(removals__pupil=spare)
    worked_in = spare.works.values("assignment__school_class")
    if SchoolClass.objects.exclude(teachers=teacher).filter(ties | models.Q(pk__in=worked_in)).exists():
        raise Refused(
            f"The account {spare.username} also belongs to a class that you do not teach, so it must stay. "
            "Keep that account instead, or ask to be a teacher of that class."
        )
    seconds = [_merge_work(work, kept) for work in spare.works.select_for_update()]
    for choice in Choice.objects.filter(user=spare):
        Choice.objects.get_or_create(assignment_id=choice.assignment_id, user=kept)
    for member in spare.memberships.all():
        classes.enrol(member.school_class, kept)
        later = kept.memberships.filter(school_class=member.school_class, joined_at__gt=member.joined_at)
        later.update(joined_at=member.joined_at)
    settled = [*kept.memberships.values_list("school_class"), *kept.removals.values_list("school_class")]
    spare.removals.exclude(school_class__in=[pk for (pk,) in settled]).update(pupil=kept)
    _repoint_other_rows(kept, spare)
    spare.delete()
    classes.tell_apart(classes.classmates(kept))
    kept.refresh_from_db()
    return Merged(seconds.count("set apart"), seconds.count("binned"))


def _merge_work(work: Work, kept: User) -> Literal["set apart", "binned"] | None:
    rival = kept.works.filter(assignment=work.assignment_id).select_for_update().first()
    if rival is None:
        works.update(work, pupil=kept)
        return None
    main, second = sorted([rival, work], key=_progress, reverse=True)
    extended_to = max(filter(None, [main.extended_to, second.extended_to]), default=None)
    is_excused = main.is_excused or (second.is_excused and _is_blank(main))
    outcome = _make_room(second, main, kept)
    works.update(main, pupil=kept, extended_to=extended_to, is_excused=is_excused)
    return outcome


def _make_room(second: Work, main: Work, pupil: User) -> Literal["set apart", "binned"] | None:
    """One task is owed once, so an unfinished second piece is never missing, and is no second result."""
    if _is_blank(second):
        second.delete()
        return None
    is_result = second.handed_in_at or second.mark or second.returned_at
    if not is_result:
        assigning.excuse(second)
    is_read = second.note or second.marks.exists() or second.comments.filter(deleted_at=None).exists()
    binned_at = timezone.now() if not (is_result or is_read) and _keep_words(second, main) else None
    _set_apart(second, second.assignment.school_class, pupil, binned_at)
    return "binned" if binned_at else "set apart"


def _keep_words(second: Work, main: Work) -> bool:
    """As earlier versions in the main work's boxes, where they outlast the bin. False if it has no box."""
    related: list[Any] = [relation.related_model for relation in Work._meta.related_objects]
    boxes: list[Any] = [
        box
        for model in related
        if issubclass(model, Box)
        for box in model._default_manager.filter(work=second)
    ]
    for box in boxes:
        which = {
            key.name: getattr(box, key.name) for key in box._meta.fields if key.is_relation and not key.null
        }
        own, _ = type(box).objects.get_or_create(**which | {"work": main})
        for text in (*box.versions.order_by("id").values_list("text", flat=True), box.text):
            drafts.keep_version(own, text)
    return bool(boxes)


def _progress(work: Work) -> tuple[bool, bool, float, bool]:
    written_at = work.active_at.timestamp() if work.active_at else 0
    return bool(work.mark), bool(work.handed_in_at), written_at, not _is_blank(work)


def _repoint_other_rows(kept: User, spare: User) -> None:
    """Whatever else the apps above keep about a pupil, so that deleting the account takes nothing along."""
    for relation in User._meta.get_fields(include_hidden=True):
        if not isinstance(relation, models.ManyToOneRel) or relation.one_to_one:
            continue
        model, name = relation.field.model, relation.field.name
        if model not in (Choice, Membership, Removal) and model._meta.app_label != User._meta.app_label:
            models.QuerySet(model).filter(**{name: spare}).update(**{name: kept})
