"""Storing an upload, and the job that reads one file of it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.fields import one_line, storable
from classroom.errors import Refused
from classroom.models import Assignment
from documents import (
    MAX_PILE_ESSAYS,
    MAX_UNPACKED_BYTES,
    MAX_UPLOAD_BYTES,
    Cause,
    Document,
    Member,
    Unreadable,
    count_words,
    format_of,
    is_litter,
    read_essays,
    unpack,
    without_receipts,
)
from essays.models import Pile, PileEssay, PileFile
from jobs.chores import Chore
from jobs.kinds import JobKind, ReportProgress, Save
from jobs.models import Job, Priority
from jobs.queue import enqueue_many
from scoring import BadInput

KEPT_FOR = timedelta(days=30)  # an upload that nobody confirmed
MAX_NAME_CHARS = 300
MOST_COSTLY_FILES = 5  # each holds a worker for seconds, so after these the rest of the pile is not tried
_COSTLY = (Cause.TOO_COSTLY, Cause.TOO_MANY_CELLS, Cause.TOO_MANY_FILES)


@transaction.atomic
def start_pile(assignment: Assignment, files: Sequence[Member]) -> Pile:
    files = [file for file in files if not is_litter(file.path)]
    if not files:
        raise Refused("Choose at least one file.")
    if len(files) > MAX_PILE_ESSAYS:
        raise Refused(
            f"That is {len(files):,} files, and the most is {MAX_PILE_ESSAYS:,}. Upload them in parts."
        )
    pile = Pile.objects.create(assignment=assignment)
    _add_files(pile, without_receipts(files))
    return pile


def require_within_limit(sizes: Sequence[int]) -> None:
    """A file that is too big by itself does not count: it is named, and the rest go on."""
    if sum(size for size in sizes if size <= MAX_UPLOAD_BYTES) > MAX_UPLOAD_BYTES:
        raise Refused(f"Together these files are over {MAX_UPLOAD_BYTES >> 20} MB. Upload them in parts.")


@transaction.atomic
def discard(pile: Pile) -> None:
    clear(pile)
    pile.delete()


def discard_old() -> None:
    for pile in Pile.objects.filter(created_at__lt=timezone.now() - KEPT_FOR):
        discard(pile)


def clear(pile: Pile) -> None:
    """Drops every file and text that the pile still holds."""
    reading_jobs(pile).delete()
    pile.files.all().delete()
    pile.essays.all().delete()


def reading_jobs(pile: Pile) -> QuerySet[Job]:
    return Job.objects.filter(kind=READ_FILE.name, target_id__in=pile.files.values("pk"))


def _add_files(pile: Pile, files: Sequence[Member]) -> None:
    named = [(one_line(file.path)[-MAX_NAME_CHARS:], file) for file in files]
    _add_essays(
        pile, [_problem(name, Unreadable(name, file.problem)) for name, file in named if file.problem]
    )
    stored = PileFile.objects.bulk_create(
        (
            PileFile(pile=pile, name=name, data=file.data, checksum=sha256(file.data).hexdigest())
            for name, file in named
            if not file.problem
        ),
        batch_size=50,
    )
    enqueue_many(READ_FILE.name, [file.pk for file in stored], Priority.BULK, pile.assignment.school_class_id)


def _add_essays(pile: Pile, documents: Sequence[Document]) -> None:
    PileEssay.objects.bulk_create(
        PileEssay(
            pile=pile,
            source=one.source,
            text=storable(one.text),
            word_count=count_words(one.text),
            author=one.author,
            header=one.header,
            problem=one.problem,
        )
        for one in documents
    )


def _problem(name: str, error: BadInput) -> Document:
    return Document(name, problem=storable(str(error)))


def _unread_part(document: Document) -> Document:
    problem = f"{document.source} has {document.unread}, which cannot be read. The text round it is read."
    return Document(document.source, problem=problem)


def _read_file(file_id: int, _progress: ReportProgress) -> Save:
    file = PileFile.objects.select_related("pile__assignment__school_class").filter(pk=file_id).first()
    if file is None:  # its class was erased meanwhile
        return lambda: None
    data = bytes(file.data)
    try:
        if sha256(data).hexdigest() != file.checksum:
            raise Unreadable(file.name, Cause.DAMAGED)
        if _count_costly(file.pile) >= MOST_COSTLY_FILES:
            raise Unreadable(file.name, Cause.NOT_TRIED)
        if format_of(data, file.name) == "zip":
            names = " ".join(pupil.name for pupil in file.pile.assignment.school_class.pupils.all())
            members = unpack(data, file.name, names)
            return lambda: _replace(file, members=members)
        documents = read_essays(data, file.name)
        documents += [_unread_part(one) for one in documents if one.unread]
    except BadInput as error:
        if isinstance(error, Unreadable) and error.cause == Cause.BUSY:
            raise TimeoutError(Cause.BUSY.name) from error  # no fault of the file's: the job is tried again
        documents = [_problem(file.name, error)]
    return lambda: _replace(file, documents=documents)


def _count_costly(pile: Pile) -> int:
    endings = [Q(problem__endswith=cause.value) for cause in _COSTLY]
    return pile.essays.filter(Q(*endings, _connector=Q.OR)).count()


def _replace(file: PileFile, members: Sequence[Member] = (), documents: Sequence[Document] = ()) -> None:
    """Puts what a file held in its place, if the pile as a whole then stays within the limits."""
    pile = Pile.objects.select_for_update().filter(pk=file.pile_id, confirmed_at=None).first()
    if pile is None:
        return
    file.delete()
    unpacked = pile.unpacked_bytes + sum(len(member.data) for member in members)
    found = len(members) + len(documents)
    if unpacked > MAX_UNPACKED_BYTES:
        _add_essays(pile, [_problem(file.name, Unreadable(file.name, Cause.UNPACKS_TOO_BIG))])
    elif found > 1 and pile.files.count() + pile.essays.filter(problem="").count() + found > MAX_PILE_ESSAYS:
        _add_essays(pile, [_problem(file.name, Unreadable(file.name, Cause.TOO_MANY))])
    else:
        Pile.objects.filter(pk=pile.pk).update(unpacked_bytes=unpacked)
        _add_files(pile, [replace(member, path=f"{file.name}/{member.path}") for member in members])
        _add_essays(pile, documents)


READ_FILE = JobKind("essays.read_file", _read_file)
DISCARD_OLD = Chore("essays.discard_old_piles", discard_old)
