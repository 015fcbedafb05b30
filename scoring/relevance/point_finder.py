"""Reads from a prompt the points that an answer must cover. Imports no model library."""

import re

from scoring.relevance.instructions import FREE_CHOICE, TASK_WORDS
from scoring.text.function_words import content_words, word_set
from scoring.text.sentences import split_sentences
from scoring.text.words import plain, words

MOST_POINTS = 8  # a longer list is a word bank or a choice of titles

_QUESTION = "what|which|who|where|when|why|how|whether"
_REQUEST = (
    "say|tell|explain|describe|mention|suggest|ask|thank|invite|apologi[sz]e|offer|recommend|give|name|warn"
    "|introduce|propose|advise|include|remind|list|compare|discuss|show"
)
_BULLET = re.compile(r"\s*(?:[-*–—](?=\s|[^\W\d])|[•●▪◦·‣]|\(?(?:\d{1,2}|[a-h])[.)](?=\s))\s*(.+)")
_INLINE_BULLET = re.compile(r"(?=[•●▪◦‣])|(?<=\s)(?=\(?[1-8a-h]\) )")
_OPTIONAL = re.compile(
    r"\byou (?:may|might|could|can)\b|\b(?:one|two|any|some) of (?:the following|these)\b|\bchoose (?:one|from)\b"
    r"|\bif you (?:like|wish|want)\b|\b(?:word bank|(?:useful|these|following) words|ideas to help)\b",
    re.IGNORECASE,
)
_OPENING = re.compile(
    rf"^(?:(?:in (?:it|your \w+)|then|also|first|next|finally|please|you (?:should|must)|(?:remember|be sure) to"
    rf"|make sure (?:that )?you|do not forget to|and),? )+(?=(?:{_REQUEST}|{_QUESTION})\b)",
    re.IGNORECASE,
)
_ASKS = re.compile(rf"(?:{_REQUEST})\b|(?:{_QUESTION})\b.*\?$", re.IGNORECASE)
_NEXT_POINT = re.compile(
    rf"(?:[,;] (?:and |then |and then )?| and (?:then )?)(?=(?:{_REQUEST}|{_QUESTION}) \w+)(?!which (?:is|was)\b)",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    rf"^(?:say|explain|describe|tell \w+|mention|include) (?=(?:{_QUESTION})\b)", re.IGNORECASE
)
_ASKING_FOR = re.compile(r"\b(ask(?: \w+)? (?:about|for)|ask)\W*$", re.IGNORECASE)
# Task words that still make a point: "What are the causes? Suggest solutions."
_ABOUT_CONTENT = word_set("""
    cause causes effect effects solution solutions measures advantages disadvantages benefits drawbacks happen
    happens happened happening feel like good best need learn experience
""")
_ABOUT_STYLE = TASK_WORDS - _ABOUT_CONTENT | word_set(
    "heading headings catchy dialogue powerful senses quotations"
)


def points_in(prompt_text: str) -> tuple[str, ...]:
    """Its bullets, or failing those its several questions and requests; nothing if it has only one."""
    if FREE_CHOICE.search(plain(prompt_text)):
        return ()
    lines = [part for line in prompt_text.splitlines() for part in _INLINE_BULLET.split(line) if part.strip()]
    found = (
        _bullets(lines) if sum(bool(_BULLET.match(line)) for line in lines) > 1 else _requests(prompt_text)
    )
    points = tuple(dict.fromkeys(_tidy(point) for point in found if _is_about_content(point)))
    return points if 1 < len(points) <= MOST_POINTS else ()


def _bullets(lines: list[str]) -> list[str]:
    points, lead = [], ""
    for line in lines:
        if not (bullet := _BULLET.match(line)):
            lead = plain(sentences[-1].text) if (sentences := split_sentences(line)) else lead
        elif not _OPTIONAL.search(lead):
            asking = _ASKING_FOR.search(lead)
            points.append(f"{asking[1]} {plain(bullet[1])}" if asking else plain(bullet[1]))
    return points


def _requests(prompt_text: str) -> list[str]:
    points = []
    unquoted = re.sub(r'["“][^"“”]*["”]', " ", prompt_text)  # a question in quotes is not put to the pupil
    for sentence in split_sentences(unquoted):
        text = _OPENING.sub("", plain(sentence.text))
        if _ASKS.match(text) and not _OPTIONAL.match(text):
            clauses = [_LEAD_IN.sub("", clause) for clause in _NEXT_POINT.split(text)]
            points += [
                f"{clause}?" if text.endswith("?") and clause[-1] != "?" else clause for clause in clauses
            ]
    return points


def _is_about_content(point: str) -> bool:
    if re.match(r"(?:where|when|who) \w+ \w+", point, re.IGNORECASE) or words(point)[:1] == ["thank"]:
        return True
    is_advice = re.match(
        r"give (?:\w+ ){0,4}(?:reasons?|examples?)\b|give (?:it|your \w+) a\b", point, re.IGNORECASE
    )
    return not is_advice and not _ABOUT_STYLE.issuperset(content_words(point))


def _tidy(point: str) -> str:
    point = re.sub(r"(?:[,;]? and)?[\s,;.:]*$", "", point)
    return point[:1].upper() + point[1:]
