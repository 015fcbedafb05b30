"""What a roster's columns are called."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from documents import fold

_HEADINGS = {
    "first": "first name, first, given name, given, forename, fname, christian name, name first, prénom, "
    "vorname, rufname, voornaam, roepnaam, etunimi, förnamn, fornavn, imię, jméno, primeiro nome, "
    "primer nombre, nombre de pila, keresztnév, prenume, имя, ім'я, 名",
    "last": "last name, last, family name, family, surname, lname, name last, nom de famille, nachname, "
    "familienname, apellido, primer apellido, apellido paterno, cognome, sobrenome, apelido, achternaam, "
    "sukunimi, efternamn, etternavn, efternavn, nazwisko, příjmení, soyad, soyadı, vezetéknév, фамилия, "
    "прізвище, 姓",
    "second_last": "segundo apellido, apellido materno",
    # A whole name, or the other half beside a column of first or last names.
    "name": "name, nom, nombre, nome, naam, nimi, namn, navn, nume, ad, adı, 姓名, 氏名, 名前, 이름",
    "whole": "full name, display name, first last, first name last name, first and last name, name surname, "
    "first name surname, first name and last name, name and surname, forename surname, nom complet, "
    "prénom nom, vorname nachname, nombre completo, nombre y apellidos, nome completo, imię i nazwisko, "
    "ad soyad, adı soyadı",
    "whole_reversed": "last first, last name first name, surname forename, surname first name, surname name, "
    "last name and first name, nom prénom, nom et prénom, name vorname, nachname vorname, "
    "apellidos y nombre, apellidos nombre, cognome e nome, фамилия имя",
    "pupil": "pupil, student, learner, child, children, élève, schüler, alumno, estudiante, aluno, leerling, "
    "oppilas, elev",
    "class": "class, class name, group, form, homeroom, section, reg group, tutor group, classe, klasse, "
    "clase, grupo, turma, klas, klass, klasa, luokka",
    "preferred": "preferred name, preferred first name, preferred forename, preferred given name, "
    "preferred first, first name preferred, known as, goes by, nickname, chosen name, chosen first name, "
    "name used, prénom d'usage, nombre preferido",
    "preferred_last": "preferred last name, preferred surname, preferred family name, chosen surname",
    "role": "role, role name, user role, user type, account type, member type, enrollment type, "
    "enrolment type, type, rolle, rol",
}
_NO_NAMES = {"class", "preferred", "preferred_last", "role"}
_REMARK = re.compile(r"\(.*?\)|\[.*?\]")
_OWNER = re.compile(r"^(?:pupil|student|learner|child|legal)s?|of(?:the)?(?:pupil|student|learner|child)$")
_LAST_FIRST = re.compile(r"(?:last|surname|family).*(?:first|forename|given)")


def bare(text: str) -> str:
    """Without capitals, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(text))))


_ROLES = {bare(heading): role for role, headings in _HEADINGS.items() for heading in headings.split(",")}


def role_of(heading: str) -> str | None:
    if _ROLES.get(bare(heading[:100])) == "preferred":  # "First name (preferred)"
        return "preferred"
    key = bare(_REMARK.sub("", heading[:100]))
    unowned = _OWNER.sub("", key)
    # With "Student" taken off, "surname" has lost its s too.
    spellings = (key, unowned, f"s{unowned}", key.removesuffix("s"), unowned.removesuffix("s"))
    role = next((_ROLES[spelling] for spelling in spellings if spelling in _ROLES), None)
    if role in ("name", "whole", "pupil") and _LAST_FIRST.search(bare(heading[:100])):
        return "whole_reversed"
    return role


def roles_in(headings: Sequence[str]) -> dict[str, list[int]]:
    places = defaultdict(list)
    for place, heading in enumerate(headings):
        if role := role_of(heading):
            places[role].append(place)
    return dict(places)


def fit(cells: Sequence[str]) -> int:
    """How well a row does as headings: 0 if it heads no names, 2 if it heads both halves of one."""
    roles = roles_in(cells).keys()
    return 2 if len(roles & {"first", "last", "name"}) > 1 else int(bool(roles - _NO_NAMES))
