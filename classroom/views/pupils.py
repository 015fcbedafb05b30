"""The Pupils tab. A teacher reaches a pupil only through a class of theirs that the pupil is in."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from accounts.bulk import NO_PASSWORD
from accounts.models import User
from accounts.revisions import editing, is_stale, revision_of
from accounts.roles import UserRequest, teacher_only
from classroom import access, cards, classes, transfers
from classroom.forms.classes import MergeForm, OtherClassForm, PupilNameForm
from classroom.models import SchoolClass
from classroom.views.lookups import get_class


def _get_member(request: UserRequest, class_id: int, pupil_id: int) -> tuple[SchoolClass, User]:
    school_class = get_class(request, class_id)
    return school_class, get_object_or_404(school_class.pupils.all(), pk=pupil_id)


@teacher_only
def pupils(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    rows = [(pupil, pupil.password == NO_PASSWORD) for pupil in school_class.pupils.all()]
    context = {"class": school_class, "rows": rows, "awaiting": sum(awaits for _, awaits in rows)}
    context["revision"] = revision_of({"code": school_class.join_code})
    return render(request, "classroom/pupils.html", context)


@teacher_only
@require_POST
def join_code(request: UserRequest, class_id: int) -> HttpResponse:
    school_class, is_open = get_class(request, class_id), "close" not in request.POST
    with editing(request, school_class):
        if is_open and is_stale(request, {"code": school_class.join_code}):  # it may be on the board by now
            messages.warning(
                request, "The code was changed while you had this page open. It is left as it is."
            )
        else:
            classes.set_joining(school_class, is_open=is_open)
    return redirect("class_pupils", class_id)


def next_cards(
    request: UserRequest, school_class: SchoolClass, passwords: Sequence[tuple[str, str]] = ()
) -> HttpResponse:
    made = cards.make_cards(school_class, passwords)
    if not made:
        return redirect("class_pupils", school_class.pk)
    context = {"class": school_class, "cards": made, "awaiting": cards.awaiting_cards(school_class).count()}
    return render(request, "classroom/cards.html", context)


@teacher_only
@require_POST
def class_cards(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    if "everyone" not in request.POST:
        return next_cards(request, school_class)
    passwords = cards.fresh_passwords(school_class.pupils.count())
    cards.withdraw_cards(school_class)
    return next_cards(request, school_class, passwords)


@teacher_only
@require_POST
def new_password(request: UserRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class, pupil = _get_member(request, class_id, pupil_id)
    card = cards.replace_card(school_class, pupil)
    return render(request, "classroom/cards.html", {"class": school_class, "cards": [card]})


@teacher_only
def manage_pupil(request: UserRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class, pupil = _get_member(request, class_id, pupil_id)
    classes.require_current(school_class)
    sent = {request.POST.get("act"): request.POST}
    others = access.classes(request.user).filter(archived_at=None).exclude(pk=class_id)
    with editing(request, pupil):
        naming = PupilNameForm(sent.get("rename"), initial=vars(pupil))
        if naming.is_valid():
            classes.rename_pupil(pupil, **naming.cleaned_data)
    other_class = OtherClassForm(others, sent.get("move") or sent.get("add"))
    merging = MergeForm(school_class.pupils.exclude(pk=pupil_id), sent.get("merge"))
    if naming.is_valid():
        done = f"The name is now {pupil}. The username is still {pupil.username}."
    elif other_class.is_valid() and "move" in sent:
        transfers.move_pupil(pupil, school_class, other_class.chosen)
        done = f"{pupil} has moved to {other_class.chosen}, with their work."
    elif other_class.is_valid():
        classes.enrol(other_class.chosen, pupil)
        done = f"{pupil} is in {other_class.chosen} too, with the same username and password."
    elif merging.is_valid():
        done = _merged(pupil, transfers.merge_accounts(request.user, pupil, merging.cleaned_data["spare"]))
    elif "remove" in sent:
        classes.remove_pupil(school_class, pupil)
        done = f"{pupil} is removed. You can recover them, with their work, from the bin."
    else:
        forms = {"naming": naming, "other_class": other_class, "merging": merging}
        context = {"class": school_class, "pupil": pupil, "has_other_classes": others.exists(), **forms}
        return render(request, "classroom/manage_pupil.html", context)
    messages.success(request, done)
    return redirect("class_pupils", class_id)


def _merged(pupil: User, merged: transfers.Merged) -> str:
    said = f"The accounts are merged. {pupil} signs in as {pupil.username}."
    if count := merged.set_apart:
        said += (
            f" Both accounts had work on {count} assignment{pluralize(count)}:"
            f" the second piece is on a copy that is set for {pupil.first_name} alone."
        )
    if count := merged.binned:
        said += (
            f" {count} unfinished draft{pluralize(count, ' is,s are')} in the bin,"
            " and kept among the earlier versions."
        )
    return said
