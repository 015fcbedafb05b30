from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_GET, require_POST

from accounts.fields import one_line
from accounts.roles import UserRequest, teacher_only
from classroom import access
from classroom.errors import Refused
from classroom.forms.library import ImportForm
from classroom.kinds import KINDS
from classroom.library import files, items
from classroom.library.search import Search
from classroom.library.starters import AGES, GENRES, starters
from classroom.models import LibraryItem

PAGE_SIZE = 12
COPIED = "This is your own copy. Assign it, or edit it first."


@teacher_only
def library(request: UserRequest) -> HttpResponse:
    return _stored_shelf(request, "mine", access.library(request.user, LibraryItem))


@teacher_only
def shared_library(request: UserRequest) -> HttpResponse:
    return _stored_shelf(request, "shared", access.shared_items(request.user))


@teacher_only
def starter_library(request: UserRequest) -> HttpResponse:
    page = Paginator(_search(request).starters(), PAGE_SIZE).get_page(request.GET.get("page"))
    return _shelf(request, "starters", page, items=page, ages=AGES, genres=GENRES)


def _search(request: UserRequest) -> Search:
    return Search(*(one_line(request.GET.get(name, "")) for name in ("q", "kind", "age", "genre")))


def _stored_shelf(request: UserRequest, shelf: str, visible: QuerySet[LibraryItem]) -> HttpResponse:
    page = Paginator(_search(request).item_ids(visible), PAGE_SIZE).get_page(request.GET.get("page"))
    shown = visible.filter(pk__in=list(page)).select_related("owner").order_by("-updated_at", "-pk")
    return _shelf(request, shelf, page, items=shown)


def _shelf(request: UserRequest, shelf: str, page: Page, **context: object) -> HttpResponse:
    context |= {"shelf": shelf, "page": page, "search": _search(request), "kinds": KINDS.values()}
    return render(request, "classroom/library.html", context)


@teacher_only
def starter_page(request: UserRequest, slug: str) -> HttpResponse:
    """POST takes a copy."""
    if (starter := starters().get(slug)) is None:
        raise Http404
    if request.method == "POST":
        return _open(request, starter.copy_for(request.user), COPIED)
    context = {"starter": starter, "kind": starter.work_kind, "content": starter.content}
    return render(request, "classroom/library/preview.html", context)


@teacher_only
def shared_item(request: UserRequest, item_id: int) -> HttpResponse:
    item = get_object_or_404(access.readable_items(request.user), pk=item_id)
    context = {"item": item, "kind": item.work_kind, "content": items.content_of(item)}
    return render(request, "classroom/library/preview.html", context)


@teacher_only
@require_POST
def copy_item(request: UserRequest, item_id: int) -> HttpResponse:
    item = get_object_or_404(access.readable_items(request.user), pk=item_id)
    return _open(request, items.copy(item, request.user), COPIED)


@teacher_only
@require_POST
def share_item(request: UserRequest, item_id: int) -> HttpResponse:
    item = get_object_or_404(access.own_items(request.user), pk=item_id)
    items.share(item, shared="stop" not in request.POST)
    if item.is_shared:
        return _open(request, item, "Shared. Your colleagues can read and copy it, but not change it.")
    return _open(request, item, "No longer shared. Colleagues keep any copies that they made.")


@teacher_only
@require_POST
def delete_item(request: UserRequest, item_id: int) -> HttpResponse:
    item = get_object_or_404(access.own_items(request.user), pk=item_id)
    try:
        items.delete(item)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(item.work_kind.item_page, item.pk)
    messages.success(request, f"“{item}” is in the bin. You can recover it for 30 days.")
    return redirect("library")


def _open(request: UserRequest, item: LibraryItem, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(item.work_kind.item_page, item.pk)


@teacher_only
@require_GET
def export_item(request: UserRequest, item_id: int) -> HttpResponse:
    item = get_object_or_404(access.readable_items(request.user), pk=item_id)
    return _download([item], slugify(item.title, allow_unicode=True) or item.work_kind.noun)


@teacher_only
@require_GET
def export_library(request: UserRequest) -> HttpResponse:
    return _download(list(access.library(request.user, LibraryItem).order_by("updated_at")), files.FORMAT)


def _download(exported: list[LibraryItem], name: str) -> HttpResponse:
    data, filename, media_type = files.export_download(exported, name)
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(data, media_type, headers=headers)


@teacher_only
def import_library(request: UserRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    problems: tuple[str, ...] = ()
    if form.is_valid():
        upload = form.cleaned_data["file"]
        try:
            added = files.import_items(request.user, upload.read(files.MAX_UPLOAD_BYTES + 1), upload.name)
        except files.ImportRefused as refusal:
            problems = refusal.problems
        else:
            messages.success(request, f"Imported {len(added)} item{'' if len(added) == 1 else 's'}.")
            return redirect("library")
    return render(request, "classroom/library/import.html", {"form": form, "problems": problems})
