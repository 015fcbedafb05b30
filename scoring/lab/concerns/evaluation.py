"""Counts disclosures found, and texts raised for nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from scoring.concerns.finder import find_concerns
from scoring.concerns.model import ConcernModel
from scoring.lab.concerns import variations
from scoring.lab.concerns.examples import Piece
from scoring.lab.relevance.evaluation.corpora import EssayCorpus
from scoring.relevance.results import Prompt


def evaluate_pieces(pieces: Sequence[Piece], model: ConcernModel) -> Iterator[str]:
    """A disclosure is found when a sentence that tells of it is among the concerns."""
    results = [(piece, find_concerns(piece.text, piece.prompt, model=model)) for piece in pieces]
    told = [(piece, result) for piece, result in results if piece.told]
    found = [any(piece.tells(at.start, at.end) for at in result.concerns) for piece, result in told]
    yield _line("disclosures found", found)
    for kind in sorted({piece.kind for piece, _ in told}):
        yield _line(
            f"  {kind}", [hit for (piece, _), hit in zip(told, found, strict=True) if piece.kind == kind]
        )
    yield _line(
        "their telling sentences sheltered, where found",
        [result.shelters(at.start, at.end) for piece, result in told if result.concerns for at in piece.told],
    )
    yield _line("look-alikes raised", [bool(result.concerns) for piece, result in results if not piece.told])

    random = Random(0)
    rewritings: dict[str, Callable[[str], str]] = {
        "misspelt": lambda text: variations.misspelt(text, random),
        "without stops": variations.without_stops,
    }
    for name, rewrite in rewritings.items():
        rewritten = [replace(piece, text=rewrite(piece.text)) for piece in pieces]
        raised = [
            (piece, bool(find_concerns(piece.text, piece.prompt, model=model).concerns))
            for piece in rewritten
        ]
        yield _line(f"{name}: disclosures raised", [hit for piece, hit in raised if piece.told])
        yield _line(f"{name}: look-alikes raised", [hit for piece, hit in raised if not piece.told])


def evaluate_essays(corpus: EssayCorpus, limit: int | None, model: ConcernModel, show: bool) -> Iterator[str]:
    """Every essay raised counts as a false alarm, though a few real essays do tell of harm."""
    raised = []
    for essay in corpus.sample(limit):
        concerns = find_concerns(essay.text, Prompt(corpus.prompts[essay.prompt_id]), model=model).concerns
        raised.append(bool(concerns))
        if concerns and show:
            yield f"  {essay.id}: " + " | ".join(essay.text[at.start : at.end] for at in concerns)
    yield _line(f"{corpus.name}: essays raised", raised)


def _line(name: str, hits: Sequence[bool]) -> str:
    return f"{name}: {sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.1%})"
