from classroom.models.assignments import Assignment, Comment, LibraryItem, SavedComment, Work
from classroom.models.base import MAX_TITLE_CHARS, ImmutableError, ImmutableModel, Recoverable
from classroom.models.classes import Membership, Removal, SchoolClass

__all__ = [
    "MAX_TITLE_CHARS",
    "Assignment",
    "Comment",
    "ImmutableError",
    "ImmutableModel",
    "LibraryItem",
    "Membership",
    "Recoverable",
    "Removal",
    "SavedComment",
    "SchoolClass",
    "Work",
]
