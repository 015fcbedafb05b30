"""A launch: `login` in the LMS's frame, then `begin`, `launch` and `enter` in a tab of our own."""

import re
import secrets
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from accounts import throttle
from accounts.forms import SignInForm
from accounts.models import Role, User
from accounts.once import repeatable
from classroom import access
from lms import courses, keys, launches, people, rosters
from lms.addresses import origin_of
from lms.errors import BadLaunch
from lms.messages import Arrival, identifier
from lms.models import Course, Launch
from lms.views.pages import from_lms, open_to, signpost, tool_of

BROWSER_COOKIE = "draftlight_lms"
PASSED_ON = ("iss", "client_id", "login_hint", "lti_message_hint")
HEX_SECRET = re.compile("[0-9a-f]{64}")


@from_lms
@require_GET
def public_keys(request: HttpRequest) -> HttpResponse:
    return JsonResponse(keys.published())


@from_lms
@csrf_exempt
def login(request: HttpRequest) -> HttpResponse:
    if not (sent := request.POST or request.GET):
        return signpost(request)
    platform, frame_secret = launches.platform_named(sent), secrets.token_hex(32)
    begin_url = (
        f"{reverse('lms_begin')}?{urlencode({name: sent[name] for name in PASSED_ON if name in sent})}"
    )
    context = {"begin_url": begin_url, "secret": frame_secret, "frame": launches.fingerprint(frame_secret)}
    return open_to(platform.origins, render(request, "lms/open.html", context))


@from_lms
@require_GET
def begin(request: HttpRequest) -> HttpResponse:
    if not request.GET:
        return signpost(request)
    known, frame = request.COOKIES.get(BROWSER_COOKIE, ""), request.GET.get("frame", "")
    browser, launch_url = (
        known if HEX_SECRET.fullmatch(known) else secrets.token_hex(32),
        tool_of(request).launch,
    )
    # The frame that is named gets the teacher's choice, so only our own page may name one.
    if not (
        HEX_SECRET.fullmatch(frame) and origin_of(request.headers.get("Referer")) == origin_of(launch_url)
    ):
        frame = ""
    response = redirect(launches.login_address(request.GET, launch_url, browser, frame))
    response.set_cookie(
        BROWSER_COOKIE, browser, path="/lms/", secure=settings.BEHIND_HTTPS, httponly=True, samesite="Lax"
    )
    return response


@from_lms
@csrf_exempt
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    if error := identifier(request.POST.get("error")):
        cause = f" ({error})" if re.fullmatch("[a-z_]{1,40}", error) else ""
        raise BadLaunch("The LMS did not let you in", f"Sign in there again{cause}. {launches.AGAIN}")
    state, id_token = request.POST.get("state", ""), request.POST.get("id_token", "")
    token = launches.accept(state, id_token, tool_of(request).launch)
    return redirect(reverse("lms_enter", query={"launch": token}))


@from_lms
@repeatable
def enter(request: HttpRequest) -> HttpResponse:
    if not (token := request.GET.get("launch")):
        return signpost(request)
    launch = launches.waiting(token, request.COOKIES.get(BROWSER_COOKIE, ""))
    platform, arrival = launch.platform, Arrival.from_stored(launch.arrival)
    people.require_allowed(platform, arrival.person)
    if people.is_new_teacher(platform, arrival.person) and "start" not in request.POST:
        form = SignInForm(request.POST or None)
        if not (form.is_valid() and (teacher := _teacher_in(request, form))):
            context = {"form": form, "person": arrival.person, "platform": platform}
            return throttle.Browser.of(request).remember(render(request, "lms/first_visit.html", context))
        people.join_to(teacher, platform, arrival.person)
    launches.use_up(launch)
    user, course = courses.arrive(platform, arrival)
    auth.login(request, user)
    if user.is_pupil:
        return _pupils_page(request, user, course, arrival)
    return _teachers_page(request, user, launch, course, arrival)


def _teacher_in(request: HttpRequest, form: SignInForm) -> User | None:
    guess = throttle.guess_password(throttle.Browser.of(request), form.cleaned_data["username"])
    if not (guess and (user := auth.authenticate(request, **form.cleaned_data))):
        form.add_error(None, "That username and password do not match." if guess else throttle.TOO_MANY)
        return None
    guess.delete()
    if user.role != Role.TEACHER:
        form.add_error(None, "Only a teacher's account can be joined. An LMS never opens an admin's.")
        return None
    return user


def _pupils_page(request: HttpRequest, pupil: User, course: Course, arrival: Arrival) -> HttpResponse:
    if not course.is_running:
        raise BadLaunch("This class has ended", "Ask your teacher if you need something from it.")
    if not courses.has_teacher(course):  # in a copied course, a pupil may be the first to click
        rosters.read_now(course)
    assignment = courses.assignment_for(course, arrival)
    if assignment and access.assignments(pupil).filter(pk=assignment.pk).exists():
        return redirect(assignment.work_kind.pupil_page, assignment.pk)
    if arrival.choice_code:
        messages.info(request, "That task is not open for you now. Ask your teacher about it.")
    return redirect("home")


def _teachers_page(
    request: HttpRequest, teacher: User, launch: Launch, course: Course, arrival: Arrival
) -> HttpResponse:
    if not course.is_running:
        where = "in the bin" if course.school_class.deleted_at else "archived"
        messages.info(request, f"{course.school_class} is {where}. Bring it back to use it in the course.")
        return redirect("bin" if course.school_class.deleted_at else "home")
    rosters.read_soon(course)
    if launch.return_to:
        Launch.objects.filter(pk=launch.pk).update(teacher=teacher)
        return redirect("lms_choose", launch.pk)
    assignment = courses.assignment_for(course, arrival)
    if assignment and not assignment.deleted_at:
        return redirect("assignment", assignment.pk)
    gone = (
        "is withdrawn or deleted. Look in the bin, or"
        if arrival.choice_code
        else "is not chosen yet. To add it,"
    )
    messages.info(
        request, f"That activity's task {gone} edit the activity in {course.platform} and select one."
    )
    return redirect("class", course.school_class_id)
