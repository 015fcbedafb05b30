"""What a rule suspects, and the masked model's verdict on it. Offsets are within one sentence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.language.masked.model import MaskedModel
from scoring.language.unsuitable import is_unsuitable

MOST_SUGGESTIONS = 3
RIVAL_WITHIN = 1.5  # nats: a second suggestion is shown when it fits nearly as well as the first
DECIDING_MARGIN = 3.0  # a rule that asks this much has little evidence of its own
MEANT = "Did you mean “{fix}”?"


@dataclass(frozen=True)
class Proof:
    """What the masked model must say before a doubt becomes a hint."""

    margin: float = -math.inf  # nats by which the best option beats the word that is there
    share: float = 0.0  # of all the probability at that place, held by the options together
    also: tuple[str, ...] = ()  # words that count towards the share, and are not suggested
    gap_at: int | None = None  # asks about this gap instead of the slot; then only `also` counts


@dataclass(frozen=True)
class Doubt:
    span: tuple[int, int]  # what the hint covers
    slot: tuple[int, int]  # the part of it that an option replaces; empty where a word is missing
    options: tuple[str, ...]
    rule: str
    message: str  # may name the first option as {fix}
    sureness: float
    proof: Proof | None = None

    def suggestions(self, sentence: str) -> tuple[str, ...]:
        before, after = sentence[self.span[0] : self.slot[0]], sentence[self.slot[1] : self.span[1]]
        written = sentence[slice(*self.span)]
        gap = " " if self.slot[0] == self.slot[1] and before[-1:] in ("", " ") else ""
        if gap and not before and written[1:2].islower():  # the new word takes over the sentence's capital
            after = after[:1].lower() + after[1:]
        whole = (f"{before}{option}{gap}{after}" for option in self.options[:MOST_SUGGESTIONS])
        if self.rule != "extra_capital":
            whole = (cased_like(written, suggestion) for suggestion in whole)
        return tuple(dict.fromkeys(one for one in whole if one != written and not is_unsuitable(one)))


def cased_like(written: str, word: str) -> str:
    has_capital = written[:1].isupper() and written.split()[0] not in ("I", "I'm", "I've", "I'll", "I'd")
    return word[:1].upper() + word[1:] if has_capital else word


def confirmed(doubt: Doubt, sentence: str, model: MaskedModel) -> Doubt | None:
    """The doubt with its options in order of fit, or None if the model does not bear it out."""
    assert doubt.proof is not None
    if (at := doubt.proof.gap_at) is not None:
        fit_there = model.gap(sentence[:at], " " + sentence[at:]).fit
        return doubt if _share([*map(fit_there, doubt.proof.also)]) >= doubt.proof.share else None
    start, end = doubt.slot
    before, written, after = sentence[:start], sentence[start:end], sentence[end:]
    if not written:
        after = " " + (after if before or after.startswith("I ") else after[:1].lower() + after[1:])
    if after.startswith("n't"):  # the model reads "don't" as "don" and "'t"
        written, after, ending = written + "n", after[1:], "n"
    else:
        ending = ""
    gap = model.gap(before, after)

    def fit(word: str) -> float:
        return gap.fit((word if before.strip(' "') else word[:1].upper() + word[1:]) + ending)

    fits = {option: fit(option) for option in doubt.options}
    best = max(fits.values())
    lead = best - gap.fit(written) if written else math.inf
    is_longer = written and gap.pieces(written) > gap.pieces(max(fits, key=fits.__getitem__) + ending)
    if is_longer and doubt.proof.margin >= DECIDING_MARGIN:
        return None  # one mask leaves room for one piece, so a word of several always seems to fit worse
    share = _share([*fits.values(), *map(fit, doubt.proof.also)])
    if lead < doubt.proof.margin or share < doubt.proof.share:
        return None
    rivals = sorted(
        (option for option in fits if fits[option] >= best - RIVAL_WITHIN), key=lambda o: -fits[o]
    )
    return replace(doubt, options=tuple(rivals), proof=None)


def _share(fits: Sequence[float]) -> float:
    return sum(map(math.exp, fits))
