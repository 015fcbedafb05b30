"""A teacher's pile of essays, and a pupil's own file."""

import re
from itertools import islice
from zlib import crc32

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.fields import storable
from accounts.middleware import PAGE_OWNER_HEADER
from accounts.roles import UserRequest, pupil_only, teacher_only
from classroom import access
from classroom.autosave import MAX_DRAFT_CHARS
from classroom.errors import Refused
from classroom.standings import assignment_standings
from classroom.views.lookups import get_assignment
from classroom.work import require_open
from documents import MAX_PILE_ESSAYS, MAX_UPLOAD_BYTES, Cause, Member, count_words
from essays import own_files
from essays.drafts import keep_text
from essays.models import Pile
from essays.piles import matching, reading
from essays.piles.confirming import confirm
from essays.piles.progress import problems_of, progress_of
from essays.prompts import ESSAY
from essays.views.lookups import get_work

MAX_ID_DIGITS = 18
MAX_PATH_CHARS = 1_000


@teacher_only
def upload(request: UserRequest, assignment_id: int) -> HttpResponse:
    assignment, problem = get_assignment(request, assignment_id, ESSAY), ""
    is_from_script = PAGE_OWNER_HEADER in request.headers
    if request.method == "POST":
        try:
            url = reverse("pile", args=[reading.start_pile(assignment, _sent_files(request)).pk])
            return JsonResponse({"url": url}) if is_from_script else redirect(url)
        except Refused as refusal:
            if is_from_script:
                raise
            problem = str(refusal)
    context = {
        "assignment": assignment,
        "problem": problem,
        "unfinished": Pile.objects.filter(assignment=assignment, confirmed_at=None).order_by("-id"),
        "most_bytes": MAX_UPLOAD_BYTES,
        "most_files": MAX_PILE_ESSAYS,
    }
    return render(request, "essays/piles/upload.html", context, status=422 if problem else 200)


def _sent_files(request: UserRequest) -> list[Member]:
    """The page's script adds each file's folder, and sends only the name of one that is too big."""
    files: list[UploadedFile] = request.FILES.getlist("files")
    reading.require_within_limit([file.size or 0 for file in files])
    paths = _lines(request, "paths")
    if len(paths) != len(files):
        paths = [file.name or "" for file in files]
    return [
        Member(path, problem=Cause.TOO_BIG)
        if (file.size or 0) > MAX_UPLOAD_BYTES
        else Member(path, file.read())
        for path, file in zip(paths, files, strict=True)
    ] + [Member(path, problem=Cause.TOO_BIG) for path in _lines(request, "too_big")]


def _lines(request: UserRequest, field: str) -> list[str]:
    found = re.finditer(r"[^\r\n]+", request.POST.get(field, ""))
    lines = [line[0][-MAX_PATH_CHARS:] for line in islice(found, MAX_PILE_ESSAYS + 1)]
    if len(lines) > MAX_PILE_ESSAYS:
        raise Refused(f"That is too many files: the most is {MAX_PILE_ESSAYS:,}. Upload them in parts.")
    return lines


def _get_pile(request: UserRequest, pile_id: int) -> Pile:
    visible = Pile.objects.filter(assignment__in=access.assignments(request.user))
    return get_object_or_404(visible.select_related("assignment__item"), pk=pile_id)


@teacher_only
def pile_page(request: UserRequest, pile_id: int) -> HttpResponse:
    """Whichever step the pile is at: being read, waiting for the teacher, or being scored."""
    pile = _get_pile(request, pile_id)
    if request.method == "POST":
        return _confirm(request, pile)
    progress = progress_of(pile)
    if not progress.is_finished:
        page = "essays/piles/progress_bar.html" if request.htmx else "essays/piles/progress.html"
        return render(request, page, {"pile": pile, "progress": progress})
    if request.htmx:
        return HttpResponseClientRedirect(request.path)
    if not pile.confirmed_at:
        return _matching_page(request, pile)
    messages.success(request, f"Handed in {progress.total} essay{pluralize(progress.total)}.")
    return redirect(reverse("assignment", args=[pile.assignment_id], query={"order": "attention"}))


def _confirm(request: UserRequest, pile: Pile) -> HttpResponse:
    sent = ((key.removeprefix("essay-"), request.POST.get(key, "")) for key in request.POST)
    choices = {int(essay): int(pupil) for essay, pupil in sent if _is_id(essay) and _is_id(pupil)}
    try:
        confirm(pile, choices)
    except Refused as refusal:
        return _matching_page(request, pile, choices, str(refusal))
    return redirect("pile", pile.pk)


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) <= MAX_ID_DIGITS


def _matching_page(
    request: UserRequest, pile: Pile, choices: matching.Choices | None = None, problem: str = ""
) -> HttpResponse:
    standings = assignment_standings(pile.assignment)
    matches = (
        matching.chosen_matches(pile, choices) if choices else matching.suggested_matches(pile, standings)
    )
    options = matching.options_for(standings)
    context = {
        "pile": pile,
        "matches": matches,
        "rows": matching.with_lists(matches, options),
        "options": options.values(),
        "unread": problems_of(pile),
        "problem": problem,
    }
    return render(request, "essays/piles/matching.html", context, status=422 if problem else 200)


@teacher_only
@require_POST
def cancel(request: UserRequest, pile_id: int) -> HttpResponse:
    pile = _get_pile(request, pile_id)
    if pile.confirmed_at:
        return redirect("pile", pile.pk)
    reading.discard(pile)
    return redirect("upload_essays", pile.assignment_id)


@pupil_only
@require_POST
def own_file(request: UserRequest, work_id: int) -> HttpResponse:
    """Answers with the file's text, once the text that it will replace is safe."""
    work = get_work(request, work_id)
    require_open(work)
    text = own_files.text_of(request.FILES.get("file"))
    keep_text(work, storable(request.POST.get("replaced", "")).replace("\r\n", "\n")[:MAX_DRAFT_CHARS])
    if work.assignment.notes_pastes:
        work.pastes.get_or_create(key=f"file-{crc32(text.encode()):x}", defaults={"words": count_words(text)})
    return JsonResponse({"text": text})
