"""Moving a pupil and merging two accounts.

A work always goes whole, with its drafts, feedback, comments and mark. Two are never blended: where
there is no room for one, it gets a copy of its assignment, set for that pupil alone.
"""

from django.db import models, transaction
from django.db.models.deletion import Collector

from accounts.models import User
from classroom import assigning, classes
from classroom import work as works
from classroom.errors import Refused
from classroom.models import Assignment, ImmutableModel, Membership, Removal, SchoolClass, Work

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
    source.memberships.filter(pupil=pupil).delete()
    for assignment in source.assignments.filter(chosen_pupils=pupil):
        assignment.chosen_pupils.remove(pupil)
        if not (assignment.deleted_at or assignment.chosen_pupils.exists() or assignment.works.exists()):
            assignment.move_to_bin()  # it was for this pupil alone


def _twin(work: Work, target: SchoolClass) -> Assignment | None:
    """The same item's assignment there, if it has room and would not change a mark or show held feedback."""
    old = work.assignment
    if old.deleted_at:
        return None
    for twin in target.assignments.filter(item=old.item_id, deleted_at=None):
        keeps_mark = not work.mark or twin.scale == old.scale
        there = twin.works.filter(pupil=work.pupil_id).first()
        has_room = there is None or _is_blank(there)
        if twin.is_open and keeps_mark and twin.holds_feedback == old.holds_feedback and has_room:
            return twin
    return None


def _put_on(twin: Assignment, work: Work) -> None:
    """A move never leaves less time than either class gave."""
    due_times = [work.extended_to or work.assignment.due_at]
    if unbegun := twin.works.filter(pupil=work.pupil_id).first():
        due_times.append(unbegun.extended_to)
        work.is_excused |= unbegun.is_excused and _is_blank(work)
        unbegun.delete()
    if not twin.is_for_everyone:
        twin.chosen_pupils.add(work.pupil_id)
    later = [due_at for due_at in due_times if due_at and twin.due_at and due_at > twin.due_at]
    works.update(work, assignment=twin, extended_to=max(later, default=None), is_excused=work.is_excused)


def _set_apart(work: Work, school_class: SchoolClass, pupil: User) -> None:
    old = work.assignment
    rules = classes.rules_of(old) | {"opens_at": old.opens_at, "due_at": old.due_at}
    copy = assigning.assign(old.item, school_class, [pupil], deleted_at=old.deleted_at, **rules)
    works.update(work, assignment=copy, pupil=pupil)


def _is_blank(work: Work) -> bool:
    """Opened at most. Text that was wiped before it was saved leaves only an immutable row."""
    if work.active_at or work.handed_in_at or work.mark or work.note or work.comments.exists():
        return False
    collector = Collector(using="default")
    collector.collect([work])
    models_with_rows = [*collector.data, *(rows.model for rows in collector.fast_deletes if rows.exists())]
    return not any(issubclass(model, ImmutableModel) for model in models_with_rows)


def _lock(*pupils: User) -> None:
    locked = User.objects.filter(pk__in=[pupil.pk for pupil in pupils]).order_by("pk").select_for_update()
    if len(locked) < len(pupils):
        raise Refused("Choose two different accounts that both still exist.")


@transaction.atomic
def merge_pupils(teacher: User, kept: User, spare: User) -> int:
    """Gives `kept` all that `spare` has, and deletes `spare`. Counts the works that had to be set apart."""
    _lock(kept, spare)
    ties = models.Q(memberships__pupil=spare) | models.Q(removals__pupil=spare)
    worked_in = spare.works.values("assignment__school_class")
    if SchoolClass.objects.exclude(teachers=teacher).filter(ties | models.Q(pk__in=worked_in)).exists():
        raise Refused(
            f"The account {spare.username} also belongs to a class that you do not teach, so it must stay. "
            "Keep that account instead, or ask to be a teacher of that class."
        )
    set_apart = sum(_merge_work(work, kept) for work in spare.works.select_for_update())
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
    return set_apart


def _merge_work(work: Work, kept: User) -> bool:
    rival = kept.works.filter(assignment=work.assignment_id).select_for_update().first()
    if rival is None:
        works.update(work, pupil=kept)
        return False
    main, second = sorted([rival, work], key=_progress, reverse=True)
    is_set_apart = not _is_blank(second)
    if is_set_apart:
        _set_apart(second, second.assignment.school_class, kept)
    else:
        second.delete()
    extended_to = max(filter(None, [main.extended_to, second.extended_to]), default=None)
    is_excused = main.is_excused or (second.is_excused and _is_blank(main))
    works.update(main, pupil=kept, extended_to=extended_to, is_excused=is_excused)
    return is_set_apart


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
