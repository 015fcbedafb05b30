"""Copying and sharing library items."""

from accounts.models import User
from classroom.errors import Refused
from classroom.library.content import Content
from classroom.models import MAX_TITLE_CHARS, LibraryItem

COPY_MARK = " (copy)"


def content_of(item: LibraryItem) -> Content:
    return item.work_kind.to_data([item])[item.pk]


def copy(item: LibraryItem, owner: User) -> LibraryItem:
    """The copy is private, and later changes to either leave the other alone."""
    content = content_of(item)
    if item.owner_id == owner.pk:
        content["title"] = item.title[: MAX_TITLE_CHARS - len(COPY_MARK)] + COPY_MARK
    return item.work_kind.from_data(owner, content)


def share(item: LibraryItem, *, shared: bool = True) -> None:
    item.is_shared = shared
    item.save(update_fields=["is_shared"])


def delete(item: LibraryItem) -> None:
    """A running class's assignment needs its item: the teacher must still be able to edit it."""
    running = item.assignments.filter(
        deleted_at=None, school_class__deleted_at=None, school_class__archived_at=None
    )
    if names := sorted(set(running.values_list("school_class__name", flat=True))):
        raise Refused(
            f"“{item}” is assigned to {', '.join(names)}. "
            "Withdraw it there, or archive the class, before you delete it."
        )
    item.move_to_bin()
