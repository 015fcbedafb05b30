"""Whether a cause and its effect, or an earlier and a later event, have changed sides."""

import re

from scoring.paraphrase.evidence.reading import Reading
from scoring.text.encoder import load_encoder

# After a cue of the first pattern comes the cause, or the earlier event; after one of the second, the other.
CAUSE = (
    r"because|since|due to|thanks to|owing to|, as|result of|(?:caused|made) by"
    r"|(?:comes?|results?) from|reason is|if",
    r"so(?! (?:that|much|many|long|far))(?= \w+ \w)|therefore|is why|as a result|le(?:ads?|d) to"
    r"|caus(?:es?|ed|ing)|ma(?:kes?|de|king)|forc(?:es?|ed)|result(?:s|ed)? in|mean[st]|dr(?:ives?|ove)"
    r"|encourages?|end(?:s|ed)? up|reason for|to blame for|brings? on|triggers?",
)
ORDER = (r"after|once|following|as soon as", r"before|ahead of|then|later|until|by the time")


def agreement(source: Reading, attempt: Reading, cues: tuple[str, str]) -> float:
    """Over 0 if the two sides match, under 0 if they match crosswise, and 0 unless both texts have two."""
    theirs, ours = _sides(source.text, cues), _sides(attempt.text, cues)
    if not (theirs and ours):
        return 0.0
    first, second, our_first, our_second = load_encoder().encode([*theirs, *ours])
    return float((first - second) @ (our_first - our_second))


def _sides(text: str, cues: tuple[str, str]) -> tuple[str, str] | None:
    text = text.lower().rstrip(".")
    for leads_to_first, pattern in zip((True, False), cues, strict=True):
        if found := re.search(rf"(?:\b|(?=,))(?:{pattern})\b", text):
            before, after = text[: found.start()].strip(" ,"), text[found.end() :].strip(" ,")
            if not before:  # "Because A, B"
                after, _, before = after.partition(", ")
            if before and after:
                return (after, before) if leads_to_first else (before, after)
    return None
