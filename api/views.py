"""The API's own pages: its reference, and a teacher's tokens."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from accounts.fields import LineField
from accounts.roles import UserRequest, teacher_only
from api import reference
from api.tokens import create_token


class TokenForm(forms.Form):
    name = LineField(label="What is it for?", max_length=80)


@login_not_required
@require_GET
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(reference.openapi_schema())


@login_not_required
@require_GET
def docs(request: HttpRequest) -> HttpResponse:
    return render(
        request, "api/docs.html", {"operations": reference.operations(), "shapes": reference.shapes()}
    )


@teacher_only
def tokens(request: UserRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    secret = create_token(request.user, form.cleaned_data["name"]) if form.is_valid() else None
    context = {"form": TokenForm() if secret else form, "secret": secret}
    return render(request, "api/tokens.html", context | {"tokens": request.user.api_tokens.order_by("id")})


@teacher_only
@require_POST
def revoke_token(request: UserRequest, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens.all(), pk=token_id).delete()
    return redirect("api_tokens")
