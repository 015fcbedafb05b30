from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize

from accounts.models import MAX_NAME_CHARS
from accounts.roles import UserRequest, teacher_only
from classroom import cards
from classroom.forms.rosters import RosterForm, layout_of, unpack
from classroom.models import SchoolClass
from classroom.roster import changes, importing
from classroom.roster.names import read_names
from classroom.roster.questions import Interview
from classroom.views.lookups import get_class
from classroom.views.pupils import next_cards
from scoring import BadInput

PREVIEW_ROWS = 300
ALWAYS_SHOWN = ("odd_lines", "preferred")


@teacher_only
def add_pupils(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    is_previewed = "roster" in request.POST and "back" not in request.POST
    is_sent = request.method == "POST" and "back" not in request.POST
    form = RosterForm(request.POST, request.FILES) if is_sent else RosterForm(initial=request.POST.dict())
    try:
        if is_previewed:
            return _preview(request, school_class, request.POST["roster"])
        if form.is_valid():
            return _preview(request, school_class, form.packed)
    except BadInput as error:
        form.errors.clear()
        form.add_error(None, str(error))
    return render(request, "classroom/roster.html", {"class": school_class, "form": form})


def _preview(request: UserRequest, school_class: SchoolClass, packed: str) -> HttpResponse:
    interview = Interview(request.POST.dict())
    as_read = read_names(unpack(packed, interview), interview)
    edited, left_out = changes.changed(as_read, interview.answers)
    names = {key: name for key, name in edited.items() if key not in left_out}
    is_confirmed = "add" in request.POST and request.POST.get("layout") == layout_of(interview)
    steps = importing.plan(request.user, school_class, names, interview)
    if is_confirmed and not interview.open_questions:
        needed = sum(not step.pupil for step in steps) + cards.awaiting_cards(school_class).count()
        passwords = cards.fresh_passwords(needed)
        if added := importing.add_pupils(request.user, school_class, names, interview):
            count = sum(not step.is_in_class for step in added)
            messages.success(request, f"{count:,} pupil{pluralize(count)} added to {school_class}.")
            return next_cards(request, school_class, passwords)
    questions = [one for one in interview.questions.values() if one.topic != "encoding"]
    shown, step_of = list(as_read)[:PREVIEW_ROWS], dict(zip(names, steps, strict=True))
    context = {
        "class": school_class,
        "roster": packed,
        "typed": request.POST.get("names", ""),
        "layout": layout_of(interview),
        "questions": [one for one in questions if one.is_doubtful or one.topic in ALWAYS_SHOWN],
        "choices": [one for one in questions if not (one.is_doubtful or one.topic in ALWAYS_SHOWN)],
        "notes": interview.notes[:PREVIEW_ROWS],
        "encoding": interview.questions.get("encoding"),
        "rows": [{"key": key, "name": edited[key], "step": step_of.get(key)} for key in shown],
        "as_read": changes.as_read({key: as_read[key] for key in shown}),
        "most_name_chars": MAX_NAME_CHARS,
        "total": len(as_read),
        "in_class": sum(step.is_in_class for step in steps),
        "to_add": sum(not step.is_in_class for step in steps),
        "must_look_again": "add" in request.POST,
    }
    return render(request, "classroom/roster_preview.html", context)
