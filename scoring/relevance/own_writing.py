"""Picks out the sentences of an essay that the judge is to read, and has it read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from documents.words import words
from scoring.concerns.finder import Concerns
from scoring.relevance.advisories import Screening, screen_essay
from scoring.relevance.judge.form import findings_on_form
from scoring.relevance.judge.judgement import Judgement, judge
from scoring.relevance.judge.layout import Place, places_of
from scoring.relevance.judge.models import Models
from scoring.relevance.results import Prompt
from scoring.text.sentences import Sentence

PASTED_SHARE = 0.6  # of the prompt's words; the line that a story must begin with is less


@dataclass(frozen=True)
class OwnWriting:
    text: str
    sentences: Sequence[Sentence]
    prompt: Prompt
    screening: Screening
    pasted: int  # so many sentences in front are the prompt
    counted: tuple[int, ...]  # the indices of those not copied, stuffed, repeated or unreadable
    sheltered: frozenset[int]  # they may tell of harm, so nothing is said about them

    def judgement(self, models: Models) -> Judgement:
        """Of the counted sentences, of which there must be one."""
        texts, places = [found.text for found in self.sentences], self.places()
        form = findings_on_form(texts[self.pasted :], self.prompt.text)
        own_texts, own_places = [texts[at] for at in self.counted], [places[at] for at in self.counted]
        return judge(own_texts, self.prompt, models, own_places, form)

    def places(self) -> list[Place]:
        every = enumerate(places_of(self.text, self.sentences))
        return [replace(place, is_sheltered=at in self.sheltered) for at, place in every]


def own_writing(text: str, sentences: Sequence[Sentence], prompt: Prompt, concerns: Concerns) -> OwnWriting:
    """`sentences` are those of the text, at least one."""
    screening = screen_essay(sentences, prompt)
    pasted, discounted = (
        _pasted_in_front(sentences, prompt) if screening.scorable else 0,
        screening.discounted,
    )
    if pasted:
        # Screened again, or a line that the prompt gives would count in the paste and be a repeat after it.
        again = screen_essay(sentences[pasted:], prompt).discounted if sentences[pasted:] else ()
        discounted = frozenset({*range(pasted), *(pasted + at for at in again)})
    counted = tuple(at for at in range(len(sentences)) if at not in discounted)
    sheltered = frozenset(
        at for at, found in enumerate(sentences) if concerns.shelters(found.start, found.end)
    )
    return OwnWriting(text, sentences, prompt, screening, pasted, counted, sheltered)


def _pasted_in_front(sentences: Sequence[Sentence], prompt: Prompt) -> int:
    source = words(prompt.text)
    rest, count, length = f" {' '.join(source)} ", 0, 0
    for sentence in sentences:
        found = words(sentence.text)
        _, is_there, after = rest.partition(f" {' '.join(found)} ")
        if not is_there:
            break
        rest, count, length = f" {after}", count + 1, length + len(found)
    return count if count > 1 and length >= PASTED_SHARE * len(source) else 0
