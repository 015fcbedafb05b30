from django.urls import include, path

from draftlight import probes

urlpatterns = [
    path("health/live/", probes.live, name="liveness"),
    path("health/ready/", probes.ready, name="readiness"),
    path("", include("accounts.urls")),
    path("", include("sso.urls")),
    path("", include("classroom.urls")),
    path("", include("essays.urls")),
    path("", include("essays.authoring_urls")),
    path("", include("essays.marking_urls")),
    path("", include("paraphrase.urls")),
    path("admin/", include("dashboard.urls")),
    path("", include("api.urls")),
    path("", include("lms.urls")),
]

handler400 = "draftlight.errors.bad_request"
handler403 = "draftlight.errors.forbidden"
handler404 = "draftlight.errors.not_found"
