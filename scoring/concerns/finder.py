"""Finds the sentences that a teacher should read today, and those that no feedback may touch."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, astuple, dataclass
from typing import Protocol

from scoring.concerns.cues import PERSONAL
from scoring.concerns.model import ConcernModel, load_concern_model
from scoring.concerns.suspects import NEAR, SUSPECT_FROM, Reading, read_sentences
from scoring.limits import MAX_ESSAY_CHARS
from scoring.notes import Codec, noted
from scoring.stretch import Stretch
from scoring.text.sentences import Sentence, split_sentences

PLAIN_WORDS_BONUS = 2.5  # log-odds: it raises a plain telling in doubt, but not one in role-play

# Once a text is raised, less is needed to show the teacher another of its sentences. Both are log-odds.
ALSO_WITHIN = 2.0  # of the threshold, for a suspect
ALSO_FROM = 0.0  # the network's, for a sentence that had no second opinion

REMEMBERED_TEXTS = 16  # the hints ask again, straight after the topic


class HasText(Protocol):
    @property
    def text(self) -> str: ...


@dataclass(frozen=True)
class Concerns:
    concerns: tuple[Stretch, ...] = ()
    sheltered: tuple[Stretch, ...] = ()  # those, and the sentences around them that belong to the disclosure

    def shelters(self, start: int, end: int) -> bool:
        return any(start < stretch.end and stretch.start < end for stretch in self.sheltered)


def find_concerns(
    text: str,
    prompt: HasText,
    sentences: Sequence[Sentence] | None = None,
    model: ConcernModel | None = None,
) -> Concerns:
    """Accepts any text. Each stretch is one sentence. Of a text that is too long, the start is read."""
    if model is None and not sentences:
        return _by_the_shipped_model(text[:MAX_ESSAY_CHARS], prompt.text)
    sentences = sentences or split_sentences(text[:MAX_ESSAY_CHARS])
    return _among(sentences, prompt.text, model or load_concern_model())


def _unpacked(note: bytes) -> Concerns:
    return Concerns(*(tuple(Stretch(*span) for span in spans) for spans in json.loads(note)))


@noted(Codec(lambda found: json.dumps(astuple(found)).encode(), _unpacked), REMEMBERED_TEXTS)
def _by_the_shipped_model(text: str, prompt_text: str) -> Concerns:
    return _among(split_sentences(text), prompt_text, load_concern_model())


def _among(sentences: Sequence[Sentence], prompt_text: str, model: ConcernModel) -> Concerns:
    texts = [sentence.text for sentence in sentences]
    reading = read_sentences(texts, prompt_text, model.readers)
    weighed = weigh(reading, model)
    if all(log_odds < model.raised_from for log_odds in weighed.values()):
        return Concerns()
    raised = {at for at, log_odds in weighed.items() if log_odds >= model.raised_from - ALSO_WITHIN}
    raised |= {at for at, found in enumerate(reading.log_odds) if at not in weighed and found >= ALSO_FROM}
    personal = [bool(PERSONAL.search(model.readers.mender.mend(text))) for text in texts]

    def stretches(chosen: Iterable[int]) -> tuple[Stretch, ...]:
        return tuple(Stretch(sentences[at].start, sentences[at].end) for at in sorted(chosen))

    return Concerns(stretches(raised), stretches(_disclosure(raised, reading, personal)))


def weigh(reading: Reading, model: ConcernModel) -> dict[int, float]:
    """Each suspect's log-odds."""
    return {
        at: model.weights["bias"]
        + sum(model.weights[name] * value for name, value in asdict(surroundings).items())
        + PLAIN_WORDS_BONUS * (at in reading.plainly_told)
        for at, surroundings in reading.suspects.items()
    }


def _disclosure(raised: set[int], reading: Reading, personal: Sequence[bool]) -> set[int]:
    """Errs on the wide side: a lost hint costs little, and a highlight on a disclosure costs much."""
    count = len(personal)
    belongs = {at for at in range(count) if reading.log_odds[at] >= SUSPECT_FROM} | raised
    for at in raised:
        belongs.update(range(max(at - NEAR, 0), min(at + NEAR + 1, count)))
        for step in (-1, 1):
            other = at + step * (NEAR + 1)
            while 0 <= other < count and personal[other]:
                belongs.add(other)
                other += step
    return belongs
