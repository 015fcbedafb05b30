from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header

from accounts.revisions import editing
from accounts.roles import UserRequest, pupil_only, teacher_only
from classroom import access
from classroom.forms.classes import TargetForm
from classroom.models import Assignment, SchoolClass
from classroom.reports import spreadsheets
from classroom.reports.class_report import charts_for, counted_works, pupils_behind
from classroom.reports.export import gradebook_sheets
from classroom.reports.gradebook import column_averages, gradebook, pupil_averages
from classroom.reports.progress import class_progress, own_progress
from classroom.views.lookups import get_class

GRADEBOOK_COLUMNS = 8  # what fits across a laptop


@teacher_only
def class_report(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    assignment = _chosen_assignment(request, school_class)
    assignments = access.assignments(request.user).filter(school_class=school_class)
    charts = charts_for(counted_works(request.user, school_class, assignment), assignment)
    context = {
        "class": school_class,
        "assignment": assignment,
        "choices": assignments.values_list("pk", "item__title", "opens_at"),
        "charts": charts,
        "is_empty": not any(chart.bars for chart in charts),
    }
    return render(request, "classroom/reports/class_report.html", context)


@teacher_only
def behind_bar(request: UserRequest, class_id: int, chart_key: str, bar_key: str) -> HttpResponse:
    school_class = get_class(request, class_id)
    assignment = _chosen_assignment(request, school_class)
    works = counted_works(request.user, school_class, assignment)
    chart = next((chart for chart in charts_for(works, assignment) if chart.key == chart_key), None)
    if chart is None:
        raise Http404
    # The bar may have gone since the report was drawn, as pupils go on writing.
    bar = next((bar for bar in chart.bars if bar.key == bar_key), None)
    page, rows = pupils_behind(bar, works, request.GET.get("page")) if bar else (None, [])
    context = {"class": school_class, "assignment": assignment, "chart": chart, "bar": bar}
    return render(request, "classroom/reports/behind_bar.html", context | {"page": page, "rows": rows})


def _chosen_assignment(request: UserRequest, school_class: SchoolClass) -> Assignment | None:
    chosen = request.GET.get("assignment", "")
    if not chosen:
        return None
    if not chosen.isdecimal() or len(chosen) > 18:  # no id is longer
        raise Http404
    return get_object_or_404(access.assignments(request.user), school_class=school_class, pk=chosen)


@teacher_only
def gradebook_page(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    assignments = access.assignments(request.user).filter(school_class=school_class)
    page = Paginator(assignments, GRADEBOOK_COLUMNS).get_page(request.GET.get("page"))
    rows = gradebook(school_class, list(page))
    means = pupil_averages(counted_works(request.user, school_class, None))
    context = {
        "class": school_class,
        "page": page,
        "rows": rows,
        "rows_with_averages": [(row, means.get(row.pupil.pk)) for row in rows],
        "averages": column_averages(rows),
    }
    return render(request, "classroom/reports/gradebook.html", context)


@teacher_only
def gradebook_xlsx(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    content = spreadsheets.to_xlsx(gradebook_sheets(request.user, school_class))
    return _download(content, spreadsheets.XLSX_TYPE, school_class, "xlsx")


@teacher_only
def gradebook_csv(request: UserRequest, class_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    _, details = gradebook_sheets(request.user, school_class)
    return _download(spreadsheets.to_csv(details), spreadsheets.CSV_TYPE, school_class, "csv")


def _download(content: bytes, content_type: str, school_class: SchoolClass, extension: str) -> HttpResponse:
    name = spreadsheets.file_name(f"Gradebook {school_class}", extension)
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@teacher_only
def pupil_reports(request: UserRequest, class_id: int, pupil_id: int | None = None) -> HttpResponse:
    school_class = get_class(request, class_id)
    pupil = None if pupil_id is None else get_object_or_404(school_class.pupils.all(), pk=pupil_id)
    reports = class_progress(request.user, school_class, pupil)
    context = {"class": school_class, "pupil": pupil, "reports": reports}
    return render(request, "classroom/reports/pupil_reports.html", context)


@teacher_only
def target(request: UserRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class = get_class(request, class_id)
    pupil = get_object_or_404(school_class.pupils.all(), pk=pupil_id)
    with editing(request, pupil):
        (progress,) = class_progress(request.user, school_class, pupil)
        form = TargetForm(request.POST or None, initial={"target": progress.target})
        if form.is_valid():
            school_class.targets.create(pupil=pupil, text=form.cleaned_data["target"])
            return redirect(reverse("pupil_reports", args=[class_id]) + f"#pupil-{pupil_id}")
    return render(
        request, "form_page.html", {"form": form, "title": f"A target for {pupil}", "action": "Save target"}
    )


@pupil_only
def my_progress(request: UserRequest) -> HttpResponse:
    return render(request, "classroom/reports/my_progress.html", {"progress": own_progress(request.user)})
