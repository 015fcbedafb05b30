"""First and last names from a roster's entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from accounts.fields import one_line
from accounts.models import MAX_NAME_CHARS
from classroom.roster.headings import role_of
from classroom.roster.layout import Entry, entries_in
from classroom.roster.questions import MOST_ASKED_SINGLY, Interview
from classroom.roster.sheets import Sheet
from scoring import BadInput

ORDERS = {"first-last": "First name, then last name", "last-first": "Last name, then first name"}
SPLITS = {"last-word": "Only one word is the last name", "first-word": "Only one word is the first name"}
ODD_LINES = {"skip": "Leave out", "keep": "Add"}
PREFERRED = {"no": "No, keep the names on the register", "yes": "Yes, where there is one"}
_PARTICLES = frozenset(
    "al bin bint da das de del della den der di do dos du el la le ten ter van von".split()
)
_SUFFIX = re.compile(r"(?i:jn?r|sn?r)\.?|II|III|IV")
_BULLET = re.compile(r"^(?:\d{1,4}[.)]\s*|\d{1,4}\s+|[-•–·]\s*|\*\s+)")
_ODD = re.compile(
    r"[\d:@#=]|\b(?:total|class|roster|register|list|teacher|pupils|students|term|year|school|mrs?|ms)\b",
    re.I,
)
_COUNTED = r"(?:boys|girls|males?|females?|total|count|pupils|students|children)"
# A gradebook's own rows, and a register's footer.
_NO_PUPIL = re.compile(
    rf"^(?:points possible|student,? test|test,? student)$|^{_COUNTED}\W*\d+\W*(?:{_COUNTED}|$)"
    rf"|^\d+ {_COUNTED}\b|\w ?[:=] ?\d",
    re.I,
)
_FAMILY_FIRST_SCRIPT = re.compile("[\u3040-\u9fff\uac00-\ud7af]")


@dataclass(frozen=True)
class PupilName:
    first_name: str
    last_name: str

    def __str__(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


def read_names(sheets: Sequence[Sheet], interview: Interview) -> dict[str, PupilName]:
    """By row, in the list's order. Where a question is still open, its likeliest answer stands in."""
    entries = [
        replace(entry, first=_BULLET.sub("", entry.first).strip(",; ")) if entry.last is None else entry
        for entry in entries_in(sheets, interview)
    ]
    entries = _without_odd_lines([entry for entry in entries if _is_filled(entry, interview)], interview)
    wholes = [entry for entry in entries if entry.last is None and "," not in entry.first]
    split = _split_whole_names(wholes, interview)
    comma_order = ""
    if with_comma := next((one for one in entries if one.last is None and "," in one.first), None):
        text = f"In which order are names such as “{with_comma.first}”?"
        comma_order = interview.ask("comma_order", text, ORDERS, "last-first", is_doubtful=False)
    names = {entry.key: split.get(entry.key) or _as_written(entry, comma_order) for entry in entries}
    names |= _preferred_names(entries, names, interview)
    for entry in entries:
        name = names[entry.key]
        if max(len(name.first_name), len(name.last_name)) > MAX_NAME_CHARS:
            raise BadInput(
                f"{entry.place}: “{str(name)[:30]}…” is too long for a name. Give each pupil a line."
            )
    return names


def _preferred_names(
    entries: list[Entry], names: dict[str, PupilName], interview: Interview
) -> dict[str, PupilName]:
    preferred = {}
    for entry in entries:
        name, (first, last) = names[entry.key], entry.preferred
        last = last or name.last_name
        first = first.removesuffix(f" {last}") if any(map(str.isalpha, first)) else name.first_name
        if PupilName(first, last) != name:
            preferred[entry.key] = PupilName(first, last)
    if not preferred:
        return {}
    key, example = next(iter(preferred.items()))
    text = f"The list has preferred names, such as “{example}” for “{names[key]}”. Use them?"
    return preferred if interview.ask("preferred", text, PREFERRED, "no", is_doubtful=False) == "yes" else {}


def _text(entry: Entry) -> str:
    return f"{entry.first} {entry.last or ''}".strip()


def _is_filled(entry: Entry, interview: Interview) -> bool:
    if not any(map(str.isalpha, one_line(_text(entry)))):
        interview.notes.append(f"{entry.place} is left out: it has no name.")
        return False
    return True


def _is_odd(entry: Entry) -> bool:
    """A title, a total or a remark, by the look of it."""
    has_both = all(any(map(str.isalpha, half or "")) for half in (entry.first, entry.last))
    text = _text(entry)
    return bool(
        _NO_PUPIL.search(text) or ":" in text or (not has_both and (_ODD.search(text) or role_of(text)))
    )


def _without_odd_lines(entries: list[Entry], interview: Interview) -> list[Entry]:
    odd = [entry for entry in entries if _is_odd(entry)]
    unsure = sum(not _NO_PUPIL.search(_text(entry)) for entry in odd)
    is_doubtful = unsure > len(entries) / 2  # perhaps the pupils are numbered, not named
    for_all = ""
    if is_doubtful or len(odd) > MOST_ASKED_SINGLY or (odd and "odd_lines" in interview.answers):
        text = f"Some lines, such as “{_text(odd[0])[:60]}”, do not look like names. Add them?"
        for_all = interview.ask("odd_lines", text, ODD_LINES, "keep")
    left_out = set()
    for entry in odd:
        text = f"{entry.place}, “{_text(entry)[:60]}”, does not look like a name."
        answer = for_all or interview.ask(
            f"odd_lines:{entry.key}", text, ODD_LINES, "skip", is_doubtful=False
        )
        if answer == "skip":
            left_out.add(entry.key)
    return [entry for entry in entries if entry.key not in left_out]


def _as_written(entry: Entry, comma_order: str) -> PupilName:
    first, last = entry.first, entry.last
    if last is None:
        last, *rest = [part.strip() for part in entry.first.split(",") if part.strip()]
        suffixes = [part for part in rest if _SUFFIX.fullmatch(part)]
        rest = [part for part in rest if part not in suffixes]
        if not rest:  # "Sam Lee, Jr."
            *rest, last = last.split()
        elif comma_order == "first-last":
            rest, last = [last], " ".join(rest)
        first, last = " ".join(rest).strip(), " ".join([last, *suffixes])
    given, _, ending = first.rpartition(" ")
    if given and last and _SUFFIX.fullmatch(ending):  # "Lee, Sam Jr."
        first, last = given.rstrip(", "), f"{last} {ending}"
    return PupilName(first, last) if first else PupilName(last, "")


def _words(name: str) -> list[str]:
    words = name.split()
    return [*words[:-2], " ".join(words[-2:])] if len(words) > 2 and _SUFFIX.fullmatch(words[-1]) else words


def _split_whole_names(entries: list[Entry], interview: Interview) -> dict[str, PupilName]:
    words = {entry.key: _words(entry.first) for entry in entries}
    turned = _ask_order([entry for entry in entries if len(words[entry.key]) > 1], interview)
    unclear = {entry.key: entry for entry in entries if not _is_clear(words[entry.key], entry.key in turned)}
    for_all = ""
    if len(unclear) > MOST_ASKED_SINGLY or (unclear and "split" in interview.answers):
        text = f"Where do long names such as “{next(iter(unclear.values())).first}” split?"
        for_all = interview.ask("split", text, SPLITS, "last-word")
    names = {}
    for entry in entries:
        ways = _ways_to_split(words[entry.key], entry.key in turned)
        way = 0
        if entry.key in unclear and for_all:
            way = 0 if for_all == "first-word" else len(ways) - 1
        elif entry.key in unclear:
            choices = {str(n): f"{name.first_name} / {name.last_name}" for n, name in enumerate(ways)}
            likeliest = next((n for n, name in enumerate(ways) if _has_particle(name)), len(ways) - 1)
            text = f"{entry.place}: how does “{entry.first}” split into first name / last name?"
            way = int(interview.ask(f"split:{entry.key}", text, choices, str(likeliest)))
        names[entry.key] = ways[way]
    return names


def _ask_order(entries: list[Entry], interview: Interview) -> set[str]:
    """The keys of those whose last name comes first. Without a sign of that, a name is in English order."""
    if not entries:
        return set()
    signs = [entry for entry in entries if entry.is_reversed or _looks_reversed(entry.first)]
    is_general = len(signs) > min(len(entries) / 2, MOST_ASKED_SINGLY)
    is_doubtful = is_general and not all(entry.is_reversed for entry in entries)
    text = f"In which order are names such as “{(signs if is_general else entries)[0].first}”?"
    likeliest = "last-first" if len(signs) > len(entries) / 2 else "first-last"
    order = interview.ask("order", text, ORDERS, likeliest, is_doubtful=is_doubtful)
    orders = dict.fromkeys((entry.key for entry in entries), order)
    for entry in () if is_general else signs:
        text = f"{entry.place}: in which order is “{entry.first}”?"
        is_doubtful = "order" not in interview.answers
        orders[entry.key] = interview.ask(f"order:{entry.key}", text, ORDERS, order, is_doubtful=is_doubtful)
    return {key for key, order in orders.items() if order == "last-first"}


def _looks_reversed(name: str) -> bool:
    first, *_, last = name.split()
    is_shouted = sum(map(str.isalpha, first)) > 2 and first.isupper() and not last.isupper()  # DUPONT Marie
    return is_shouted or bool(_FAMILY_FIRST_SCRIPT.match(name))


def _is_clear(words: list[str], is_reversed: bool) -> bool:
    """Two words are, and so is "Ana de la Cruz"."""
    return all(word in _PARTICLES for word in (words[:-2] if is_reversed else words[1:-1]))


def _has_particle(name: PupilName) -> bool:
    return name.last_name.split()[0].lower() in _PARTICLES


def _ways_to_split(words: list[str], is_reversed: bool) -> list[PupilName]:
    """From the shortest first name to the longest."""
    cuts = range(1, max(len(words), 2))
    if is_reversed:
        return [PupilName(" ".join(words[-cut:]), " ".join(words[:-cut])) for cut in cuts]
    return [PupilName(" ".join(words[:cut]), " ".join(words[cut:])) for cut in cuts]
