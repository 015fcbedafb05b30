from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from accounts.roles import UserRequest, admin_only
from dashboard import tokens


@admin_only
def everyones(request: UserRequest) -> HttpResponse:
    listed = list(tokens.all_tokens())
    if request.method == "POST":
        # "Revoke all" names the tokens that its page showed, so it spares one that was made since.
        named = set(request.POST.get("revoke", "").split())
        count = tokens.revoke(request.user, [token.pk for token in listed if str(token.pk) in named])
        messages.success(request, f"Tokens revoked: {count:,}." if count else "That was revoked already.")
        return redirect("admin_tokens")
    restored_at = tokens.doubtful_before()
    doubtful = [token for token in listed if restored_at and token.created_at < restored_at]
    context = {"tokens": listed, "doubtful": doubtful, "restored_at": restored_at}
    return render(request, "dashboard/tokens.html", context)
