"""A suspect in its setting: its paragraph, the claim before it, and the words that tie it in."""

import re

import numpy as np

from documents.words import count_words, fold
from scoring.relevance.judge.features import closeness_to_prompt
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
_REASONS = re.compile(
    r"\W*(?:so|because|but|however|therefore|thus|hence|yet|then|instead|otherwise|although|even|as a result"
    r"|in fact|first\w*|second\w*|third\w*|finally|lastly|moreover|furthermore|in addition|on the other)\b"
)
_DRAWS_THE_POINT = re.compile(
    r"\b(?:this|that|which|it) (?:\w+ )?"
    r"(?:shows?|proves?|suggests?|means?|links?|explains?|tells|taught|made)\b"
    r"|\b(?:this is|that is|that'?s) (?:why|how|what)\b"
    r"|^\W*(?:so|therefore|thus|hence|clearly|as you can see)\b"
)
_COMES_BACK = re.compile(r"\W*(?:anyway|anyways|back to|but back|getting back)\b")
_QUOTES = re.compile(r'"|(?<!\w)\'\w')


def context_features(reading: Reading, run: range) -> dict[str, float]:
    count, log_odds = len(reading.texts), reading.log_odds[run]
    return {
        "worst": min(log_odds.max(), SURE_FROM),
        "mean": min(log_odds.mean(), SURE_FROM),
        "sentences": np.log(len(run)),
        "words": np.log1p(sum(count_words(reading.texts[at]) for at in run)),
        "essay_length": np.log(min(count, 24)),
        "story": reading.subject.kind == "story",
        "opens_essay": all(place.is_heading for place in reading.places[: run.start]),
        "ends_essay": all(place.is_heading for place in reading.places[run.stop :]),
        **_ties(reading, run),
        **_likeness(reading, run),
    }


def _ties(reading: Reading, run: range) -> dict[str, float]:
    def in_paragraph(at: int, beside: int) -> str:
        is_there = 0 <= at < len(reading.texts)
        shares = is_there and reading.places[at].paragraph == reading.places[beside].paragraph
        return fold(reading.texts[at]) if shares else ""

    claim, following = in_paragraph(run.start - 1, run.start), in_paragraph(run.stop, run[-1])
    texts = [fold(reading.texts[at]) for at in run]
    return {
        "after_a_claim": bool(claim),
        "paragraph_goes_on": bool(following),
        "whole_paragraph": not claim and not following,
        "is_example": bool(_EXAMPLE.search(texts[0])),
        "follows_example": bool(_EXAMPLE.search(claim)),
        "points_back": bool(_POINTS_BACK.match(texts[0])),
        "reasons": bool(_REASONS.match(texts[0])),
        "is_pointed_to": bool(_POINTS_BACK.match(following)),
        "point_is_drawn": bool(_DRAWS_THE_POINT.search(following)),
        "comes_back": any(_COMES_BACK.match(fold(text)) for text in reading.texts[run.stop : run.stop + 1]),
        "quotes": any(_QUOTES.search(text) for text in texts),
    }


def _likeness(reading: Reading, run: range) -> dict[str, float]:
    encoded, suspect = reading.sentences.encoded, reading.sentences.take(run).joined()
    others = [at for at in range(len(encoded)) if at not in run]
    paragraphs = {reading.places[at].paragraph for at in run}
    paragraph = [at for at in others if reading.places[at].paragraph in paragraphs]
    before, after = list(range(run.start))[-2:], list(range(run.stop, len(encoded)))[:2]

    def cosine(rows: list[int]) -> float:
        return float(unit(encoded[rows].sum(axis=0)) @ suspect.encoded[0])

    samples = reading.subject.samples
    to_samples = 0.0 if samples is None else (samples.encoded @ suspect.encoded[0]).max()
    return {
        "like_prompt": closeness_to_prompt(suspect, reading.subject)[0, 0],
        "like_essay": max(cosine(others), to_samples),
        "like_paragraph": cosine(paragraph or before + after),
        "like_before": cosine(before or after),
        "like_after": cosine(after or before),
        "hangs_together": np.linalg.norm(encoded[run].mean(axis=0)),
        "essay_like_prompt": np.median(reading.closeness),
    }
