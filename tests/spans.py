"""Cases that the server's spans and the browser's must both pass."""

import random

from classroom.spans.span import Layer, Span

BEFORE, SENTENCE, AFTER = (
    "The dog 👍🏿 is loyal.",
    "The bank raised its rates in the spring.",
    "The cat is calm.",
)
ESSAY = f"{BEFORE} {SENTENCE} {AFTER}"


def _replaced(sentence, is_followed=True):
    return f"{BEFORE} {sentence} {AFTER}", sentence if is_followed else None


EDITS = {
    "end mark": _replaced("The bank raised its rates in the spring!"),
    "capitals": _replaced(SENTENCE.upper()),
    "respelt": _replaced("The bank rased its rates in the spring."),
    "first and last word": _replaced("A bank raised its rates in the summer."),
    "two more words": _replaced("The big old bank raised its rates in the spring."),
    "moved": (f"{SENTENCE}\n\n{AFTER} {BEFORE}", SENTENCE),
    "like start before it": (f"{BEFORE} The vet came. {SENTENCE} {AFTER}", SENTENCE),
    "rewritten": _replaced("The vet is cheap in the spring.", is_followed=False),
    "deleted": (f"{BEFORE} {AFTER}", None),
    "emptied": ("", None),
}


def random_spans(seed):
    chance = random.Random(seed)
    text = "".join(chance.choices("ab <>&\"'李👍\n", k=40))
    layers = [Layer.SENTENCE, Layer.COMMENT, Layer.TOPIC, Layer.LANGUAGE]
    edges = [sorted(chance.sample(range(41), 2)) for _ in range(8)]
    return text, [
        Span(start, end, chance.choice(layers), "off", number) for number, (start, end) in enumerate(edges)
    ]
