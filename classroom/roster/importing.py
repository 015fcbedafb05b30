"""Setting a roster's names against the pupils whom a teacher has, and adding the rest."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.db import transaction

from accounts.bulk import create_pupils
from accounts.models import User
from classroom import access, classes
from classroom.models import Membership, Removal, SchoolClass
from classroom.roster.headings import bare
from classroom.roster.names import PupilName
from classroom.roster.questions import MOST_ASKED_SINGLY, Interview
from documents import fold

NEW, SAME = "new", "same"
NAMESAKES = {SAME: "The same pupils: keep one account each", NEW: "Other pupils: make new accounts"}


@dataclass(frozen=True)
class Step:
    """What the import does with one name."""

    name: PupilName
    pupil: User | None = None  # the account that it already has
    is_in_class: bool = False
    is_undecided: bool = False


@dataclass(frozen=True)
class Namesake:
    pupil: User
    where: str
    is_in_class: bool


def plan(
    teacher: User, school_class: SchoolClass, names: Mapping[str, PupilName], interview: Interview
) -> list[Step]:
    """A name that is in the class counts once for each pupil who has it, so a second import adds nobody."""
    present = defaultdict(list)
    for pupil in school_class.pupils.all():
        present[fold(pupil.name)].append(pupil)
    steps = {
        key: Step(name, present[fold(str(name))].pop(), is_in_class=True)
        for key, name in names.items()
        if present[fold(str(name))]
    }
    taken = {step.pupil for step in steps.values()}
    known = _namesakes(teacher, school_class, taken)
    doubtful = {key: name for key, name in names.items() if key not in steps and bare(str(name)) in known}
    for_all = None
    if len(doubtful) > MOST_ASKED_SINGLY or (doubtful and "namesakes" in interview.answers):
        text = f"You already have pupils with {len(doubtful):,} of these names. Who are they?"
        for_all = interview.ask("namesakes", text, NAMESAKES)
    for key, name in doubtful.items():
        free = {str(one.pupil.pk): one for one in known[bare(str(name))] if one.pupil not in taken}
        if not free:
            continue
        if for_all is None or (for_all == SAME and len(free) > 1):
            choices = {
                pk: f"Yes: {one.pupil} ({one.pupil.username}), {one.where}" for pk, one in free.items()
            }
            choices[NEW] = "No, another pupil"
            answer = interview.ask(f"namesakes:{key}", f"Is {name} a pupil you already have?", choices)
        else:
            answer = next(iter(free)) if for_all == SAME else for_all
        if answer in free:
            steps[key] = Step(name, free[answer].pupil, free[answer].is_in_class)
            taken.add(free[answer].pupil)
        elif not answer:
            steps[key] = Step(name, is_undecided=True)
    return [steps.get(key) or Step(name) for key, name in names.items()]


def _namesakes(
    teacher: User, school_class: SchoolClass, taken: set[User | None]
) -> dict[str, list[Namesake]]:
    """Only the teacher's own pupils, by name with accents and punctuation set aside."""
    found = {}
    for removal in Removal.objects.filter(school_class=school_class).select_related("pupil"):
        found[removal.pupil] = Namesake(removal.pupil, "removed from this class", False)
    members = Membership.objects.filter(school_class__in=access.classes(teacher)).order_by("id")
    for member in members.select_related("pupil", "school_class"):
        is_here = member.school_class_id == school_class.pk
        if is_here or member.pupil not in found:
            found[member.pupil] = Namesake(member.pupil, f"in {member.school_class}", is_here)
    by_name = defaultdict(list)
    for pupil, namesake in found.items():
        if pupil not in taken:
            by_name[bare(pupil.name)].append(namesake)
    return dict(by_name)


@transaction.atomic
def add_pupils(
    teacher: User, school_class: SchoolClass, names: Mapping[str, PupilName], interview: Interview
) -> list[Step] | None:
    """Adds nobody, and gives None, while a question is open. New accounts get a password with their card."""
    classes.lock(school_class)  # so the same list sent twice at once is added once
    classes.require_current(school_class)
    steps = plan(teacher, school_class, names, interview)
    if interview.open_questions:
        return None
    new = create_pupils([(step.name.first_name, step.name.last_name) for step in steps if not step.pupil])
    classes.enrol(school_class, *new, *(step.pupil for step in steps if step.pupil))
    return steps
