"""The answer boxes. `classroom.drafts` has the rules."""

from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet

from accounts.prepared import Prepared
from classroom import drafts
from classroom import work as works
from classroom.autosave import Edit
from classroom.models import Work
from paraphrase.models import AnswerVersion, Sentence, SentenceState
from paraphrase.progress import state_among
from paraphrase.wordings import wordings_of

_BOX = Prepared(lambda work_id, sentence_id: SentenceState.objects.filter(work=work_id, sentence=sentence_id))


def box_of(work: Work, sentence: Sentence) -> SentenceState:
    found = [box for wording in wordings_of(sentence) for box in _BOX.all(work.pk, wording.pk)]
    return state_among(found) if found else work.sentence_states.get_or_create(sentence=sentence)[0]


@transaction.atomic
def save_draft(work: Work, sentence: Sentence, edit: Edit) -> tuple[drafts.Outcome, SentenceState]:
    works.lock(work)
    box = box_of(work, sentence)
    if not box.draft and not _BOX.first(work.pk, sentence.pk):
        box.sentence = sentence  # an empty box starts afresh, on the wording that is on the screen
    if not (edit.editor or edit.base_revision):
        edit = replace(edit, base_revision=box.revision)  # a sender that keeps no count; the old text is kept
    return drafts.save(work, box, edit), box


def versions_of(work: Work, sentence: Sentence) -> QuerySet[AnswerVersion]:
    return AnswerVersion.objects.filter(state__work=work, state__sentence__in=wordings_of(sentence))


def late_words(*among: Work) -> QuerySet[AnswerVersion]:
    return drafts.late_words(AnswerVersion.objects.filter(state__work__in=among), "state")


def late_words_by_box(work: Work) -> dict[int, AnswerVersion]:
    return {one.state_id: one for one in late_words(work).reverse()}
