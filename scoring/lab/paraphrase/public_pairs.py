"""The public corpora with people's labels, cut into what may be fitted on and what is kept for tests."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from documents.words import words
from scoring.lab.paraphrase.labelled import LabelledPair, read_labelled_pairs

LEFT_OUT_STS = ("2015-answers-forums", "2015-belief", "2016-answer-answer", "2016-postediting")
PAWS_PARTS = 4  # one of them is left out


@dataclass(frozen=True)
class PublicPairs:
    train: list[LabelledPair]
    tests: dict[str, list[LabelledPair]]


def read_public_pairs(folder: Path) -> PublicPairs:
    """Reads sts.csv, paws.csv and msrp.csv (tests only). No training pair shares a sentence with a test."""
    sts, paws, msrp = (read_labelled_pairs(folder / f"{name}.csv") for name in ("sts", "paws", "msrp"))
    tests = {f"sts {subset}": [pair for pair in sts if pair.kind == subset] for subset in LEFT_OUT_STS}
    tests["paws quarter"] = [
        pair for pair, part in zip(paws, parts_by_sentence(paws, PAWS_PARTS), strict=True) if part == 0
    ]
    tests["msrp test"] = [pair for pair in msrp if pair.is_test]
    tested = {sentence for pairs in tests.values() for pair in pairs for sentence in _sentences(pair)}
    return PublicPairs([pair for pair in sts + paws if tested.isdisjoint(_sentences(pair))], tests)


def parts_by_sentence(pairs: Sequence[LabelledPair], count: int) -> list[int]:
    """A part for each pair, such that pairs linked by any chain of shared sentences fall together."""
    leader: dict[str, str] = {}

    def find(sentence: str) -> str:
        while leader.setdefault(sentence, sentence) != sentence:
            leader[sentence] = sentence = leader[leader[sentence]]
        return sentence

    for pair in pairs:
        first, second = sorted(map(find, _sentences(pair)))
        leader[second] = first
    return [zlib.crc32(find(_sentences(pair)[0]).encode()) % count for pair in pairs]


def _sentences(pair: LabelledPair) -> tuple[str, str]:
    return " ".join(words(pair.source)), " ".join(words(pair.paraphrase))
