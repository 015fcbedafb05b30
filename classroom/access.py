"""Who may see what. Views fetch rows only through these querysets, so an outsider gets a 404."""

from typing import TypeVar

from django.db.models import Model, QuerySet

from accounts.models import User
from classroom.models import Assignment, SchoolClass, Work

Owned = TypeVar("Owned", bound=Model)


def classes(user: User) -> QuerySet[SchoolClass]:
    return (
        SchoolClass.objects.filter(pupils=user)
        if user.is_pupil
        else SchoolClass.objects.filter(teachers=user)
    )


def assignments(user: User) -> QuerySet[Assignment]:
    return Assignment.objects.filter(school_class__in=classes(user)).select_related("school_class")


def works(user: User) -> QuerySet[Work]:
    visible = Work.objects.filter(assignment__in=assignments(user))
    if user.is_pupil:
        visible = visible.filter(pupil=user)
    return visible.select_related("pupil", "assignment__school_class")


def library(user: User, model: type[Owned]) -> QuerySet[Owned]:
    """The prompts or exercises that a teacher may edit and assign."""
    return model._default_manager.filter(owner=user)
