from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.roles import UserRequest, teacher_only
from classroom.views.lookups import get_assignment
from lms import choosing, launches, marks, rosters
from lms.forms import PickForm, WriteForm
from lms.views.pages import from_lms, open_to, tool_of


@teacher_only
def choose(request: UserRequest, launch_id: int) -> HttpResponse:
    launch = get_object_or_404(choosing.open_launches(), pk=launch_id, teacher=request.user)
    if launch.choice:
        answer = (
            None if launch.frame_hash else choosing.answer_to(launch, launch.choice, tool_of(request).launch)
        )
        page = render(request, "lms/chosen.html", {"launch": launch, "answer": answer})
        return open_to(launch.platform.origins, page, may_frame=False)
    pick = PickForm(request.user, request.POST if "pick" in request.POST else None)
    write = WriteForm(request.user, request.POST if "write" in request.POST else None)
    form = pick if pick.is_bound else write
    if form.is_valid() and (item := form.item()):
        choosing.choose(launch, item, form.cleaned_data["top_mark"])
        return redirect("lms_choose", launch.pk)
    return render(request, "lms/choose.html", {"launch": launch, "pick": pick, "write": write})


@from_lms
@csrf_exempt
@require_POST
def collect_choice(request: HttpRequest) -> HttpResponse:
    """The LMS takes a choice only from the frame that it opened, so that frame keeps asking here."""
    frame_hash = launches.fingerprint(request.POST.get("secret", ""))
    launch = choosing.open_launches().filter(frame_hash=frame_hash).order_by("pk").last()
    if launch and launch.choice:
        return JsonResponse(choosing.answer_to(launch, launch.choice, tool_of(request).launch))
    return JsonResponse({"is_waiting": launch is None or bool(launch.return_to)})


@teacher_only
@require_POST
def send_again(request: UserRequest, assignment_id: int) -> HttpResponse:
    for task in get_assignment(request, assignment_id).lms_tasks.all():
        rosters.read_soon(task.course)
        for column in task.columns.all():
            marks.send_again(column)
        messages.success(request, f"Draftlight is trying {task.course.platform} again.")
    return redirect("assignment", assignment_id)
