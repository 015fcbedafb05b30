"""A suspect in its setting: the words that tie it in, and what its paragraph goes on to make of it."""

import re

import numpy as np

from documents.words import count_words, fold
from scoring.relevance.judge.reading import Reading
from scoring.relevance.judge.space import unit

SURE_FROM = 5.0  # log-odds; the first reading is as sure as this of good anecdotes too

_EXAMPLE = re.compile(
    r"\b(?:for (?:ex\w+le|inst\w+)|(?:an|another|one|good|perfect|best) ex\w+le|to illustrate|case in point"
    r"|(?:my|personal) (?:own )?experience|according to|stud(?:y|ies) |research|survey|statistics"
    r"|(?:text|story|author|writer|article|source|passage) (?:says|said|states|shows)|i remember|imagine)"
    r"|^\W*(?:take|consider|suppose|let'?s say|think (?:of|about)|one time|once|if|when i was)\b"
)
_POINTS_BACK = re.compile(r"\W*(?:he|she|they|it|it's|its|this|that|these|those|his|her|their|such)\b")
_DRAWS_THE_POINT = re.compile(
    r"\b(?:this|that|which|it) (?:\w+ )?"
    r"(?:shows?|proves?|suggests?|means?|links?|explains?|tells|taught|made)\b"
    r"|\b(?:this is|that is|that'?s) (?:why|how|what)\b"
    r"|^\W*(?:so|therefore|thus|hence|clearly|as you can see)\b"
)
_QUOTES = re.compile(r'"|(?<!\w)\'\w')


def context_features(reading: Reading, run: range) -> dict[str, float]:
    log_odds, encoded = reading.log_odds[run], reading.sentences.encoded
    texts = [fold(reading.texts[at]) for at in run]
    goes_on = (
        run.stop < len(encoded) and reading.places[run.stop].paragraph == reading.places[run[-1]].paragraph
    )
    following = fold(reading.texts[run.stop]) if goes_on else ""
    beside = encoded[run.stop :][:2] if run.stop < len(encoded) else encoded[: run.start][-2:]
    return {
        "worst": min(log_odds.max(), SURE_FROM),
        "mean": min(log_odds.mean(), SURE_FROM),
        "words": np.log1p(sum(map(count_words, texts))),
        "is_example": bool(_EXAMPLE.search(texts[0])),
        "points_back": bool(_POINTS_BACK.match(texts[0])),
        "quotes": any(_QUOTES.search(text) for text in texts),
        "is_pointed_to": bool(_POINTS_BACK.match(following)),
        "point_is_drawn": bool(_DRAWS_THE_POINT.search(following)),
        "like_neighbours": float(unit(beside.sum(axis=0)) @ unit(encoded[run].sum(axis=0))),
    }
