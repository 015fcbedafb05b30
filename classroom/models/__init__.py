from classroom.models.assignments import Assignment, Comment, LibraryItem, SavedComment, Work
from classroom.models.base import MAX_TITLE_CHARS, ImmutableError, ImmutableModel, Recoverable
from classroom.models.classes import Membership, Removal, SchoolClass
from classroom.models.concerns import Concern
from classroom.models.drafts import Box, EarlierText
from classroom.models.history import HandIn, Mark

__all__ = [
    "MAX_TITLE_CHARS",
    "Assignment",
    "Box",
    "Comment",
    "Concern",
    "EarlierText",
    "HandIn",
    "ImmutableError",
    "ImmutableModel",
    "LibraryItem",
    "Mark",
    "Membership",
    "Recoverable",
    "Removal",
    "SavedComment",
    "SchoolClass",
    "Work",
]
