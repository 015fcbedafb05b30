"""The table in which a teacher says whose each essay is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from classroom.standings import Standing
from documents import AuthorFinder, Document, Pupil, Suggestion
from essays.models import Pile, PileEssay

MOST_NAMED = 3  # more candidates than this are no hint
MOST_LISTED = 10_000  # essays times pupils; past it, a list is filled when the teacher opens it

Choices = Mapping[int, int]  # from an essay's id to its pupil's


@dataclass(frozen=True)
class Option:
    id: int
    label: str
    effect: str  # what becomes of the pupil's own work


@dataclass(frozen=True)
class Match:
    essay: PileEssay
    pupil_id: int | None
    note: str
    is_doubled: bool = False


def options_for(standings: Sequence[Standing]) -> dict[int, Option]:
    namesakes = Counter(one.pupil.name for one in standings)
    options = {}
    for one in standings:
        label, effect = one.pupil.name, ""
        if namesakes[label] > 1:
            label += f" ({one.pupil.username})"
        if one.work and one.work.handed_in_at:
            effect = "Has handed in already. That stays on record, and this goes to the marking queue."
        elif one.work and one.work.active_at:
            effect = "Has a draft here. It is kept in their Earlier versions."
        options[one.pupil.pk] = Option(one.pupil.pk, label, effect)
    return options


def with_lists(matches: Sequence[Match], options: Mapping[int, Option]) -> list[tuple[Match, list[Option]]]:
    """Each with the pupils that its list starts with."""
    if len(matches) * len(options) <= MOST_LISTED:
        return [(one, list(options.values())) for one in matches]
    return [(one, [options[pk]] if (pk := one.pupil_id or 0) in options else []) for one in matches]


def suggested_matches(pile: Pile, standings: Sequence[Standing]) -> list[Match]:
    """Those that need the teacher come first."""
    pupils = [Pupil(one.pupil.pk, one.pupil.first_name, one.pupil.last_name) for one in standings]
    finder, options = AuthorFinder(pupils, pile.assignment.item.title), options_for(standings)
    handed_in = {one.pupil.pk for one in standings if one.work and one.work.handed_in_at}
    found = [
        (one, finder.suggest(Document(one.source, one.text, one.author, one.header))) for one in _essays(pile)
    ]
    claims = Counter(suggestion.candidates[0] for _, suggestion in found if suggestion.is_sure)

    def match(essay: PileEssay, suggestion: Suggestion) -> Match:
        names = " or ".join(options[pupil].label for pupil in suggestion.candidates)
        if not suggestion.is_sure:
            is_hint = 0 < len(suggestion.candidates) <= MOST_NAMED
            return Match(essay, None, f"Perhaps {names}." if is_hint else "No pupil's name found.")
        [pupil] = suggestion.candidates
        if claims[pupil] > 1:
            return Match(essay, None, f"{claims[pupil]} essays look like {names}'s. Choose one.")
        if pupil in handed_in:
            return Match(essay, None, f"Looks like {names}, who has handed in already.")
        return Match(essay, pupil, f"From the {suggestion.clue}.")

    return sorted((match(*pair) for pair in found), key=lambda one: one.pupil_id is not None)


def chosen_matches(pile: Pile, choices: Choices) -> list[Match]:
    """The teacher's own choices again, with the doubled ones first."""
    claims = Counter(choices.values())
    matches = [Match(one, pupil := choices.get(one.pk), "", claims[pupil or 0] > 1) for one in _essays(pile)]
    return sorted(matches, key=lambda one: not one.is_doubled)


def _essays(pile: Pile) -> list[PileEssay]:
    return list(pile.essays.filter(problem="").order_by("source", "id"))
