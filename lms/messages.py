"""Reads what an LMS says of a person and a launch, trusting no part to have the right type."""

from dataclasses import dataclass
from typing import Any

from accounts.fields import one_line
from accounts.models import MAX_NAME_CHARS, Role
from classroom.models import MAX_TITLE_CHARS
from lms import names
from lms.addresses import origin_of
from lms.errors import BadLaunch
from lms.models import MAX_ID_CHARS

CHOICE_PARAMETER = "draftlight_task"
NOT_SET_UP = "This link is not set up right"


@dataclass(frozen=True)
class Person:
    subject: str
    role: str  # empty for an observer, a parent or an administrator
    first_name: str
    last_name: str

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True)
class Arrival:
    person: Person
    context_id: str
    course_title: str
    roster_url: str
    link_id: str
    column_url: str
    choice_code: str

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Arrival":
        fields: dict[str, Any] = stored | {"person": Person(**stored["person"])}
        return cls(**fields)


def part(data: dict[str, Any], name: str) -> dict[str, Any]:
    return found if isinstance(found := data.get(name), dict) else {}


def listed(data: dict[str, Any], name: str) -> list[str]:
    found = data.get(name)
    return [one for one in found if isinstance(one, str)] if isinstance(found, list) else []


def identifier(value: object) -> str:
    """Empty unless it can be stored as it is: two that were cut short might become one."""
    text = str(value) if type(value) in (str, int) else ""
    return text if len(text) <= MAX_ID_CHARS and text.isprintable() else ""


def _words(value: object, limit: int = MAX_NAME_CHARS) -> str:
    return one_line(value)[:limit].strip() if isinstance(value, str) else ""


def _address(value: object) -> str:
    return str(value) if origin_of(value) else ""


def role_among(roles: list[str]) -> str:
    """Only a role in the course counts. One in the institution says nothing about this class."""
    for name, role in (("Instructor", Role.TEACHER), ("Learner", Role.PUPIL)):
        whole, sub_role = f"{names.COURSE_ROLE}#{name}", f"{names.COURSE_ROLE}/{name}#"
        if any(one in (name, whole) or one.startswith(sub_role) for one in roles):
            return role.value
    return ""


def person_in(data: dict[str, Any], subject: object, roles: list[str]) -> Person:
    first, last = _words(data.get("given_name")), _words(data.get("family_name"))
    if not first:
        first, _, last = (_words(data.get("name")) or last).partition(" ")
    return Person(identifier(subject), role_among(roles), first, last)


def arrival_in(claims: dict[str, Any]) -> Arrival:
    person = person_in(claims, claims.get("sub"), listed(claims, f"{names.CORE}roles"))
    context = part(claims, f"{names.CORE}context")
    if not person.subject:
        raise BadLaunch(NOT_SET_UP, "The LMS did not say who you are. Sign in there first.")
    if not identifier(context.get("id")):
        raise BadLaunch(NOT_SET_UP, "Draftlight opens only from inside a course.")
    if not person.role:
        raise BadLaunch("This is for the class", "You are neither a student nor a teacher of this course.")
    return Arrival(
        person=person,
        context_id=identifier(context["id"]),
        course_title=_words(context.get("title") or context.get("label"), MAX_TITLE_CHARS),
        roster_url=_address(part(claims, names.ROSTER).get("context_memberships_url")),
        link_id=identifier(part(claims, f"{names.CORE}resource_link").get("id")),
        column_url=_address(part(claims, names.GRADES).get("lineitem")),
        choice_code=identifier(part(claims, f"{names.CORE}custom").get(CHOICE_PARAMETER)),
    )
