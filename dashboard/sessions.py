"""Sessions point at nobody in the database, so they have to be opened and read."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage.cookie import MessageDecoder
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.models import Session

from accounts.models import User


def sign_out_everywhere(user: User) -> None:
    theirs = [one.pk for one in Session.objects.all() if one.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()


def drop_notices(is_unwanted: Callable[[str], bool]) -> None:
    """A notice such as "Zoë is removed" waits in a teacher's session until their next page."""
    for session in Session.objects.all():
        data = session.get_decoded()
        notices = MessageDecoder().decode(data.pop(SessionStorage.session_key, "[]"))
        if any(is_unwanted(str(notice)) for notice in notices):
            Session.objects.filter(pk=session.pk).update(session_data=Session.objects.encode(data))
