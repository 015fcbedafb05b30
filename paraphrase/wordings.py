"""A sentence through its edits. Each wording is a row of its own, so an answer keeps the one that it met."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher

from django.db.models import Exists

from accounts.prepared import Prepared
from documents import fold
from paraphrase.models import Sentence

SAME_SENTENCE_FROM = 0.6  # the share of words that stay; with fewer it is another sentence

_NEVER_REWORDED = Prepared(
    lambda pk: Sentence.objects.filter(
        ~Exists(Sentence.objects.filter(replaced_by=pk)), pk=pk, replaced_by=None
    )
)


def link_rewordings(gone: Sequence[Sentence], added: Sequence[Sentence]) -> None:
    """Of the sentences that one edit took out and put in, pairs the most alike first."""
    pairs = [(_likeness(old.text, new.text), old, new) for old in gone for new in added]
    paired: set[Sentence] = set()
    for likeness, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= SAME_SENTENCE_FROM and paired.isdisjoint((old, new)):
            paired |= {old, new}
            old.replaced_by, new.model_answer = new, old.model_answer or new.model_answer
            old.save(update_fields=["replaced_by"])
            new.save(update_fields=["model_answer"])


def _likeness(old: str, new: str) -> float:
    old_words, new_words = (re.findall(r"\w+", fold(text)) for text in (old, new))
    return SequenceMatcher(None, old_words, new_words, autojunk=False).ratio()


def wordings_by_sentence(exercise_ids: Collection[int]) -> list[list[Sentence]]:
    """Each list ends with a sentence's newest wording. In the exercise's order, with removed ones last."""
    rows = {one.pk: one for one in Sentence.objects.filter(exercise__in=exercise_ids).order_by("id")}
    earlier = defaultdict(list)
    for row in rows.values():
        newest = row
        while newest.replaced_by_id:
            newest = rows[newest.replaced_by_id]
        if newest is not row:
            earlier[newest.pk].append(row)
    newest_ones = [row for row in rows.values() if not row.replaced_by_id]
    newest_ones.sort(key=lambda one: (one.is_retired, one.position))
    return [[*earlier[one.pk], one] for one in newest_ones]


def wordings_of(sentence: Sentence) -> list[Sentence]:
    if alone := _NEVER_REWORDED.all(sentence.pk):
        return alone
    return next(found for found in wordings_by_sentence([sentence.exercise_id]) if sentence in found)


def is_still_set(sentence: Sentence) -> bool:
    """In this wording or a newer one."""
    return not wordings_of(sentence)[-1].is_retired


def model_answers_in(wordings: Iterable[Sentence]) -> list[str]:
    return list(dict.fromkeys(one.model_answer for one in wordings if one.model_answer))
