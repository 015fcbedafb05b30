"""Training examples from the rated corpus and from public pairs. None says where the change is."""

import random
from collections.abc import Sequence

from scoring.lab.paraphrase.labelled import (
    CONTRASTS_FILE,
    CORPUS,
    CORPUS_FILES,
    LabelledPair,
    read_labelled_files,
)
from scoring.lab.paraphrase.meaning.examples import Example

# The corpus's kinds of attempt: what each is here, and how many to take. Easy kinds teach little.
CORPUS_KINDS = {
    "good": ("good", 450),
    "synonyms": ("good", 40),
    "reordered": ("good", 50),
    "light_edit": ("good", 20),
    "swapped": ("wrong", 130),
    "negation": ("wrong", 40),
    "number": ("wrong", 30),
    "wrong": ("wrong", 40),
    "elaboration": ("wrong", 20),
    "opinion": ("wrong", 10),
    "partial": ("left_out", 140),
}
INFORMAL_SENTENCES = 200
PUBLIC_PAIRS = 60  # of each of: PAWS yes, PAWS no, STS the same, STS different
SAME_FROM, DIFFERENT_UP_TO = 4.4, 2.5  # on STS's scale of 0 to 5
LONGEST_PUBLIC = 130  # characters; pupils' sentences are short


def corpus_examples() -> list[Example]:
    pairs = [pair for pair in read_labelled_files((*CORPUS_FILES, CONTRASTS_FILE)) if not pair.is_test]
    examples = []
    for theirs, (kind, count) in CORPUS_KINDS.items():
        examples += _sample([pair for pair in pairs if pair.kind == theirs], kind, count)
    return examples


def informal_examples() -> list[Example]:
    """The teenagers' good attempts are loosely written, but their grammar is nearly always sound."""
    pairs = [pair for pair in read_labelled_files([CORPUS / "teenagers.csv"]) if not pair.is_test]
    return _sample([pair for pair in pairs if pair.kind == "good"], "good", INFORMAL_SENTENCES)


def public_examples(pairs: Sequence[LabelledPair]) -> list[Example]:
    short = [pair for pair in pairs if max(len(pair.source), len(pair.paraphrase)) <= LONGEST_PUBLIC]
    graded = [(pair, pair.similarity) for pair in short if pair.similarity is not None]
    groups = (
        ("good", [pair for pair in short if pair.is_paraphrase]),
        ("wrong", [pair for pair in short if pair.is_paraphrase is False]),
        ("good", [pair for pair, grade in graded if grade >= SAME_FROM]),
        ("wrong", [pair for pair, grade in graded if 1 < grade <= DIFFERENT_UP_TO]),
    )
    return [example for kind, group in groups for example in _sample(group, kind, PUBLIC_PAIRS)]


def _sample(pairs: list[LabelledPair], kind: str, count: int) -> list[Example]:
    random.Random(0).shuffle(pairs)
    return [Example(pair.source, pair.paraphrase, kind) for pair in pairs[:count]]
