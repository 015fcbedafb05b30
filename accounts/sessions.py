"""Django's sessions and users. Every request reads both from the database, so their queries are prepared."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.prepared import Prepared

DJANGOS_BACKEND = "django.contrib.auth.backends.ModelBackend"

_SESSION = Prepared(lambda key, now: Session.objects.filter(session_key=key, expire_date__gt=now))
_USER = Prepared(lambda user_id: User.objects.filter(pk=user_id).order_by())


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        stored = _SESSION.first(self.session_key or "", timezone.now())
        if stored is None:
            self._session_key = None
            return {}
        session: dict[str, Any] = self.decode(stored.session_data)
        if session.get(BACKEND_SESSION_KEY) == DJANGOS_BACKEND:  # an upgrade signs nobody out
            session[BACKEND_SESSION_KEY] = f"{__name__}.{Backend.__name__}"
        return session


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = _USER.first(user_id)
        return user if user and self.user_can_authenticate(user) else None
