import secrets
from typing import ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from accounts.names import MAX_SORT_CHARS, SortNameField

MAX_HELP_LINE_CHARS = 300
MAX_NAME_CHARS = 80


class Role(models.TextChoices):
    ADMIN = "admin"
    TEACHER = "teacher"
    PUPIL = "pupil"


def new_device_key() -> str:
    return secrets.token_hex(32)


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=(username or "").strip().lower())  # tablets add a capital and a space


class User(AbstractBaseUser):
    username = models.CharField(max_length=60, unique=True)
    first_name = models.CharField(max_length=MAX_NAME_CHARS)
    last_name = models.CharField(max_length=MAX_NAME_CHARS, blank=True)
    sort_name = SortNameField(max_length=MAX_SORT_CHARS, default="", editable=False, db_index=True)
    has_namesake = models.BooleanField(default=False, editable=False, help_text="In one of their classes.")
    role = models.CharField(max_length=10, choices=Role)
    is_active = models.BooleanField(default=True)
    # Seals unsent writing in the browser's storage, where the next pupil could otherwise read it.
    device_key = models.CharField(max_length=64, default=new_device_key, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["sort_name", "id"]

    def __str__(self) -> str:
        return f"{self.name} ({self.username})" if self.has_namesake else self.name

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def is_pupil(self) -> bool:
        return self.role == Role.PUPIL

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def can_teach(self) -> bool:
        """In a small school the admin is also the teacher."""
        return self.role in (Role.TEACHER, Role.ADMIN)


class OneTimeLink(models.Model):
    """Lets its holder create one account, or set `user`'s password. Only the token's hash is stored."""

    token_hash = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=Role)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()
    # It ends with its maker's access. Empty for a link from a command or the first start.
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return "link for a new password" if self.user_id else f"link for a new {self.role}"


class FormReceipt(models.Model):
    """Shows that a form has acted; see `accounts.receipts`."""

    key = models.CharField(max_length=64, unique=True)
    sealed_answer = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"form sent at {self.created_at}"


class School(models.Model):
    """Has one row at most; see `accounts.school`."""

    class Spelling(models.TextChoices):
        ANY = "any", "British and American both pass"
        BRITISH = "british", "British"
        AMERICAN = "american", "American"

    id = models.PositiveSmallIntegerField(primary_key=True)
    name = models.CharField(max_length=MAX_NAME_CHARS, blank=True)
    time_zone = models.CharField(max_length=64, blank=True)
    spelling = models.CharField(max_length=10, choices=Spelling, default=Spelling.ANY)
    notices_concerns = models.BooleanField(default=True)
    help_line = models.CharField(max_length=MAX_HELP_LINE_CHARS, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo | None:
        """None stands for the server's, also on a machine that does not know the chosen one."""
        try:
            return ZoneInfo(self.time_zone) if self.time_zone else None
        except ZoneInfoNotFoundError:
            return None


class Guess(models.Model):
    """A recent wrong password or join code; see `accounts.throttle`."""

    subject = models.CharField(max_length=64, db_index=True)
    browser = models.CharField(max_length=16)
    group = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"guess at {self.created_at}"
