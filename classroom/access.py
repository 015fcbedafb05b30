"""Who may see what. Views fetch rows only through these querysets, so an outsider gets a 404."""

from collections.abc import Callable
from datetime import datetime
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Role, User
from accounts.prepared import Prepared
from classroom.models import (
    Assignment,
    Comment,
    Concern,
    LibraryItem,
    Mark,
    Membership,
    Rubric,
    SchoolClass,
    Work,
)
from classroom.spans.comments import span_of
from classroom.spans.visibility import pupil_sees

Item = TypeVar("Item", bound=LibraryItem)
Row = TypeVar("Row")


def classes(user: User) -> QuerySet[SchoolClass]:
    """A teacher keeps archived classes; their pupils no longer see them."""
    if user.is_pupil:
        return SchoolClass.objects.filter(pupils=user.pk, deleted_at=None, archived_at=None)
    return SchoolClass.objects.filter(teachers=user.pk, deleted_at=None)


def assignments(user: User, now: datetime | None = None) -> QuerySet[Assignment]:
    visible = Assignment.objects.filter(school_class__in=classes(user), deleted_at=None)
    if user.is_pupil:
        chosen = Assignment.objects.filter(chosen_pupils=user.pk)
        is_theirs = Q(is_for_everyone=True) | Q(pk__in=chosen)
        visible = visible.filter(is_theirs, opens_at__lte=now or timezone.now())
    return visible.select_related("school_class", "item")


def works(user: User, now: datetime | None = None) -> QuerySet[Work]:
    visible = Work.objects.filter(assignment__in=assignments(user, now))
    if user.is_pupil:
        visible = visible.filter(pupil=user.pk)
    else:
        enrolled = Membership.objects.filter(school_class=OuterRef("assignment__school_class"))
        visible = visible.filter(Exists(enrolled.filter(pupil=OuterRef("pupil"))))
    return visible.select_related("pupil", "assignment__school_class", "assignment__item")


def finder(narrow: Callable[[QuerySet[Work], Any], QuerySet[Any, Row]]) -> Callable[[User, int], Row | None]:
    """Finds a row by its id, among what `narrow` makes of `works`, with SQL that is built once for a role."""

    def prepared(*, is_pupil: bool) -> Prepared[Row]:
        def build(user_id: Any, now: Any, row_id: Any) -> QuerySet[Any, Row]:
            # It has nothing else, so a rule that asks more of a user fails here and is not frozen.
            anyone = SimpleNamespace(pk=user_id, is_pupil=is_pupil)
            return narrow(works(cast(User, anyone), now), row_id)

        return Prepared(build)

    queries = {is_pupil: prepared(is_pupil=is_pupil) for is_pupil in (True, False)}
    return lambda user, row_id: queries[user.is_pupil].first(user.pk, timezone.now(), row_id)


find_work = finder(lambda visible, work_id: visible.filter(pk=work_id))


def own_works(user: User) -> QuerySet[Work]:
    """Also those that the pupil can no longer open. Only for keeping words that were on their way."""
    return user.works.select_related("assignment__item")


def comments(user: User, work: Work) -> QuerySet[Comment]:
    """Of a work that the user may see."""
    return _seen_by(user, work.comments.all())


def all_comments(user: User) -> QuerySet[Comment]:
    return _seen_by(user, Comment.objects.filter(work__in=works(user)).select_related("work"))


def _seen_by(user: User, among: QuerySet[Comment]) -> QuerySet[Comment]:
    kept = among.filter(deleted_at=None)
    if not user.is_pupil:
        return kept
    return kept.filter(pk__in=[one.pk for one in kept if pupil_sees(one.work, span_of(one))])


def marks(user: User) -> QuerySet[Mark]:
    """A pupil sees no history, and nothing before its release."""
    given = Mark.objects.filter(work__in=works(user))
    if not user.is_pupil:
        return given
    newer = Mark.objects.filter(work=OuterRef("work"), pk__gt=OuterRef("pk"))
    return given.filter(~Exists(newer), work__released_at__isnull=False)


def concerns(user: User) -> QuerySet[Concern]:
    """A class's teachers keep them when the task is withdrawn, or the pupil or the class is in the bin."""
    if user.is_pupil:
        return Concern.objects.none()
    taught = Concern.objects.filter(work__assignment__school_class__teachers=user)
    return taught.select_related("work__pupil", "work__assignment__item", "work__assignment__school_class")


def all_classes(user: User) -> QuerySet[SchoolClass]:
    """What an admin may hand over. It gives no sight of the work in them."""
    return SchoolClass.objects.filter(deleted_at=None) if user.is_admin else SchoolClass.objects.none()


def all_staff(user: User) -> QuerySet[User]:
    return User.objects.exclude(role=Role.PUPIL) if user.is_admin else User.objects.none()


def all_pupils(user: User) -> QuerySet[User]:
    """Whom an admin may export and erase."""
    return User.objects.filter(role=Role.PUPIL) if user.is_admin else User.objects.none()


def own_rubrics(user: User) -> QuerySet[Rubric]:
    return Rubric.objects.filter(owner=user, deleted_at=None)


def rubrics(user: User) -> QuerySet[Rubric]:
    """What a teacher may read, copy and use."""
    if user.is_pupil:
        return Rubric.objects.none()
    return Rubric.objects.filter(Q(owner=user) | Q(is_shared=True), deleted_at=None).select_related("owner")


def own_items(user: User) -> QuerySet[LibraryItem]:
    """What a teacher may share and delete."""
    return LibraryItem.objects.filter(owner=user, deleted_at=None)


def shared_items(user: User) -> QuerySet[LibraryItem]:
    """What colleagues offer to be read and copied."""
    return LibraryItem.objects.filter(is_shared=True, deleted_at=None).exclude(owner=user)


def readable_items(user: User) -> QuerySet[LibraryItem]:
    return library(user, LibraryItem) | shared_items(user)


def library(user: User, model: type[Item]) -> QuerySet[Item]:
    """What a teacher may edit and assign: their own, and whatever is assigned in a class that they teach."""
    taught = assignments(user).values("item")
    return QuerySet[Item](model).filter(Q(owner=user) | Q(pk__in=taught), deleted_at=None)
