"""The labelled suspects that the second opinion learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scoring.lab.relevance.evaluation.corpora import Essay, EssayCorpus
from scoring.lab.relevance.evaluation.splices import Splicer
from scoring.lab.relevance.pieces import Piece
from scoring.relevance.judge.first_reading import read_first
from scoring.relevance.judge.layout import places_of
from scoring.relevance.judge.models import Models
from scoring.relevance.judge.reading import Reading
from scoring.relevance.topic import has_topic
from scoring.text.sentences import split_sentences

SPLICED_FROM_SENTENCES = 12  # real essays are this long, and short pieces have tangents enough


@dataclass(frozen=True)
class Suspect:
    piece: Piece
    reading: Reading
    run: range
    is_off: bool


def suspects_in(piece: Piece, models: Models) -> Iterator[Suspect]:
    sentences = split_sentences(piece.text)
    if not sentences or not has_topic(piece.prompt):
        return
    reading = read_first(
        [found.text for found in sentences], places_of(piece.text, sentences), piece.prompt, models
    )
    for run in reading.suspects():
        off = sum(piece.is_off(sentences[at].start, sentences[at].end) for at in run)
        if not off or 2 * off >= len(run):
            yield Suspect(piece, reading, run, bool(off))


def spliced(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """The longer pieces that have no tangent, each with sentences from another of its genre."""
    for genre in sorted({piece.genre for piece in pieces}):
        sound = [piece for piece in pieces if piece.genre == genre and not piece.tangents]
        essays = tuple(Essay(str(at), piece.prompt_id, piece.text) for at, piece in enumerate(sound))
        splicer = Splicer(EssayCorpus(genre, {piece.prompt_id: piece.prompt.text for piece in sound}, essays))
        for piece, essay in zip(sound, essays, strict=True):
            if len(split_sentences(piece.text)) >= SPLICED_FROM_SENTENCES and (
                splice := splicer.splice(essay)
            ):
                first, last = splice.sentences[splice.foreign[0]], splice.sentences[splice.foreign[-1]]
                yield replace(piece, text=splice.text, tangents=((first.start, last.end),))
