from classroom.models.assignments import Assignment, Comment, LibraryItem, SavedComment, Work
from classroom.models.base import MAX_TITLE_CHARS, ImmutableError, ImmutableModel, Recoverable
from classroom.models.classes import Membership, Removal, SchoolClass, Target
from classroom.models.concerns import Concern
from classroom.models.drafts import Box, EarlierText
from classroom.models.history import HandIn, Mark
from classroom.models.own_work import Overlap, Paste, Shingle
from classroom.models.rubrics import Rubric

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
    "Overlap",
    "Paste",
    "Recoverable",
    "Removal",
    "Rubric",
    "SavedComment",
    "SchoolClass",
    "Shingle",
    "Target",
    "Work",
]
